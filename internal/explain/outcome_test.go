package explain_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"willapply/internal/testutil"
)

// padding makes a log too long to be read as a pasted fragment.
var padding = strings.Repeat("Downloading one of the many layers of the runner's image\n", 400)

const (
	creatingLog = "aws_vpc.main: Creating...\n"
	applyLog    = creatingLog + "aws_vpc.main: Creation complete after 1s [id=vpc-1]\n\n" +
		"Apply complete! Resources: 1 added, 0 changed, 0 destroyed.\n"
	planLog = "aws_vpc.main: Refreshing state... [id=vpc-1]\n\nPlan: 1 to add, 0 to change, 0 to destroy.\n"
)

func mapLines(text string, convert func(line string) string) string {
	var result strings.Builder
	for line := range strings.Lines(text) {
		result.WriteString(convert(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return result.String()
}

func addPrefix(prefix string) func(string) string {
	return func(text string) string { return mapLines(text, func(line string) string { return prefix + line }) }
}

func wrapInJSON(format string) func(string) string {
	return func(text string) string {
		return mapLines(text, func(line string) string {
			quoted, _ := json.Marshal(line + "\n")
			return fmt.Sprintf(format, quoted)
		})
	}
}

func encodeUTF16(start string, order unicode.Endianness, policy unicode.BOMPolicy) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, policy).NewEncoder().String(text)
		return start + encoded
	}
}

func wrapInCSV(text string) string {
	return mapLines(text, func(line string) string {
		if strings.ContainsAny(line, `",`) {
			line = `"` + strings.ReplaceAll(line, `"`, `""`) + `"`
		}
		return "1700000000000," + line
	})
}

// logFormats are the prefixes, wrappers and encodings that logging systems apply to a log.
var logFormats = []struct {
	name    string
	convert func(string) string
}{
	{name: "unchanged", convert: func(text string) string { return text }},
	{name: "kubelet", convert: addPrefix("2026-01-06T05:00:01.123456789Z stderr F ")},
	{name: "syslog", convert: addPrefix("Jan  6 05:00:01 runner-1 deploy[4711]: ")},
	{name: "logfmt", convert: addPrefix("ts=1700000000 job=apply (step 3/4) => ")},
	{name: "assignment", convert: addPrefix("host = a | ")},
	{name: "tags", convert: addPrefix(`["prod"] `)},
	{name: "tabs", convert: addPrefix("1700000000\tapply\t")},
	{name: "CSV", convert: wrapInCSV},
	{name: "Docker", convert: wrapInJSON(`{"log":%s,"stream":"stderr"}`)},
	{name: "CloudWatch", convert: wrapInJSON("    {\n      \"timestamp\": 1,\n      \"message\": %s\n    },")},
	{name: "Cloud Logging", convert: wrapInJSON(`{"severity":"ERROR","textPayload":%s}`)},
	{name: "CR", convert: func(text string) string { return strings.ReplaceAll(text, "\n", "\r") }},
	{name: "UTF-16LE", convert: encodeUTF16("", unicode.LittleEndian, unicode.IgnoreBOM)},
	{name: "UTF-16BE", convert: encodeUTF16("", unicode.BigEndian, unicode.IgnoreBOM)},
	{name: "UTF-16 after UTF-8", convert: encodeUTF16("start\r\n", unicode.LittleEndian, unicode.IgnoreBOM)},
	{
		name: "UTF-8 after UTF-16",
		convert: func(text string) string {
			return encodeUTF16("", unicode.LittleEndian, unicode.UseBOM)("start\r\n") + text
		},
	},
}

func TestFailedRunIsDiagnosed(t *testing.T) {
	tests := []struct{ name, log, expected string }{
		{
			name:     "error",
			log:      creatingLog + "\nError: VpcLimitExceeded\n\n  with aws_vpc.main,\n",
			expected: "VpcLimitExceeded",
		},
		{name: "boxed error", log: "╷\n│ Error: \"é\", twice\n╵\n", expected: `"é", twice`},
		{name: "error before another run's success", log: "Error: no backend\n\n" + applyLog, expected: "no backend"},
		{name: "error after a warning", log: "Warning: old\n\nError: no backend\n", expected: "no backend"},
		{name: "error in an unterminated value", log: "  + a = <<-EOT\nError: no backend\n", expected: "no backend"},
		{name: "error on a progress line", log: "a_b.c: Creating...Error: no backend\n", expected: "no backend"},
		{name: "heading only", log: "Error applying plan:\n", expected: "without a message"},
		{
			name:     "Terraform 0.11",
			log:      "Error applying plan:\n\n1 error(s) occurred:\n\n* aws_vpc.main: too many\n",
			expected: "too many",
		},
		{name: "panic", log: "panic: runtime error: index out of range\n", expected: "panic: runtime error"},
		{name: "crash", log: "Terraform crashed! This is always indicative of a bug\n", expected: "crashed"},
		{name: "interrupt", log: "Interrupt received.\n", expected: "Interrupt received"},
		{name: "killed", log: "run.sh: line 3:  17 Killed                  terraform apply\n", expected: "Killed"},
		{name: "declined", log: planLog + "Apply cancelled.\n", expected: "cancelled"},
		{name: "truncated operation", log: planLog + creatingLog, expected: "In progress: aws_vpc.main."},
		{name: "truncated between operations", log: "a_b.c: Creation complete after 1s\n", expected: "before the apply"},
		{name: "truncated second run", log: applyLog + creatingLog, expected: "before the apply"},
		{name: "truncated plan", log: "a_b.c: Refreshing state... [id=1]\n", expected: "before the plan"},
		{name: "GitHub", log: applyLog + "##[error]Process completed with exit code 1.\n", expected: "exit code 1"},
		{name: "GitLab", log: "Warning: old\nERROR: Job failed: exit code 137\n", expected: "exit code 137"},
		{name: "Azure", log: planLog + "Warning: old\n##[error]Bash exited with code '1'.\n", expected: "code '1'"},
		{name: "make", log: "make: *** [Makefile:3: apply] Error 1\n", expected: "Error 1"},
		{name: "Terragrunt", log: "* Failed to execute \"tofu apply\" in ./unit\n", expected: "Failed to execute"},
		{name: "debug line", log: "2026-01-06T05:00:01.123Z [DEBUG] provider: Error: too many\n", expected: "too many"},
		{
			name:     "graph walk in the debug log",
			log:      "2026-01-06T05:00:01.123Z [ERROR] vertex \"aws_vpc.main\" error: too many\n",
			expected: "too many",
		},
		{
			name:     "JSON diagnostic",
			log:      `{"@level":"error","@message":"Error: no","diagnostic":{"severity":"error","summary":"too many"}}`,
			expected: "too many",
		},
		{
			name:     "truncated JSON diagnostic",
			log:      `{"@level":"error","@message":"Error: too many","diag`,
			expected: "too many",
		},
	}
	for _, test := range tests {
		for _, logFormat := range logFormats {
			t.Run(test.name+"/"+logFormat.name, func(t *testing.T) {
				diagnoses := diagnoseLog(t, logFormat.convert(padding+test.log))
				if len(diagnoses) == 0 || !strings.Contains(diagnoses[0].Message, test.expected) {
					t.Errorf("diagnoses = %+v, expected a message with %q", diagnoses, test.expected)
				}
			})
		}
	}
}

