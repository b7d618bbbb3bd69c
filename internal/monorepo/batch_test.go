package monorepo_test

import (
	"strings"
	"testing"

	"willapply/internal/monorepo"
	"willapply/internal/settings"
	"willapply/internal/testutil"
)

// listJobNames returns the names of the jobs that options selects, separated by spaces, or the error message.
func listJobNames(t *testing.T, options monorepo.Options) string {
	options.Settings = &settings.Finder{}
	batch, err := monorepo.NewBatch(t.Context(), options)
	if err != nil {
		return err.Error()
	}
	var names []string
	for _, job := range batch.Jobs {
		names = append(names, job.Name)
	}
	return strings.Join(names, " ")
}

func TestNewBatchSelectsRoots(t *testing.T) {
	const backend = "terraform {\n backend \"s3\" {}\n}"
	threeRoots := map[string]string{"a/main.tf": "", "b/main.tf": "", "c/main.tf": ""}
	inputSets := map[string]string{
		".willapply.hcl": `each_var_file = "*.tfvars"`,
		"a/main.tf":      "",
		"a/dev.tfvars":   "",
		"a/prod.tfvars":  "",
		"b/main.tf":      "",
	}
	tests := []struct {
		name     string
		files    map[string]string
		options  monorepo.Options
		expected string
	}{
		{
			name:     "called module is not a root",
			files:    map[string]string{"a/main.tf": `module "m" { source = "../b" }`, "b/main.tf": ""},
			expected: "a",
		},
		{
			name:     "called module with a backend is a root",
			files:    map[string]string{"a/main.tf": `module "m" { source = "../b" }`, "b/main.tf": backend},
			expected: "a b",
		},
		{
			name: "one module of a call cycle is a root",
			files: map[string]string{
				"a/main.tf": `module "m" { source = "../b" }`,
				"b/main.tf": `module "m" { source = "../a" }`,
			},
			expected: "a",
		},
		{
			name:     "hidden directory and override files are skipped",
			files:    map[string]string{"a/main.tf": "", ".terraform/main.tf": "", "b/override.tf": ""},
			expected: "a",
		},
		{name: "first shard", files: threeRoots, options: monorepo.Options{ShardNumber: 1, ShardCount: 2}, expected: "a c"},
		{name: "second shard", files: threeRoots, options: monorepo.Options{ShardNumber: 2, ShardCount: 2}, expected: "b"},
		{name: "all input sets", files: inputSets, expected: "a [dev] a [prod] b"},
		{name: "one input set", files: inputSets, options: monorepo.Options{Inputs: "prod"}, expected: "a [prod]"},
		{
			name:     "unknown input set",
			files:    inputSets,
			options:  monorepo.Options{Inputs: "test"},
			expected: "--inputs test: no root module has an input set with that name",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			test.options.Dir = testutil.WriteTempFiles(t, test.files)
			test.options.Recursive = true
			if actual := listJobNames(t, test.options); actual != test.expected {
				t.Errorf("jobs = %q, expected %q", actual, test.expected)
			}
		})
	}
}
