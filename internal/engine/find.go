package engine

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"willapply/internal/addr"
	"willapply/internal/cache"
	"willapply/internal/source"
)

// productsByName maps the accepted spellings in PRODUCT@VERSION to products.
var productsByName = map[string]Product{"terraform": Terraform, "tofu": OpenTofu, "opentofu": OpenTofu}

// Find selects the engine for the root module in directory. selector is PRODUCT@VERSION, an executable,
// or empty to infer the engine from directory and PATH.
func Find(ctx context.Context, selector, directory string, cacheDirectory cache.Dir) (Engine, error) {
	return identifier{cache: cacheDirectory, mayExecute: true}.selectEngine(ctx, selector, directory)
}

// FindCached is Find without executing the engine. If an inferred engine is not in the cache, its version is assumed.
func FindCached(ctx context.Context, selector, directory string, cacheDirectory cache.Dir) (Engine, error) {
	return identifier{cache: cacheDirectory}.selectEngine(ctx, selector, directory)
}

func (i identifier) selectEngine(ctx context.Context, selector, directory string) (Engine, error) {
	if selector == "" {
		return i.inferEngine(ctx, directory), nil
	}
	if name, number, ok := strings.Cut(selector, "@"); ok && !strings.ContainsAny(selector, `/\`) {
		product, isKnown := productsByName[strings.ToLower(name)]
		parsed, err := version.NewVersion(number)
		if !isKnown || err != nil {
			return Engine{}, fmt.Errorf("--engine %s: expected an executable, "+
				"or a version such as terraform@1.15.5 or tofu@1.11.5", selector)
		}
		return Engine{Product: product, Version: parsed.Core(), Basis: Specified, Path: findOnPath(product)}, nil
	}
	path, err := exec.LookPath(selector)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err != nil {
		return Engine{}, fmt.Errorf("--engine: %w", err)
	}
	identified, err := i.identifyExecutable(ctx, path)
	identified.Basis = Specified
	return identified, err
}

func (i identifier) inferEngine(ctx context.Context, directory string) Engine {
	pins := map[Product]pin{Terraform: findPin(directory, Terraform), OpenTofu: findPin(directory, OpenTofu)}
	product := inferProduct(directory, pins)
	path := findOnPath(product)
	if pinned := pins[product].version; pinned != nil {
		return Engine{Product: product, Version: pinned, Basis: Pinned, Path: path}
	}
	if isEngineBinary(path, product) {
		if identified, err := i.identifyExecutable(ctx, path); err == nil {
			identified.Basis = OnPath
			return identified
		}
	}
	assumed := FindNewest(product)
	assumed.Path = path
	return assumed
}

func inferProduct(directory string, pins map[Product]pin) Product {
	entries, _ := os.ReadDir(directory) // The loader reports an unreadable directory.
	hasTofuFiles := slices.ContainsFunc(entries, func(entry os.DirEntry) bool {
		return strings.HasSuffix(strings.TrimSuffix(entry.Name(), ".json"), ".tofu")
	})
	lockFile, _ := source.ReadRegular(filepath.Join(directory, ".terraform.lock.hcl"))
	hasTofuLockFile := bytes.Contains(lockFile, []byte(addr.DefaultRegistries[1]))
	if hasTofuFiles || hasTofuLockFile || isOpenTofuPinned(directory, pins[Terraform], pins[OpenTofu]) {
		return OpenTofu
	}
	arePinsInconclusive := pins[Terraform].directory == pins[OpenTofu].directory
	if arePinsInconclusive && findOnPath(Terraform) == "" && findOnPath(OpenTofu) != "" {
		return OpenTofu
	}
	return Terraform
}

// findOnPath returns the path of product's executable, or "".
func findOnPath(product Product) string {
	path, err := exec.LookPath(string(product))
	if err != nil {
		return ""
	}
	return path
}
