package query

import (
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/cloudmeta"
)

// RangeCollector extracts the CIDR ranges of the instances of ResourceTypes.
type RangeCollector struct {
	ResourceTypes []string
	Collect       func(Object) NetworkLayout
}

// NetworkLayout contains the CIDR ranges of one resource and the network to which they belong.
type NetworkLayout struct {
	Network Object
	// Ranges is indexed by cloudmeta.Purpose.
	Ranges [cloudmeta.ForControlPlane + 1]Ranges
}

// CollectRanges runs collectors on input and returns the known ranges in order.
func CollectRanges(input *analysis.Input, collectors ...RangeCollector) []cloudmeta.Range {
	var ranges []cloudmeta.Range
	var set RuleSet
	for _, collector := range collectors {
		set.Rules = append(set.Rules, Rule{
			ResourceTypes: collector.ResourceTypes,
			Run:           func(o Object) { ranges = append(ranges, collector.Collect(o).exportRanges()...) },
		})
	}
	runRules(&analysis.Pass{Input: input}, []RuleSet{set})
	return ranges
}

// exportRanges converts the configured ranges of l. The Prefix of a redacted range stays empty.
func (l NetworkLayout) exportRanges() []cloudmeta.Range {
	networkAddress := ""
	if l.Network.block != nil {
		networkAddress = l.Network.Address()
	}
	var result []cloudmeta.Range
	for purpose, ranges := range l.Ranges {
		for _, r := range ranges {
			// An existing object that omits the argument does not necessarily use the default range.
			if r.block == nil || r.isAbsent && !r.runner.newObject(r.block.Instance).IsNew() {
				continue
			}
			exported := cloudmeta.Range{
				Network:     networkAddress,
				Address:     r.block.Instance.Address(),
				Purpose:     cloudmeta.Purpose(purpose),
				SourceRange: r.buildUseNote().Range,
				IsDefault:   r.fallback != "",
				MayBeAbsent: r.block.Condition != "",
				Setting:     r.buildSetting(),
			}
			if !r.rawValue().IsMarked() && strings.Contains(exported.Setting.FormattedValue, r.AsString()) {
				exported.Prefix = r.Masked()
			}
			result = append(result, exported)
		}
	}
	return result
}
