package cli

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"willapply/internal/rules"
)

// completersByPlaceholder maps the help placeholder of an argument or flag value to its completion function.
var completersByPlaceholder = map[string]cobra.CompletionFunc{
	"DIR":  cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	"FILE": cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	"LOG":  cobra.FixedCompletions(nil, cobra.ShellCompDirectiveDefault),
	"RULE": completeRuleNames,
}

var completionExamplesByShell = map[string]string{
	"bash":       "  source <(willapply completion bash)",
	"zsh":        `  willapply completion zsh > "${fpath[1]}/_willapply"`,
	"fish":       "  willapply completion fish > ~/.config/fish/completions/willapply.fish",
	"powershell": "  willapply completion powershell | Out-String | Invoke-Expression",
}

// addCompletion registers the completion functions and adds the completion command.
// rootCommand must already have its output writers and all other subcommands.
func addCompletion(rootCommand *cobra.Command) {
	for _, cmd := range rootCommand.Commands() {
		cmd.ValidArgsFunction = completeArgument
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			placeholder, _ := pflag.UnquoteUsage(flag)
			if completer := completersByPlaceholder[placeholder]; completer != nil {
				_ = cmd.RegisterFlagCompletionFunc(flag.Name, completer) // The flag exists, so registration succeeds.
			}
		})
	}
	rootCommand.InitDefaultCompletionCmd()
	completionCommand, _, _ := rootCommand.Find([]string{"completion"}) // The previous call added the command.
	completionCommand.Short = "Print a shell completion script"
	completionCommand.Example = completionExamplesByShell["bash"]
	for _, shellCommand := range completionCommand.Commands() {
		shellCommand.Example = completionExamplesByShell[shellCommand.Name()]
	}
}

// completeArgument completes the positional argument after args, based on its placeholder in cmd.Use.
func completeArgument(cmd *cobra.Command, args []string, prefix string) ([]cobra.Completion, cobra.ShellCompDirective) {
	placeholders := strings.Fields(cmd.Use)[1:]
	if len(args) < len(placeholders) {
		placeholder := strings.Trim(placeholders[len(args)], "[].")
		if completer := completersByPlaceholder[placeholder]; completer != nil {
			return completer(cmd, args, prefix)
		}
	}
	return nil, cobra.ShellCompDirectiveNoFileComp
}

// completeRuleNames returns all rule names with descriptions. The shell filters the names by prefix.
func completeRuleNames(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var completions []cobra.Completion
	for _, group := range rules.Groups {
		for _, rule := range group.Rules {
			completions = append(completions, cobra.CompletionWithDesc(string(rule.Name), rule.Description))
		}
	}
	for _, ruleSet := range rules.RuleSets {
		for _, rule := range ruleSet.Rules {
			completions = append(completions, cobra.CompletionWithDesc(string(rule.Name), rule.Requirement))
		}
	}
	return completions, cobra.ShellCompDirectiveNoFileComp
}
