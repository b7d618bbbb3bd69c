// Package rowfile parses the HCL files that contain reviewed constraint rows. CONTRIBUTING.md describes the syntax.
package rowfile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclparse"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/schema"
)

// fileBody is the content of one file.
type fileBody struct {
	Resources []resourceBlock `hcl:"resource,block"`
}

// resourceBlock contains rows that apply to the type in its label and to each of OtherTypes.
type resourceBlock struct {
	Type       string     `hcl:"type,label"`
	OtherTypes []string   `hcl:"also,optional"`
	SourceURL  string     `hcl:"source"`
	Rows       []rowBlock `hcl:"row,block"`
}

// rowBlock is the syntax of a schema.Row.
type rowBlock struct {
	Name         string           `hcl:"name,label"`
	Range        hcl.Range        `hcl:",def_range"`
	Block        *hcl.Attribute   `hcl:"block,optional"`
	When         *hcl.Attribute   `hcl:"when,optional"`
	Require      hcl.Expression   `hcl:"require"`
	Versions     string           `hcl:"versions,optional"`
	Operation    schema.Operation `hcl:"on"`
	FollowsWrite bool             `hcl:"after_write,optional"`
	Message      hcl.Expression   `hcl:"message"`
	Remedy       string           `hcl:"remedy"`
	ErrorText    string           `hcl:"error"`
	SourceURL    string           `hcl:"source,optional"`
}

// ParseDirectory returns the rows of all .hcl files in directory, by resource type.
func ParseDirectory(directory string) (map[schema.Name]*[]schema.Row, error) {
	filePaths, err := filepath.Glob(filepath.Join(directory, "*.hcl"))
	if err != nil {
		return nil, err
	}
	rowsByType := map[schema.Name]*[]schema.Row{}
	for _, filePath := range filePaths {
		file, diags := hclparse.NewParser().ParseHCLFile(filePath)
		if diags.HasErrors() {
			return nil, diags
		}
		var body fileBody
		if diags := gohcl.DecodeBody(file.Body, nil, &body); diags.HasErrors() {
			return nil, diags
		}
		for _, resource := range body.Resources {
			if err := addRows(rowsByType, resource); err != nil {
				return nil, err
			}
		}
	}
	return rowsByType, nil
}

func addRows(rowsByType map[schema.Name]*[]schema.Row, resource resourceBlock) error {
	for _, block := range resource.Rows {
		row, err := block.parseRow()
		if err != nil {
			return fmt.Errorf("%s: row %q: %w", block.Range, block.Name, err)
		}
		row.SourceURL = cmp.Or(row.SourceURL, resource.SourceURL)
		for _, typeName := range append([]string{resource.Type}, resource.OtherTypes...) {
			name := schema.Name{Kind: schema.Managed, Type: typeName}
			rows := cmp.Or(rowsByType[name], new([]schema.Row))
			if slices.ContainsFunc(*rows, func(other schema.Row) bool { return other.Name == row.Name }) {
				return fmt.Errorf("%s: %s has another row named %q", block.Range, typeName, row.Name)
			}
			rowsByType[name] = new(append(*rows, row))
		}
	}
	return nil
}

var operations = []schema.Operation{schema.OnPlan, schema.OnApply, schema.OnCreate, schema.OnUpdate}

func (b rowBlock) parseRow() (schema.Row, error) {
	if !slices.Contains(operations, b.Operation) {
		return schema.Row{}, fmt.Errorf("on is %q, expected one of %q", b.Operation, operations)
	}
	if _, err := version.NewConstraint(b.Versions); b.Versions != "" && err != nil {
		return schema.Row{}, fmt.Errorf("versions: %w", err)
	}
	p := &parser{allowsPriorState: b.Operation == schema.OnUpdate}
	row := schema.Row{
		Name:         b.Name,
		Require:      p.parsePredicate(b.Require),
		Versions:     b.Versions,
		Operation:    b.Operation,
		FollowsWrite: b.FollowsWrite,
		Message:      p.parseMessage(b.Message),
		Remedy:       b.Remedy,
		ErrorText:    b.ErrorText,
		SourceURL:    b.SourceURL,
	}
	if b.When != nil {
		row.When = new(p.parsePredicate(b.When.Expr))
	}
	if b.Block != nil {
		row.Block = p.parseKey(b.Block.Expr)
	}
	return row, p.firstError
}

// parseMessage converts a string template whose interpolations are keys to the syntax of schema.Row.Message.
func (p *parser) parseMessage(expr hcl.Expression) string {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok {
		p.recordError(expr, "a string template")
		return ""
	}
	var message strings.Builder
	for _, part := range template.Parts {
		if literal, isLiteral := asLiteral(part); isLiteral {
			message.WriteString(literal)
		} else {
			message.WriteString("${" + string(p.parseKey(part)) + "}")
		}
	}
	return message.String()
}
