package report

import "willapply/internal/diag"

// findingGroup is one or more findings with the same cause, which one edit would fix.
type findingGroup []diag.Finding

// groupByCause splits sorted findings into groups.
func groupByCause(findings []diag.Finding) (groups []findingGroup) {
	for _, finding := range findings {
		if len(groups) == 0 || !hasSameCause(groups[len(groups)-1][0], finding) {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], finding)
	}
	return groups
}

// hasSameCause reports whether a and b are one error at one range. Their summaries may differ between instances.
func hasSameCause(a, b diag.Finding) bool {
	return a.Range == b.Range && a.Rule == b.Rule && a.IsError() == b.IsError() &&
		(a.Summary == b.Summary || a.Address != b.Address && a.Rule != diag.ModuleArgument)
}

// listRoots returns the names of the roots in which the findings occur. It is empty if only one root was checked.
func (g findingGroup) listRoots() []string {
	return listDistinct(g, func(finding diag.Finding) string { return finding.Root })
}

// groupByKey groups items by key, in the order of each key's first occurrence.
func groupByKey[T any, K comparable](items []T, getKey func(T) K) (groups [][]T) {
	groupIndexes := map[K]int{}
	for _, item := range items {
		key := getKey(item)
		index, exists := groupIndexes[key]
		if !exists {
			index = len(groups)
			groupIndexes[key] = index
			groups = append(groups, nil)
		}
		groups[index] = append(groups[index], item)
	}
	return groups
}

// listDistinct returns the nonempty results of getField, in the order of their first occurrence.
func listDistinct[T any](items []T, getField func(T) string) (values []string) {
	isListed := map[string]bool{"": true}
	for _, item := range items {
		if value := getField(item); !isListed[value] {
			isListed[value] = true
			values = append(values, value)
		}
	}
	return values
}

// mapSlice converts each of items. The result is never nil, so that JSON encodes it as [].
func mapSlice[From, To any](items []From, convertItem func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convertItem(item)
	}
	return converted
}
