package report

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/diag"
)

// formatVersion is incremented only if a field is removed or changes its meaning.
const formatVersion = 1

type (
	jsonLocation struct {
		File      string `json:"file"`
		Line      int    `json:"line"`
		Column    int    `json:"column"`
		EndLine   int    `json:"end_line"`
		EndColumn int    `json:"end_column"`
	}
	jsonNote struct {
		Location *jsonLocation `json:"location,omitempty"`
		Note     string        `json:"note"`
	}
	jsonEdge struct {
		From     string        `json:"from"`
		To       string        `json:"to"`
		Reason   string        `json:"reason"`
		Location *jsonLocation `json:"location,omitempty"`
	}
	jsonFinding struct {
		Rule      diag.Rule     `json:"rule"`
		Severity  string        `json:"severity"`
		Certainty string        `json:"certainty"`
		Condition string        `json:"condition,omitempty"`
		FailsAt   string        `json:"fails_at"`
		Root      string        `json:"root,omitempty"`
		Address   string        `json:"address"`
		Input     string        `json:"input,omitempty"`
		Summary   string        `json:"summary"`
		Detail    string        `json:"detail"`
		Remedy    string        `json:"remedy"`
		Location  *jsonLocation `json:"location,omitempty"`
		Trace     []jsonNote    `json:"trace"`
		Cycle     []jsonEdge    `json:"cycle,omitempty"`
		Grant     jsonGrant     `json:"grant,omitzero"`
	}
	jsonGrant struct {
		Terraform string `json:"terraform"`
		Command   string `json:"command"`
	}
	jsonUnchecked struct {
		Root     string        `json:"root,omitempty"`
		What     string        `json:"what"`
		Why      string        `json:"why"`
		Remedy   string        `json:"remedy,omitempty"`
		Location *jsonLocation `json:"location,omitempty"`
	}
	jsonRoot struct {
		Name      string `json:"name"`
		Dir       string `json:"dir"`
		Inputs    string `json:"inputs,omitempty"`
		Checked   bool   `json:"checked"`
		Engine    string `json:"engine,omitempty"`
		Instances int    `json:"instances"`
	}
	jsonResult struct {
		Version   int             `json:"version"`
		Engine    string          `json:"engine,omitempty"`
		Providers []string        `json:"providers"`
		Accounts  []string        `json:"accounts,omitempty"`
		Instances int             `json:"instances"`
		Roots     []jsonRoot      `json:"roots,omitzero"`
		Ignored   int             `json:"ignored,omitempty"`
		Accepted  int             `json:"in_baseline,omitempty"`
		Outdated  int             `json:"outdated_in_baseline,omitempty"`
		Findings  []jsonFinding   `json:"findings"`
		Unchecked []jsonUnchecked `json:"unchecked"`
	}
	jsonValue struct {
		Address  string        `json:"address"`
		Value    string        `json:"value"`
		Known    bool          `json:"known"`
		Origin   string        `json:"origin"`
		Location *jsonLocation `json:"location,omitempty"`
		Trace    []jsonNote    `json:"trace"`
	}
	jsonValues struct {
		Version int         `json:"version"`
		Values  []jsonValue `json:"values"`
	}
)

// WriteJSON writes result as JSON.
func WriteJSON(w io.Writer, result *check.Result) error {
	document := jsonResult{
		Version:   formatVersion,
		Providers: append([]string{}, result.ProviderVersions...),
		Accounts:  result.Accounts,
		Instances: result.InstanceCount,
		Ignored:   result.IgnoredCount,
		Accepted:  result.AcceptedCount,
		Outdated:  result.OutdatedCount,
		Findings:  mapSlice(result.Findings, convertFinding),
		Unchecked: mapSlice(result.Unchecked, convertUnchecked),
	}
	if result.HasMultipleRoots() {
		document.Roots = mapSlice(result.Roots, convertRoot)
	} else {
		document.Engine = result.Engine.String()
	}
	return writeJSON(w, document)
}

// WriteValuesJSON writes the result of the why command as JSON.
func WriteValuesJSON(w io.Writer, values []check.ValueExplanation) error {
	return writeJSON(w, jsonValues{Version: formatVersion, Values: mapSlice(values, convertValue)})
}

func writeJSON[T jsonResult | jsonValues | jsonExplanation | sarifLog](w io.Writer, document T) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(document); err != nil {
		return err
	}
	_, err := io.WriteString(w, escapeJSON(encoded.String()))
	return err
}

func convertRoot(root check.RootSummary) jsonRoot {
	converted := jsonRoot{
		Name:      root.Name,
		Dir:       root.Dir,
		Inputs:    root.Inputs,
		Checked:   root.IsChecked,
		Instances: root.InstanceCount,
	}
	if root.IsChecked {
		converted.Engine = root.Engine.String()
	}
	return converted
}

func convertFinding(finding diag.Finding) jsonFinding {
	return jsonFinding{
		Rule:      finding.Rule,
		Severity:  finding.Severity(),
		Certainty: finding.Certainty.String(),
		Condition: finding.Condition,
		FailsAt:   finding.FailsAt.String(),
		Root:      finding.Root,
		Address:   finding.Address,
		Input:     finding.Input,
		Summary:   finding.Summary,
		Detail:    finding.Detail,
		Remedy:    finding.Remedy,
		Location:  convertRange(finding.Range),
		Trace:     mapSlice(finding.Trace, convertNote),
		Cycle:     mapSlice(finding.Cycle, convertEdge),
		Grant:     jsonGrant(finding.Grant),
	}
}

func convertUnchecked(item diag.Unchecked) jsonUnchecked {
	return jsonUnchecked{
		Root:     item.Root,
		What:     item.What,
		Why:      item.Why,
		Remedy:   item.Remedy,
		Location: convertRange(item.Range),
	}
}

func convertValue(value check.ValueExplanation) jsonValue {
	return jsonValue{
		Address:  value.Address,
		Value:    value.Value,
		Known:    value.IsKnown,
		Origin:   value.Label,
		Location: convertRange(value.Range),
		Trace:    mapSlice(value.Trace, convertNote),
	}
}

func convertEdge(edge diag.Edge) jsonEdge {
	return jsonEdge{From: edge.From, To: edge.To, Reason: edge.Reason, Location: convertRange(edge.Range)}
}

func convertNote(note diag.Note) jsonNote {
	return jsonNote{Location: convertRange(note.Range), Note: note.Text}
}

// convertRange returns nil if sourceRange has no file.
func convertRange(sourceRange hcl.Range) *jsonLocation {
	if sourceRange.Filename == "" {
		return nil
	}
	return &jsonLocation{
		File:      sourceRange.Filename,
		Line:      sourceRange.Start.Line,
		Column:    sourceRange.Start.Column,
		EndLine:   sourceRange.End.Line,
		EndColumn: sourceRange.End.Column,
	}
}
