package config

import (
	"slices"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/schema"
)

// decoder populates a Module from the blocks of its files, and appends each error to Module.Findings.
type decoder struct {
	*Module
	dialect
	hasRequiredProviders bool
}

// dialect contains the properties of an engine version that affect parsing and decoding.
type dialect struct {
	isTerraform011 bool
	isOpenTofu     bool
	// isOpenTofu112 is true from OpenTofu 1.12, which evaluates prevent_destroy and ignores experiments.
	isOpenTofu112 bool
}

func newDialect(e engine.Engine) dialect {
	return dialect{
		isTerraform011: !e.Has(engine.HCL2Syntax),
		isOpenTofu:     e.Product == engine.OpenTofu,
		isOpenTofu112:  e.Has(engine.NewSince("", "1.12")),
	}
}

func (d *decoder) reportFinding(finding diag.Finding) { d.Findings = append(d.Findings, finding) }

// reportErrorf reports an InvalidConfiguration finding at subject.
func (d *decoder) reportErrorf(subject hcl.Range, format string, args ...any) {
	d.reportFinding(diag.Errorf(diag.InvalidConfiguration, subject, format, args...))
}

// recordFeature records the use of a language feature at subject. It does nothing if since is zero.
func (d *decoder) recordFeature(since engine.Since, description string, subject hcl.Range) {
	if since != (engine.Since{}) {
		d.Features = append(d.Features, Feature{Since: since, Description: description, Range: subject})
	}
}

// recordRemovedFeature records the use of a language feature that the versions from removedIn reject.
func (d *decoder) recordRemovedFeature(removedIn engine.Since, description string, subject hcl.Range) {
	d.Features = append(d.Features, Feature{Since: removedIn, Description: description, Range: subject, IsRemoved: true})
}

// decodeBlocks decodes the top-level blocks of a module. It decodes terraform blocks first, because provider blocks
// add to their requirements.
func (d *decoder) decodeBlocks(blocks []*hclsyntax.Block) {
	blocks = slices.DeleteFunc(blocks, func(block *hclsyntax.Block) bool {
		return !d.validateBlock(block, configFileSchema)
	})
	for _, block := range blocks {
		switch block.Type {
		case "terraform":
			d.decodeTerraformBlock(block)
		case "language":
			d.decodeLanguageBlock(block)
		case "symbols":
			d.HasSymbolLibraries = true
		}
	}
	for _, block := range blocks {
		for i, label := range block.Labels {
			if !hclsyntax.ValidIdentifier(label) {
				d.reportErrorf(block.LabelRanges[i], "%q is not a valid name: a name must start with a letter or _, "+
					"and contain only letters, digits, _ and -", label)
			}
		}
		d.decodeDeclaration(block)
	}
}

func (d *decoder) decodeDeclaration(block *hclsyntax.Block) {
	switch block.Type {
	case "variable":
		d.addDeclaration(&d.Variables, block.Labels[0], d.decodeVariable(block), "variable", block.DefRange())
	case "locals":
		d.decodeLocals(block)
	case "output":
		d.addDeclaration(&d.Outputs, block.Labels[0], d.decodeOutput(block), "output", block.DefRange())
	case "module":
		d.addDeclaration(&d.Calls, block.Labels[0], d.decodeCall(block), "module", block.DefRange())
	case "resource", "data", "ephemeral":
		d.declareResource(block, schema.Kind(block.Type))
	case "provider":
		provider := d.decodeProvider(block)
		d.addDeclaration(&d.Providers, provider.ProviderConfig, provider, "provider configuration", block.DefRange())
	case "check":
		d.addDeclaration(&d.Checks, block.Labels[0], d.decodeCheck(block), "check", block.DefRange())
	case "moved":
		d.decodeMoved(block)
	case "removed":
		d.decodeRemoved(block)
	case "import":
		d.decodeImport(block)
	case "action":
		d.Actions = append(d.Actions, block)
	}
}

func (d *decoder) decodeLocals(block *hclsyntax.Block) {
	for _, attribute := range SortAttributes(block.Body.Attributes) {
		d.addDeclaration(&d.Locals, attribute.Name, attribute, "local value", attribute.NameRange)
	}
	for _, nested := range block.Body.Blocks {
		d.reportErrorf(nested.TypeRange, "a local value needs an equals sign: %s = { ... }", nested.Type)
	}
}

// addDeclaration adds value to table, or reports a duplicate name at subject. kind names the object in the message.
func (d *decoder) addDeclaration[K comparable, V any](
	table *Table[K, V], name K, value V, kind string, subject hcl.Range,
) {
	if !table.addIfAbsent(name, value) {
		d.reportErrorf(subject, "the %s %v is declared twice in this module", kind, name)
	}
}

// decodeBool returns the value of the argument name in body, or defaultValue if the argument is absent.
// It returns false for a value that is not a constant bool.
func (d *decoder) decodeBool(body *hclsyntax.Body, name string, defaultValue bool) bool {
	expr := findArgument(body, name)
	if expr == nil {
		return defaultValue
	}
	value, isConstant := evalConstant(expr, cty.Bool)
	if !isConstant {
		d.reportErrorf(expr.Range(), "%s must be a constant: true or false", name)
	}
	return isConstant && value.True()
}

// decodeVersionConstraint decodes expr, the value of the argument name. It returns one constraint, or nil if expr
// is nil, an empty string or invalid.
func (d *decoder) decodeVersionConstraint(expr Expr, name string) []Constraint {
	if expr == nil {
		return nil
	}
	value, isConstant := AsConstantString(expr)
	if isConstant && value == "" {
		return nil
	}
	parsed, err := version.NewConstraint(value)
	if err != nil {
		d.reportErrorf(expr.Range(), `%s must be a constant version constraint, such as ">= 1.2, < 2.0"`, name)
		return nil
	}
	return []Constraint{{Constraints: parsed, Range: expr.Range()}}
}

// decodeConditions returns the conditions of the blocks of blockType in body.
func decodeConditions(body *hclsyntax.Body, blockType string) []Condition {
	var conditions []Condition
	for _, block := range body.Blocks {
		if block.Type == blockType {
			conditions = append(conditions, Condition{
				Test:    findArgument(block.Body, "condition"),
				Message: findArgument(block.Body, "error_message"),
			})
		}
	}
	return conditions
}

// decodeStaticList returns the elements of the argument name in body, which must be a tuple constructor if present.
func (d *decoder) decodeStaticList(body *hclsyntax.Body, name string) []Expr {
	expr := findArgument(body, name)
	if _, isTuple := expr.(*hclsyntax.TupleConsExpr); expr != nil && !isTuple {
		d.reportErrorf(expr.Range(), "%s must be a list in square brackets", name)
	}
	return listTupleElements(expr)
}

// decodeTraversal decodes expr, which is part of the argument name, as a static traversal. It returns nil on error.
func (d *decoder) decodeTraversal(expr Expr, name string) hcl.Traversal {
	traversal, diags := hcl.AbsTraversalForExpr(unquoteExpr(expr))
	if diags.HasErrors() {
		d.reportErrorf(expr.Range(), "%s accepts only static references, without computed parts", name)
	}
	return traversal
}

// decodeTraversalList returns the valid static traversals in the list argument name in body.
func (d *decoder) decodeTraversalList(body *hclsyntax.Body, name string) []hcl.Traversal {
	var traversals []hcl.Traversal
	for _, element := range d.decodeStaticList(body, name) {
		if traversal := d.decodeTraversal(element, name); traversal != nil {
			traversals = append(traversals, traversal)
		}
	}
	return traversals
}
