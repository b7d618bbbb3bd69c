package report

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/source"
)

// maxExpanded is the number of findings, and of networks, that are initially expanded.
const maxExpanded = 20

// findingCard is the HTML element for a group of findings with one cause.
type findingCard struct {
	diag.Finding
	Number     int
	IsExpanded bool
	Roots      []string // the roots in which the findings occur
	Excerpt    *source.Excerpt
	// Paths has one element for each value that contributes to the finding.
	Paths         []tracePath
	CycleDiagram  *cycleDiagram
	OtherFindings []diag.Finding
}

// tracePath is the data-flow path of one value or, unless IsDataFlow is set, a list of related locations.
type tracePath struct {
	Steps      []traceStep
	IsDataFlow bool
}

// traceStep is a location in a tracePath. Excerpt is nil if the card already shows its line.
type traceStep struct {
	diag.Note
	Excerpt *source.Excerpt
}

// findingKey identifies a finding within a result.
type findingKey struct {
	root, address, summary string
	rule                   diag.Rule
	sourceRange            hcl.Range
}

func newFindingKey(finding diag.Finding) findingKey {
	return findingKey{finding.Root, finding.Address, finding.Summary, finding.Rule, finding.Range}
}

// cardList is the cards of a page, in order and indexed by finding.
type cardList struct {
	all       []*findingCard
	byFinding map[findingKey]*findingCard
}

func newCardList(result *check.Result) cardList {
	cards := cardList{byFinding: map[findingKey]*findingCard{}}
	for i, group := range groupByCause(result.Findings) {
		first := group[0]
		card := &findingCard{
			Finding:       first,
			Number:        i + 1,
			IsExpanded:    i < maxExpanded,
			Roots:         group.listRoots(),
			Excerpt:       readExcerpt(result.Files, first.Range),
			Paths:         splitTrace(result.Files, first),
			CycleDiagram:  newCycleDiagram(first.Cycle),
			OtherFindings: group[1:],
		}
		cards.all = append(cards.all, card)
		for _, finding := range group {
			cards.byFinding[newFindingKey(finding)] = card
		}
	}
	return cards
}

// findCards returns the cards of sorted findings, without duplicates.
func (l cardList) findCards(findings []diag.Finding) []*findingCard {
	cards := mapSlice(findings, func(finding diag.Finding) *findingCard { return l.byFinding[newFindingKey(finding)] })
	return slices.Compact(cards)
}

// readExcerpt returns the first line of sourceRange, redacted and without indentation, or nil if it is unavailable.
func readExcerpt(files *source.Files, sourceRange hcl.Range) *source.Excerpt {
	const maxPartLength = 160 // keeps a minified file readable
	excerpt, ok := files.Excerpt(sourceRange)
	if !ok {
		return nil
	}
	return &source.Excerpt{
		Before: truncateStart(strings.TrimLeft(excerpt.Before, " \t"), maxPartLength),
		Inside: truncateEnd(excerpt.Inside, maxPartLength),
		After:  truncateEnd(excerpt.After, maxPartLength),
	}
}

// splitTrace splits the trace of finding after each note for its resource, where the path of another value starts.
func splitTrace(files *source.Files, finding diag.Finding) (paths []tracePath) {
	isUse := func(note diag.Note) bool {
		return note.Text == finding.Address || strings.HasPrefix(note.Text, finding.Address+".")
	}
	notes := finding.Trace
	isDataFlow := slices.ContainsFunc(notes, isUse)
	hasOrigin := slices.ContainsFunc(notes, func(note diag.Note) bool { return note.Range == finding.Range })
	if isDataFlow && finding.Label != "" && !hasOrigin {
		origin := diag.Note{Range: finding.Range, Text: cmp.Or(files.FormatSnippet(finding.Range), finding.Label)}
		notes = append([]diag.Note{origin}, notes...)
	}
	for i, note := range notes {
		if i == 0 || isUse(notes[i-1]) {
			paths = append(paths, tracePath{IsDataFlow: isDataFlow})
		}
		step := traceStep{Note: note}
		location := formatLocation(note.Range)
		if location != formatLocation(finding.Range) && (i == 0 || location != formatLocation(notes[i-1].Range)) {
			step.Excerpt = readExcerpt(files, note.Range)
		}
		lastPath := &paths[len(paths)-1]
		lastPath.Steps = append(lastPath.Steps, step)
	}
	return paths
}

// cycleDiagram arranges a dependency cycle on a circle around the origin, clockwise from the top.
type cycleDiagram struct {
	Nodes []cycleNode
	Scale float64 // shrinks the nodes and arrows of a long cycle
}

// cycleNode is a node of a cycleDiagram and its edge to the next node.
type cycleNode struct {
	diag.Edge
	Number     int
	X, Y       float64
	ArrowAngle float64 // in degrees
}

// newCycleDiagram returns nil if edges is empty.
func newCycleDiagram(edges []diag.Edge) *cycleDiagram {
	const radius = 80 // as in the template
	const maxUnscaledNodes = 10
	if len(edges) == 0 {
		return nil
	}
	nodeCount := float64(len(edges))
	diagram := &cycleDiagram{Scale: roundToHundredths(min(1, maxUnscaledNodes/nodeCount))}
	for i, edge := range edges {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / nodeCount)
		diagram.Nodes = append(diagram.Nodes, cycleNode{
			Edge:       edge,
			Number:     i + 1,
			X:          roundToHundredths(radius * sin),
			Y:          roundToHundredths(-radius * cos),
			ArrowAngle: roundToHundredths(360 * (float64(i) + 0.5) / nodeCount),
		})
	}
	return diagram
}
