package providers

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"

	"willapply/internal/addr"
	"willapply/internal/cache"
	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// The timeouts of calls to an installed provider. Fetching the largest schemas takes several seconds.
const (
	schemaTimeout   = 60 * time.Second
	validateTimeout = 20 * time.Second
)

// ErrNotCached is returned if Options.CachedOnly is set and the cache has no response for a request.
var ErrNotCached = errors.New("the cache has no provider response for these values")

// installedProvider is a provider binary that init installed. The process starts on the first cache miss.
type installedProvider struct {
	ctx          context.Context
	cache        cache.Dir
	cacheSection string // specific to this binary
	isCachedOnly bool

	// startClient and fetchSchemas run once and cache their results.
	startClient  func() (*plugin.Client, error)
	fetchSchemas func() (*plugin.Schemas, error)

	runningClient atomic.Pointer[plugin.Client]
	firstError    atomic.Pointer[error]
	// providesSchemas is true if the schemas in use come from the binary.
	providesSchemas atomic.Bool
}

// findInstalled returns the binary of provider's locked version in options.DataDir, or nil.
func findInstalled(ctx context.Context, provider *Resolved, options Options) *installedProvider {
	source := provider.Source
	hosts := addr.DefaultRegistries[:]
	if source.Host != "" {
		hosts = []string{source.Host}
	}
	for _, host := range hosts {
		directory := filepath.Join(options.DataDir, "providers", host, source.Namespace, source.Name,
			provider.Lock.Version.Original(), runtime.GOOS+"_"+runtime.GOARCH)
		entries, _ := os.ReadDir(directory) // an unreadable directory counts as not installed
		for _, entry := range entries {
			if entry.IsDir() || !strings.HasPrefix(entry.Name(), "terraform-provider-"+source.Name) {
				continue
			}
			path := filepath.Join(directory, entry.Name())
			if key, err := cache.ComputeExecutableKey(path); err == nil {
				return newInstalledProvider(ctx, path, options, "providers/"+key)
			}
		}
	}
	return nil
}

func newInstalledProvider(ctx context.Context, path string, options Options, cacheSection string) *installedProvider {
	p := &installedProvider{
		ctx:          ctx,
		cache:        options.Cache,
		cacheSection: cacheSection,
		isCachedOnly: options.CachedOnly,
	}
	p.startClient = sync.OnceValues(func() (*plugin.Client, error) {
		if p.isCachedOnly {
			return nil, ErrNotCached
		}
		if err := checkBinaryUntracked(ctx, path); err != nil {
			return nil, err
		}
		client, err := plugin.Start(path)
		p.runningClient.Store(client)
		return client, err
	})
	p.fetchSchemas = sync.OnceValues(func() (*plugin.Schemas, error) {
		client, err := p.startClient()
		if err != nil {
			return nil, err
		}
		ctx, cancel := context.WithTimeout(ctx, schemaTimeout)
		defer cancel()
		return client.FetchSchemas(ctx)
	})
	return p
}

// recordError stores err if it is the provider's first error, and returns err.
func (p *installedProvider) recordError(err error) error {
	p.firstError.CompareAndSwap(nil, &err)
	return err
}

// fetchSchema returns the named schema from the cache or the provider. It is nil if the provider has no such schema.
func (p *installedProvider) fetchSchema(name schema.Name) (*schema.Resource, error) {
	key := cache.ComputeKey(name.String())
	resource, isCached := p.cache.Load[*schema.Resource](p.cacheSection, key)
	if !isCached {
		schemas, err := p.fetchSchemas()
		if err != nil {
			p.providesSchemas.Store(false)
			return nil, p.recordError(err)
		}
		resource = schemas.Decode(name)
		p.cache.Store(p.cacheSection, key, resource)
	}
	if p.firstError.Load() == nil {
		p.providesSchemas.Store(true)
	}
	return resource, nil
}

func (p *installedProvider) close() {
	if client := p.runningClient.Load(); client != nil {
		client.Close()
	}
}

// IsInstalled reports whether the schemas fetched so far come from the installed provider.
func (r *Resolved) IsInstalled() bool {
	return r.installed != nil && r.installed.providesSchemas.Load()
}

// Err returns the first error from starting or calling the installed provider, or nil.
func (r *Resolved) Err() error {
	if r.installed == nil || r.installed.firstError.Load() == nil {
		return nil
	}
	return *r.installed.firstError.Load()
}

// Validate returns the installed provider's error diagnostics for config, a value of type configType.
// The response is cached on disk, so config must not contain secrets. IsInstalled must be true.
func (r *Resolved) Validate(name schema.Name, config cty.Value, configType cty.Type) ([]plugin.Diagnostic, error) {
	p := r.installed
	encoded, err := msgpack.Marshal(config, configType)
	if err != nil {
		return nil, errors.New("a value does not conform to the provider's schema")
	}
	key := cache.ComputeKey(name.String(), string(encoded))
	if diags, isCached := p.cache.Load[[]plugin.Diagnostic](p.cacheSection, key); isCached {
		return diags, nil
	}
	if p.isCachedOnly {
		return nil, ErrNotCached
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	client, err := p.startClient()
	if err != nil {
		return nil, p.recordError(err)
	}
	ctx, cancel := context.WithTimeout(p.ctx, validateTimeout)
	defer cancel()
	diags, err := client.Validate(ctx, name, config, configType)
	if err != nil {
		return nil, p.recordError(err)
	}
	diags = plugin.FilterErrors(diags)
	p.cache.Store(p.cacheSection, key, diags)
	return diags, nil
}
