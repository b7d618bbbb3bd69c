package check_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"willapply/internal/check"
	"willapply/internal/testutil"
)

// forEachEncoding runs a subtest for each file type in each encoding that Windows tools produce.
// isReadable is true if the engines can read the encoded file.
func forEachEncoding(t *testing.T, runTest func(t *testing.T, files fileMap, isReadable bool)) {
	fileTypes := []struct {
		name, content string
		allowsBOM     bool
	}{
		{name: "more.tf", content: "locals {}", allowsBOM: true},
		{name: "more.tf.json", content: "{}"},
		{name: "terraform.tfvars", content: "a = 1", allowsBOM: true},
		{name: "terraform.tfvars.json", content: `{"a": 1}`},
		{name: "terraform.tfstate", content: `{"version": 4, "terraform_version": "1.5.7", "serial": 1, "lineage": "a"}`},
	}
	encodings := []encoding.Encoding{unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)}
	for _, file := range fileTypes {
		for _, fileEncoding := range encodings {
			t.Run(fmt.Sprint(file.name, "/", fileEncoding), func(t *testing.T) {
				encoded, err := fileEncoding.NewEncoder().String(file.content)
				if err != nil {
					t.Fatal(err)
				}
				isReadable := fileEncoding == unicode.UTF8 || fileEncoding == unicode.UTF8BOM && file.allowsBOM
				runTest(t, fileMap{"main.tf": `variable "a" { default = 0 }`, file.name: encoded}, isReadable)
			})
		}
	}
}

func TestUnreadableEncodingsAreReported(t *testing.T) {
	forEachEncoding(t, func(t *testing.T, files fileMap, isReadable bool) {
		result, err := check.Run(t.Context(), writeRoot(t, files))
		actual := fmt.Sprint(err)
		if err == nil {
			actual = fmt.Sprint(result.Findings)
		}
		if isReadable && actual != "[]" {
			t.Errorf("reported %s, expected no findings", actual)
		}
		if !isReadable && !strings.Contains(actual, "without a byte order mark") {
			t.Errorf("reported %s, expected an error about the encoding", actual)
		}
	})
}

func TestEncodingsAgreeWithEngines(t *testing.T) {
	for _, engine := range testutil.Engines {
		forEachEncoding(t, func(t *testing.T, files fileMap, isReadable bool) {
			_, stderr, ok := engine.NewWorkspace(t, files).TryRun("apply", "-auto-approve")
			if ok != isReadable {
				t.Errorf("%s apply succeeded: %t, expected %t\n%s", engine, ok, isReadable, stderr)
			}
		})
	}
}
