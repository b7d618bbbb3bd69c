package config

import (
	"github.com/hashicorp/go-version"

	"willapply/internal/addr"
	"willapply/internal/diag"
	"willapply/internal/source"
)

const lockFileName = ".terraform.lock.hcl"

// Lock is the provider version that the dependency lock file selects.
type Lock struct {
	Version *version.Version
	Expr    Expr // the version argument
}

// ReadLocks returns the valid entries of the root module's dependency lock file, or the file's syntax error.
// Both results are nil if the file does not exist.
func ReadLocks(files *source.Files) (map[addr.Provider]Lock, []diag.Finding) {
	if source.CheckRegular(files.Path(lockFileName)) != nil {
		return nil, nil
	}
	body, findings := readFile(files, lockFileName).parseBody(nil)
	if body == nil {
		return nil, findings
	}
	locks := map[addr.Provider]Lock{}
	for _, block := range body.Blocks {
		if block.Type != "provider" || len(block.Labels) != 1 {
			continue
		}
		expr := findArgument(block.Body, "version")
		rawVersion, _ := AsConstantString(expr)
		lockedVersion, err := version.NewVersion(rawVersion)
		if provider, ok := addr.ParseProvider(block.Labels[0]); ok && err == nil {
			locks[provider] = Lock{Version: lockedVersion, Expr: expr}
		}
	}
	return locks, nil
}
