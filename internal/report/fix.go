package report

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/rogpeppe/go-internal/diff"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/fix"
	"willapply/internal/redact"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// WriteDiff writes changes as a patch with paths relative to baseDirectory. It only names a file that contains secrets.
func WriteDiff(w io.Writer, files *source.Files, changes []source.Change, baseDirectory string) error {
	for _, change := range changes {
		name := strings.TrimPrefix(change.Name, baseDirectory+"/")
		patch := diff.Diff("a/"+name, change.Old, "b/"+name, change.New)
		redactedPatch := diff.Diff("a/"+name, redactContent(change.Old), "b/"+name, redactContent(change.New))
		fileRange := hcl.Range{Filename: change.Name, End: hcl.Pos{Byte: math.MaxInt}}
		if files.IsRedacted(fileRange) || !bytes.Equal(patch, redactedPatch) {
			patch = []byte(escapeText("# " + sanitizeLine(name) + " also changes. It contains secrets, so it is not shown.\n"))
		}
		if _, err := io.WriteString(w, escapePatch(string(patch), name, change)); err != nil {
			return err
		}
	}
	return nil
}

func redactContent(content []byte) []byte { return []byte(redact.String(string(content))) }

// WriteFixResult writes the fixes of result and the remaining findings. isWritten is false for a preview.
func WriteFixResult(w io.Writer, result *fix.Result, copies []fix.Copy, isWritten, useColor bool) error {
	p := newPrinter(result.After.Files, useColor)
	if isWritten {
		p.printFixes(result, "Fixed:")
	} else {
		p.printFixes(result, "This would fix:")
	}
	for _, copied := range copies {
		p.printParagraph(fmt.Sprintf("%s is a fixed copy of %s, and the module block now calls the copy. Run init again.",
			copied.To, copied.From))
	}
	for _, patch := range result.Patches {
		p.printModulePatch(patch)
	}
	for _, root := range result.Bootstraps {
		p.printParagraph(fmt.Sprintf("%s creates the prerequisites %s. Apply that root module, or run willapply apply.",
			root.Dir, textfmt.FormatList(root.ListAddresses(), "and")))
	}
	p.printRejections(result)
	if !result.After.Engine.Has(engine.HCL2Syntax) {
		p.printParagraph("Terraform 0.11 cannot parse the upgraded syntax. To upgrade it, select a later --engine.")
	} else if len(result.Changes) == 0 && len(result.Patches) == 0 {
		p.printParagraph("No finding has an unambiguous fix.")
	}
	if err := p.flushTo(w); err != nil {
		return err
	}

	remaining := result.After.Result
	remaining.Findings = result.ListRemainingFindings()
	remaining.Unchecked = nil
	remaining.Accounts = result.Before.Accounts
	return WriteText(w, &remaining, useColor)
}

// WriteAppliedFixes writes the fixes of result. rootName is empty if only one root was fixed.
func WriteAppliedFixes(w io.Writer, rootName string, result *fix.Result) error {
	heading := "Fixed:"
	if rootName != "" {
		heading = "Fixed in " + rootName + ":"
	}
	p := newPrinter(result.After.Files, false)
	p.printFixes(result, heading)
	p.printRejections(result)
	return p.flushTo(w)
}

// printFixes lists the findings that are fixed in the user's files.
func (p *printer) printFixes(result *fix.Result, heading string) {
	var notes []diag.Note
	isListed := map[diag.Note]bool{}
	for _, finding := range result.Fixed {
		note := diag.Note{Range: finding.Range, Text: finding.Summary}
		if !result.IsPatched(finding) && !isListed[note] {
			isListed[note] = true
			notes = append(notes, note)
		}
	}
	p.printSection(heading, notes)
}

// printRejections lists the fixes that failed verification, each with its reason.
func (p *printer) printRejections(result *fix.Result) {
	p.printSection("Fixes that were not applied:", mapSlice(result.Rejections, func(rejection fix.Rejection) diag.Note {
		return diag.Note{Range: rejection.Finding.Range, Text: rejection.Finding.Summary + ": " + rejection.Reason}
	}))
}

// printSection prints heading and notes. It prints nothing if notes is empty.
func (p *printer) printSection(heading string, notes []diag.Note) {
	if len(notes) > 0 {
		p.printLine(p.applyStyle(bold, heading))
		p.printNotes(notes)
		p.printLine("")
	}
}

// printModulePatch prints the fixes for a downloaded module as a diff.
func (p *printer) printModulePatch(patch *fix.Patch) {
	// The query and the user information of a source address may contain credentials.
	address, _ := config.AsConstantString(patch.Module.Call.Source)
	address, _, _ = strings.Cut(address, "?")
	address = address[strings.LastIndexByte(address, '@')+1:]
	origin := strings.TrimSpace(address + " " + patch.Module.Version)
	p.printLine(sanitizeLine(fmt.Sprintf("%s is downloaded from %s, and is not edited.", patch.Module.Address(), origin)))
	if patch.Obstacle != "" {
		p.printParagraph("The module was not vendored: " + patch.Obstacle + ".")
	} else {
		p.printParagraph("A later version may contain the fix. " +
			"Otherwise send this patch to the maintainers, and use a fixed copy with fix --vendor.")
	}
	_ = WriteDiff(&p.buffer, p.files, patch.Changes, patch.Dir) // writing to a strings.Builder cannot fail
	p.printLine("")
}
