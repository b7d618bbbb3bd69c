package eval

import (
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/cloudmeta"
	"willapply/internal/schema"
)

// resolveFromModel returns the data source attribute name if value is unknown and cloudmeta derives the attribute
// from the provider's region alone. Otherwise it returns value.
func (i *Instance) resolveFromModel(name string, value cty.Value) cty.Value {
	resource := i.Resource.Config
	model := cloudmeta.DataSourceModels[resource.Type]
	if model == nil || resource.Kind != schema.Data || value.IsKnown() || len(i.body.Attributes) > 0 {
		return value
	}
	// A depends_on argument may defer the read until apply.
	if len(resource.DependsOn) > 0 {
		return value
	}
	for tree := i.Resource.Module.Tree; tree.Call != nil; tree = tree.Parent {
		if len(tree.Call.DependsOn) > 0 {
			return value
		}
	}
	provider := i.Resource.FindProviderInstance()
	if provider == nil {
		return value
	}
	regionArg := provider.Arg("region")
	if regionArg == nil || regionArg.RawValue.IsMarked() {
		return value
	}
	region, _ := AsString(regionArg.RawValue)
	if attribute, ok := model(region)[name]; ok {
		return cty.StringVal(attribute)
	}
	return value
}
