package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/textfmt"
)

// groupByReason groups the items that have the same reason and remedy.
func groupByReason(items []diag.Unchecked) [][]diag.Unchecked {
	return groupByKey(items, func(item diag.Unchecked) [2]string { return [2]string{item.Why, item.Remedy} })
}

// formatUncheckedItem names item and its root.
func formatUncheckedItem(item diag.Unchecked) string {
	if item.Root == "" {
		return item.What
	}
	return item.What + " (" + item.Root + ")"
}

// printUnchecked prints one line for each reason. Of more than maxReasons, it prints those with the highest priority.
func (p *printer) printUnchecked(items []diag.Unchecked) {
	if len(items) == 0 {
		return
	}
	const maxReasons = 10
	groups := groupByReason(items)
	if len(groups) > maxReasons {
		slices.SortStableFunc(groups, func(a, b []diag.Unchecked) int {
			return cmp.Compare(computePriority(b), computePriority(a))
		})
	}
	p.printLine(p.applyStyle(bold, "Not checked:"))
	omittedCount := 0
	for i, group := range groups {
		first := group[0]
		if i >= maxReasons && !first.IsFatal {
			omittedCount += len(group)
			continue
		}
		reason := strings.TrimSuffix(first.Why, ".")
		p.printIndented("  - ", fmt.Sprintf("%s: %s. %s", formatUncheckedGroup(group), reason, first.Remedy))
	}
	if omittedCount > 0 {
		p.printLine(fmt.Sprintf("  - %d more, which --format json and html list.", omittedCount))
	}
	p.printLine("")
}

// computePriority ranks fatal items highest, then items with a remedy, and otherwise larger groups.
func computePriority(group []diag.Unchecked) int {
	switch {
	case group[0].IsFatal:
		return 1 << 30
	case group[0].Remedy != "":
		return 1<<29 + len(group)
	}
	return len(group)
}

// formatUncheckedGroup names the first items of group and their roots. A prefix that all items share appears once.
func formatUncheckedGroup(group []diag.Unchecked) string {
	const maxWidth = 120
	maxCount := 3
	if group[0].IsFatal && group[0].Range.Filename != "" {
		return textfmt.FormatTruncatedList(listDistinct(group, func(item diag.Unchecked) string {
			return item.What + " (" + formatLocation(item.Range) + ")"
		}), maxCount)
	}
	names := listDistinct(group, func(item diag.Unchecked) string { return item.What })
	prefix := findCommonPrefix(names)
	for i := range names {
		names[i] = names[i][len(prefix):]
	}
	for maxCount > 1 && measureWidth(textfmt.FormatTruncatedList(names, maxCount)) > maxWidth {
		maxCount--
	}
	description := prefix + textfmt.FormatTruncatedList(names, maxCount)
	if roots := listDistinct(group, func(item diag.Unchecked) string { return item.Root }); len(roots) > 0 {
		description += " (" + textfmt.FormatTruncatedList(roots, 2) + ")"
	}
	return description
}

// findCommonPrefix returns the text before the last word of phrases, or "" if that differs between them.
func findCommonPrefix(phrases []string) string {
	prefix := phrases[0][:strings.LastIndex(phrases[0], " ")+1]
	for _, phrase := range phrases {
		if rest, hasPrefix := strings.CutPrefix(phrase, prefix); !hasPrefix || strings.Contains(rest, " ") {
			return ""
		}
	}
	return prefix
}
