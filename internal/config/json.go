package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/limit"
)

// stringMode selects how the strings in a JSON value are interpreted.
type stringMode uint8

const (
	asTemplate   stringMode = iota
	asLiteral               // without interpolation
	asExpression            // native syntax without ${}, such as a type or an address
)

// jsonConverter converts JSON syntax to a native syntax tree, so that other code handles one representation.
type jsonConverter struct{ diags hcl.Diagnostics }

// parseJSON parses content and converts it to a body. bodySchema identifies the properties that are blocks.
func parseJSON(content []byte, filename string, bodySchema *blockSchema) (*hclsyntax.Body, hcl.Diagnostics) {
	if diags := limit.CheckJSON(content, filename); diags != nil {
		return nil, diags
	}
	root, diags := json.ParseExpression(content, filename)
	if diags.HasErrors() {
		return nil, diags
	}
	converter := &jsonConverter{}
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: root.Range()}
	for _, object := range flattenArray(root) {
		converter.populateBody(body, object, bodySchema)
	}
	return body, converter.diags
}

// flattenArray returns the elements of value if it is an array, and otherwise a slice that contains value.
func flattenArray(value hcl.Expression) []hcl.Expression {
	if elements, diags := hcl.ExprList(value); !diags.HasErrors() {
		return elements
	}
	return []hcl.Expression{value}
}

// listProperties returns the properties of object. It reports an error unless object is an object or null.
func (c *jsonConverter) listProperties(object hcl.Expression) []hcl.KeyValuePair {
	properties, diags := hcl.ExprMap(object)
	if diags.HasErrors() && !isJSONNull(object) {
		c.reportError(object.Range(), "Expected a JSON object")
	}
	return properties
}

func isJSONNull(expr hcl.Expression) bool {
	value, _ := expr.Value(nil)
	return value.IsNull()
}

func (c *jsonConverter) reportError(subject hcl.Range, summary string) {
	c.diags = append(c.diags, &hcl.Diagnostic{Severity: hcl.DiagError, Summary: summary, Subject: &subject})
}

func getPropertyName(property hcl.KeyValuePair) string {
	name, _ := property.Key.Value(nil) // The name of a JSON property is always a string.
	return name.AsString()
}

// populateBody adds the properties of object to body, as blocks or arguments according to bodySchema.
func (c *jsonConverter) populateBody(body *hclsyntax.Body, object hcl.Expression, bodySchema *blockSchema) {
	for _, property := range c.listProperties(object) {
		name := getPropertyName(property)
		nameRange := property.Key.Range()
		nestedSchema := bodySchema.blocks[name]
		previous := body.Attributes[name]
		switch {
		case name == "//": // a comment
		case nestedSchema != nil:
			header := hclsyntax.Block{Type: name, TypeRange: nameRange}
			body.Blocks = append(body.Blocks, c.convertBlocks(header, property.Value, nestedSchema)...)
		case previous != nil && bodySchema.isOpen:
			// A repeated name is valid only for a nested block type that a provider defines.
			elements := []Expr{previous.Expr, convertJSONExpr(property.Value, asTemplate)}
			previous.Expr = &hclsyntax.TupleConsExpr{Exprs: elements, SrcRange: previous.Expr.Range()}
		case previous != nil:
			c.reportError(nameRange, fmt.Sprintf("The argument %q is set twice", name))
		default:
			mode, isDeclared := bodySchema.arguments[name]
			if !isDeclared {
				mode = bodySchema.defaultMode
			}
			body.Attributes[name] = newAttribute(name, nameRange, convertJSONExpr(property.Value, mode), property.Value)
		}
	}
}

// newAttribute returns the argument name with the value expr. Its range extends to the end of original.
func newAttribute(name string, nameRange hcl.Range, expr Expr, original hcl.Expression) *hclsyntax.Attribute {
	return &hclsyntax.Attribute{
		Name:      name,
		Expr:      expr,
		NameRange: nameRange,
		SrcRange:  hcl.RangeBetween(nameRange, original.Range()),
	}
}

// convertBlocks converts value to blocks that extend header. value has one level of objects for each label that
// is missing from header, followed by the bodies.
func (c *jsonConverter) convertBlocks(
	header hclsyntax.Block, value hcl.Expression, bodySchema *blockSchema,
) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for _, object := range flattenArray(value) {
		if len(header.Labels) == bodySchema.labelCount {
			if isJSONNull(object) {
				continue
			}
			block := header
			block.Body = &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.Range()}
			block.OpenBraceRange = object.StartRange()
			block.CloseBraceRange = object.Range()
			c.populateBody(block.Body, object, bodySchema)
			blocks = append(blocks, &block)
			continue
		}
		for _, property := range c.listProperties(object) {
			labeled := header
			labeled.Labels = append(slices.Clip(header.Labels), getPropertyName(property))
			labeled.LabelRanges = append(slices.Clip(header.LabelRanges), property.Key.Range())
			labeled.TypeRange = property.Key.Range()
			blocks = append(blocks, c.convertBlocks(labeled, property.Value, bodySchema)...)
		}
	}
	return blocks
}

