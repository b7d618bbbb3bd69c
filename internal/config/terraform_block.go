package config

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/engine"
)

func isBackendBlock(block *hclsyntax.Block) bool {
	return block.Type == "backend" || block.Type == "cloud" || block.Type == "state_store"
}

func (d *decoder) decodeTerraformBlock(block *hclsyntax.Block) {
	versions := d.decodeVersionConstraint(findArgument(block.Body, "required_version"), "required_version")
	d.EngineVersions = append(d.EngineVersions, versions...)
	if experiments := block.Body.Attributes["experiments"]; experiments != nil && !d.isOpenTofu112 {
		d.recordRemovedFeature(engine.NewSince("1.3", "1.6"), "the experiments argument", experiments.NameRange)
	}
	for _, nested := range block.Body.Blocks {
		switch {
		case nested.Type == "required_providers":
			d.decodeRequiredProviders(nested)
		case nested.Type == "encryption":
			for _, setting := range nested.Body.Blocks {
				if setting.Type == "key_provider" || setting.Type == "method" {
					d.Encryption = append(d.Encryption, setting)
				}
			}
		case isBackendBlock(nested):
			d.decodeBackend(nested)
		}
	}
}

func (d *decoder) decodeRequiredProviders(block *hclsyntax.Block) {
	if !IsOverride(block.TypeRange.Filename) {
		if d.hasRequiredProviders {
			d.recordRemovedFeature(engine.NewSince("0.13", "1.6"), "a second required_providers block", block.TypeRange)
		}
		d.hasRequiredProviders = true
	}
	for _, entry := range SortAttributes(block.Body.Attributes) {
		d.addDeclaration(&d.Requirements, entry.Name, d.decodeRequirement(entry), "required provider", entry.NameRange)
	}
}

func (d *decoder) decodeLanguageBlock(block *hclsyntax.Block) {
	for _, nested := range block.Body.Blocks {
		versions := d.decodeVersionConstraint(findArgument(nested.Body, "opentofu"), "opentofu")
		d.OpenTofuVersions = append(d.OpenTofuVersions, versions...)
	}
}

func (d *decoder) decodeBackend(block *hclsyntax.Block) {
	if d.Backend != nil {
		d.reportErrorf(block.DefRange(), "a module can have only one backend")
		return
	}
	d.Backend = &Backend{Type: block.Type, Range: block.DefRange(), Body: block.Body}
	if len(block.Labels) > 0 {
		d.Backend.Type = block.Labels[0]
	}
}

// decodeRequirement decodes an entry of required_providers, which is an object or a version constraint string.
func (d *decoder) decodeRequirement(entry *hclsyntax.Attribute) *Requirement {
	requirement := &Requirement{Name: entry.Name, Range: entry.NameRange, Source: addr.ImpliedProvider(entry.Name)}
	object, isObject := entry.Expr.(*hclsyntax.ObjectConsExpr)
	if !isObject {
		requirement.Versions = d.decodeVersionConstraint(entry.Expr, entry.Name)
		return requirement
	}
	for _, item := range object.Items {
		name, _ := AsConstantString(item.KeyExpr)
		if (name == "version" || name == "source") && !IsConstant(item.ValueExpr) {
			d.recordFeature(engine.NewSince("1.17", ""), "references in required_providers", item.ValueExpr.Range())
			continue
		}
		switch name {
		case "version":
			requirement.Versions = d.decodeVersionConstraint(item.ValueExpr, name)
		case "source":
			address, _ := AsConstantString(item.ValueExpr)
			if source, ok := addr.ParseProvider(address); ok {
				requirement.Source = source
			} else {
				d.reportErrorf(item.ValueExpr.Range(),
					"the source of provider %s must be NAMESPACE/NAME or HOST/NAMESPACE/NAME", entry.Name)
			}
		case "configuration_aliases":
			for _, element := range listTupleElements(item.ValueExpr) {
				alias := d.decodeProviderRef(element, ProviderRef{})
				requirement.Aliases = append(requirement.Aliases, alias.ProviderConfig)
			}
		default:
			d.reportErrorf(hcl.RangeBetween(item.KeyExpr.Range(), item.ValueExpr.Range()),
				"a required provider has only source, version and configuration_aliases")
		}
	}
	return requirement
}
