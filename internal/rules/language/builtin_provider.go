package language

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// builtInType describes a resource type of the provider that is part of the engine.
type builtInType struct {
	since                        engine.Since
	required, optional, readOnly []string
	// blocks contains the first engine versions that have each block type.
	blocks map[string]engine.Since
}

var builtInTypes = map[schema.Name]builtInType{
	{Kind: schema.Managed, Type: "terraform_data"}: {
		since:    engine.NewSince("1.4", "1.6"),
		optional: []string{"input", "triggers_replace"},
		readOnly: []string{"id", "output"},
		blocks:   map[string]engine.Since{"store": engine.NewSince("1.16", "")},
	},
	{Kind: schema.Data, Type: "terraform_remote_state"}: {
		since:    engine.HCL2Syntax,
		required: []string{"backend"},
		optional: []string{"config", "defaults", "workspace"},
		readOnly: []string{"outputs"},
	},
}

// findBuiltInType returns false for the types of other providers, and in Terraform 0.11, whose types differ.
func (c referenceChecker) findBuiltInType(resource *config.Resource) (builtInType, bool) {
	builtIn, ok := builtInTypes[resource.Schema()]
	module := c.tree.Module
	isLegacy := module.Upgrade.IsLegacy || !c.Engine.Has(engine.HCL2Syntax)
	return builtIn, ok && !isLegacy && module.ProviderSource(resource.Provider.Name) == addr.BuiltIn
}

// checkBuiltInResource checks the arguments and blocks of resource, if it has a built-in type.
func (c referenceChecker) checkBuiltInResource(resource *config.Resource) {
	builtIn, ok := c.findBuiltInType(resource)
	if !ok {
		return
	}
	c.checkEngineSupport(builtIn.since, resource.Type, resource.Range)
	arguments := slices.Concat(builtIn.required, builtIn.optional)
	for name, attribute := range resource.Body.Attributes {
		_, isBlock := builtIn.blocks[name]
		if !slices.Contains(arguments, name) && (!isBlock || !config.IsJSON(attribute.NameRange)) {
			finding := diag.Errorf(diag.InvalidConfiguration, attribute.NameRange,
				"%s has no argument %q", resource.Type, name)
			c.reportFinding(finding.WithRemedy("The arguments are " + textfmt.FormatList(arguments, "and") + "."))
		}
	}
	for _, block := range resource.Body.Blocks {
		name := config.BlockName(block)
		if since, exists := builtIn.blocks[name]; exists {
			c.checkEngineSupport(since, "the "+name+" block of "+resource.Type, block.TypeRange)
		} else if resource.Kind == schema.Managed { // a block in a data source is reported as Terraform 0.11 syntax
			c.reportFinding(diag.Errorf(diag.InvalidConfiguration, block.TypeRange,
				"%s has no block type %q", resource.Type, name))
		}
	}
	for _, name := range builtIn.required {
		if resource.Body.Attributes[name] == nil {
			c.reportFinding(diag.Errorf(diag.InvalidConfiguration, resource.Range,
				"%s is missing the required argument %q", resource, name))
		}
	}
}

func (c referenceChecker) checkBuiltInAttribute(
	resource *config.Resource, builtIn builtInType, attribute hcl.TraverseAttr,
) {
	names := slices.Concat(builtIn.required, builtIn.optional, builtIn.readOnly)
	if _, isBlock := builtIn.blocks[attribute.Name]; !isBlock && !slices.Contains(names, attribute.Name) {
		c.reportUndeclared(hcl.Traversal{attribute}, "The attributes are "+textfmt.FormatList(names, "and")+".",
			"%s has no attribute %q", resource.Type, attribute.Name)
	}
}
