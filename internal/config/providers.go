package config

import "willapply/internal/addr"

// ResolvedProvider is the provider configuration to which a reference resolves.
type ResolvedProvider struct {
	// Tree is the module that declares the configuration.
	Tree *Tree
	addr.ProviderConfig
	// Block is nil for the implied empty configuration in the root module.
	Block *Provider
}

// ResolveProvider resolves ref in t, following proxy blocks, providers arguments and inheritance toward the root
// module. It returns false if an aliased configuration is neither declared nor passed, in which case the result's
// Tree is the module where resolution stopped.
func (t *Tree) ResolveProvider(ref addr.ProviderConfig) (ResolvedProvider, bool) {
	source := t.Module.ProviderSource(ref.Name)
	block := t.Module.Providers.Get(ref)
	if block == nil {
		block = t.Module.FindProviderBySource(source, ref.Alias)
	}
	if block != nil {
		ref = block.ProviderConfig
	}
	local := ResolvedProvider{Tree: t, ProviderConfig: ref, Block: block}
	if t.Parent == nil || block != nil && !block.IsProxy() {
		return local, block != nil || ref.Alias == ""
	}
	for childRef, parentRef := range t.Call.Providers {
		if childRef.Alias == ref.Alias && t.Module.ProviderSource(childRef.Name) == source {
			return t.Parent.ResolveProvider(parentRef.ProviderConfig)
		}
	}
	if ref.Alias != "" {
		return local, block != nil
	}
	return t.Parent.FindInheritedProvider(source)
}

// FindInheritedProvider resolves the default configuration of source in t, regardless of the provider's local name.
func (t *Tree) FindInheritedProvider(source addr.Provider) (ResolvedProvider, bool) {
	for _, requirement := range t.Module.Requirements.All() {
		if requirement.Source == source {
			return t.ResolveProvider(addr.ProviderConfig{Name: requirement.Name})
		}
	}
	switch {
	case t.Module.ProviderSource(source.Name) == source:
		return t.ResolveProvider(addr.ProviderConfig{Name: source.Name})
	case t.Parent != nil:
		return t.Parent.FindInheritedProvider(source)
	}
	return ResolvedProvider{Tree: t, ProviderConfig: addr.ProviderConfig{Name: source.String()}}, true
}

// FindProviderBySource returns the provider block for source and alias, regardless of its local name, or nil.
func (m *Module) FindProviderBySource(source addr.Provider, alias string) *Provider {
	for _, provider := range m.Providers.All() {
		if provider.Alias == alias && m.ProviderSource(provider.Name) == source {
			return provider
		}
	}
	return nil
}

// FindUsedProviders returns the set of provider blocks that resources in t and its descendants use.
// The engines do not configure any other provider block.
func (t *Tree) FindUsedProviders() map[*Provider]bool {
	isUsed := map[*Provider]bool{}
	for tree := range t.All() {
		if tree.Module == nil {
			continue
		}
		for _, resource := range tree.Module.Resources.All() {
			if resolved, _ := tree.ResolveProvider(resource.Provider.ProviderConfig); resolved.Block != nil {
				isUsed[resolved.Block] = true
			}
		}
	}
	return isUsed
}
