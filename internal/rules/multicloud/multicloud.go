// Package multicloud contains the rules that apply to all supported clouds.
package multicloud

import (
	"embed"

	"willapply/internal/analysis/query"
)

//go:embed examples
var examples embed.FS

// Rules contains all rules of the package, in the order of the documentation.
var Rules = query.RuleSet{
	Title: "Every cloud",
	Rules: []query.Rule{
		subnetOutsideNetworkRule,
		subnetsOverlapRule,
		generatedNameRule,
		randomUppercaseRule,
		duplicateNameRule,
		lookupBeforeCreateRule,
		versionUnsupportedRule,
		provisionerExecutableRule,
	},
	Examples: examples,
}
