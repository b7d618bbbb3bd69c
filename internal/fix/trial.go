package fix

import (
	"context"
	"maps"
	"slices"

	"willapply/internal/check"
	"willapply/internal/engine"
	"willapply/internal/source"
)

// trial applies a batch in memory, and checks every root module that reads an edited file.
type trial struct {
	*verifier
	batch []*candidate
	// files are by canonical path.
	files map[string]*editedFile
	// unsaved has the content of all edited files, and after is the check of the verifier's root module with it.
	unsaved source.EditorOverlay
	after   *check.EvaluatedResult
}

func (t *trial) run(ctx context.Context) ([]violation, error) {
	violations, err := t.editFiles()
	if err != nil || len(violations) > 0 {
		return violations, err
	}
	options := t.options
	options.EditorOverlay = t.unsaved
	t.after, err = t.repository.runCheck(ctx, options)
	if err != nil {
		return nil, err
	}
	own := comparison{t, t.current, t.after}
	violations = own.findViolations()
	if len(violations) == 0 {
		violations = own.findUnfixedFindings()
	}
	if len(violations) > 0 {
		return violations, nil
	}
	for _, other := range t.listOtherChecks(slices.Collect(maps.Keys(t.files))) {
		for _, violation := range t.compareOtherCheck(ctx, other) {
			violation.directory = other.options.Dir
			violation.inputs = other.inputs
			violations = append(violations, violation)
		}
	}
	return violations, ctx.Err()
}

// editFiles sets t.files and t.unsaved. It returns source.ErrModified if a file has changed since it was read.
func (t *trial) editFiles() (violations []violation, err error) {
	t.files = map[string]*editedFile{}
	for _, fix := range t.batch {
		for _, edit := range fix.edits {
			file := t.files[edit.path]
			if file == nil {
				file = &editedFile{name: edit.Range.Filename}
				t.files[edit.path] = file
				file.old, err = t.current.Files.ReadUnmodified(file.name)
				if err != nil {
					return nil, err
				}
			}
			file.edits = append(file.edits, appliedEdit{TextEdit: edit.TextEdit, fix: fix})
		}
	}
	t.unsaved = source.EditorOverlay{}
	maps.Copy(t.unsaved, t.options.EditorOverlay)
	for path, file := range t.files {
		if invalid := file.applyEdits(); invalid != nil {
			violations = append(violations, newViolation("its edits overlap", invalid))
		}
		for _, link := range t.index.listHardLinks(path) {
			t.unsaved[link] = file.new
		}
	}
	return violations, nil
}

// compareOtherCheck runs other without and with the batch. It keeps neither result, which bounds memory.
func (t *trial) compareOtherCheck(ctx context.Context, other rootCheck) []violation {
	options := other.options
	options.EditorOverlay = t.options.EditorOverlay
	before, err := t.repository.runCheck(ctx, options)
	if other.err != nil || err != nil || !before.Tree.IsUsable() {
		return t.rejectEach("cannot verify it without a successful check", other, (*candidate).changesValue)
	}
	isEdited := func(name string) bool { return t.findFile(before, name) != nil }
	if !slices.ContainsFunc(before.Files.ListNames(), isEdited) {
		return nil
	}
	if !before.Engine.Has(engine.HCL2Syntax) {
		violations := t.rejectEach("Terraform 0.11 would not run it", other, (*candidate).isUpgrade)
		if violations != nil {
			return violations
		}
	}
	options.EditorOverlay = t.unsaved
	after, err := t.repository.runCheck(ctx, options)
	if err != nil {
		return []violation{newViolation("it would prevent a check", t.batch...)}
	}
	return comparison{t, before, after}.findViolations()
}

// rejectEach returns a violation for each fix that satisfies isAffected and edits a file that other reads.
func (t *trial) rejectEach(reason string, other rootCheck, isAffected func(*candidate) bool) (violations []violation) {
	for _, fix := range t.batch {
		isRead := slices.ContainsFunc(fix.edits, func(edit fileEdit) bool { return other.paths[edit.path] })
		if isRead && isAffected(fix) {
			violations = append(violations, newViolation(reason, fix))
		}
	}
	return violations
}

// findFile returns the edited file that result names, or nil.
func (t *trial) findFile(result *check.EvaluatedResult, name string) *editedFile {
	return t.files[t.resolvePath(result, name)]
}

func newViolation(reason string, suspects ...*candidate) violation {
	return violation{rejection{reason: reason}, suspects}
}
