package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"willapply/internal/report"
	"willapply/internal/rules"
	"willapply/internal/settings"
	"willapply/internal/textfmt"
)

func newRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "rules [RULE]",
		Short:   "List the rules, or show the documentation of one rule",
		Example: "  willapply rules\n  willapply rules invalid-value",
		Args:    cobra.MaximumNArgs(1),
		RunE:    runRules,
	}
}

func runRules(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return report.WriteRuleList(cmd.OutOrStdout())
	}
	page := report.FormatRulePage(args[0])
	if page == "" {
		return newUnknownRuleError(args[0])
	}
	_, err := io.WriteString(cmd.OutOrStdout(), page)
	return err
}

// newUnknownRuleError suggests the rules whose names contain name, or else the closest rule name.
func newUnknownRuleError(name string) error {
	suggestions := slices.DeleteFunc(slices.Clone(rules.ListNames()), func(candidate string) bool {
		return !strings.Contains(candidate, name)
	})
	if len(suggestions) == 0 {
		return settings.ValidateRuleName(name)
	}
	return fmt.Errorf("unknown rule %q. Did you mean %s?", name, textfmt.FormatList(suggestions, "or"))
}
