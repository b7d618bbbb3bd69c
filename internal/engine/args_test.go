package engine

import (
	"slices"
	"testing"
)

func TestParseEnvironmentArgs(t *testing.T) {
	tests := []struct {
		name     string
		env      map[string]string
		expected []Argument
		isError  bool
	}{
		{
			name: "the command's variable comes first",
			env: map[string]string{
				"TF_CLI_ARGS":       "-var=a=1",
				"TF_CLI_ARGS_apply": "--var 'a=2 3'",
				"TF_CLI_ARGS_plan":  "-json",
			},
			expected: []Argument{
				{Variable: "TF_CLI_ARGS_apply", Name: "var", Value: "a=2 3"},
				{Variable: "TF_CLI_ARGS", Name: "var", Value: "a=1"},
			},
		},
		{
			name: "a boolean flag does not consume the next argument",
			env:  map[string]string{"TF_CLI_ARGS": "-refresh saved.plan"},
			expected: []Argument{
				{Variable: "TF_CLI_ARGS", Name: "refresh", Value: "true"},
				{Variable: "TF_CLI_ARGS", Value: "saved.plan"},
			},
		},
		{name: "missing value", env: map[string]string{"TF_CLI_ARGS": "-target"}, isError: true},
		{name: "unterminated quote", env: map[string]string{"TF_CLI_ARGS": "-var='a"}, isError: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, err := ParseEnvironmentArgs(func(name string) string { return test.env[name] }, "apply")
			if (err != nil) != test.isError || !slices.Equal(actual, test.expected) {
				t.Errorf("ParseEnvironmentArgs = %v, %v; expected %v", actual, err, test.expected)
			}
		})
	}
}
