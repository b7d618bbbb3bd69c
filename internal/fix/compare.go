package fix

import (
	"fmt"
	"path"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/rules/lifecycle"
)

// comparison is two checks of one root module and input set: without and with the batch of a trial.
type comparison struct {
	*trial
	before, after *check.EvaluatedResult
}

// findViolations returns the violations of the first kind that has any. The kinds
// with exact attribution come first, since the others are often their consequences.
func (c comparison) findViolations() []violation {
	finders := []func() []violation{
		c.findFailingExpressions,
		c.findChangedValues,
		c.findUpgradeDifferences,
		c.findSharedMoves,
		c.findNewCycles,
		c.findNewFindings,
		c.findNewDestroys,
	}
	for _, find := range finders {
		if violations := find(); len(violations) > 0 {
			return violations
		}
	}
	return nil
}

// findingKey identifies a finding across edits, which shift its range.
// It omits the rule, which changes when a module is upgraded from Terraform 0.11.
type findingKey struct{ address, summary string }

func getFindingKey(finding diag.Finding) findingKey {
	return findingKey{finding.Address, finding.Summary}
}

func countFindings(findings []diag.Finding) map[findingKey]int {
	counts := map[findingKey]int{}
	for _, finding := range findings {
		counts[getFindingKey(finding)]++
	}
	return counts
}

// findUnfixedFindings returns a violation for each finding of the batch that remains.
func (c comparison) findUnfixedFindings() (violations []violation) {
	expectedCounts := countFindings(c.before.Findings)
	fixes := map[findingKey][]*candidate{}
	for _, fix := range c.batch {
		for _, finding := range fix.findings {
			key := getFindingKey(finding)
			expectedCounts[key]--
			fixes[key] = appendOnce(fixes[key], fix)
		}
	}
	for _, finding := range c.after.Findings {
		key := getFindingKey(finding)
		expectedCounts[key]--
		if expectedCounts[key] == -1 {
			violations = append(violations, newViolation("the finding would remain", fixes[key]...))
		}
	}
	return violations
}

// appendOnce appends fix unless it is the last element.
func appendOnce(fixes []*candidate, fix *candidate) []*candidate {
	if len(fixes) > 0 && fixes[len(fixes)-1] == fix {
		return fixes
	}
	return append(fixes, fix)
}

func (c comparison) findNewFindings() (violations []violation) {
	counts := countFindings(c.before.Findings)
	suspects := c.indexSuspects()
	for _, finding := range c.after.Findings {
		key := getFindingKey(finding)
		counts[key]--
		if counts[key] >= 0 {
			continue
		}
		reason := fmt.Sprintf("it would cause %s (%s:%d: %s)",
			finding.Rule, finding.Range.Filename, finding.Range.Start.Line, finding.Summary)
		fixes := c.findFixesInFinding(finding)
		if len(fixes) == 0 {
			fixes = suspects.find(finding.Address, path.Dir(finding.Range.Filename))
		}
		violations = append(violations, newViolation(reason, fixes...))
	}
	return violations
}

// findFixesInFinding returns the fixes that wrote a location of finding, such as an edge of its cycle.
func (c comparison) findFixesInFinding(finding diag.Finding) (fixes []*candidate) {
	for location := range finding.AllRanges() {
		if fix := c.findFixAt(*location); fix != nil && !slices.Contains(fixes, fix) {
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// findFixAt returns the fix that wrote the start of location, which is a range of c.after, or nil.
func (c comparison) findFixAt(location hcl.Range) *candidate {
	if file := c.findFile(c.after, location.Filename); file != nil {
		return file.findFixAt(location.Start.Byte)
	}
	return nil
}

// findNewCycles returns a violation for each depends_on that closes a cycle. The findings
// would show only one cycle of each strongly connected component, which would cost a trial for each.
func (c comparison) findNewCycles() (violations []violation) {
	isAdded := func(location hcl.Range) bool {
		fix := c.findFixAt(location)
		return fix != nil && !fix.isUpgrade()
	}
	for _, reference := range c.after.BlockGraph().FindCyclicReferences(isAdded) {
		reason := fmt.Sprintf("it would create a dependency cycle between %s and %s", reference.From, reference.To)
		violations = append(violations, newViolation(reason, c.findFixAt(reference.Range)))
	}
	return violations
}

// findNewDestroys returns a violation for each existing object that only the edited configuration destroys.
// For example, depends_on defers the data sources of a module, and their unknown results force replacements.
func (c comparison) findNewDestroys() (violations []violation) {
	isKept := map[string]bool{}
	for _, change := range c.before.ListChanges() {
		isKept[change.String()+change.Deposed] = change.Object != nil && !change.Destroys()
	}
	suspects := c.indexSuspects()
	for _, change := range c.after.ListChanges() {
		if change.Destroys() && isKept[change.String()+change.Deposed] {
			address := change.String()
			violations = append(violations, newViolation("it would destroy "+address, suspects.find(address, "")...))
		}
	}
	return violations
}

// findSharedMoves rejects a moved block in a module that another root module calls,
// since the block would also move the objects in that root module's state.
func (c comparison) findSharedMoves() (violations []violation) {
	if c.resolvePath(c.before, ".") == c.resolvePath(c.current, ".") {
		return nil
	}
	isRead := map[string]bool{}
	for _, name := range c.before.Files.ListNames() {
		isRead[c.resolvePath(c.before, name)] = true
	}
	for _, fix := range c.batch {
		if fix.findings[0].Rule == lifecycle.MissingMove && isRead[fix.edits[0].path] {
			violations = append(violations, newViolation("the moved block would also apply", fix))
		}
	}
	return violations
}

// suspectIndex finds the likely causes of an effect that has no data flow from an edit.
type suspectIndex struct {
	batch []*candidate
	// byAddress has the fixes of each resource instance, and byDirectory the upgrades of each module.
	byAddress, byDirectory map[string][]*candidate
}

func (c comparison) indexSuspects() suspectIndex {
	index := suspectIndex{c.batch, map[string][]*candidate{}, map[string][]*candidate{}}
	for _, fix := range c.batch {
		if fix.isUpgrade() {
			directory := c.before.Files.Name(c.current.Files.Path(path.Dir(fix.findings[0].Range.Filename)))
			index.byDirectory[directory] = append(index.byDirectory[directory], fix)
		}
		for _, finding := range fix.findings {
			index.byAddress[finding.Address] = appendOnce(index.byAddress[finding.Address], fix)
		}
	}
	return index
}

// find returns the fixes of address, or else the upgrade of the module in directory, or else the batch.
func (s suspectIndex) find(address, directory string) []*candidate {
	if fixes := s.byAddress[address]; address != "" && len(fixes) > 0 {
		return fixes
	}
	if fixes := s.byDirectory[directory]; len(fixes) > 0 {
		return fixes
	}
	return s.batch
}
