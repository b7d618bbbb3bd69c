package eval

import (
	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/schema"
)

// Resource is a resource block or a provider block in one module instance.
type Resource struct {
	repeatableBlock[*Instance]
	Config   *config.Resource
	Module   *Module
	Provider addr.Provider
	// Schema is nil if no schema is available for the type.
	Schema        *schema.Resource
	isSchemaExact bool
}

// Resource returns the module's resource with the given address, or nil.
func (m *Module) Resource(address addr.Resource) *Resource {
	block := m.config.Resources.Get(address)
	if block == nil {
		return nil
	}
	return getOrCreate(&m.resources, address, func() *Resource { return m.newResource(block, address.String()) })
}

// ListResources returns the module's resources, followed by its used provider blocks.
func (m *Module) ListResources() []*Resource {
	resources := make([]*Resource, 0, len(m.config.Resources.All()))
	for _, block := range m.config.Resources.All() {
		resources = append(resources, m.Resource(block.Resource))
	}
	return append(resources, m.ListProviders()...)
}

// Provider returns a provider block of the module as a resource of kind schema.Provider.
func (m *Module) Provider(block *config.Provider) *Resource {
	return getOrCreate(&m.providers, block.ProviderConfig, func() *Resource {
		return m.newResource(&config.Resource{
			Resource:   addr.Resource{Kind: schema.Provider},
			Range:      block.Range,
			Repetition: block.Repetition,
			Body:       block.Body,
			Provider:   config.ProviderRef{ProviderConfig: block.ProviderConfig},
		}, "provider."+block.String())
	})
}

// ListProviders returns the module's provider blocks that a resource uses. The engine evaluates no others.
func (m *Module) ListProviders() (providers []*Resource) {
	for _, block := range m.config.Providers.All() {
		if m.ev.UsesProvider(block) {
			providers = append(providers, m.Provider(block))
		}
	}
	return providers
}

// FindProviderInstance returns the evaluated block of provider, or nil unless that block has exactly one instance.
func (ev *Evaluator) FindProviderInstance(provider config.ResolvedProvider) *Instance {
	if provider.Block == nil {
		return nil
	}
	for module := range ev.Root.All() { // a module with a provider block has only one instance
		if module.Tree == provider.Tree {
			return module.findSingleProviderInstance(provider.Block)
		}
	}
	return nil
}

// FindProviderInstance returns the evaluated provider block that r uses, or nil unless that block has exactly one
// instance.
func (r *Resource) FindProviderInstance() *Instance {
	provider, _ := r.Module.Tree.ResolveProvider(r.Config.Provider.ProviderConfig)
	for module := r.Module; module != nil && provider.Block != nil; module = module.Parent {
		if module.Tree == provider.Tree {
			return module.findSingleProviderInstance(provider.Block)
		}
	}
	return nil
}

func (m *Module) findSingleProviderInstance(block *config.Provider) *Instance {
	if instances := m.Provider(block).Expand().Instances; len(instances) == 1 {
		return instances[0]
	}
	return nil
}

func (m *Module) newResource(block *config.Resource, name string) *Resource {
	r := &Resource{Config: block, Module: m, Provider: m.config.ProviderSource(block.Provider.Name)}
	if m.ev.Schemas != nil {
		r.Schema, r.isSchemaExact = m.ev.Schemas.Schema(r.Provider, block.Schema())
	}
	r.repeatableBlock = repeatableBlock[*Instance]{
		module:     m,
		repetition: block.Repetition,
		name:       name,
		declRange:  block.Range,
		newInstance: func(key addr.Key, scope *Scope, condition string) *Instance {
			i := &Instance{Resource: r, Key: key}
			i.Block = &Block{Instance: i, Range: block.Range, Condition: condition, body: block.Body, scope: scope}
			if r.Schema != nil {
				i.Fields = r.Schema.Fields
			}
			return i
		},
	}
	return r
}
