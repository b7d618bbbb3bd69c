// Package engine finds, identifies and runs Terraform or OpenTofu.
package engine

import (
	"slices"

	"github.com/hashicorp/go-version"
)

// Product is the name of an engine's executable.
type Product string

// The supported engines.
const (
	Terraform Product = "terraform"
	OpenTofu  Product = "tofu"
)

// Basis is the source of an engine's version.
type Basis string

// The sources of a version, in order of decreasing certainty.
const (
	Specified Basis = "given"
	Pinned    Basis = "pinned"
	OnPath    Basis = "on PATH"
	Assumed   Basis = "assumed"
)

// Engine is one version of one engine.
type Engine struct {
	Product Product
	Version *version.Version
	Basis   Basis
	// Path is the executable, or empty if none was found.
	Path string
}

func (e Engine) String() string { return string(e.Product) + " " + e.Version.String() }

// IsInferred reports whether the user may run another version than e.
// A failure that occurs only on an inferred version is a warning.
func (e Engine) IsInferred() bool { return e.Basis == OnPath || e.Basis == Assumed }

// DescribeAssumption returns the condition of a failure that occurs only on e, or "" if e is not inferred.
func (e Engine) DescribeAssumption() string {
	if !e.IsInferred() {
		return ""
	}
	return "the engine is " + e.String()
}

// knownVersions lists the last known patch version of each minor version, newest first.
var knownVersions = map[Product][]string{
	Terraform: {
		"1.17.3", "1.16.7", "1.15.9", "1.14.9", "1.13.5", "1.12.2", "1.11.4", "1.10.5", "1.9.8", "1.8.5", "1.7.5",
		"1.6.6", "1.5.7", "1.4.7", "1.3.10", "1.2.9", "1.1.9", "1.0.11", "0.15.5", "0.14.11", "0.13.7", "0.12.31",
		"0.11.15",
	},
	OpenTofu: {"1.13.14", "1.12.16", "1.11.14", "1.10.10", "1.9.4", "1.8.11", "1.7.10", "1.6.3"},
}

// verifiedVersions contains the last patch of the newest minor version that was compared with a real binary.
// Later versions are known only from their changelogs.
var verifiedVersions = map[Product]string{Terraform: "1.15.9", OpenTofu: "1.13.14"}

// FindNewest returns the newest verified version of product.
func FindNewest(product Product) Engine {
	return Engine{Product: product, Version: version.Must(version.NewVersion(verifiedVersions[product])), Basis: Assumed}
}

// ListAllowed returns the versions of product that satisfy constraints, oldest first.
// The candidates are the known versions and those that the constraints mention.
func ListAllowed(product Product, constraints version.Constraints) []Engine {
	candidates := slices.Clone(knownVersions[product])
	for _, constraint := range constraints {
		candidates = append(candidates, findVersionString(constraint.String()))
	}
	var allowed []Engine
	for _, candidate := range candidates {
		if parsed, err := version.NewVersion(candidate); err == nil && constraints.Check(parsed) {
			allowed = append(allowed, Engine{Product: product, Version: parsed, Basis: Assumed})
		}
	}
	slices.SortFunc(allowed, func(a, b Engine) int { return a.Version.Compare(b.Version) })
	return allowed
}
