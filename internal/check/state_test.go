package check_test

import (
	"testing"

	"willapply/internal/check"
)

func TestLoadSelectsStateFile(t *testing.T) {
	const state = `{"version": 4, "resources": [{"mode": "managed", "type": "a_b", "name": "c", "instances": [{}]}]}`
	buildBackend := func(block string) fileMap { return buildMain("terraform {", block, "}") }
	tests := []struct {
		name                string
		files               fileMap
		environ             []string
		options             check.StateOptions
		expectedObjectCount int
		expectedUnread      string
	}{
		{name: "no state file", files: buildMain()},
		{name: "empty state file", files: addFile(buildMain(), "terraform.tfstate", "")},
		{name: "default path", files: addFile(buildMain(), "terraform.tfstate", state), expectedObjectCount: 1},
		{
			name:                "selected workspace",
			files:               addFile(buildMain(), "terraform.tfstate.d/staging/terraform.tfstate", state),
			environ:             []string{"TF_WORKSPACE=staging"},
			expectedObjectCount: 1,
		},
		{
			name:                "constant path of the local backend",
			files:               addFile(buildBackend(`backend "local" { path = "custom" }`), "custom", state),
			expectedObjectCount: 1,
		},
		{
			name:           "computed path of the local backend",
			files:          buildBackend(`backend "local" { path = var.path }`),
			expectedUnread: "the state of the local backend",
		},
		{
			name:           "remote backend ignores the local file",
			files:          addFile(buildBackend(`backend "s3" {}`), "terraform.tfstate", state),
			expectedUnread: "the state of the s3 backend",
		},
		{
			name:                "state flag overrides the backend",
			files:               addFile(buildBackend(`backend "s3" {}`), "exported", state),
			options:             check.StateOptions{StatePath: "exported"},
			expectedObjectCount: 1,
		},
		{
			name:           "state shared with other input sets",
			files:          addFile(buildMain(), "terraform.tfstate", state),
			options:        check.StateOptions{SharesState: true},
			expectedUnread: "the state in terraform.tfstate",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			options := writeRoot(t, test.files)
			options.Environ = test.environ
			options.StateOptions = test.options
			root, err := check.Load(t.Context(), options)
			if err != nil {
				t.Fatal(err)
			}
			defer root.Close()
			if len(root.Objects) != test.expectedObjectCount || root.UnreadState != test.expectedUnread {
				t.Errorf("loaded %d objects with UnreadState %q, expected %d and %q",
					len(root.Objects), root.UnreadState, test.expectedObjectCount, test.expectedUnread)
			}
		})
	}
}