func TestErrorIsFoundInLongLine(t *testing.T) {
	const splitOffset = 4 << 20
	for _, length := range []int{splitOffset - 4, 2*splitOffset + 100} {
		for _, filler := range []string{".", "\r"} {
			diagnoses := diagnoseLog(t, strings.Repeat(filler, length)+"Error: too many\n")
			if len(diagnoses) != 1 || diagnoses[0].Message != "too many" {
				t.Errorf("after %d of %q: %d diagnoses, expected the error", length, filler, len(diagnoses))
			}
		}
	}
}

func TestSuccessfulRunHasNoDiagnosis(t *testing.T) {
	reversed := slices.Collect(strings.Lines(applyLog))
	slices.Reverse(reversed)
	tests := []struct{ name, log string }{
		{name: "apply", log: planLog + applyLog},
		{name: "newest line first", log: strings.Join(reversed, "")},
		{name: "detailed exit code", log: planLog + "Error: Terraform exited with code 2.\n"},
		{name: "exit status 0", log: applyLog + "deploy exited with code 0\n"},
		{name: "retry in the debug log", log: "2026-01-06T05:00:01.123Z [DEBUG] provider: Error: throttled\n" + applyLog},
		{name: "another program", log: "npm notice Error: no cache\n" + applyLog},
		{name: "planned values", log: planLog + "  + a = \"Error: x\"\n  + b = [\n      + \"exit status 1\",\n    ]\n"},
		{name: "warning after a plan", log: planLog + "\nWarning: check\n\nThe probe said Error: 500, exit status 1\n"},
		{name: "boxed warning after a plan", log: planLog + "╷\n│ Warning: check\n│ \n│ Error: 500\n╵\n"},
	}
	for _, test := range tests {
		for _, logFormat := range logFormats {
			t.Run(test.name+"/"+logFormat.name, func(t *testing.T) {
				if diagnoses := diagnoseLog(t, logFormat.convert(test.log)); len(diagnoses) > 0 {
					t.Errorf("diagnoses = %+v, expected none", diagnoses)
				}
			})
		}
	}
}

// TestOutcomeAgreesWithEngines compares explain with the exit status of real runs that print error-like text.
func TestOutcomeAgreesWithEngines(t *testing.T) {
	const configuration = `
variable "on_error" { default = "true" }
resource "terraform_data" "error" {
  for_each = toset(["Error: key"])
  input    = ["Error: a\n│ Error: b\npanic: c\nexit status 1\n", "Error: d"]
  provisioner "local-exec" {
    command = "echo 'Error: e'; echo '│ Error: f'; echo 'panic: g'; echo 'exit status 1'; ${var.on_error}"
  }
}
check "error" {
  assert {
    condition     = length(terraform_data.error["Error: key"].output) == 0
    error_message = "Error: h"
  }
}
output "error" { value = terraform_data.error["Error: key"].input[0] }
output "list" { value = terraform_data.error["Error: key"].input }`
	for _, engine := range testutil.Engines {
		for _, flag := range []string{"-input=false", "-no-color", "-json"} {
			t.Run(string(engine)+flag, func(t *testing.T) {
				workspace := engine.NewWorkspace(t, map[string]string{"main.tf": configuration})
				for _, command := range []string{
					"plan", "apply -auto-approve -var=on_error=false", "apply -auto-approve", "destroy -auto-approve",
				} {
					stdout, stderr, succeeded := workspace.TryRun(append(strings.Fields(command), flag)...)
					for _, logFormat := range logFormats {
						for _, log := range []string{string(stdout) + string(stderr), string(stdout)} {
							diagnoses := diagnoseLog(t, logFormat.convert(log))
							if (len(diagnoses) > 0) == succeeded {
								t.Fatalf("%s, %s: succeeded = %t, diagnoses = %+v\n%s",
									command, logFormat.name, succeeded, diagnoses, log)
							}
						}
					}
				}
			})
		}
	}
}
