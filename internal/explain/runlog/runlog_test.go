package runlog_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"willapply/internal/explain/runlog"
)

const boxedLog = `aws_vpc.this: Creating...
aws_vpc.this: Creation complete after 2s [id=vpc-1]
module.m.aws_subnet.this["a, b"]: Creating...
╷
│ Warning: Deprecated
│ 
│ Use another.
╵
╷
│ Error: creating subnet: refused
│ in two lines
│ 
│   with module.m.aws_subnet.this["a, b"],
│   on m/main.tf line 4, in resource "aws_subnet" "this":
│    4:   cidr_block = var.range
│     ├────────────────
│     │ var.range is "x"
│ 
│ The detail.
╵
╷
│ Error: second
│ 
╵
`

func readLog(t *testing.T, content string) *runlog.Log {
	t.Helper()
	log, err := runlog.Read(iotest.HalfReader(strings.NewReader(content)))
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func addLinePrefix(prefix, content string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(content, "\n"), "\n", "\n"+prefix) + "\n"
}

type logVariant struct{ name, content string }

// buildLogVariants returns boxedLog in each supported format and encoding.
func buildLogVariants(t *testing.T) []logVariant {
	t.Helper()
	plainLog := strings.NewReplacer("\n│ ", "\n", "\n╷", "\n", "\n╵", "").Replace(boxedLog)
	coloredLog := strings.NewReplacer(
		"│ Error: ", "\x1b[31m│\x1b[0m \x1b[0m\x1b[1m\x1b[31mError: \x1b[0m",
		"\n│", "\n\x1b[31m│\x1b[0m",
	).Replace(boxedLog)
	utf16Log, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(boxedLog)
	if err != nil {
		t.Fatal(err)
	}
	codePageLog, err := charmap.CodePage437.NewDecoder().String(boxedLog)
	if err != nil {
		t.Fatal(err)
	}
	const (
		addressLine = "  with module.m.aws_subnet.this[\"a, b\"],\n"
		debugLine   = "2026-01-02T03:04:05.678Z [ERROR] provider: Error: ignored\n"
	)
	variants := []logVariant{
		{name: "boxed", content: boxedLog},
		{name: "plain", content: plainLog},
		{name: "colored", content: coloredLog},
		{name: "colors without escape characters", content: strings.ReplaceAll(coloredLog, "\x1b", "")},
		{name: "CRLF and BOM", content: "\uFEFF" + strings.ReplaceAll(plainLog, "\n", "\r\n")},
		{name: "CR", content: strings.ReplaceAll(boxedLog, "\n", "\r")},
		{name: "UTF-16", content: utf16Log},
		{name: "code page 437", content: strings.ReplaceAll(codePageLog, "Γö£"+strings.Repeat("ΓöÇ", 16), "├────")},
		{name: "double-spaced", content: strings.ReplaceAll(boxedLog, "\n", "\n\n")},
		{name: "duplicated", content: boxedLog + boxedLog + "Error: Process completed with exit code 1.\n"},
		{name: "Terraform 0.12", content: strings.ReplaceAll(plainLog, addressLine, "")},
		{name: "Markdown code block", content: "Ran Apply\n```diff\n" + plainLog + "```\nWhat is wrong?\n"},
		{name: "interleaved debug lines", content: strings.ReplaceAll(boxedLog, "\n", "\n"+debugLine)},
		{name: "after a 9 MiB line", content: "Error" + strings.Repeat("x", 9<<20) + "\n" + boxedLog},
	}
	for _, prefix := range []string{
		"2026-01-02T03:04:05.6789012Z ", "[2026-01-02T03:04:05.678Z] ", "2026-01-02T03:04:05.678901Z 01E ",
		"03:04:05  ", "> ", "deploy-1  | ", "#7 12.3 ", "03:04:05.678 STDERR [prod/eks] terraform: ", "[prod/eks] ",
		"[terraform]: ", `Step #2 - "apply": `, "apply\tRun it\t2026-01-02T03:04:05.6789012Z ",
	} {
		variants = append(variants,
			logVariant{name: prefix + "boxed", content: addLinePrefix(prefix, boxedLog)},
			logVariant{name: prefix + "plain", content: addLinePrefix(prefix, plainLog)},
		)
	}
	return variants
}

func TestReadIsIndependentOfLogFormat(t *testing.T) {
	expected := &runlog.Log{
		CreatedAddresses: []string{"aws_vpc.this"},
		Errors: []runlog.Error{
			{
				Address: `module.m.aws_subnet.this["a, b"]`,
				Message: "creating subnet: refused\nin two lines\nThe detail.",
				File:    "m/main.tf",
				Line:    4,
				Excerpt: "cidr_block = var.range\nvar.range is \"x\"",
			},
			{Message: "second"},
		},
	}
	for _, variant := range buildLogVariants(t) {
		t.Run(variant.name, func(t *testing.T) {
			if actual := readLog(t, variant.content); !reflect.DeepEqual(actual, expected) {
				t.Errorf("log = %#v, expected %#v", actual, expected)
			}
		})
	}
}

