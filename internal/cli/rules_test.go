package cli_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"willapply/internal/analysis/query"
	"willapply/internal/rules"
	"willapply/internal/testutil"
)

var (
	// fixCommentPattern matches the comment that follows the invalid line of an example.
	fixCommentPattern = regexp.MustCompile(`\n *# (instead: |add: |faulty)`)
	// fixDeletionPattern matches the parts of an example whose deletion applies the fix.
	fixDeletionPattern = regexp.MustCompile(`(?m)^.*\n *# instead: (nothing$)?|# add: `)
)

// applyExampleFix returns example with the fix from its comments applied.
func applyExampleFix(example string) string { return fixDeletionPattern.ReplaceAllString(example, "") }

func TestRuleExamples(t *testing.T) {
	for _, set := range rules.RuleSets {
		verifyExamples(t, set, false)
	}
}

// verifyExamples asserts that the example of each rule has one finding, on its invalid line, and none after its fix.
// isLive selects the live rules, for which the caller must have started a fake cloud.
func verifyExamples(t *testing.T, set query.RuleSet, isLive bool) {
	for _, rule := range set.Rules {
		if rule.IsLive != isLive {
			continue
		}
		t.Run(string(rule.Name), func(t *testing.T) {
			example := set.ReadExample(rule)
			fixComment := fixCommentPattern.FindStringIndex(example)
			if fixComment == nil {
				t.Fatal("the example has no comment that marks the invalid line")
			}
			expectedRule := string(cmp.Or(rule.ReportsAs, rule.Name))
			expectedLine := strings.Count(example[:fixComment[0]], "\n") + 1
			liveFlag := fmt.Sprint("--live=", isLive)

			invalid := runJSONCheck(t, writeExample(t, example), liveFlag)
			findings := invalid.Findings
			if len(findings) != 1 || findings[0].Rule != expectedRule || findings[0].Location.Line != expectedLine {
				t.Errorf("findings = %v, unchecked = %v; expected one %s finding on line %d",
					findings, invalid.Unchecked, expectedRule, expectedLine)
			}

			fixedDirectory := writeExample(t, applyExampleFix(example))
			fixed := runJSONCheck(t, fixedDirectory, liveFlag)
			if len(fixed.Findings) > 0 || isLive && len(fixed.Unchecked) > 0 {
				t.Errorf("after the fix, findings = %v, unchecked = %v; expected none", fixed.Findings, fixed.Unchecked)
			}
		})
	}
}

// writeExample returns a new root module that contains example.
func writeExample(t *testing.T, example string) string {
	// A missing program is reported only in an initialized directory.
	files := map[string]string{"main.tf": example, ".terraform/providers/.keep": ""}
	return testutil.WriteTempFiles(t, testutil.PinAzureRM(files))
}

// TestRulePages asserts that docs/rules matches the output of "willapply rules". UPDATE=1 regenerates the pages.
func TestRulePages(t *testing.T) {
	pages := map[string]string{"general": formatGeneralRulesPage()}
	for _, set := range rules.RuleSets {
		page := "# " + set.Title + "\n\nIn each example, the first comment follows the invalid line. " +
			"`# instead:` shows its replacement, and `# add:` shows a missing line.\n"
		for _, rule := range set.Rules {
			section, _ := runWillapply(t, "rules", string(rule.Name))
			page += "\n" + section
		}
		pages[strings.ReplaceAll(strings.ToLower(set.Title), " ", "-")] = page
	}
	for name, expected := range pages {
		path := filepath.Join("../../docs/rules", name+".md")
		if os.Getenv("UPDATE") != "" {
			testutil.WriteFiles(t, ".", map[string]string{path: expected})
		}
		if actual, _ := os.ReadFile(path); string(actual) != expected {
			t.Errorf("%s is out of date; run this test with UPDATE=1", path)
		}
	}
}

func formatGeneralRulesPage() string {
	page := "# General rules\n\nThese rules predict errors from the engine or from any provider.\n"
	for _, group := range rules.Groups {
		page += "\n## " + group.Title + "\n\n| Rule | Finds |\n|---|---|\n"
		for _, rule := range group.Rules {
			page += "| `" + string(rule.Name) + "` | " + strings.ReplaceAll(rule.Description, "|", `\|`) + " |\n"
		}
	}
	return page
}
