package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-shellwords"
)

// ArgsVariable is the environment variable whose arguments the engine adds to every command.
// With the suffix _COMMAND, it applies to one command.
const ArgsVariable = "TF_CLI_ARGS"

// valueFlags are the flags of plan and apply that take the next argument as their value if they have no "=".
var valueFlags = []string{
	"backup", "deprecation", "exclude", "exclude-file", "generate-config-out", "invoke", "json-into", "lock-timeout",
	"out", "parallelism", "replace", "state", "state-out", "target", "target-file", "var", "var-file",
}

// Argument is an engine argument from the environment.
type Argument struct {
	// Variable is the environment variable that contains the argument.
	Variable string
	// Name is the flag name without dashes. It is empty for a positional argument.
	Name string
	// Value is "true" for a boolean flag without a value.
	Value string
}

// ParseEnvironmentArgs returns the arguments that the engine inserts before the command line arguments of command,
// in the engine's order: TF_CLI_ARGS_COMMAND, then TF_CLI_ARGS.
func ParseEnvironmentArgs(getenv func(string) string, command string) ([]Argument, error) {
	var arguments []Argument
	for _, variable := range []string{ArgsVariable + "_" + command, ArgsVariable} {
		words, err := shellwords.Parse(getenv(variable))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", variable, err)
		}
		for index := 0; index < len(words); index++ {
			name, value, hasValue := strings.Cut(strings.TrimLeft(words[index], "-"), "=")
			switch {
			case !strings.HasPrefix(words[index], "-"):
				name = ""
				value = words[index]
			case hasValue:
			case !slices.Contains(valueFlags, name):
				value = "true"
			case index+1 == len(words):
				return nil, fmt.Errorf("%s: -%s requires a value", variable, name)
			default:
				index++
				value = words[index]
			}
			arguments = append(arguments, Argument{Variable: variable, Name: name, Value: value})
		}
	}
	return arguments, nil
}

// removeEnvironmentArgs returns environ without the TF_CLI_ARGS variables. They are meant for the user's command,
// and would change or break the commands that willapply composes.
func removeEnvironmentArgs(environ []string) []string {
	return slices.DeleteFunc(slices.Clone(environ), func(entry string) bool {
		return strings.HasPrefix(entry, ArgsVariable)
	})
}
