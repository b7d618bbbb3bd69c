package tf011

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/limit"
)

// collectDeclarations records the repetition arguments and the variable defaults in file.
func (u *upgrader) collectDeclarations(file *hclsyntax.Body) {
	for _, block := range file.Blocks {
		attributes := block.Body.Attributes
		switch block.Type {
		case "resource", "data", "module":
			// An override file declares the same address again, with or without count and for_each.
			address := formatBlockAddress(block)
			u.hasCount[address] = u.hasCount[address] || attributes["count"] != nil
			u.hasForEach[address] = u.hasForEach[address] || attributes["for_each"] != nil
		case "variable":
			name := strings.Join(block.Labels, ".")
			if attributes["default"] != nil {
				u.variableDefaults[name], _ = limit.EvalConstant(attributes["default"].Expr) // unknown on error
			} else if attributes["type"] != nil && evalString(attributes["type"].Expr) == "list" {
				u.variableDefaults[name] = cty.EmptyTupleVal
			}
		}
	}
}

func formatBlockAddress(block *hclsyntax.Block) string {
	return strings.TrimPrefix(block.Type+"."+strings.Join(block.Labels, "."), "resource.")
}

// evalString returns the value of expr, or "" if expr is not a constant string.
func evalString(expr hclsyntax.Expression) string {
	if value, _ := limit.EvalConstant(expr); value.Type() == cty.String && value.IsKnown() && !value.IsNull() {
		return value.AsString()
	}
	return ""
}

// scanBlock finds the constructs in a top-level block.
func (u *upgrader) scanBlock(block *hclsyntax.Block) {
	body := block.Body
	isResource := block.Type == "resource" || block.Type == "data"
	u.block = blockContext{
		hasCount:           u.hasCount[formatBlockAddress(block)],
		isProviderResource: isResource && !slices.Contains(block.Labels, "terraform_data"),
	}
	count := body.Attributes["count"]
	if count != nil {
		if quoted, ok := count.Expr.(*hclsyntax.TemplateWrapExpr); ok {
			u.block.countExpr = quoted.Wrapped
		}
	}

	u.scanBody(body)
	for _, nested := range body.Blocks {
		ignoreChanges := nested.Body.Attributes["ignore_changes"]
		if isMapArgument(block, nested.Type) {
			u.checkMapBlock(body, nested)
		} else if nested.Type == "lifecycle" && ignoreChanges != nil {
			u.checkIgnoreChanges(ignoreChanges)
		}
	}
	if typeArgument := body.Attributes["type"]; block.Type == "variable" && typeArgument != nil {
		if construct, found := FindQuotedType(typeArgument.Expr); found {
			u.addConstruct(construct, nil) // Package config decodes a quoted type without a rewrite.
		}
	}
	if u.block.countExpr != nil {
		u.checkBoolCount(count)
	}
}

// isMapArgument reports whether name is an argument of parent, so that a nested block of that type represents a
// map. It returns false for a provider's resource types, where the provider's schema decides.
func isMapArgument(parent *hclsyntax.Block, name string) bool {
	switch parent.Type {
	case "locals":
		return true
	case "module":
		return name != "lifecycle" && name != "_"
	case "data":
		return slices.Contains(parent.Labels, "terraform_remote_state") && name != "lifecycle"
	case "variable":
		return name == "default"
	case "output":
		return name == "value"
	}
	return false
}

// FindQuotedType returns the construct for the type argument expr, and whether expr is a nonempty string.
func FindQuotedType(expr hclsyntax.Expression) (Construct, bool) {
	typeName := evalString(expr)
	replacement := typeName
	if typeName == "list" || typeName == "map" {
		replacement += "(any)"
	}
	construct := newConstruct(expr.Range(), "the type constraint is quoted", "Write "+replacement+".",
		newReplaceEdits(expr.Range(), replacement))
	construct.IsAcceptedUntil015 = true
	return construct, typeName != ""
}

// scanBody finds the constructs in the arguments of body and of its nested blocks.
func (u *upgrader) scanBody(body *hclsyntax.Body) {
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if name != "providers" { // The keys of providers are addresses, which can contain dots.
			u.scanExpr(&body.Attributes[name].Expr)
		}
	}
	for _, nested := range body.Blocks {
		u.scanBody(nested.Body)
	}
}

// newMapBlockConstruct returns the construct for a map argument name that is written as a block.
// gap is the range between the name and the opening brace.
func newMapBlockConstruct(name string, nameRange, gap hcl.Range) Construct {
	return newConstruct(nameRange, "the map "+name+" is written as a block", "Write "+name+" = { ... }.",
		newReplaceEdits(gap, " = "))
}

