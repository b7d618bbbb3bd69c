package engine

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/go-version"

	"willapply/internal/cache"
	"willapply/internal/regexcache"
)

const (
	versionTimeout = 20 * time.Second
	// minEngineSize is smaller than every engine binary and larger than every version manager's shim.
	minEngineSize = 20 << 20
	cacheSection  = "engines"
)

// productsByBanner maps the start of the version command's output to products.
var productsByBanner = map[string]Product{"Terraform v": Terraform, "OpenTofu v": OpenTofu}

// identifier determines the product and the version of executables.
type identifier struct {
	cache cache.Dir
	// mayExecute allows the version command if the cache has no entry.
	mayExecute bool
}

// identifyExecutable returns the engine at path. The result is cached unless path is a shim, whose version can change.
func (i identifier) identifyExecutable(ctx context.Context, path string) (Engine, error) {
	key, err := cache.ComputeExecutableKey(path)
	if err != nil {
		return Engine{}, err
	}
	if !isEngineBinary(path, Terraform) && !isEngineBinary(path, OpenTofu) {
		i.cache = ""
	}
	if banner, ok := i.cache.Load[string](cacheSection, key); ok {
		return parseVersionOutput(path, banner)
	}
	if !i.mayExecute {
		return Engine{}, fmt.Errorf("the version of %s is not in the cache", path)
	}

	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	output, err := Engine{Path: path}.Run(ctx, os.TempDir(), nil, "version")
	if err != nil {
		return Engine{}, err
	}
	identified, err := parseVersionOutput(path, string(output))
	if err == nil {
		i.cache.Store(cacheSection, key, string(output))
	}
	return identified, err
}

func parseVersionOutput(path, output string) (Engine, error) {
	for line := range strings.Lines(output) {
		for banner, product := range productsByBanner {
			if parsed, err := version.NewVersion(findVersionString(line)); err == nil && strings.HasPrefix(line, banner) {
				return Engine{Product: product, Version: parsed, Path: path}, nil
			}
		}
	}
	return Engine{}, fmt.Errorf("the output of `%s version` names neither Terraform nor OpenTofu", path)
}

func findVersionString(text string) string {
	return regexcache.MustCompile(`\d+(\.\d+){0,2}`).FindString(text)
}

// isEngineBinary reports whether path is product itself. Executing a version manager's shim could start a download.
func isEngineBinary(path string, product Product) bool {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || !strings.HasPrefix(filepath.Base(resolved), string(product)) {
		return false
	}
	info, err := os.Stat(resolved)
	return err == nil && info.Size() > minEngineSize
}
