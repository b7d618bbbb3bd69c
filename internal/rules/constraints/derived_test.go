package constraints_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/diag"
	"willapply/internal/providers"
	"willapply/internal/providers/probe"
	"willapply/internal/providers/sample"
	"willapply/internal/rules/constraints"
	"willapply/internal/schema"
	"willapply/internal/testutil/ruletest"
)

// TestEachRowRejectsAndAcceptsDerivedInputs checks generated root modules that violate and that satisfy each row.
func TestEachRowRejectsAndAcceptsDerivedInputs(t *testing.T) {
	for _, row := range parseRows(t) {
		t.Run(row.String(), func(t *testing.T) {
			t.Parallel()
			d := newDerivation(t, row)
			base := d.BuildMinimal()
			var lastFiles map[string]string
			var lastFindings []diag.Finding
			isReported := false
			for change := range d.DeriveViolations(base, &row.Row) {
				lastFiles = d.formatRoot(t, change)
				lastFindings = ruletest.Check(t, lastFiles).Findings
				isReported = slices.ContainsFunc(lastFindings, row.matchesFinding)
				if isReported {
					break
				}
			}
			if !isReported {
				t.Errorf("no derived violation is reported; the last was\n%s\nwith the findings %q",
					lastFiles["main.tf"], listSummaries(lastFindings))
			}
			for change := range d.DeriveValidChanges(base, &row.Row) {
				files := d.formatRoot(t, change)
				if slices.ContainsFunc(ruletest.Check(t, files).Findings, row.matchesFinding) {
					t.Errorf("a valid input is reported:\n%s", files["main.tf"])
				}
				return
			}
			t.Error("no valid input can be derived")
		})
	}
}

// matchesFinding reports whether finding has the message and the remedy of r.
func (r sourceRow) matchesFinding(finding diag.Finding) bool {
	literals := regexp.MustCompile(`\$\{[\w.]+\}`).Split(r.Message, -1)
	isMissing := func(literal string) bool { return !strings.Contains(finding.Summary, literal) }
	return finding.Rule == constraints.ProviderCheck &&
		finding.Remedy == r.Remedy && !slices.ContainsFunc(literals, isMissing)
}

func listSummaries(findings []diag.Finding) (summaries []string) {
	for _, finding := range findings {
		summaries = append(summaries, string(finding.Rule)+": "+finding.Summary)
	}
	return summaries
}

// derivation generates root modules for one row, with the snapshot that has most of the row's fields.
type derivation struct {
	*sample.Generator
	row      sourceRow
	snapshot *providers.Snapshot
}

func newDerivation(t *testing.T, row sourceRow) derivation {
	snapshots := row.listSnapshots()
	if len(snapshots) == 0 {
		t.Fatalf("no snapshot is in the range %q", row.Versions)
	}
	countFields := func(s *providers.Snapshot) int {
		isMissing := func(key schema.Key) bool { return s.Schema(row.name).Fields.Lookup(key) == nil }
		return len(slices.DeleteFunc(row.listKeys(), isMissing))
	}
	slices.Reverse(snapshots)
	snapshot := slices.MaxFunc(snapshots, func(a, b *providers.Snapshot) int { return countFields(a) - countFields(b) })
	profile, err := probe.LoadProfile(row.providerName)
	if err != nil {
		t.Fatal(err)
	}
	generator := &sample.Generator{Resource: snapshot.Schema(row.name), Hints: profile.Hints}
	return derivation{Generator: generator, row: row, snapshot: snapshot}
}

// formatRoot returns the files of a root module with change.Config and, for an update, a state with change.Prior.
func (d derivation) formatRoot(t *testing.T, change sample.Change) map[string]string {
	source := "hashicorp/" + d.snapshot.Name
	if d.snapshot.Name == "alicloud" {
		source = "aliyun/alicloud"
	}
	file := hclwrite.NewEmptyFile()
	requirement := map[string]cty.Value{
		"source":  cty.StringVal(source),
		"version": cty.StringVal(d.snapshot.Version.String()),
	}
	file.Body().AppendNewBlock("terraform", nil).Body().AppendNewBlock("required_providers", nil).Body().
		SetAttributeValue(d.snapshot.Name, cty.ObjectVal(requirement))
	resource := file.Body().AppendNewBlock("resource", []string{d.row.name.Type, "main"})
	writeBlock(resource.Body(), d.Fields, d.BuildObject(change.Config))
	files := map[string]string{"main.tf": string(file.Bytes())}
	if d.row.Operation != schema.OnUpdate {
		return files
	}
	attributes, err := ctyjson.Marshal(d.BuildObject(change.Prior), d.Fields.Type())
	if err != nil {
		t.Fatal(err)
	}
	const stateFormat = `{"version": 4, "resources": [{"mode": "managed", "type": %q, "name": "main", ` +
		`"provider": "provider[\"registry.terraform.io/%s\"]", "instances": [{"attributes": %s}]}]}`
	files["terraform.tfstate"] = fmt.Sprintf(stateFormat, d.row.name.Type, source, attributes)
	return files
}

// writeBlock writes the fields of object that are set to body.
func writeBlock(body *hclwrite.Body, fields schema.Fields, object cty.Value) {
	for _, field := range fields {
		value := object.GetAttr(field.Name)
		switch {
		case value.IsNull():
		case !field.Is(schema.Block | schema.BlockOrValue):
			body.SetAttributeValue(field.Name, value)
		case value.Type().IsObjectType():
			writeBlock(body.AppendNewBlock(field.Name, nil).Body(), field.Fields, value)
		default:
			for _, element := range value.Elements() {
				writeBlock(body.AppendNewBlock(field.Name, nil).Body(), field.Fields, element)
			}
		}
	}
}
