package lsp

import (
	"context"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/report"
)

// maxHoverRoots limits the root modules that one hover request evaluates.
const maxHoverRoots = 5

// prepareHover returns the function that explains the value at params.Position. The function uses the first check
// in which the enclosing block has an instance, and returns nil if there is no such check.
func (s *server) prepareHover(params hoverParams) func(context.Context) *hoverResult {
	doc := s.documents[params.TextDocument.URI]
	if doc == nil || doc.isSettingsFile() || doc.isVariablesFile() {
		return func(context.Context) *hoverResult { return nil }
	}
	snapshot := s.createSnapshot()
	roots := s.sortRootsByPriority(doc.roots)
	path := doc.path
	mapper := newPositionMapper(doc.content)
	offset := mapper.toOffset(params.Position) - mapper.measureByteOrderMark()
	supportsMarkdown := slices.Contains(s.clientCapabilities.TextDocument.Hover.ContentFormat, "markdown")
	return func(ctx context.Context) *hoverResult {
		for _, root := range roots[:min(len(roots), maxHoverRoots)] {
			inspection, inputSet := snapshot.inspectValue(ctx, root, path, offset)
			if inspection == nil {
				continue
			}
			var checkName string
			if len(roots) > 1 || inputSet != "" {
				checkName = strings.TrimSpace(snapshot.formatDirectory(root.dir) + " " + inputSet)
			}
			return &hoverResult{
				Contents: formatInspection(inspection, checkName, supportsMarkdown),
				Range:    mapper.toRange(inspection.Range),
			}
		}
		return nil
	}
}

// inspectValue explains the value at offset in path with the first input set of root that has an explanation.
// The inspection is nil if no input set has one. Errors are ignored, because the diagnostics report them.
func (s *snapshot) inspectValue(
	ctx context.Context, root rootModule, path string, offset int,
) (inspection *check.Inspection, inputSet string) {
	batch, err := s.newBatch(ctx, root, s.newSettingsFinder())
	if err != nil {
		return nil, ""
	}
	for _, job := range batch.Jobs {
		if ctx.Err() != nil {
			break
		}
		inspection, err = check.ExplainValueAt(ctx, job.Options, path, offset)
		if err == nil && len(inspection.Explanations) > 0 {
			return inspection, job.Name
		}
	}
	return nil, ""
}

// formatInspection renders inspection in the format of the why command, followed by checkName if it is not empty.
func formatInspection(inspection *check.Inspection, checkName string, supportsMarkdown bool) markupContent {
	var output strings.Builder
	// Writes to a strings.Builder cannot fail.
	_ = report.WriteValuesText(&output, inspection.Files, inspection.Explanations, false)
	if inspection.HasMore {
		output.WriteString("\nThere are more instances.\n")
	}
	if checkName != "" {
		output.WriteString("\nWhen checking " + checkName + ".\n")
	}
	plainText := strings.TrimSpace(output.String())
	if supportsMarkdown {
		return markupContent{Kind: "markdown", Value: report.FormatCodeBlock(plainText)}
	}
	return markupContent{Kind: "plaintext", Value: plainText}
}
