package lifecycle

import (
	"cmp"
	"fmt"
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/schema"
)

// objectName is the resource type and the name of a remote object.
type objectName struct{ resourceType, name string }

func getNameKey(c *change.Change) schema.Key {
	return cmp.Or(cloudmeta.Types[c.Resource.Type].Name, "name")
}

// checkRenames reports an object that is destroyed at one address and created at another under the same name.
func checkRenames(pass *analysis.Pass) {
	deletes := map[objectName][]*change.Change{}
	for _, c := range pass.ListChanges() {
		if c.Action != change.Delete || c.Deposed != "" || c.Instance != nil {
			continue
		}
		if name, _ := c.Object.Attributes.LookupString(getNameKey(c)); name != "" {
			key := objectName{resourceType: c.Resource.Type, name: name}
			deletes[key] = append(deletes[key], c)
		}
	}
	if len(deletes) == 0 {
		return
	}

	type rename struct {
		from, to   *change.Change
		difference string
	}
	var renames []rename
	matchCounts := map[*change.Change]int{}
	for _, c := range pass.ListChanges() {
		if from := findDeleteWithSameName(c, deletes); from != nil {
			difference := change.FindIdentityDifference(c.Instance, from.Object)
			renames = append(renames, rename{from: from, to: c, difference: difference})
			if difference == "" {
				matchCounts[from]++
			}
		}
	}
	for _, r := range renames {
		if r.difference == "" && matchCounts[r.from] > 1 {
			r.difference = "several new resources match " + r.from.String()
		}
		reportRename(pass, r.from, r.to, r.difference)
	}
}

// findDeleteWithSameName returns the only delete with the name and scope of create, or nil.
func findDeleteWithSameName(create *change.Change, deletes map[objectName][]*change.Change) *change.Change {
	instance := create.Instance
	if create.Action != change.Create || instance == nil || instance.Condition != "" {
		return nil
	}
	nameArgument := instance.FindArg(getNameKey(create))
	if nameArgument == nil {
		return nil
	}
	name, _ := eval.AsString(nameArgument.Value)
	candidates := deletes[objectName{resourceType: create.Resource.Type, name: name}]
	if len(candidates) != 1 {
		return nil
	}
	hasOtherScope := slices.ContainsFunc(cloudmeta.Types[create.Resource.Type].Scope, func(key schema.Key) bool {
		argument := instance.FindArg(key)
		return argument != nil && argument.Value.IsKnown() && !matchesPriorValue(instance, candidates[0], key)
	})
	if hasOtherScope {
		return nil
	}
	return candidates[0]
}

// reportRename suggests a moved block, as an edit only if difference is empty.
func reportRename(pass *analysis.Pass, from, to *change.Change, difference string) {
	summary := fmt.Sprintf("%s is destroyed, and %s is created under the same name", from, to)
	finding := newChangeFinding(pass, MissingMove, to, summary)
	finding.Detail = "The two steps are unordered, so the create may fail on the duplicate name."
	moved := fmt.Sprintf("moved {\n  from = %s\n  to   = %s\n}", from, to)
	finding.Remedy = "Add to the root module:\n" + moved
	if difference == "" {
		finding.Edits = pass.SuggestMoved(to.Instance, moved)
	} else {
		finding.Detail = "The addresses may be different remote objects: " + difference + ". " + finding.Detail
	}
	pass.Report(finding.WithCondition("both addresses are meant to be the same object"))
}
