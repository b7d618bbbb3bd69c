package examples

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"willapply/internal/schema"
)

// blockText is a block before parsing.
type blockText struct {
	name schema.Name
	// body is the source text between the braces.
	body string
}

func compareBlocks(a, b blockText) int {
	return cmp.Or(cmp.Compare(a.name.Kind, b.name.Kind), cmp.Compare(a.name.Type, b.name.Type),
		cmp.Compare(a.body, b.body))
}

var (
	// headerPattern captures the indentation, the kind and the type of a block.
	headerPattern  = regexp.MustCompile(`^(\s*)(resource|data|ephemeral) +"(\w+)" .*\{\s*$`)
	heredocPattern = regexp.MustCompile(`<<-?(\w+)\s*$`)
)

// splitBlocks returns the blocks in text, which need not be valid HCL otherwise.
// A block ends at the first brace that has the indentation of its header.
func splitBlocks(text string) (blocks []blockText) {
	var header []string
	var body strings.Builder
	var heredocMarker string
	for line := range strings.Lines(text) {
		switch {
		case header == nil:
			header = headerPattern.FindStringSubmatch(line)
			continue
		case heredocMarker == "" && strings.HasPrefix(line, header[1]+"}"):
			name := schema.Name{Kind: schema.Kind(header[2]), Type: header[3]}
			blocks = append(blocks, blockText{name: name, body: body.String()})
			header = nil
			body.Reset()
			continue
		case heredocMarker == "":
			if match := heredocPattern.FindStringSubmatch(line); match != nil {
				heredocMarker = match[1]
			}
		case heredocMarker == strings.TrimSpace(line):
			heredocMarker = ""
		}
		body.WriteString(line)
	}
	return blocks
}

var (
	metaArguments = []string{"connection", "count", "depends_on", "for_each", "lifecycle", "provider", "provisioner"}
	functions     = map[string]function.Function{"jsonencode": stdlib.JSONEncodeFunc}
)

// evaluateBlock returns the Example.Body for the source text of a block's body. ok is false for a syntax error.
func evaluateBlock(text string, idsByType map[string]string) (body cty.Value, ok bool) {
	file, diags := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
	if diags.HasErrors() {
		return cty.NilVal, false
	}
	return evaluateBody(file.Body.(*hclsyntax.Body), idsByType, metaArguments), true
}

// evaluateBody returns the value of body without ignoredNames. A dynamic block generates one block.
func evaluateBody(body *hclsyntax.Body, idsByType map[string]string, ignoredNames []string) cty.Value {
	values := map[string]cty.Value{}
	for name, argument := range body.Attributes {
		// The parts of the value that cause errors are unknown.
		values[name], _ = argument.Expr.Value(&hcl.EvalContext{
			Variables: bindIDs(argument.Expr, idsByType),
			Functions: functions,
		})
	}
	objectsByName := map[string][]cty.Value{}
	for _, block := range body.Blocks {
		name := block.Type
		content := block.Body
		if name == "dynamic" && len(block.Labels) == 1 && len(content.Blocks) == 1 {
			name = block.Labels[0]
			content = content.Blocks[0].Body
		}
		objectsByName[name] = append(objectsByName[name], evaluateBody(content, idsByType, nil))
		values[name] = cty.TupleVal(objectsByName[name])
	}
	for name := range values {
		if slices.Contains(ignoredNames, name) {
			delete(values, name)
		}
	}
	return cty.ObjectVal(values)
}

// bindIDs returns the variables that give each reference TYPE.NAME.id in expression the documented ID of TYPE.
func bindIDs(expression hcl.Expression, idsByType map[string]string) map[string]cty.Value {
	variables := map[string]cty.Value{}
	for _, traversal := range expression.Variables() {
		id, hasID := idsByType[traversal.RootName()]
		if !hasID || len(traversal) < 2 {
			continue
		}
		if name, isName := traversal[1].(hcl.TraverseAttr); isName {
			object := cty.ObjectVal(map[string]cty.Value{"id": cty.StringVal(id)})
			variables[traversal.RootName()] = cty.ObjectVal(map[string]cty.Value{name.Name: object})
		}
	}
	return variables
}
