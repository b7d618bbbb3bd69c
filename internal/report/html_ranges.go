package report

import (
	"cmp"
	"math"
	"math/big"
	"net/netip"
	"slices"

	"willapply/internal/check"
	"willapply/internal/cloudmeta"
)

// maxChartRows is the maximum number of ranges on one axis. Ranges that overlap are not limited.
const maxChartRows = 32

// rangeMap is the CIDR ranges of a result, grouped by network.
type rangeMap struct {
	Networks   []networkPanel
	DrawnCount int
	// RedactedCount is the number of ranges that are sensitive or come from the state.
	RedactedCount int
}

// networkPanel is the HTML element for the ranges of one network.
type networkPanel struct {
	Root, Address            string
	RangeCount, OverlapCount int
	IsExpanded               bool
	// Charts are visible when the panel is expanded. CollapsedCharts contain the other ranges of a large network.
	Charts, CollapsedCharts []chart
}

// chart is ranges of one IP version on one axis.
type chart []*chartRow

// LastRow returns the row with the highest addresses.
func (c chart) LastRow() *chartRow { return c[len(c)-1] }

type chartRow struct {
	cloudmeta.Range
	Bar bar
	// Overlaps are the findings that report an overlap of this range.
	Overlaps []overlapLink
	// OverlapBars draw intersections, the parts of this range that the other ranges of those findings also contain.
	OverlapBars   []bar
	intersections []netip.Prefix
}

// overlapLink links a chartRow to a findingCard.
type overlapLink struct {
	CardNumber        int
	Severity, Summary string
}

// bar is an interval of an axis, in percent.
type bar struct{ X, Width float64 }

func newRangeMap(result *check.Result, cards cardList) rangeMap {
	rows := slices.DeleteFunc(buildRows(result, cards), func(row *chartRow) bool { return !row.Prefix.IsValid() })
	slices.SortStableFunc(rows, func(a, b *chartRow) int {
		return cmp.Or(
			cmp.Compare(a.Root, b.Root),
			cmp.Compare(a.Network, b.Network),
			a.Prefix.Compare(b.Prefix),
			cmp.Compare(a.Purpose, b.Purpose),
		)
	})
	rowsByNetwork := groupByKey(rows, func(row *chartRow) [2]string { return [2]string{row.Root, row.Network} })
	networks := mapSlice(rowsByNetwork, newNetworkPanel)
	slices.SortStableFunc(networks, func(a, b networkPanel) int { // networks with overlaps first
		return cmp.Compare(min(b.OverlapCount, 1), min(a.OverlapCount, 1))
	})
	for i := range min(len(networks), maxExpanded) {
		networks[i].IsExpanded = true
	}
	return rangeMap{Networks: networks, DrawnCount: len(rows), RedactedCount: len(result.Ranges) - len(rows)}
}

// buildRows returns a row for each range of result, with its overlaps.
func buildRows(result *check.Result, cards cardList) []*chartRow {
	rows := mapSlice(result.Ranges, func(cidrRange cloudmeta.Range) *chartRow { return &chartRow{Range: cidrRange} })
	for _, overlap := range result.ListOverlaps() {
		card := cards.byFinding[newFindingKey(overlap.Finding)]
		link := overlapLink{CardNumber: card.Number, Severity: overlap.Severity(), Summary: overlap.Summary}
		for _, index := range overlap.Ranges {
			row := rows[index]
			row.Overlaps = append(row.Overlaps, link)
			for _, otherIndex := range overlap.Ranges {
				if other := rows[otherIndex].Prefix; otherIndex != index && other.Overlaps(row.Prefix) {
					row.intersections = append(row.intersections, intersectPrefixes(row.Prefix, other))
				}
			}
		}
	}
	return rows
}

// intersectPrefixes returns the longer of two overlapping prefixes, which the other contains.
func intersectPrefixes(a, b netip.Prefix) netip.Prefix {
	if b.Bits() > a.Bits() {
		return b
	}
	return a
}

func newNetworkPanel(rows []*chartRow) networkPanel {
	panel := networkPanel{Root: rows[0].Root, Address: rows[0].Network, RangeCount: len(rows)}
	var visibleRows, collapsedRows []*chartRow
	for _, row := range rows {
		if row.Overlaps != nil {
			panel.OverlapCount++
		}
		if len(rows) <= maxChartRows || row.Overlaps != nil || row.Purpose == cloudmeta.ForNetwork {
			visibleRows = append(visibleRows, row)
		} else {
			collapsedRows = append(collapsedRows, row)
		}
	}
	panel.Charts = buildCharts(visibleRows)
	for chunk := range slices.Chunk(collapsedRows, maxChartRows) {
		panel.CollapsedCharts = append(panel.CollapsedCharts, buildCharts(chunk)...)
	}
	return panel
}

// buildCharts returns a chart for each IP version in rows, and sets the bars of rows.
func buildCharts(rows []*chartRow) (charts []chart) {
	for _, chartRows := range groupByKey(rows, func(row *chartRow) bool { return row.Prefix.Addr().Is4() }) {
		chartAxis := newAxis(chartRows)
		for _, row := range chartRows {
			row.Bar = chartAxis.computeBar(row.Prefix)
			row.OverlapBars = mapSlice(row.intersections, chartAxis.computeBar)
		}
		charts = append(charts, chartRows)
	}
	return charts
}

// axis has a tick at both bounds of each range. The distance between adjacent ticks is the logarithm of the number of
// addresses between them, so order, gaps and nesting are exact, and a /28 is visible next to a /8.
type axis struct {
	ticks   []*big.Int
	offsets []int // from the first tick
}

func newAxis(rows []*chartRow) axis {
	var ticks []*big.Int
	for _, row := range rows {
		start, end := computeBounds(row.Prefix)
		ticks = append(ticks, start, end)
	}
	slices.SortFunc(ticks, (*big.Int).Cmp)
	ticks = slices.CompactFunc(ticks, func(a, b *big.Int) bool { return a.Cmp(b) == 0 })
	offsets := make([]int, len(ticks))
	for i := 1; i < len(ticks); i++ {
		offsets[i] = offsets[i-1] + new(big.Int).Sub(ticks[i], ticks[i-1]).BitLen()
	}
	return axis{ticks: ticks, offsets: offsets}
}

func (a axis) computeBar(prefix netip.Prefix) bar {
	const minWidth = 0.5
	computePercentage := func(tick *big.Int) float64 {
		index, _ := slices.BinarySearchFunc(a.ticks, tick, (*big.Int).Cmp)
		return 100 * float64(a.offsets[index]) / float64(a.offsets[len(a.ticks)-1])
	}
	start, end := computeBounds(prefix)
	x := min(computePercentage(start), 100-minWidth)
	return bar{X: roundToHundredths(x), Width: roundToHundredths(max(computePercentage(end)-x, minWidth))}
}

// computeBounds returns the addresses of prefix as a half-open interval.
func computeBounds(prefix netip.Prefix) (start, end *big.Int) {
	start = new(big.Int).SetBytes(prefix.Addr().AsSlice())
	size := new(big.Int).Lsh(big.NewInt(1), uint(prefix.Addr().BitLen()-prefix.Bits()))
	return start, size.Add(size, start)
}

func roundToHundredths(value float64) float64 { return math.Round(value*100) / 100 }
