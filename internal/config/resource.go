package config

import (
	"maps"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/engine"
	"willapply/internal/schema"
)

// removeMetaArguments returns a copy of block's body with only the content that a provider or child module defines.
func removeMetaArguments(block *hclsyntax.Block) *hclsyntax.Body {
	metaSchema := configFileSchema.blocks[block.Type]
	body := &hclsyntax.Body{Attributes: maps.Clone(block.Body.Attributes), SrcRange: block.Body.SrcRange}
	for name := range metaSchema.arguments {
		delete(body.Attributes, name)
	}
	for _, nested := range block.Body.Blocks {
		switch {
		case nested.Type == "_": // The escaping block sets arguments that have the names of meta-arguments.
			maps.Copy(body.Attributes, nested.Body.Attributes)
			body.Blocks = append(body.Blocks, nested.Body.Blocks...)
		case nested.Type == "dynamic" || metaSchema.blocks[nested.Type] == nil:
			body.Blocks = append(body.Blocks, nested)
		}
	}
	return body
}

// decodeLifecycle returns the body of the first lifecycle block in block, or an empty body.
func (d *decoder) decodeLifecycle(block *hclsyntax.Block) *hclsyntax.Body {
	var lifecycle *hclsyntax.Body
	for _, nested := range block.Body.Blocks {
		switch {
		case nested.Type != "lifecycle":
		case lifecycle != nil:
			d.reportErrorf(nested.TypeRange, "a block can have only one lifecycle block")
		default:
			lifecycle = nested.Body
		}
	}
	if lifecycle == nil {
		return &hclsyntax.Body{}
	}
	return lifecycle
}

// decodeRepetition returns the first of count, for_each and lifecycle.enabled that is set, and reports the others.
func (d *decoder) decodeRepetition(body, lifecycle *hclsyntax.Body) Repetition {
	repetition := Repetition{
		Count:   findArgument(body, "count"),
		ForEach: findArgument(body, "for_each"),
		Enabled: findArgument(lifecycle, "enabled"),
	}
	for _, expr := range []*Expr{&repetition.ForEach, &repetition.Enabled} {
		if *expr != nil && *expr != repetition.Expr() {
			d.reportErrorf((*expr).Range(), "a block can have only one of count, for_each and enabled")
			*expr = nil
		}
	}
	return repetition
}

// declareResource decodes block, adds the result to d.Resources and returns it.
func (d *decoder) declareResource(block *hclsyntax.Block, kind schema.Kind) *Resource {
	lifecycle := d.decodeLifecycle(block)
	resource := &Resource{
		Resource:            addr.Resource{Kind: kind, Type: block.Labels[0], Name: block.Labels[1]},
		Range:               block.DefRange(),
		Repetition:          d.decodeRepetition(block.Body, lifecycle),
		Body:                removeMetaArguments(block),
		DependsOn:           d.decodeTraversalList(block.Body, "depends_on"),
		Preconditions:       decodeConditions(lifecycle, "precondition"),
		Postconditions:      decodeConditions(lifecycle, "postcondition"),
		CreateBeforeDestroy: d.decodeBool(lifecycle, "create_before_destroy", false),
		SkipsDestroy:        !d.decodeBool(lifecycle, "destroy", true),
		ReplaceTriggeredBy:  d.decodeStaticList(lifecycle, "replace_triggered_by"),
	}
	preventDestroy := findArgument(lifecycle, "prevent_destroy")
	if d.isOpenTofu112 && IsComputed(preventDestroy) {
		resource.ComputedPreventDestroy = preventDestroy
	} else {
		resource.PreventDestroy = d.decodeBool(lifecycle, "prevent_destroy", false)
	}
	for _, nested := range lifecycle.Blocks {
		if nested.Type == "action_trigger" {
			actions := listTupleElements(findArgument(nested.Body, "actions"))
			resource.TriggeredActions = append(resource.TriggeredActions, actions...)
		}
	}
	resource.Provider.Name, _, _ = strings.Cut(resource.Type, "_")
	resource.Provider.Range = resource.Range
	if expr := findArgument(block.Body, "provider"); expr != nil {
		resource.Provider = d.decodeProviderRef(expr, resource.Provider)
	}
	ignoreChanges := findArgument(lifecycle, "ignore_changes")
	resource.IgnoreAllChanges = ignoreChanges != nil && hcl.ExprAsKeyword(unquoteExpr(ignoreChanges)) == "all"
	if !resource.IgnoreAllChanges {
		resource.IgnoreChanges = d.decodeTraversalList(lifecycle, "ignore_changes")
	}
	for _, nested := range block.Body.Blocks {
		switch {
		case nested.Type == "provisioner" && kind != schema.Managed:
			d.reportErrorf(nested.TypeRange, "only a managed resource can have a provisioner block")
		case kind == schema.Managed && (nested.Type == "provisioner" || nested.Type == "connection"):
			resource.Provisioners = append(resource.Provisioners, nested)
		}
	}
	d.validateProvisioners(resource.Provisioners)
	d.addDeclaration(&d.Resources, resource.Resource, resource, "resource", resource.Range)
	return resource
}

