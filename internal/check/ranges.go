package check

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/rules"
)

// collectRanges returns the known network ranges. A secondary range that a cluster references
// is listed once, with the purpose for which the cluster uses it.
func (r *Root) collectRanges() (ranges []cloudmeta.Range) {
	secondaryIndexes := map[cloudmeta.Range]int{}
	for _, networkRange := range query.CollectRanges(r.Input, rules.ListRangeCollectors()...) {
		key := cloudmeta.Range{Setting: networkRange.Setting, SourceRange: networkRange.SourceRange}
		if networkRange.Purpose == cloudmeta.ForSecondary {
			secondaryIndexes[key] = len(ranges)
		} else if index, isListed := secondaryIndexes[key]; isListed {
			ranges[index].Purpose = networkRange.Purpose
			continue
		}
		ranges = append(ranges, networkRange)
	}
	return ranges
}

// Overlap is a finding about overlapping network ranges.
type Overlap struct {
	diag.Finding
	// Ranges are indexes into Result.Ranges. There may be only one, if the other range
	// is reserved by the cloud or exists only in the account.
	Ranges []int
}

// ListOverlaps returns the findings about overlaps between the entries of Ranges. It does not compare
// the ranges itself, because only the cloud rules define which ranges may overlap.
func (r *Result) ListOverlaps() (overlaps []Overlap) {
	type settingKey struct {
		root    string
		setting diag.Setting
	}
	indexesBySetting := map[settingKey][]int{}
	for i, networkRange := range r.Ranges {
		if networkRange.Prefix.IsValid() {
			key := settingKey{root: networkRange.Root, setting: networkRange.Setting}
			indexesBySetting[key] = append(indexesBySetting[key], i)
		}
	}
	for _, finding := range r.Findings {
		if finding.Input != "" {
			continue // a sweep finding concerns the ranges of a generated input
		}
		var indexes []int
		for _, setting := range finding.Overlapping {
			indexes = append(indexes, indexesBySetting[settingKey{root: finding.Root, setting: setting}]...)
		}
		if len(indexes) > 0 {
			slices.Sort(indexes)
			overlaps = append(overlaps, Overlap{Finding: finding, Ranges: slices.Compact(indexes)})
		}
	}
	return overlaps
}
