package textfmt

import (
	"fmt"
	"slices"
	"strings"
)

// FormatList joins items with commas, and conjunction before the last. A list of more than ten ends in a count.
func FormatList(items []string, conjunction string) string {
	const maxItems = 10
	if len(items) > maxItems {
		items = append(slices.Clip(items[:maxItems-1]), fmt.Sprintf("%d more", len(items)-maxItems+1))
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + conjunction + " " + items[len(items)-1]
}

// FormatTruncatedList joins the first maxItems of items with commas, and counts the others.
func FormatTruncatedList(items []string, maxItems int) string {
	if len(items) <= maxItems {
		return strings.Join(items, ", ")
	}
	return fmt.Sprintf("%s, and %d more", strings.Join(items[:maxItems], ", "), len(items)-maxItems)
}

// FormatCount returns count followed by noun, with a plural s unless count is 1.
func FormatCount(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}
