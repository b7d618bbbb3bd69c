package config

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config/tf011"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/limit"
)

// reservedVariableNames lists the names that have a special meaning in a module block.
var reservedVariableNames = []string{
	"source", "version", "providers", "count", "for_each", "lifecycle", "depends_on", "locals", "provider",
}

func (d *decoder) decodeVariable(block *hclsyntax.Block) *Variable {
	body := block.Body
	variable := &Variable{
		Name:        block.Labels[0],
		Range:       block.DefRange(),
		Type:        d.decodeType(body),
		DefaultExpr: findArgument(body, "default"),
		Nullable:    d.decodeBool(body, "nullable", true),
		Sensitive:   d.decodeBool(body, "sensitive", false),
		Ephemeral:   d.decodeBool(body, "ephemeral", false),
		Validations: decodeConditions(body, "validation"),
	}
	variable.IsLiteral = variable.TypeExpr == nil || variable.Constraint.IsPrimitiveType()
	if slices.Contains(reservedVariableNames, variable.Name) {
		d.reportErrorf(block.LabelRanges[0], "%q is reserved in module blocks and cannot be a variable name",
			variable.Name)
	}
	if body.Attributes["const"] != nil {
		variable.IsConst = new(d.decodeBool(body, "const", false))
		if *variable.IsConst && !d.isOpenTofu && (variable.Sensitive || variable.Ephemeral) {
			d.reportErrorf(body.Attributes["const"].NameRange, "a const variable cannot be sensitive or ephemeral")
		}
	}
	d.validateDescription(body)
	if variable.DefaultExpr != nil {
		variable.Default = d.evalDefault(variable)
	}
	return variable
}

// evalDefault returns the default of variable, converted to its type, or an unknown value on error.
func (d *decoder) evalDefault(variable *Variable) cty.Value {
	rawValue, diags := limit.EvalConstant(variable.DefaultExpr)
	if diags.HasErrors() {
		d.reportConstantError(diags, variable.Range)
		return variable.NewUnknownValue()
	}
	subject := variable.DefaultExpr.Range()
	value, err := variable.Convert(rawValue)
	if err != nil {
		finding := diag.Errorf(diag.WrongType, subject, "the default of var.%s does not match its type", variable.Name)
		if !variable.Sensitive && !variable.Ephemeral { // err can contain map keys of the value.
			finding.Summary += ": " + err.Error()
		}
		d.reportFinding(finding)
		return variable.NewUnknownValue()
	}
	if value.IsNull() && !variable.Nullable {
		d.reportErrorf(subject, "var.%s is not nullable, so its default cannot be null", variable.Name)
	}
	return value
}

// reportConstantError reports the first of diags, unless a symbol library may make the expression valid.
func (d *decoder) reportConstantError(diags hcl.Diagnostics, fallbackRange hcl.Range) {
	if !d.HasSymbolLibraries {
		d.reportFinding(diag.ConvertDiagnostics(diag.InvalidConfiguration, diags, fallbackRange)[0])
	}
}

func (d *decoder) decodeOutput(block *hclsyntax.Block) *Output {
	body := block.Body
	d.validateDescription(body)
	return &Output{
		Name:          block.Labels[0],
		Range:         block.DefRange(),
		Type:          d.decodeType(body),
		Value:         findArgument(body, "value"),
		Sensitive:     d.decodeBool(body, "sensitive", false),
		Ephemeral:     d.decodeBool(body, "ephemeral", false),
		IsDeprecated:  body.Attributes["deprecated"] != nil,
		Preconditions: decodeConditions(body, "precondition"),
		DependsOn:     d.decodeTraversalList(body, "depends_on"),
	}
}

// validateDescription reports a description in the body of a variable or an output that is not a constant string.
// The engines evaluate the argument without variables or functions. Terraform 0.11 does not interpolate it.
func (d *decoder) validateDescription(body *hclsyntax.Body) {
	expr := findArgument(body, "description")
	if expr == nil || d.isTerraform011 || isLiteralTemplate(expr) {
		return
	}
	if _, isConstant := evalConstant(expr, cty.String); !isConstant {
		finding := diag.Errorf(diag.InvalidConfiguration, expr.Range(),
			"description must be a constant string, without references or function calls")
		if !IsConstant(expr) {
			finding.Remedy = "Remove the reference. To include ${ literally in a string, write $${."
		}
		d.reportFinding(finding)
	}
}

// isLiteralTemplate reports whether expr is a quoted string or a heredoc without interpolation. It does not allocate.
func isLiteralTemplate(expr Expr) bool {
	template, isTemplate := expr.(*hclsyntax.TemplateExpr)
	return isTemplate && !slices.ContainsFunc(template.Parts, func(part Expr) bool {
		literal, isLiteral := part.(*hclsyntax.LiteralValueExpr)
		return !isLiteral || literal.Val.Type() != cty.String
	})
}

// decodeType decodes the type argument in body. An absent or invalid argument yields the type any.
func (d *decoder) decodeType(body *hclsyntax.Body) Type {
	expr := findArgument(body, "type")
	anyType := Type{Constraint: cty.DynamicPseudoType, TypeExpr: expr}
	if expr == nil {
		return anyType
	}
	if _, isQuoted := expr.(*hclsyntax.TemplateExpr); isQuoted {
		// In a legacy module, tf011.UpgradeModule has already recorded the construct.
		if construct, found := tf011.FindQuotedType(expr); found && !d.Upgrade.IsLegacy {
			d.Upgrade.Constructs = append(d.Upgrade.Constructs, construct)
		}
		expr = unquoteExpr(expr)
	}
	parsed, diags := ParseType(expr)
	if diags.HasErrors() {
		d.reportConstantError(diags, expr.Range())
		return anyType
	}
	if parsed.Defaults != nil {
		d.recordFeature(engine.OptionalAttributes, "optional() with a default", expr.StartRange())
	}
	return parsed
}

// ParseType parses expr as a type constraint. The keywords list and map mean list(any) and map(any).
func ParseType(expr Expr) (Type, hcl.Diagnostics) {
	switch hcl.ExprAsKeyword(expr) {
	case "list":
		return Type{Constraint: cty.List(cty.DynamicPseudoType), TypeExpr: expr}, nil
	case "map":
		return Type{Constraint: cty.Map(cty.DynamicPseudoType), TypeExpr: expr}, nil
	}
	// typeexpr evaluates the defaults of optional attributes without limits.
	if diags := limit.CheckConstant(expr); diags != nil {
		return Type{}, diags
	}
	constraint, defaults, diags := typeexpr.TypeConstraintWithDefaults(expr)
	return Type{Constraint: constraint, Defaults: defaults, TypeExpr: expr}, diags
}

// NewUnknownValue returns an unknown value of type t.
func (t Type) NewUnknownValue() cty.Value {
	return cty.UnknownVal(t.Constraint.WithoutOptionalAttributesDeep())
}
