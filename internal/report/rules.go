package report

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/rules"
)

// WriteRuleList writes the name and description of each rule, under the title of its group.
func WriteRuleList(w io.Writer) error {
	var list strings.Builder
	for _, group := range rules.Groups {
		fmt.Fprintf(&list, "\n%s\n", group.Title)
		for _, rule := range group.Rules {
			fmt.Fprintf(&list, "  %-32s %s\n", rule.Name, rule.Description)
		}
	}
	for _, set := range rules.RuleSets {
		fmt.Fprintf(&list, "\n%s\n", set.Title)
		for _, rule := range set.Rules {
			fmt.Fprintf(&list, "  %-32s %s\n", rule.Name, rule.Requirement)
		}
	}
	_, err := io.WriteString(w, strings.TrimPrefix(list.String(), "\n"))
	return err
}

// FormatRulePage returns the Markdown documentation of the named rule, or "" if there is no such rule.
func FormatRulePage(name string) string {
	if rule, example, found := rules.FindCloudRule(name); found {
		requirement := escapeMarkdown(rule.Requirement)
		return fmt.Sprintf("## %s\n\n%s\n\n%s\n```hcl\n%s```\n", name, requirement, formatRuleMetadata(rule), example)
	}
	for _, group := range rules.Groups {
		for _, rule := range group.Rules {
			if string(rule.Name) == name {
				return fmt.Sprintf("## %s\n\n%s\n", name, rule.Description)
			}
		}
	}
	return ""
}

func escapeMarkdown(text string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "<", `\<`).Replace(text)
}

// formatRuleMetadata returns the remedy, condition, scope and source of rule as a Markdown list.
func formatRuleMetadata(rule query.Rule) string {
	var list strings.Builder
	fmt.Fprintf(&list, "- Remedy: %s\n", escapeMarkdown(rule.Remedy))
	if rule.OnlyIf != "" {
		fmt.Fprintf(&list, "- Severity: warning. The apply fails only if %s.\n", rule.OnlyIf)
	}
	if rule.IsLive {
		fmt.Fprintf(&list, "- Requires `--live`, and reports as `%s`.\n", cmp.Or(rule.ReportsAs, rule.Name))
	}
	versions := "any provider version that has the arguments"
	if rule.ProviderConstraint != "" {
		versions = "provider versions " + rule.ProviderConstraint
	}
	fmt.Fprintf(&list, "- Reads: `%s`, in %s\n", strings.Join(rule.ResourceTypes, "`, `"), versions)
	fmt.Fprintf(&list, "- Source: <%s>\n", rule.SourceURL)
	if len(rule.ErrorMessages) > 0 {
		fmt.Fprintf(&list, "- Error message: `` %s ``\n", strings.Join(rule.ErrorMessages, " ``, or `` "))
	}
	return list.String()
}