func TestReadParsesErrorFormats(t *testing.T) {
	tests := []struct {
		name, log string
		expected  []runlog.Error
	}{
		{
			name: "Terraform 0.11 nested list",
			log: "Error: Error applying plan:\n\n2 error(s) occurred:\n\n" +
				"* module.m.aws_eip.a[1]: 1 error(s) occurred:\n\n* aws_eip.a.1: first\n\tmore\n" +
				"* aws_eip.b (destroy): 1 error(s) occurred:\n\n* aws_eip.b: second\n\n" +
				"Terraform does not automatically rollback in the face of errors.\nInstead,",
			expected: []runlog.Error{
				{Address: "module.m.aws_eip.a[1]", Message: "first\nmore"},
				{Address: "aws_eip.b", Message: "second"},
			},
		},
		{
			name:     "Terraform 0.11 cycle",
			log:      "Error: Error running plan: 1 error occurred:\n\t* Cycle: aws_eip.a, aws_eip.b\n",
			expected: []runlog.Error{{Message: "Cycle: aws_eip.a, aws_eip.b"}},
		},
		{
			name:     "leading address",
			log:      "Error: module.m.aws_eip.a: \"vpc\": required field is not set\n",
			expected: []runlog.Error{{Address: "module.m.aws_eip.a", Message: `"vpc": required field is not set`}},
		},
		{
			name:     "box without line breaks",
			log:      `╷ │ Error: no │ │ with aws_eip.a, │ on main.tf line 1, in resource "aws_eip" "a": │ 1: x │ ╵`,
			expected: []runlog.Error{{Address: "aws_eip.a", Message: "no", File: "main.tf", Line: 1, Excerpt: "x"}},
		},
		{
			name:     "nested heading",
			log:      "│ Error: local-exec failed. Output:\n│ x\n│ Error: inner\n│ \n╵",
			expected: []runlog.Error{{Message: "local-exec failed. Output:\nx\nError: inner"}},
		},
		{
			name: "JSON diagnostic",
			log: `{"@level":"error","@message":"Error: no","diagnostic":{"severity":"error","summary":"no",` +
				`"detail":"Why.","range":{"filename":"a.tf","start":{"line":2}},` +
				`"snippet":{"context":"data \"aws_vpc\" \"a\"","code":"id = x"}}}`,
			expected: []runlog.Error{
				{Address: "data.aws_vpc.a", Message: "no\nWhy.", File: "a.tf", Line: 2, Excerpt: "id = x"},
			},
		},
		{
			name:     "crash",
			log:      "!!! OPENTOFU CRASH !!!\n\npanic: no\n",
			expected: []runlog.Error{{Message: "!!! OPENTOFU CRASH !!!\npanic: no"}},
		},
		{
			name: "headings in provisioner output and values",
			log: "null_resource.a (local-exec): Error: tolerated\n  + description = \"Error: none\"\n" +
				"Apply complete! Resources: 1 added.",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := readLog(t, test.log)
			if !slices.Equal(actual.Errors, test.expected) {
				t.Errorf("Errors = %#v, expected %#v", actual.Errors, test.expected)
			}
			if actual.Fragment != nil {
				t.Errorf("Fragment = %#v, expected nil", actual.Fragment)
			}
		})
	}
}

func TestReadParsesFragmentWithoutHeading(t *testing.T) {
	actual := readLog(t, "* aws_eip.a: AddressLimitExceeded: too many\n").Fragment
	expected := runlog.Error{Address: "aws_eip.a", Message: "AddressLimitExceeded: too many"}
	if actual == nil || *actual != expected {
		t.Errorf("Fragment = %#v, expected %#v", actual, expected)
	}
}

func TestReadRejectsEmptyAndBinaryInput(t *testing.T) {
	tests := []struct {
		name, input string
		expected    error
	}{
		{name: "empty", input: "", expected: runlog.ErrEmpty},
		{name: "BOM and whitespace", input: "\uFEFF \r\n", expected: runlog.ErrEmpty},
		{name: "gzip", input: "\x1f\x8b\x08\x00\x00", expected: runlog.ErrBinary},
		{name: "NUL after the first line is accepted", input: "a\nb\x00\n"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := runlog.Read(strings.NewReader(test.input))
			if !errors.Is(err, test.expected) {
				t.Errorf("error = %v, expected %v", err, test.expected)
			}
		})
	}
}

func TestReadLimitsErrorCount(t *testing.T) {
	var content strings.Builder
	for i := range 1200 {
		fmt.Fprintf(&content, "Error: number %d\n", i)
	}
	actual := readLog(t, content.String())
	if len(actual.Errors) != 1000 || actual.OmittedCount != 200 {
		t.Errorf("%d errors and %d omitted, expected 1000 and 200", len(actual.Errors), actual.OmittedCount)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(boxedLog)
	f.Fuzz(func(t *testing.T, content string) {
		log, err := runlog.Read(strings.NewReader(content))
		if err != nil {
			return
		}
		for _, logError := range log.Errors {
			if logError.Message == "" || len(logError.ParseCycle()) > len(content) {
				t.Errorf("error %#v has an empty message or more cycle nodes than input bytes", logError)
			}
		}
	})
}
