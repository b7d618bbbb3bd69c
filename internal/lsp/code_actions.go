package lsp

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/fix"
	"willapply/internal/monorepo"
	"willapply/internal/settings"
)

// maxActionDiagnostics limits the diagnostics per code action request, because each one requires several checks.
const maxActionDiagnostics = 5

// prepareCodeActions returns the function that computes the verified quick fixes for the diagnostics in params.Range.
func (s *server) prepareCodeActions(params codeActionParams) func(context.Context) []codeAction {
	selected := s.selectActionableDiagnostics(params)
	snapshot := s.createSnapshot()
	supportsVersions := s.clientCapabilities.Workspace.WorkspaceEdit.DocumentChanges
	return func(ctx context.Context) []codeAction {
		actions := []codeAction{}
		for _, merged := range selected {
			if ctx.Err() != nil {
				break
			}
			actions = append(actions, snapshot.computeCodeActions(ctx, merged, supportsVersions)...)
		}
		return actions
	}
}

// selectActionableDiagnostics returns up to maxActionDiagnostics findings that intersect params.Range.
// The result is empty if the document is not open or params excludes quick fixes.
func (s *server) selectActionableDiagnostics(params codeActionParams) []*mergedDiagnostic {
	doc := s.documents[params.TextDocument.URI]
	requestedKinds := params.Context.Only
	if doc == nil || len(requestedKinds) > 0 && !slices.Contains(requestedKinds, quickFixKind) {
		return nil
	}
	var selected []*mergedDiagnostic
	for _, merged := range s.mergedByPath[doc.path] {
		if merged.Code != notCheckedCode && merged.Range.intersects(params.Range) {
			selected = append(selected, merged)
		}
	}
	return selected[:min(len(selected), maxActionDiagnostics)]
}

// computeCodeActions returns the suggested fix and the ignore comment for merged. An action is omitted if its
// verification fails or if it edits a downloaded module.
func (s *snapshot) computeCodeActions(
	ctx context.Context, merged *mergedDiagnostic, supportsVersions bool,
) []codeAction {
	reproduced := s.reproduceFinding(ctx, merged)
	if reproduced == nil {
		return nil
	}
	options := reproduced.options
	result := reproduced.result
	finding := reproduced.finding

	var actions []codeAction
	isDownloaded := func(edit diag.TextEdit) bool { return result.IsDownloaded(edit.Range) }
	addAction := func(title string, isPreferred bool, edits []diag.TextEdit) {
		if len(edits) == 0 || slices.ContainsFunc(edits, isDownloaded) {
			return
		}
		actions = append(actions, codeAction{
			Title:       title,
			Kind:        quickFixKind,
			Diagnostics: []diagnostic{merged.buildDiagnostic()},
			IsPreferred: isPreferred,
			Edit:        s.buildWorkspaceEdit(result, edits, supportsVersions),
		})
	}
	// A verification error returns no edits, so the action is omitted.
	fixEdits, _ := s.newRepository(merged.root).VerifyFix(ctx, options, result, finding)
	addAction("Fix: "+finding.Summary, true, fixEdits)
	commentEdits := buildIgnoreComment(result, finding)
	if isValid, _ := fix.VerifyComment(ctx, options, result, finding, commentEdits); isValid {
		addAction("Ignore "+string(finding.Rule)+" here", false, commentEdits)
	}
	return actions
}

// newRepository returns the repository whose root modules verify a fix in root.
func (s *snapshot) newRepository(root rootModule) *fix.Repository {
	repository := &fix.Repository{Settings: s.newSettingsFinder(), Request: settings.Request{Options: s.checkOptions}}
	if workspaceDir := s.findWorkspaceDirectory(root.dir); workspaceDir != nil {
		repository.Workspace = workspaceDir.resolvedPath
	}
	return repository
}

// reproducedFinding is a finding with the options and the result of the check that reported it.
type reproducedFinding struct {
	options check.Options
	result  *check.EvaluatedResult
	finding diag.Finding
}

// reproduceFinding reruns the check that produced merged, because the server retains no evaluated modules.
// It returns nil if the check fails or no longer reports the finding.
func (s *snapshot) reproduceFinding(ctx context.Context, merged *mergedDiagnostic) *reproducedFinding {
	batch, err := s.newBatch(ctx, merged.root, s.newSettingsFinder())
	if err != nil {
		return nil
	}
	jobIndex := slices.IndexFunc(batch.Jobs, func(job monorepo.Job) bool { return job.Name == merged.inputSet })
	if jobIndex < 0 {
		return nil
	}
	options := batch.Jobs[jobIndex].Options
	options.IgnoreScope = "" // An edit is valid even if it leaves an ignore comment unused.
	result, err := check.Run(ctx, options)
	if err != nil {
		return nil
	}
	hasSameLocation := func(sourceRange hcl.Range) bool {
		return s.convertRange(result.Files, sourceRange) == merged.fileRange()
	}
	for _, finding := range result.Findings {
		hasSameCause := string(finding.Rule) == merged.Code && finding.Summary == merged.cause
		if hasSameCause && (hasSameLocation(finding.Range) || hasSameLocation(finding.EditableRange)) {
			return &reproducedFinding{options: options, result: result, finding: finding}
		}
	}
	return nil
}

// buildIgnoreComment returns the edit that inserts an ignore comment line above finding.
// It returns nil for a JSON file and for a range beyond the end of the file.
func buildIgnoreComment(result *check.EvaluatedResult, finding diag.Finding) []diag.TextEdit {
	target := finding.EditableRange
	content := result.Files.Content(target.Filename)
	if config.IsJSON(target) || target.Start.Byte > len(content) {
		return nil
	}
	lineStart := hcl.Pos{Byte: bytes.LastIndexByte(content[:target.Start.Byte], '\n') + 1}
	line := content[lineStart.Byte:]
	indent := line[:len(line)-len(bytes.TrimLeft(line, " \t"))]
	return []diag.TextEdit{{
		Range:   hcl.Range{Filename: target.Filename, Start: lineStart, End: lineStart},
		NewText: string(indent) + "# willapply:ignore " + string(finding.Rule) + " TODO: add a reason\n",
	}}
}

// buildWorkspaceEdit converts edits to the protocol's format, with the line endings of each file.
// The result includes document versions if supportsVersions is true.
func (s *snapshot) buildWorkspaceEdit(
	result *check.EvaluatedResult, edits []diag.TextEdit, supportsVersions bool,
) workspaceEdit {
	var documentEdits []documentEdit
	editsByURI := map[documentURI][]textEdit{}
	for _, edit := range slices.SortedStableFunc(slices.Values(edits), fix.CompareEdits) {
		target := s.convertRange(result.Files, edit.Range)
		file := s.identifyDocument(target.path)
		if editsByURI[file.URI] == nil {
			documentEdits = append(documentEdits, documentEdit{TextDocument: file})
		}
		lineEnding := fix.DetectLineEnding(result.Files.Content(edit.Range.Filename))
		newText := strings.ReplaceAll(edit.NewText, "\n", lineEnding)
		editsByURI[file.URI] = append(editsByURI[file.URI], textEdit{Range: target.textRange, NewText: newText})
	}
	if !supportsVersions {
		return workspaceEdit{Changes: editsByURI}
	}
	for i := range documentEdits {
		documentEdits[i].Edits = editsByURI[documentEdits[i].TextDocument.URI]
	}
	return workspaceEdit{DocumentChanges: documentEdits}
}
