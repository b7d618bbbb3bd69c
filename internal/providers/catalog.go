// Package providers supplies the schemas and validation of a configuration's providers, from the
// binaries that init installed or else from the embedded schema snapshots.
package providers

import (
	"context"
	"slices"

	"willapply/internal/addr"
	"willapply/internal/cache"
	"willapply/internal/config"
	"willapply/internal/parallel"
	"willapply/internal/schema"
)

// Options select the provider versions and the sources of their schemas.
type Options struct {
	// Locks are the entries of the dependency lock file.
	Locks map[addr.Provider]config.Lock
	// DataDir is the absolute path of the engine's data directory. If it is empty, only snapshots are used.
	DataDir string
	// Cache stores the schemas and validation responses of installed providers.
	Cache cache.Dir
	// CachedOnly prevents starting a provider. If any of its schemas is not cached, its snapshot is used.
	CachedOnly bool
}

// Catalog contains the resolved providers of one configuration. It is safe for concurrent use.
type Catalog struct {
	bySource   map[addr.Provider]*Resolved
	ordered    []*Resolved
	prefetches parallel.Group
}

// providerUsage describes how a configuration uses one provider.
type providerUsage struct {
	schemaNames      []schema.Name
	hasProviderBlock bool
}

// NewCatalog selects a version of each provider in tree and starts fetching the schemas that tree uses.
// The caller must call Close.
func NewCatalog(ctx context.Context, tree *config.Tree, options Options) *Catalog {
	c := &Catalog{bySource: map[addr.Provider]*Resolved{}}
	usages := c.registerProviders(tree)
	for _, provider := range c.ordered {
		provider.Lock = options.Locks[provider.Source]
		provider.selectSnapshot()

		schemaNames := usages[provider].schemaNames
		if options.DataDir != "" && len(schemaNames) > 0 && provider.IsLockCurrent() {
			provider.installed = findInstalled(ctx, provider, options)
		}
		if options.CachedOnly && usages[provider].hasProviderBlock {
			schemaNames = append(schemaNames, schema.Name{Kind: schema.Provider})
		}
		if options.CachedOnly && provider.installed != nil {
			provider.loadSchemas(schemaNames)
			if provider.Err() != nil {
				// Findings must not be based on a mix of cached schemas and snapshot schemas.
				provider.installed = nil
			}
		}
		c.prefetches.Go(func() { provider.loadSchemas(schemaNames) })
	}
	return c
}

// registerProviders adds the providers of all modules in tree, with their version constraints.
func (c *Catalog) registerProviders(tree *config.Tree) map[*Resolved]providerUsage {
	usages := map[*Resolved]providerUsage{}
	visited := map[*config.Module]bool{}
	for node := range tree.All() {
		module := node.Module
		if module == nil || visited[module] {
			continue
		}
		visited[module] = true
		for _, requirement := range module.Requirements.All() {
			provider := c.registerProvider(requirement.Source)
			provider.Constraints = append(provider.Constraints, requirement.Versions...)
		}
		for _, block := range module.Providers.All() {
			provider := c.registerProvider(module.ProviderSource(block.Name))
			usage := usages[provider]
			usage.hasProviderBlock = true
			usages[provider] = usage
		}
		for _, resource := range module.Resources.All() {
			provider := c.registerProvider(module.ProviderSource(resource.Provider.Name))
			usage := usages[provider]
			if !slices.Contains(usage.schemaNames, resource.Schema()) {
				usage.schemaNames = append(usage.schemaNames, resource.Schema())
				usages[provider] = usage
			}
		}
	}
	return usages
}

// registerProvider returns the entry for source, creating it on first use.
func (c *Catalog) registerProvider(source addr.Provider) *Resolved {
	provider := c.bySource[source]
	if provider == nil {
		provider = &Resolved{Source: source, Snapshots: findSnapshots(source)}
		c.bySource[source] = provider
		c.ordered = append(c.ordered, provider)
	}
	return provider
}

// Lookup returns the provider with the given source address, or nil if the configuration does not use it.
func (c *Catalog) Lookup(source addr.Provider) *Resolved { return c.bySource[source] }

// All returns the providers in the order of their first occurrence in the configuration.
func (c *Catalog) All() []*Resolved { return c.ordered }

// Schema returns the named schema of the provider source, or nil. isExact reports whether the
// schema comes from the selected version of that provider.
func (c *Catalog) Schema(source addr.Provider, name schema.Name) (resource *schema.Resource, isExact bool) {
	provider := c.Lookup(source)
	resource = provider.Schema(name)
	return resource, provider.IsInstalled() || provider.VersionMatch == Exact && !provider.IsSupersetOfSnapshot()
}

// Behavior returns the recorded behavior of a managed resource type of the provider source, or nil.
func (c *Catalog) Behavior(source addr.Provider, typeName string) *schema.Behavior {
	return c.Lookup(source).Behavior(typeName)
}

// Close waits for pending schema requests and terminates the provider processes.
func (c *Catalog) Close() {
	c.prefetches.Wait()
	for _, provider := range c.ordered {
		if provider.installed != nil {
			provider.installed.close()
		}
	}
}