// convertJSONExpr converts the JSON value to a native expression, interpreting its strings according to mode.
func convertJSONExpr(value hcl.Expression, mode stringMode) Expr {
	valueRange := value.Range()
	if elements, diags := hcl.ExprList(value); !diags.HasErrors() {
		tuple := &hclsyntax.TupleConsExpr{SrcRange: valueRange, OpenRange: value.StartRange()}
		for _, element := range elements {
			tuple.Exprs = append(tuple.Exprs, convertJSONExpr(element, mode))
		}
		return tuple
	}
	if properties, diags := hcl.ExprMap(value); !diags.HasErrors() {
		object := &hclsyntax.ObjectConsExpr{SrcRange: valueRange, OpenRange: value.StartRange()}
		for _, property := range properties {
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{
				KeyExpr:   convertJSONExpr(property.Key, mode),
				ValueExpr: convertJSONExpr(property.Value, mode),
			})
		}
		return object
	}
	primitive, _ := value.Value(nil) // With a nil context, HCL does not evaluate templates in JSON strings.
	if primitive.Type() != cty.String || mode == asLiteral {
		return &hclsyntax.LiteralValueExpr{Val: primitive, SrcRange: valueRange}
	}
	return parseJSONString(primitive.AsString(), valueRange, mode)
}

// parseJSONString parses content, the value of the JSON string at stringRange, as a template or an expression.
// A syntax error is deferred until evaluation, because the string may be a "//" comment in a provider's block.
func parseJSONString(content string, stringRange hcl.Range, mode stringMode) Expr {
	parseExpr := limit.ParseTemplate
	if mode == asExpression && content != "*" && !strings.HasPrefix(content, "${") {
		parseExpr = limit.ParseExpression
	}
	afterQuote := stringRange.Start
	afterQuote.Column++
	afterQuote.Byte++
	expr, diags := parseExpr([]byte(content), stringRange.Filename, afterQuote)
	if diags.HasErrors() {
		return &hclsyntax.ExprSyntaxError{Placeholder: cty.DynamicVal, ParseDiags: diags[:1], SrcRange: stringRange}
	}
	if template, ok := expr.(*hclsyntax.TemplateExpr); ok {
		template.SrcRange = stringRange
	}
	return expr
}

// DecodeJSONBlocks decodes attribute, an argument from a JSON file, as nested blocks with labelCount labels.
// It returns false if the value does not have the structure of such blocks.
func DecodeJSONBlocks(attribute *hclsyntax.Attribute, labelCount int) ([]*hclsyntax.Block, bool) {
	header := hclsyntax.Block{Type: attribute.Name, TypeRange: attribute.NameRange}
	return convertExprToBlocks(header, attribute.Expr, labelCount)
}

// convertExprToBlocks converts expr, a result of convertJSONExpr, to blocks that extend header.
func convertExprToBlocks(header hclsyntax.Block, expr Expr, labelCount int) (blocks []*hclsyntax.Block, ok bool) {
	ok = true
	appendBlocks := func(converted []*hclsyntax.Block, isValid bool) {
		blocks = append(blocks, converted...)
		ok = ok && isValid
	}
	switch expr := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return nil, expr.Val.IsNull()
	case *hclsyntax.TupleConsExpr:
		for _, element := range expr.Exprs {
			appendBlocks(convertExprToBlocks(header, element, labelCount))
		}
		return blocks, ok
	case *hclsyntax.ObjectConsExpr:
		if len(header.Labels) == labelCount {
			header.OpenBraceRange = expr.OpenRange
			header.CloseBraceRange = expr.SrcRange
			header.Body, ok = convertObjectToBody(expr, header.Type == "dynamic")
			return []*hclsyntax.Block{&header}, ok
		}
		for _, item := range expr.Items {
			label, _ := AsConstantString(item.KeyExpr)
			labeled := header
			labeled.Labels = []string{label}
			labeled.LabelRanges = []hcl.Range{item.KeyExpr.Range()}
			appendBlocks(convertExprToBlocks(labeled, item.ValueExpr, labelCount))
		}
		return blocks, ok
	}
	return nil, false
}

// convertObjectToBody converts the items of object to arguments, except for the content of a dynamic block and the
// dynamic blocks in any other block. It returns false if one of those blocks is malformed.
func convertObjectToBody(object *hclsyntax.ObjectConsExpr, isDynamicBlock bool) (*hclsyntax.Body, bool) {
	nestedType := "dynamic"
	labelCount := 1
	if isDynamicBlock {
		nestedType = "content"
		labelCount = 0
	}
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: object.SrcRange}
	for _, item := range object.Items {
		name, _ := AsConstantString(item.KeyExpr)
		nameRange := item.KeyExpr.Range()
		switch name {
		case "//": // a comment
		case nestedType:
			header := hclsyntax.Block{Type: name, TypeRange: nameRange}
			blocks, ok := convertExprToBlocks(header, item.ValueExpr, labelCount)
			if !ok {
				return body, false
			}
			body.Blocks = append(body.Blocks, blocks...)
		default:
			body.Attributes[name] = newAttribute(name, nameRange, item.ValueExpr, item.ValueExpr)
		}
	}
	return body, true
}
