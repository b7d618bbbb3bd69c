package cli_test

import (
	"encoding/json"
	"encoding/xml"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"willapply/internal/testutil"
)

// runCheckWithFormat returns the output for a root module whose directory name requires escaping.
// One finding has markup in its value, and the other finding is in a downloaded module.
func runCheckWithFormat(t *testing.T, format string) string {
	dir := testutil.WriteTempFiles(t, map[string]string{
		"a, b/main.tf": "locals {\n  mode = \"x\\n::add-mask::%0A <b> ```` [a](1)\"\n}" + `
resource "google_container_cluster" "a" {
  name               = "a"
  networking_mode    = local.mode
  initial_node_count = 1
}
module "m" {
  source = "git::https://example.com/m.git"
}
variable "unset" {}
`,
		"a, b/.terraform/modules/modules.json": `{"Modules": [
  {"Key": "m", "Source": "git::https://example.com/m.git", "Dir": ".terraform/modules/m"}
]}`,
		"a, b/.terraform/modules/m/main.tf": `output "o" { value = var.none }`,
	})
	t.Chdir(dir)
	output, _ := runWillapply(t, "check", filepath.Join(dir, "a, b"), "--engine=terraform@1.15.5", "--format="+format)
	return output
}

// readSARIFSchema extracts the SARIF JSON schema from the source of go-sarif, which does not export the schema.
func readSARIFSchema(t *testing.T) string {
	packagePath := reflect.TypeFor[sarif.Report]().PkgPath()
	packageDirectory, err := exec.CommandContext(t.Context(), "go", "list", "-f", "{{.Dir}}", packagePath).Output()
	if err != nil {
		t.Fatal(err)
	}
	sourceCode := readFile(t, strings.TrimSpace(string(packageDirectory)), "schema.go")
	return strings.Split(sourceCode, "`")[1]
}

func assertMatchesSchema(t *testing.T, schema, document string) {
	t.Helper()
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema), gojsonschema.NewStringLoader(document))
	if err != nil {
		t.Fatalf("%v\n%s", err, document)
	}
	if !result.Valid() {
		t.Fatalf("schema violations: %v\n%s", result.Errors(), document)
	}
}

func TestSARIFOutputIsValidAndEscaped(t *testing.T) {
	schema := readSARIFSchema(t)
	output := runCheckWithFormat(t, "sarif")
	assertMatchesSchema(t, schema, output)
	var report sarif.Report
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatal(err)
	}
	results := report.Runs[0].Results
	if len(results) != 2 {
		t.Fatalf("%d results, expected 2:\n%s", len(results), output)
	}
	if line := *results[0].Locations[0].PhysicalLocation.Region.StartLine; line != 9 {
		t.Errorf("line of the downloaded module's finding = %d, expected 9", line)
	}
	if stepCount := len(results[1].CodeFlows[0].ThreadFlows[0].Locations); stepCount != 2 {
		t.Errorf("%d code flow steps, expected 2", stepCount)
	}
	if uri := *results[1].Locations[0].PhysicalLocation.ArtifactLocation.URI; uri != "a,%20b/main.tf" {
		t.Errorf("URI = %q, expected a,%%20b/main.tf", uri)
	}
	if message := *results[1].Message.Text; strings.Contains(message, "](") {
		t.Errorf("message contains an unescaped link: %s", message)
	}
}

func TestSARIFOutputHasPropertiesThatGitHubRequires(t *testing.T) {
	// The emoji is one column for HCL, four bytes and two UTF-16 code units.
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": "locals {\n  a = [\"😀\", var.none]\n}\n"})
	output, _ := runWillapply(t, "check", dir, "--engine=terraform@1.15.5", "--format=sarif")
	var report sarif.Report
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatal(err)
	}
	assertContains(t, output, `"$schema": "https://json.schemastore.org/sarif-2.1.0.json"`)
	rule := report.Runs[0].Tool.Driver.Rules[0]
	assertContains(t, *rule.FullDescription.Text, strings.TrimSuffix(*rule.ShortDescription.Text, "."))
	if description := *rule.ShortDescription.Text; len(description) <= len(*rule.ID)+1 {
		t.Errorf("shortDescription = %q, expected a sentence", description)
	}
	region := report.Runs[0].Results[0].Locations[0].PhysicalLocation.Region
	if actual := [2]int{*region.StartColumn, *region.EndColumn}; actual != [2]int{14, 22} {
		t.Errorf("columns = %v, expected [14 22]", actual)
	}
}

func TestGitHubAnnotationsAreEscaped(t *testing.T) {
	lines := strings.Split(runCheckWithFormat(t, "github"), "\n")
	expectedPatterns := []string{
		`^::error title=willapply%3A undeclared-reference,file=a%2C b/main\.tf,line=9,`,
		`::add-mask::%250A`,
		`^::notice `,
		`^2 errors, 1 not checked\.$`,
		`^$`,
	}
	assertElementsMatch(t, lines, expectedPatterns...)
}

func TestJUnitOutputListsFailuresAndSkippedItems(t *testing.T) {
	output := runCheckWithFormat(t, "junit")
	var report struct {
		Failures []string `xml:"testsuite>testcase>failure"`
		Skipped  []string `xml:"testsuite>testcase>skipped"`
	}
	if err := xml.Unmarshal([]byte(output), &report); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if len(report.Failures) != 2 || len(report.Skipped) != 1 {
		t.Fatalf("expected 2 failures and 1 skipped test case:\n%s", output)
	}
	assertContains(t, report.Failures[1], "<b>")
}

func TestMarkdownOutputFencesMarkup(t *testing.T) {
	output := runCheckWithFormat(t, "markdown")
	parts := strings.Split(output, "\n`````")
	if len(parts) != 3 || strings.Contains(parts[0]+parts[2], "<b>") || !strings.Contains(parts[1], "<b>") {
		t.Errorf("expected <b> only inside one code block with a five-backtick fence:\n%s", output)
	}
}

func TestJSONOutputMatchesSchema(t *testing.T) {
	schema := readFile(t, "../../docs/output.schema.json")
	logDirectory := testutil.WriteTempFiles(t, map[string]string{"log": "Error: Cycle: aws_vpc.a, aws_subnet.b\n"})
	tests := []struct {
		name string
		args []string
	}{
		{name: "check", args: []string{"check", reversedTableDirectory}},
		{name: "recursive check", args: []string{"check", "--recursive", "../../examples"}},
		{name: "why", args: []string{"why", "module.pool.local.mode", reversedTableDirectory}},
		{name: "explain", args: []string{"explain", filepath.Join(logDirectory, "log")}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			output, _ := runWillapply(t, append(test.args, "--format=json", "--engine=terraform@1.15.5")...)
			assertMatchesSchema(t, schema, output)
		})
	}
}
