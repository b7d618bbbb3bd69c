package fix

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// verifier accumulates the verified fixes of one root module.
type verifier struct {
	repository *Repository
	index      *rootIndex
	// options.Unsaved has the content of the files with the fixes so far, and current is their check.
	options check.Options
	current *check.EvaluatedResult
	// changes are by canonical path. Old is the content that the first check read.
	changes map[string]source.Change
	// paths caches resolvePath.
	paths map[string]string
}

func newVerifier(
	repository *Repository, index *rootIndex, options check.Options, current *check.EvaluatedResult,
) *verifier {
	return &verifier{
		repository: repository,
		index:      index,
		options:    options,
		current:    current,
		changes:    map[string]source.Change{},
		paths:      map[string]string{},
	}
}

// resolvePath returns the canonical path of a file or directory that result names.
func (v *verifier) resolvePath(result *check.EvaluatedResult, name string) string {
	path := result.Files.Path(name)
	if v.paths[path] == "" {
		v.paths[path] = v.index.listHardLinks(paths.ResolveSymlinks(path))[0]
	}
	return v.paths[path]
}

func (v *verifier) resolveEdits(edits []diag.TextEdit) (resolved []fileEdit) {
	for _, edit := range edits {
		resolved = append(resolved, fileEdit{edit, v.resolvePath(v.current, edit.Range.Filename)})
	}
	return resolved
}

func (v *verifier) listChanges() []source.Change {
	return slices.SortedFunc(maps.Values(v.changes), compareChanges)
}

func compareChanges(a, b source.Change) int { return strings.Compare(a.Name, b.Name) }

// findRejection returns why fix cannot be applied, or "" if it needs a trial.
func (v *verifier) findRejection(fix *candidate) string {
	if rejected, found := v.repository.rejections[fix.edits[0].key()]; found {
		return rejected.format(v.current.Files)
	}
	for _, edit := range fix.edits {
		if err := source.CheckWritable(edit.path); err != nil && !v.current.IsDownloaded(edit.Range) {
			return fmt.Sprintf("cannot write %s: %v", edit.Range.Filename, err)
		}
	}
	return ""
}

// violation is an unintended effect of a batch. At least one of suspects causes it.
type violation struct {
	rejection
	suspects []*candidate
}

// applyBatch removes fixes from batch until a trial has no violation, and applies and returns the rest.
// A trial attributes all of its violations at once, so the number of trials does not grow with the batch.
func (v *verifier) applyBatch(ctx context.Context, batch []*candidate) ([]*candidate, error) {
	for len(batch) > 0 {
		t := &trial{verifier: v, batch: batch}
		violations, err := t.run(ctx)
		if err != nil {
			return nil, err
		}
		if len(violations) == 0 {
			v.commitTrial(t)
			break
		}
		batch = v.removeSuspects(batch, violations)
	}
	return batch, nil
}

// removeSuspects rejects the only suspect of a violation. Of several, it postpones half to a later batch.
func (v *verifier) removeSuspects(batch []*candidate, violations []violation) []*candidate {
	slices.SortStableFunc(violations, func(a, b violation) int { return len(a.suspects) - len(b.suspects) })
	removed := map[*candidate]bool{}
	isRemoved := func(fix *candidate) bool { return removed[fix] }
	for _, violation := range violations {
		suspects := violation.suspects
		if slices.ContainsFunc(suspects, isRemoved) {
			continue // The next trial shows whether it remains.
		}
		if len(suspects) == 1 {
			v.repository.addRejection(suspects[0].edits[0].key(), violation.rejection)
		}
		for _, fix := range suspects[len(suspects)/2:] {
			removed[fix] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(batch), isRemoved)
}

func (v *verifier) commitTrial(t *trial) {
	for path, file := range t.files {
		change, isEdited := v.changes[path]
		if !isEdited {
			change = source.Change{Name: file.name, Old: file.old}
		}
		change.New = file.new
		v.changes[path] = change
	}
	v.repository.shiftRejections(t.files)
	v.options.EditorOverlay = t.unsaved
	v.current = t.after
}
