package config

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
	"willapply/internal/engine"
)

// Feature is one use of a language feature that not all supported engine versions have.
type Feature struct {
	Since       engine.Since
	Description string
	Range       hcl.Range
	// IsRemoved is true if Since contains the first versions that no longer have the feature.
	IsRemoved bool
}

// IsSupportedBy reports whether e has the feature.
func (f Feature) IsSupportedBy(e engine.Engine) bool { return e.Has(f.Since) != f.IsRemoved }

// NewUnsupportedError returns the finding for the use of f with e, which does not have the feature.
func (f Feature) NewUnsupportedError(e engine.Engine) diag.Finding {
	finding := diag.Errorf(diag.VersionSkew, f.Range, "%s does not have %s", e, f.Description)
	minVersion := f.Since.For(e.Product)
	finding.Remedy = fmt.Sprintf("Upgrade to %s %d.%d or later.", e.Product, minVersion[0], minVersion[1])
	if f.IsRemoved {
		finding.Summary = fmt.Sprintf("%s no longer supports %s", e, f.Description)
		finding.Remedy = "Remove it from the configuration."
	} else if minVersion == (engine.MinorVersion{}) {
		finding.Remedy = fmt.Sprintf("No version of %s supports this feature. "+
			"If you use the other engine, select it with --engine.", e.Product)
	}
	return finding.WithCondition(e.DescribeAssumption())
}
