//go:build unix

package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"willapply/internal/check"
)

// TestIrregularFilesAreNotRead times out if the check opens the pipe or reads the device.
func TestIrregularFilesAreNotRead(t *testing.T) {
	fileKinds := []struct {
		name       string
		createFile func(path string) error
	}{
		{name: "pipe", createFile: func(path string) error { return unix.Mkfifo(path, 0o600) }},
		{name: "device", createFile: func(path string) error { return os.Symlink("/dev/zero", path) }},
		{name: "symlink cycle", createFile: func(path string) error { return os.Symlink(filepath.Base(path), path) }},
	}
	tests := []struct {
		path         string
		expectsError bool
	}{
		{path: "more.tf", expectsError: true},
		{path: "more.tf.json", expectsError: true},
		{path: "a.auto.tfvars", expectsError: true},
		{path: "terraform.tfstate", expectsError: true},
		{path: ".terraform/modules/modules.json", expectsError: true},
		{path: "text", expectsError: true},
		{path: "template", expectsError: true},
		{path: "archive", expectsError: true},
		{path: "child", expectsError: true},
		{path: ".terraform.lock.hcl"},
		{path: ".terraform-version"},
		{path: ".tool-versions"},
		{path: ".terraform/environment"},
		{path: ".terraform/terraform.tfstate"},
	}
	files := fileMap{
		"text":                     "",
		"template":                 "",
		"archive":                  "",
		"child/main.tf":            "",
		".terraform/modules/other": "",
		"main.tf": `
locals { a = [file("text"), templatefile("template", {}), filemd5("archive")] }
module "child" { source = "./child" }`,
	}
	errorPattern := regexp.MustCompile(`not a regular file|not a directory|too many l`)
	for _, test := range tests {
		for _, kind := range fileKinds {
			t.Run(test.path+"/"+kind.name, func(t *testing.T) {
				// Without a specified or installed engine, the check also reads the version files.
				options := writeRoot(t, files)
				options.Engine = ""
				t.Setenv("PATH", "")
				path := filepath.Join(options.Dir, test.path)
				if err := os.RemoveAll(path); err != nil {
					t.Fatal(err)
				}
				if err := kind.createFile(path); err != nil {
					t.Fatal(err)
				}

				result, err := check.Run(t.Context(), options)
				actual := fmt.Sprint(err)
				if err == nil {
					actual = fmt.Sprint(result.Findings, result.Unchecked)
				}
				if errorPattern.MatchString(actual) != test.expectsError {
					t.Errorf("reported %s; expected an error about the file type: %t", actual, test.expectsError)
				}
			})
		}
	}
}

func TestStateFlagRejectsDevice(t *testing.T) {
	options := writeRoot(t, buildMain())
	options.StatePath = "/dev/zero"
	_, err := check.Run(t.Context(), options)
	if err == nil || !strings.Contains(err.Error(), "not a regular file") {
		t.Errorf("error = %v, expected an error about the file type", err)
	}
}

func TestStateFlagAcceptsPipe(t *testing.T) {
	const state = `{"version": 4, "resources": [{"mode": "managed", "type": "a_b", "name": "c", "instances": [{}]}]}`
	options := writeRoot(t, buildMain())
	options.StatePath = filepath.Join(options.Dir, "pipe")
	if err := unix.Mkfifo(options.StatePath, 0o600); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = os.WriteFile(options.StatePath, []byte(state), 0o600) // a failed write makes the check fail
	}()
	if objects := runCheck(t, options).Objects; len(objects) != 1 {
		t.Errorf("Objects = %v, expected one object", objects)
	}
}

func TestSymlinkCyclesAreReported(t *testing.T) {
	options := writeRoot(t, fileMap{"templates/a/b": "", "main.tf": `
module "a" { source = "./one/other" }
locals {
  all  = fileset(".", "**")
  some = one(fileset(".", "templates/**"))
}`})
	for _, name := range []string{"one", "other"} {
		if err := os.Symlink(".", filepath.Join(options.Dir, name)); err != nil {
			t.Fatal(err)
		}
	}
	expected := []string{"module calls form a cycle", "may form a cycle"}
	findings := runCheck(t, options).Findings
	if len(findings) != len(expected) {
		t.Fatalf("findings = %v, expected %d", findings, len(expected))
	}
	for i, finding := range findings {
		if !strings.Contains(finding.Summary, expected[i]) {
			t.Errorf("summary = %q, expected it to contain %q", finding.Summary, expected[i])
		}
	}
}
