package cli_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// bashCompletionDriver prints the completions of the command line $1. $2 is the path of the bash-completion library.
// It stubs compopt, which works only under readline.
const bashCompletionDriver = `
source "$2"
source <(willapply completion bash)
compopt() { :; }
COMP_LINE=$1 COMP_POINT=${#1} COMP_TYPE=37
read -ra COMP_WORDS <<<"$1"
if [[ $1 == *' ' ]]; then COMP_WORDS+=(''); fi
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
__start_willapply
printf '%s\n' "${COMPREPLY[@]}"`

func TestBashCompletesCommandsArgumentsAndFlagValues(t *testing.T) {
	libraryPath := testutil.FindBashCompletion(t)
	dir := testutil.WriteTempFiles(t, map[string]string{"prod/main.tf": "", "prod.tfvars": "", "staging/main.tf": ""})
	tests := []struct{ commandLine, expected string }{
		{commandLine: "willapply ex", expected: "explain"},
		{commandLine: "willapply check ", expected: "prod staging"},
		{commandLine: "willapply check prod ", expected: ""},
		{commandLine: "willapply why ", expected: ""},
		{commandLine: "willapply why local.a pr", expected: "prod"},
		{commandLine: "willapply explain --dir ", expected: "prod staging"},
		{commandLine: "willapply check --fail-on ", expected: "error unchecked warning"},
		{commandLine: "willapply rules ack-hardening", expected: "ack-hardening-twice"},
		{commandLine: "willapply apply --skip-check syntax-err", expected: "syntax-error"},
	}
	for _, test := range tests {
		t.Run(test.commandLine, func(t *testing.T) {
			cmd := exec.CommandContext(t.Context(), "bash", "-c", bashCompletionDriver, "bash", test.commandLine, libraryPath)
			cmd.Dir = dir
			cmd.Stderr = os.Stderr
			output, err := cmd.Output()
			actual := strings.Join(slices.Sorted(strings.FieldsSeq(string(output))), " ")
			if err != nil || actual != test.expected {
				t.Errorf("completions = %q (%v), expected %q", actual, err, test.expected)
			}
		})
	}
}

func TestHelpOfEveryCommandHasExample(t *testing.T) {
	const minCommandCount = 14
	if commandCount := assertHelpExamples(t, nil); commandCount < minCommandCount {
		t.Errorf("found %d commands, expected at least %d", commandCount, minCommandCount)
	}
}

var subcommandPattern = regexp.MustCompile(`(?m)^  (\w+) `)

// assertHelpExamples asserts that the command at commandPath and all of its subcommands have an example in their help.
// It returns the number of commands visited.
func assertHelpExamples(t *testing.T, commandPath []string) int {
	help := assertCommand(t, cli.Passed, slices.Concat(commandPath, []string{"--help"})...)
	_, examples, _ := strings.Cut(help, "\nExamples:\n")
	examples, _, _ = strings.Cut(examples, "\n\n")
	assertContains(t, examples, "willapply "+strings.Join(commandPath, " "))

	commandCount := 1
	_, subcommandList, _ := strings.Cut(help, "\nAvailable Commands:\n")
	for _, match := range subcommandPattern.FindAllStringSubmatch(subcommandList, -1) {
		if match[1] != "help" {
			commandCount += assertHelpExamples(t, slices.Concat(commandPath, match[1:]))
		}
	}
	return commandCount
}