// checkMapBlock adds a construct that converts block, a child of parent, to a map argument if that is unambiguous.
func (u *upgrader) checkMapBlock(parent *hclsyntax.Body, block *hclsyntax.Block) {
	if len(block.Labels) > 0 || len(block.Body.Blocks) > 0 || parent.Attributes[block.Type] != nil {
		return
	}
	construct := newMapBlockConstruct(block.Type, block.TypeRange, computeGap(block.TypeRange, block.OpenBraceRange))
	u.addConstruct(construct, func() {
		parent.Attributes[block.Type] = &hclsyntax.Attribute{
			Name:      block.Type,
			Expr:      convertBlockToObject(block),
			SrcRange:  block.Range(),
			NameRange: block.TypeRange,
		}
		isConverted := func(sibling *hclsyntax.Block) bool { return sibling == block }
		parent.Blocks = slices.DeleteFunc(slices.Clone(parent.Blocks), isConverted)
	})
}

func convertBlockToObject(block *hclsyntax.Block) *hclsyntax.ObjectConsExpr {
	object := &hclsyntax.ObjectConsExpr{
		SrcRange:  hcl.RangeBetween(block.OpenBraceRange, block.CloseBraceRange),
		OpenRange: block.OpenBraceRange,
	}
	for _, name := range slices.Sorted(maps.Keys(block.Body.Attributes)) {
		attribute := block.Body.Attributes[name]
		key := newLiteralExpr(cty.StringVal(name), attribute.NameRange)
		object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: attribute.Expr})
	}
	return object
}

// checkIgnoreChanges finds ignore_changes = ["*"].
func (u *upgrader) checkIgnoreChanges(attribute *hclsyntax.Attribute) {
	list, isList := attribute.Expr.(*hclsyntax.TupleConsExpr)
	if !isList || len(list.Exprs) != 1 || evalString(list.Exprs[0]) != "*" {
		return
	}
	construct := newConstruct(list.Range(), "ignore_changes has a wildcard", "Write ignore_changes = all.",
		newReplaceEdits(list.Range(), "all"))
	construct.IsAcceptedUntil015 = true
	u.addConstruct(construct, func() {
		keyword := hcl.Traversal{hcl.TraverseRoot{Name: "all"}}
		attribute.Expr = &hclsyntax.ScopeTraversalExpr{Traversal: keyword, SrcRange: list.Range()}
	})
}

// checkBoolCount finds a count that references a variable with a bool default. Terraform 0.11 converted the bool
// to 1 or 0.
func (u *upgrader) checkBoolCount(count *hclsyntax.Attribute) {
	quoted, isQuoted := count.Expr.(*hclsyntax.TemplateWrapExpr)
	if !isQuoted || !isLegacyBool(u.lookupDefault(quoted.Wrapped)) {
		return
	}
	subject := quoted.Wrapped.Range()
	construct := newConstruct(subject, "count is a bool, which is no longer converted to a number", "Add ? 1 : 0.",
		newReplaceEdits(collapseToEnd(subject), " ? 1 : 0"))
	construct.Operand = quoted
	construct.IsAffected = isLegacyBool
	u.addConstruct(construct, func() {
		count.Expr = &hclsyntax.ConditionalExpr{
			Condition:   quoted,
			TrueResult:  newLiteralExpr(cty.NumberIntVal(1), subject),
			FalseResult: newLiteralExpr(cty.Zero, subject),
			SrcRange:    quoted.Range(),
		}
	})
}

// isLegacyBool reports whether value is a bool, "true" or "false".
func isLegacyBool(value cty.Value) bool {
	return value.Type() == cty.Bool || value.RawEquals(cty.StringVal("true")) || value.RawEquals(cty.StringVal("false"))
}

// lookupDefault returns the default of the variable if expr is var.NAME, and otherwise an unknown value.
func (u *upgrader) lookupDefault(expr hclsyntax.Expression) cty.Value {
	reference, ok := expr.(*hclsyntax.ScopeTraversalExpr)
	if ok && len(reference.Traversal) == 2 && reference.Traversal.RootName() == "var" {
		if value, found := u.variableDefaults[getAttributeName(reference.Traversal[1])]; found {
			return value
		}
	}
	return cty.DynamicVal
}

// getAttributeName returns the name of step, or "" if step is not an attribute.
func getAttributeName(step hcl.Traverser) string {
	attribute, _ := step.(hcl.TraverseAttr)
	return attribute.Name
}
