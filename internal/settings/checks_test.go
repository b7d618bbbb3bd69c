package settings_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/config"
	"willapply/internal/settings"
	"willapply/internal/testutil"
)

func TestListChecks(t *testing.T) {
	tests := []struct {
		name, settings string
		request        settings.Request
		// expected has the input set, engine, variable file names and environment of each check.
		expected []string
	}{
		{name: "no inputs", expected: []string{`"" "" [] []`}},
		{
			name: "later block overrides engine and appends variable files",
			settings: "engine = \"tofu@1.9.0\"\nvar_files = [\"a.tfvars\"]\n" +
				"root \"app/**\" {\nengine = \"tofu@1.11.5\"\nvar_files = [\"b.tfvars\"]\n}\n" +
				`root "other" { engine = "terraform@1.5.7" }`,
			expected: []string{`"" "tofu@1.11.5" [a.tfvars b.tfvars] []`},
		},
		{
			name:     "glob skips automatically loaded files",
			settings: `each_var_file = "*.tfvars"`,
			expected: []string{`"dev" "" [dev.tfvars] []`, `"prod" "" [prod.tfvars] []`},
		},
		{
			name:     "glob with a constant file name",
			settings: `each_var_file = "envs\\*\\values.tfvars"`,
			expected: []string{`"eu" "" [values.tfvars] []`},
		},
		{
			name:     "workspace",
			settings: `inputs "eu" { workspace = "europe" }`,
			expected: []string{`"eu" "" [] [TF_WORKSPACE=europe]`},
		},
		{
			name:     "flags take precedence",
			settings: "engine = \"tofu@1.9.0\"\neach_var_file = \"*.tfvars\"",
			request:  settings.Request{Engine: "terraform", Vars: []config.VarFlag{{Value: "c.tfvars", IsFile: true}}},
			expected: []string{`"" "terraform" [c.tfvars] []`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			repository := testutil.WriteTempFiles(t, map[string]string{
				settings.FileName:           test.settings,
				"app/dev.tfvars":            "",
				"app/prod.tfvars":           "",
				"app/terraform.tfvars":      "",
				"app/envs/eu/values.tfvars": "",
			})
			test.request.Dir = filepath.Join(repository, "app")
			found, err := new(settings.Finder).Find(test.request.Dir)
			if err != nil {
				t.Fatal(err)
			}
			checks, err := found.ListChecks(test.request)
			var actual []string
			for _, check := range checks {
				var fileNames []string
				for _, flag := range check.Vars {
					fileNames = append(fileNames, filepath.Base(flag.Value))
				}
				actual = append(actual, fmt.Sprintf("%q %q %v %v", check.Inputs, check.Engine, fileNames, check.Environ))
			}
			if err != nil || !slices.Equal(actual, test.expected) {
				t.Errorf("ListChecks() = %q, %v; expected %q", actual, err, test.expected)
			}
		})
	}
}

func TestFindRejectsInvalidSettings(t *testing.T) {
	tests := []struct{ settings, expectedError string }{
		{settings: `fail_on = "never"`, expectedError: `fail_on is "never"; expected error, warning or unchecked`},
		{settings: `baseline = "../a.json"`, expectedError: "baseline must be a relative path"},
		{settings: `engine = "./terraform"`, expectedError: "engine must be a version"},
		{settings: `exclude = ["["]`, expectedError: `"[": syntax error in pattern`},
		{settings: `ignore = { invalid-valeu = "a" }`, expectedError: `unknown rule "invalid-valeu"`},
		{settings: `ignore = { invalid-value = " " }`, expectedError: "the reason for invalid-value must not be empty"},
	}
	for _, test := range tests {
		t.Run(test.settings, func(t *testing.T) {
			_, err := new(settings.Finder).Find(testutil.WriteTempFiles(t, map[string]string{settings.FileName: test.settings}))
			if err == nil || !strings.Contains(err.Error(), test.expectedError) {
				t.Errorf("error = %v, expected %q", err, test.expectedError)
			}
		})
	}
}
