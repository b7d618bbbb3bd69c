package report

import (
	"crypto/sha256"
	_ "embed" // for the template, style sheet and script
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/regexcache"
	"willapply/internal/textfmt"
)

var (
	//go:embed html/report.html
	htmlTemplate string
	//go:embed html/report.css
	styleSheet string
	//go:embed html/report.js
	script string
)

// Schedule is the predicted stages of one root module.
type Schedule struct {
	Root string
	// BlockingErrors are the errors that staging cannot avoid.
	BlockingErrors []diag.Finding
	Stages         []Stage
}

// Stage is one predicted engine run.
type Stage struct {
	Title, Instructions string
	// Reasons are the findings that require the stage.
	Reasons []diag.Finding
}

// IsConditional reports whether only warnings require the stage.
func (s Stage) IsConditional() bool {
	return len(s.Reasons) > 0 && !slices.ContainsFunc(s.Reasons, diag.Finding.IsError)
}

// templateData is the input of htmlTemplate.
type templateData struct {
	*check.Result
	Totals, Coverage, BaselineAdvice string
	RootTotals                       []rootTotals
	Cards                            []*findingCard
	Schedules                        []Schedule
	RangeMap                         rangeMap
	UncheckedGroups                  [][]diag.Unchecked
	ContentSecurityPolicy            string
	StyleSheet                       template.CSS
	Script                           template.JS
}

// WriteHTML writes result as a self-contained HTML page.
func WriteHTML(w io.Writer, result *check.Result, schedules []Schedule) error {
	// Browsers normalize line endings before they hash an inline element.
	normalizeLineEndings := strings.NewReplacer("\r", "").Replace
	inlineStyle := normalizeLineEndings(styleSheet)
	inlineScript := normalizeLineEndings(script)
	policy := fmt.Sprintf("default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "+
		"style-src %s; script-src %s", formatHashSource(inlineStyle), formatHashSource(inlineScript))

	cards := newCardList(result)
	parsed, err := template.New("report").Funcs(template.FuncMap{
		"formatCount":         textfmt.FormatCount,
		"formatTruncatedList": textfmt.FormatTruncatedList,
		"formatLocation":      formatLocation,
		"formatCondition":     FormatCondition,
		"splitParagraphs":     splitParagraphs,
		"findCards":           cards.findCards,
		"trimSpace":           strings.TrimSpace,
	}).Parse(normalizeLineEndings(htmlTemplate))
	if err != nil {
		return err
	}
	var page strings.Builder
	err = parsed.Execute(&page, templateData{
		Result:                result,
		Totals:                formatTotals(result),
		Coverage:              formatCoverage(result),
		BaselineAdvice:        formatBaselineAdvice(result),
		RootTotals:            countByRoot(result, cards),
		Cards:                 cards.all,
		Schedules:             schedules,
		RangeMap:              newRangeMap(result, cards),
		UncheckedGroups:       groupByReason(result.Unchecked),
		ContentSecurityPolicy: policy,
		StyleSheet:            template.CSS(inlineStyle),
		Script:                template.JS(inlineScript),
	})
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, escapeMarkup(page.String()))
	return err
}

// formatHashSource returns the Content Security Policy source that allows an inline element with content.
func formatHashSource(content string) string {
	digest := sha256.Sum256([]byte(content))
	return "'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}

// paragraph is a sentence and the preformatted lines after it, such as commands or quoted output.
type paragraph struct {
	Spans        []span
	Preformatted string
}

// span is plain text and the inline code after it.
type span struct{ Text, Code string }

// splitParagraphs starts a paragraph at the first line of message and at each line that is a sentence.
func splitParagraphs(message string) (paragraphs []paragraph) {
	for line := range strings.Lines(strings.TrimSpace(message)) {
		if paragraphs == nil || regexcache.MustCompile(`^[A-Z].*[.:]\n?$`).MatchString(line) {
			paragraphs = append(paragraphs, paragraph{Spans: splitSpans(line)})
		} else {
			paragraphs[len(paragraphs)-1].Preformatted += line
		}
	}
	return paragraphs
}

// splitSpans splits line at each pair of backticks.
func splitSpans(line string) []span {
	parts := strings.SplitN(line, "`", 3)
	if len(parts) < 3 || parts[1] == "" {
		return []span{{Text: line}}
	}
	return append([]span{{Text: parts[0], Code: parts[1]}}, splitSpans(parts[2])...)
}

// rootTotals counts the finding groups and unchecked items of one root.
type rootTotals struct {
	check.RootSummary
	ErrorCount, WarningCount, UncheckedCount int
}

func countByRoot(result *check.Result, cards cardList) []rootTotals {
	errorCounts := map[string]int{}
	warningCounts := map[string]int{}
	for _, card := range cards.all {
		for _, root := range card.Roots {
			if card.IsError() {
				errorCounts[root]++
			} else {
				warningCounts[root]++
			}
		}
	}
	uncheckedCounts := map[string]int{}
	for _, item := range result.Unchecked {
		uncheckedCounts[item.Root]++
	}
	return mapSlice(result.Roots, func(root check.RootSummary) rootTotals {
		return rootTotals{
			RootSummary:    root,
			ErrorCount:     errorCounts[root.Name],
			WarningCount:   warningCounts[root.Name],
			UncheckedCount: uncheckedCounts[root.Name],
		}
	})
}
