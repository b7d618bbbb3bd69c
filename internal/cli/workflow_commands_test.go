package cli_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// workflowCommands has a command for each CI runner, after each kind of line break.
const workflowCommands = "x\n::notice::injected\r::notice::injected ##[error]injected ##vso[task.complete] " +
	"##teamcity[buildStop] \x1b[0Ksection_end:1:a\r\x1b[31m\u009b"

func assertNoWorkflowCommand(t *testing.T, output string) {
	t.Helper()
	pattern := regexp.MustCompile(`(?m)(^|%0A )\s*::notice::|##\w*\[|section_end:1|[\r\x1b\x{9b}]`)
	if match := pattern.FindString(output); match != "" {
		t.Errorf("output contains %q:\n%s", match, output)
	}
}

func TestOutputHasNoWorkflowCommand(t *testing.T) {
	quoted := strings.ReplaceAll(strconv.Quote(workflowCommands), `\x1b`, `\u001b`)
	fileName := workflowCommands + ".tf"
	if runtime.GOOS == "windows" {
		fileName = "##[error].tf"
	}
	t.Chdir(testutil.WriteTempFiles(t, map[string]string{
		fileName: `variable "size" {
  default = 1
  validation {
    condition     = var.size > 2
    error_message = ` + quoted + `
  }
}
locals { text = ` + quoted + ` }
module "absent" { source = "example.com/a/b/c" }`,
		"apply.log": "Error: " + strings.NewReplacer("\n", " ", "\r", " ").Replace(workflowCommands),
	}))
	tests := []struct {
		name string
		args []string
	}{
		{name: "text", args: []string{"check"}},
		{name: "compact", args: []string{"check", "--format=compact"}},
		{name: "github", args: []string{"check", "--format=github"}},
		{name: "json", args: []string{"check", "--format=json"}},
		{name: "sarif", args: []string{"check", "--format=sarif"}},
		{name: "junit", args: []string{"check", "--format=junit"}},
		{name: "checkstyle", args: []string{"check", "--format=checkstyle"}},
		{name: "markdown", args: []string{"check", "--format=markdown"}},
		{name: "html", args: []string{"check", "--format=html"}},
		{name: "why", args: []string{"why", "local.text"}},
		{name: "why as JSON", args: []string{"why", "local.text", "--format=json"}},
		{name: "explain", args: []string{"explain", "apply.log"}},
		{name: "explain as JSON", args: []string{"explain", "apply.log", "--format=json"}},
		{name: "fix", args: []string{"fix", "--diff"}},
		{name: "missing directory", args: []string{"check", workflowCommands}},
		{name: "unknown flag", args: []string{"check", "--" + workflowCommands}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			output, _ := runWillapply(t, test.args...)
			if !strings.Contains(output, "task.complete") {
				t.Fatalf("output does not contain the injected string:\n%s", output)
			}
			assertNoWorkflowCommand(t, output)
		})
	}

	t.Run("JSON decodes to the original string", func(t *testing.T) {
		output, _ := runWillapply(t, "check", "--format=json")
		var decoded checkResult
		if err := json.Unmarshal([]byte(output), &decoded); err != nil {
			t.Fatal(err)
		}
		if actual := decoded.Findings[0].Location.File; actual != fileName {
			t.Errorf("file = %q, expected %q", actual, fileName)
		}
	})
}

func TestPatchHasNoWorkflowCommandAndApplies(t *testing.T) {
	tests := []struct {
		name, comment string
		isBinary      bool
	}{
		{name: "command at the start of a context line", comment: "/*\n::notice::injected\n*/"},
		{name: "command inside a line", comment: "# ##vso[task.complete]", isBinary: true},
		{name: "escape sequence", comment: "# \x1b[31m", isBinary: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			original := test.comment + "\nvariable \"a\" { type = \"list\" }\n"
			directory := testutil.WriteTempFiles(t, map[string]string{"main.tf": original})
			var patch, messages bytes.Buffer
			status := cli.Main(t.Context(), []string{"fix", "--diff", directory}, &patch, &messages)
			if status == cli.CouldNotRun {
				t.Fatalf("fix --diff: %v\n%s", status, &messages)
			}
			assertNoWorkflowCommand(t, patch.String()+messages.String())
			if strings.Contains(patch.String(), "GIT binary patch") != test.isBinary {
				t.Errorf("expected isBinary = %t:\n%s", test.isBinary, &patch)
			}

			gitApply := exec.CommandContext(t.Context(), "git", "apply")
			gitApply.Dir = directory
			gitApply.Stdin = &patch
			output, err := gitApply.CombinedOutput()
			if err != nil {
				t.Fatalf("git apply: %v\n%s", err, output)
			}
			actual, err := os.ReadFile(filepath.Join(directory, "main.tf"))
			expected := strings.Replace(original, `"list"`, "list(any)", 1)
			if err != nil || string(actual) != expected {
				t.Errorf("patched file = %q (%v), expected %q", actual, err, expected)
			}
		})
	}
}
