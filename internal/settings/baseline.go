package settings

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/source"
	"willapply/internal/state"
)

// baselineVersion is the version of the stored format. Every release must read all earlier versions.
const baselineVersion = 1

// Baseline lists the existing findings that do not fail a check.
type Baseline struct {
	Version  int     `json:"version"`
	Findings []entry `json:"findings"`

	files           *source.Files // rooted at the directory of the baseline file
	fileName        string
	originalContent []byte
}

// entry is a stored finding.
type entry struct {
	fingerprint
	// Summary is for readers of the file. Its text may change between releases.
	Summary string `json:"summary"`
}

// fingerprint identifies a finding without a line number, so that it still matches after lines move.
type fingerprint struct {
	checkKey
	Rule     diag.Rule `json:"rule"`
	Severity string    `json:"severity"`
	Address  string    `json:"address,omitempty"`
	// File is set only for a finding without an address, so that a block can move to another file.
	File string `json:"file,omitempty"`
	// Source is the start of the source code in the finding's range, without whitespace or secrets.
	Source string `json:"source"`
}

// checkKey identifies a root module and an input set.
type checkKey struct {
	Root   string `json:"root"`
	Inputs string `json:"inputs,omitempty"`
}

// ReadBaseline reads the baseline at path. If allowMissing is set, a missing file results in an empty baseline.
func ReadBaseline(path string, allowMissing bool) (*Baseline, error) {
	absolutePath, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	baseline := &Baseline{files: source.NewFiles(filepath.Dir(absolutePath)), fileName: filepath.Base(absolutePath)}
	baseline.originalContent, err = source.ReadRegular(absolutePath)
	switch {
	case errors.Is(err, fs.ErrNotExist) && allowMissing:
		return baseline, nil
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("the file does not exist; create it with --update-baseline")
	case err == nil:
		err = baseline.decodeContent(source.TrimByteOrderMark(baseline.originalContent))
	}
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", path, err)
	}
	return baseline, nil
}

func (b *Baseline) decodeContent(content []byte) error {
	if json.Unmarshal(content, &struct{}{}) != nil {
		return errors.New("the file is not a JSON object; after a merge conflict, keep either side and run --update-baseline")
	}
	err := state.Decode(content, b)
	isIncomplete := func(e entry) bool { return e.Root == "" || e.Source == "" && e.Summary == "" }
	switch {
	case b.Version > baselineVersion:
		return fmt.Errorf("format version %d requires a later version of willapply", b.Version)
	case err == nil && (b.Version < 1 || slices.ContainsFunc(b.Findings, isIncomplete)):
		return errors.New("the file is not a willapply baseline")
	}
	return err
}

// listEntries returns an entry for each finding of result, and reports which checks were complete.
func (b *Baseline) listEntries(result *check.Result) (entries []currentEntry, isComplete map[checkKey]bool) {
	keys := map[string]checkKey{}
	isComplete = map[checkKey]bool{}
	for _, root := range result.Roots {
		keys[root.Name] = checkKey{Root: b.files.Name(result.Files.Path(root.Dir)), Inputs: root.Inputs}
		isComplete[keys[root.Name]] = root.IsChecked
	}
	for _, skipped := range result.Unchecked {
		if skipped.IsFatal {
			isComplete[keys[skipped.Root]] = false
		}
	}
	for _, finding := range result.Findings {
		key := fingerprint{
			checkKey: keys[finding.Root],
			Rule:     finding.Rule,
			Severity: finding.Severity(),
			Address:  finding.Address,
			Source:   result.Files.FormatCompact(finding.Range),
		}
		if finding.Address == "" && finding.EditableRange.Filename != "" {
			key.File = b.files.Name(result.Files.Path(finding.EditableRange.Filename))
		}
		if finding.Rule == diag.SyntaxError {
			isComplete[key.checkKey] = false
		}
		entries = append(entries, currentEntry{
			fingerprint:      key,
			Summary:          finding.Summary,
			unredactedSource: result.Files.FormatCompactUnredacted(finding.Range),
		})
	}
	return entries, isComplete
}

// Apply removes the accepted findings from result, and counts the entries of its roots that no longer occur.
func (b *Baseline) Apply(result *check.Result) {
	current, isComplete := b.listEntries(result)
	isAccepted, isStoredMatched := matchEntries(current, b.Findings)
	var remaining []diag.Finding
	for i, finding := range result.Findings {
		if !isAccepted[i] {
			remaining = append(remaining, finding)
		}
	}
	result.AcceptedCount = len(result.Findings) - len(remaining)
	result.Findings = remaining
	for i, stored := range b.Findings {
		if !isStoredMatched[i] && isComplete[stored.checkKey] {
			result.OutdatedCount++
		}
	}
}

// Update replaces the entries of result's roots by its findings. The entries of roots that were not checked
// completely stay for as long as their directories exist.
func (b *Baseline) Update(result *check.Result) error {
	current, isComplete := b.listEntries(result)
	_, isStoredMatched := matchEntries(current, b.Findings)
	entries := []entry{}
	for _, e := range current {
		entries = append(entries, e.entry)
	}
	for i, stored := range b.Findings {
		_, err := os.Stat(b.files.Path(stored.Root))
		if !isStoredMatched[i] && !isComplete[stored.checkKey] && !errors.Is(err, fs.ErrNotExist) {
			entries = append(entries, redactEntry(stored))
		}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		return cmp.Or(
			strings.Compare(a.Root, b.Root),
			strings.Compare(a.Inputs, b.Inputs),
			strings.Compare(a.Address, b.Address),
			strings.Compare(fmt.Sprint(a), fmt.Sprint(b)),
		)
	})
	b.Version = baselineVersion
	b.Findings = entries
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(b); err != nil {
		return err
	}
	return b.files.Write([]source.Change{{Name: b.fileName, Old: b.originalContent, New: content.Bytes()}})
}
