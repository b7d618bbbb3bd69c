package fix

import (
	"fmt"
	"path"
	"slices"

	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/rules/lifecycle"
)

// candidate is a fix that has not been verified: edits that apply together, and the findings that they remove.
type candidate struct {
	findings []diag.Finding
	edits    []fileEdit
}

// changesValue reports whether the fix replaces constants. Such a fix keeps the shape of the syntax tree.
func (c *candidate) changesValue() bool { return c.edits[0].ChangesValue }

// isUpgrade reports whether the fix upgrades a module from Terraform 0.11.
func (c *candidate) isUpgrade() bool {
	return c.findings[0].Rule == diag.Terraform011 && !c.changesValue()
}

// listCandidates groups the current findings that have equal edits, and the Terraform 0.11
// findings of each module, since a module can only be upgraded as a whole.
func (v *verifier) listCandidates() (candidates []*candidate) {
	byKey := map[string]*candidate{}
	for _, finding := range v.current.Findings {
		isUpgrade := finding.Rule == diag.Terraform011
		if !hasEdits(finding) || isUpgrade && !v.current.Engine.Has(engine.HCL2Syntax) {
			continue
		}
		edits := v.resolveEdits(finding.Edits)
		key := fmt.Sprint(listEditKeys(edits))
		if isUpgrade {
			key = v.resolvePath(v.current, path.Dir(finding.Range.Filename))
		}
		fix := byKey[key]
		if fix == nil {
			fix = &candidate{}
			byKey[key] = fix
			candidates = append(candidates, fix)
		}
		fix.findings = append(fix.findings, finding)
		fix.edits = append(fix.edits, edits...)
	}
	for _, fix := range candidates {
		fix.edits = deduplicateEdits(fix.edits)
	}
	return candidates
}

// selectBatch returns the candidates that one trial can verify: they do not conflict, and either
// all or none of them change values. The others are recomputed after the batch.
func selectBatch(candidates []*candidate) (batch []*candidate) {
	type position struct {
		path   string
		offset int
	}
	changesValue := slices.ContainsFunc(candidates, (*candidate).changesValue)
	occupied := map[position]bool{}
	for _, fix := range candidates {
		if fix.changesValue() != changesValue {
			continue
		}
		var positions []position
		for _, edit := range fix.edits {
			for offset := edit.Range.Start.Byte; offset <= edit.Range.End.Byte; offset++ {
				positions = append(positions, position{edit.path, offset})
			}
		}
		if slices.ContainsFunc(positions, func(p position) bool { return occupied[p] }) {
			continue
		}
		batch = append(batch, fix)
		if fix.findings[0].Rule == lifecycle.MissingMove {
			continue // Any number of moved blocks can be inserted at one offset.
		}
		for _, p := range positions {
			occupied[p] = true
		}
	}
	return batch
}
