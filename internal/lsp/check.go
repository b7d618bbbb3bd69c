package lsp

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/redact"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// rootResult is the data that the server retains from the checks of one root module.
type rootResult struct {
	diagnostics []rootDiagnostic
	// unlocatedDiagnostics have no source range. They appear at the start of the root module's open documents.
	unlocatedDiagnostics []diagnostic
	usedIgnores          []fileRange
	// hasFindings remains true after removeStaleDiagnostics, so that the root module keeps its priority.
	hasFindings bool
}

// removeStaleDiagnostics removes the diagnostics with a location in the directory of doc, because an edit of doc
// may have moved or fixed them.
func (r *rootResult) removeStaleDiagnostics(doc *document) {
	editedDir := filepath.Dir(doc.path)
	r.diagnostics = slices.DeleteFunc(r.diagnostics, func(entry rootDiagnostic) bool {
		return slices.Contains(entry.locationDirs, editedDir)
	})
}

// checkRoot checks root with each of its input sets. An error or a panic becomes a diagnostic in the result.
func (s *snapshot) checkRoot(ctx context.Context, root rootModule) (result *rootResult) {
	defer func() {
		if panicValue := recover(); panicValue != nil {
			result = s.newErrorResult(root, newPanicError(panicValue))
		}
	}()
	checkResult, err := s.runChecks(ctx, root)
	if err != nil {
		return s.newErrorResult(root, err)
	}
	return s.convertResult(checkResult)
}

// runChecks runs the check of each input set of root and applies the baseline, if the settings name one.
func (s *snapshot) runChecks(ctx context.Context, root rootModule) (*check.Result, error) {
	finder := s.newSettingsFinder()
	rootSettings, err := finder.Find(root.dir)
	if err != nil {
		return nil, err
	}
	batch, err := s.newBatch(ctx, root, finder)
	if err != nil {
		return nil, err
	}
	// Unused ignore comments are reported in every module. newVisibilityFilter selects those to publish.
	for i := range batch.Jobs {
		batch.Jobs[i].Options.IgnoreScope = filepath.VolumeName(root.dir) + string(filepath.Separator)
	}
	result, err := batch.Run(ctx, nil)
	if err != nil || rootSettings.Baseline == "" {
		return result, err
	}
	baseline, err := settings.ReadBaseline(rootSettings.Baseline, false)
	if err != nil {
		return nil, err
	}
	baseline.Apply(result)
	return result, nil
}

// newErrorResult returns the result for a root module whose check failed with err.
// An error in the settings file also produces a diagnostic in that file.
func (s *snapshot) newErrorResult(root rootModule, err error) *rootResult {
	subject := "root module " + s.formatDirectory(root.dir)
	notChecked := newNotCheckedDiagnostic(severityError, subject, redact.String(err.Error()), "")
	result := &rootResult{unlocatedDiagnostics: []diagnostic{notChecked}, hasFindings: true}
	if settingsErr, ok := errors.AsType[config.SettingsError](err); ok {
		files := source.NewFiles(root.dir)
		_, _ = files.Read(settingsErr.Range.Filename) // If the read fails, the range is the start of the file.
		invalidSettings := diagnostic{
			Severity: severityError,
			Code:     invalidSettingsCode,
			Source:   serverName,
			Message:  settingsErr.Message,
		}
		result.diagnostics = []rootDiagnostic{s.locateDiagnostic(files, settingsErr.Range, invalidSettings, nil)}
	}
	return result
}