// decodeProviderRef decodes expr as NAME, NAME.ALIAS or NAME.ALIAS[KEY]. It returns fallback on error.
func (d *decoder) decodeProviderRef(expr Expr, fallback ProviderRef) ProviderRef {
	ref := ProviderRef{Range: expr.Range()}
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
	}
	expr = unquoteExpr(expr)
	if index, ok := expr.(*hclsyntax.IndexExpr); ok {
		ref.Key = index.Key
	}
	names, ok := ExtractNames(expr)
	if !ok || len(names) > 2 {
		d.reportErrorf(ref.Range, "a provider configuration reference must be NAME or NAME.ALIAS")
		return fallback
	}
	ref.Name = names.RootName()
	if len(names) == 2 {
		ref.Alias = names[1].(hcl.TraverseAttr).Name
	}
	return ref
}

func (d *decoder) decodeCall(block *hclsyntax.Block) *Call {
	body := block.Body
	inputs := removeMetaArguments(block)
	call := &Call{
		Name:       block.Labels[0],
		Range:      block.DefRange(),
		Repetition: d.decodeRepetition(body, d.decodeLifecycle(block)),
		Source:     findArgument(body, "source"),
		Version:    findArgument(body, "version"),
		Arguments:  inputs.Attributes,
		DependsOn:  d.decodeTraversalList(body, "depends_on"),
	}
	for _, expr := range []Expr{call.Source, call.Version} {
		if _, isConstant := AsConstantString(expr); !isConstant && IsComputed(expr) {
			d.recordFeature(engine.ComputedSources, "expressions in a module's source or version", expr.Range())
		}
	}
	for _, nested := range inputs.Blocks {
		d.reportErrorf(nested.TypeRange, "a module takes arguments, not blocks: write %s = { ... }", BlockName(nested))
	}
	switch providers := findArgument(body, "providers").(type) {
	case nil:
	case *hclsyntax.ObjectConsExpr:
		call.Providers = map[addr.ProviderConfig]ProviderRef{}
		for _, item := range providers.Items {
			childRef := d.decodeProviderRef(item.KeyExpr, ProviderRef{})
			call.Providers[childRef.ProviderConfig] = d.decodeProviderRef(item.ValueExpr, ProviderRef{})
		}
	default:
		d.reportErrorf(providers.Range(), "providers must be a map in braces")
	}
	return call
}

// decodeProvider decodes block, and adds its version argument to d.Requirements.
func (d *decoder) decodeProvider(block *hclsyntax.Block) *Provider {
	name := block.Labels[0]
	provider := &Provider{
		ProviderConfig: addr.ProviderConfig{Name: name},
		Range:          block.DefRange(),
		Repetition:     Repetition{ForEach: findArgument(block.Body, "for_each")},
		Body:           removeMetaArguments(block),
	}
	if expr := findArgument(block.Body, "alias"); expr != nil {
		alias, isConstant := AsConstantString(expr)
		if !isConstant {
			d.reportErrorf(expr.Range(), "alias must be a constant name")
		}
		provider.Alias = alias
	} else if provider.ForEach != nil && d.isOpenTofu {
		d.reportErrorf(provider.ForEach.Range(), "a provider block with for_each needs an alias")
	}
	for _, reservedName := range []string{"count", "depends_on", "source"} {
		if attribute := block.Body.Attributes[reservedName]; attribute != nil && !d.isTerraform011 {
			d.reportErrorf(attribute.NameRange, "a provider block cannot have %s", reservedName)
			delete(provider.Body.Attributes, reservedName)
		}
	}
	if versions := d.decodeVersionConstraint(findArgument(block.Body, "version"), "version"); versions != nil {
		d.Requirements.addIfAbsent(name, &Requirement{Name: name, Source: addr.ImpliedProvider(name)})
		requirement := d.Requirements.Get(name)
		requirement.Versions = append(requirement.Versions, versions...)
	}
	return provider
}

// decodeCheck decodes block, and adds its data block to d.Resources.
func (d *decoder) decodeCheck(block *hclsyntax.Block) *Check {
	check := &Check{Name: block.Labels[0], Range: block.DefRange(), Assertions: decodeConditions(block.Body, "assert")}
	if len(check.Assertions) == 0 {
		d.reportErrorf(check.Range, "a check block needs at least one assert block")
	}
	for _, nested := range block.Body.Blocks {
		if nested.Type == "data" {
			resource := d.declareResource(nested, schema.Data)
			resource.IsInCheck = true
			if resource.IsKeyed() {
				d.reportErrorf(resource.Expr().Range(), "a data block in a check block cannot have count or for_each")
			}
		}
	}
	return check
}
