package check

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
	"willapply/internal/engine"
)

// RootSummary describes one of the checks in a merged Result.
type RootSummary struct {
	// Name is the Root field of the check's findings. It is empty if the run has only one check.
	Name string
	// Dir is the directory of the root module, in the same form as the file names in the Result.
	Dir string
	// Inputs is the name of the input set, or "".
	Inputs string
	// IsChecked is false if the check could not run. Engine is then unset.
	IsChecked bool
	Engine    engine.Engine
	// InstanceCount is the number of resource instances.
	InstanceCount int
}

// AddRoot merges other, the result of the check that summary describes, into r, and converts its
// file names to those of r.Files. Call Finalize after the last call.
func (r *Result) AddRoot(summary RootSummary, other *Result) {
	importedNames := map[string]string{"": ""}
	importRange := func(sourceRange *hcl.Range) {
		name, isImported := importedNames[sourceRange.Filename]
		if !isImported {
			name = r.Files.ImportFile(other.Files, sourceRange.Filename)
			importedNames[sourceRange.Filename] = name
		}
		sourceRange.Filename = name
	}
	for _, finding := range other.Findings {
		finding.Root = summary.Name
		finding.Trace = slices.Clone(finding.Trace)
		finding.Cycle = slices.Clone(finding.Cycle)
		finding.Edits = nil // an edit can be verified only against its own root module
		for sourceRange := range finding.AllRanges() {
			importRange(sourceRange)
		}
		r.Findings = append(r.Findings, finding)
	}
	for _, unchecked := range other.Unchecked {
		unchecked.Root = summary.Name
		importRange(&unchecked.Range)
		r.Unchecked = append(r.Unchecked, unchecked)
	}
	for _, networkRange := range other.Ranges {
		networkRange.Root = summary.Name
		importRange(&networkRange.SourceRange)
		r.Ranges = append(r.Ranges, networkRange)
	}
	for _, commentRange := range other.UsedIgnores {
		importRange(&commentRange)
		r.UsedIgnores = append(r.UsedIgnores, commentRange)
	}

	summary.Engine = other.Engine
	summary.InstanceCount = other.InstanceCount
	r.Roots = append(r.Roots, summary)
	r.ProviderVersions = appendDistinct(r.ProviderVersions, other.ProviderVersions)
	r.Accounts = appendDistinct(r.Accounts, other.Accounts)
	r.InstanceCount += other.InstanceCount
	r.SweepCaseCount += other.SweepCaseCount
	r.IgnoredCount += other.IgnoredCount
}

// Finalize sorts a merged result, and removes the unused-ignore findings for comments that another check uses.
func (r *Result) Finalize() {
	isUsed := map[hcl.Range]bool{}
	for _, commentRange := range r.UsedIgnores {
		isUsed[commentRange] = true
	}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding diag.Finding) bool {
		return finding.Rule == diag.UnusedIgnore && isUsed[finding.Range]
	})
	slices.SortStableFunc(r.Findings, diag.Compare)
	slices.SortStableFunc(r.Unchecked, func(a, b diag.Unchecked) int { return cmp.Compare(a.Root, b.Root) })
	slices.SortFunc(r.Roots, func(a, b RootSummary) int { return cmp.Compare(a.Name, b.Name) })
	if len(r.Roots) > 1 {
		slices.Sort(r.ProviderVersions)
		slices.Sort(r.Accounts)
	}
	if i := slices.IndexFunc(r.Roots, func(root RootSummary) bool { return root.IsChecked }); i >= 0 {
		r.Engine = r.Roots[i].Engine
	}
}

// HasMultipleRoots reports whether the output must name the root module of each finding.
func (r *Result) HasMultipleRoots() bool { return r.IsRecursive || len(r.Roots) > 1 }
