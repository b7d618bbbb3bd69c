package examples

import (
	"go/ast"
	"regexp"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// addressPattern captures the type in the address of a managed resource.
var addressPattern = regexp.MustCompile(`^([a-z0-9]+_\w+)\.\w+$`)

// addMapConfigs adds the configurations that the alicloud provider's tests write as testAccConfig(map[string]any{...}).
// They configure the first resource whose address occurs in test, and often omit its unchanged arguments.
func (c *collector) addMapConfigs(filePath string, test *ast.FuncDecl) {
	var resourceType string
	for node := range ast.Preorder(test) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if resourceType == "" {
				resourceType = parseResourceType(node)
			}
		case *ast.CallExpr:
			if resourceType == "" || getIdentifier(node.Fun) != "testAccConfig" || len(node.Args) != 1 {
				continue
			}
			if body := evaluateGoExpression(node.Args[0]); body.Type().IsObjectType() {
				name := schema.Name{Kind: schema.Managed, Type: resourceType}
				c.examples = append(c.examples, Example{Name: name, Path: filePath, Body: body})
			}
		}
	}
}

// parseResourceType returns the type in the resource address literal, or the empty string for any other literal.
func parseResourceType(literal *ast.BasicLit) string {
	if match := addressPattern.FindStringSubmatch(strings.Trim(literal.Value, `"`)); match != nil {
		return match[1]
	}
	return ""
}

// evaluateGoExpression converts a literal, a map literal or a slice literal. Anything else is unknown,
// as is a string that contains HCL templates or escape sequences.
func evaluateGoExpression(expression ast.Expr) cty.Value {
	if literal, ok := parseLiteral(expression); ok && !strings.Contains(literal, "${") && !strings.Contains(literal, `\`) {
		return cty.StringVal(literal)
	}
	composite, isComposite := expression.(*ast.CompositeLit)
	if !isComposite {
		return cty.DynamicVal
	}
	var elements []cty.Value
	attributes := map[string]cty.Value{}
	for _, element := range composite.Elts {
		entry, isEntry := element.(*ast.KeyValueExpr)
		if !isEntry {
			elements = append(elements, evaluateGoExpression(element))
		} else if name, ok := parseLiteral(entry.Key); ok {
			attributes[name] = evaluateGoExpression(entry.Value)
		}
	}
	if len(attributes) > 0 {
		return cty.ObjectVal(attributes)
	}
	return cty.TupleVal(elements)
}
