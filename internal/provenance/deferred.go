package provenance

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/schema"
)

// IsDeferred reports whether the engine defers the read of dataSource until apply.
func IsDeferred(dataSource *eval.Instance) bool {
	dependency, _ := newCauseFinder().findDeferringDependency(dataSource)
	return dependency != nil
}

// findDeferringDependency returns a managed instance whose pending change defers the read of dataSource, or nil.
// The instance is referenced directly, is in the depends_on of dataSource or of an enclosing module call, or makes an
// argument of dataSource unknown.
func (f *causeFinder) findDeferringDependency(dataSource *eval.Instance) (dependency *eval.Instance, phase Phase) {
	if f.inProgress[dataSource] {
		return nil, DuringPlan
	}
	f.inProgress[dataSource] = true
	defer delete(f.inProgress, dataSource)

	module := dataSource.Resource.Module
	dependency = findPendingInstance(module, listDirectDependencies(dataSource.Resource.Config))
	for ; dependency == nil && module.Parent != nil; module = module.Parent {
		dependency = findPendingInstance(module.Parent, module.Tree.Call.DependsOn)
	}
	dataSource.Walk(func(block *eval.Block) {
		for _, arg := range block.ListArgs() {
			if dependency != nil || arg.RawValue.IsWhollyKnown() || block.Condition != dataSource.Condition {
				continue
			}
			if causes, argPhase := f.findCauses(arg.ScopedExpr, false); argPhase != DuringPlan {
				dependency = causes[0].CreatedInstance
				phase = argPhase
			}
		}
	})
	return dependency, phase
}

// listDirectDependencies returns the depends_on entries of block and the resource references in its body.
func listDirectDependencies(block *config.Resource) []hcl.Traversal {
	dependencies := slices.Clip(block.DependsOn)
	config.Visitor{OnReference: func(traversal hcl.Traversal) {
		if ref, err := addr.ParseRef(traversal); err == nil && ref.Kind == addr.ResourceRef {
			dependencies = append(dependencies, traversal)
		}
	}}.VisitBody(block.Body)
	return dependencies
}

// findPendingInstance returns the first instance with a pending change among the resources and module calls of module
// that dependencies reference, or nil.
func findPendingInstance(module *eval.Module, dependencies []hcl.Traversal) *eval.Instance {
	for _, traversal := range dependencies {
		ref, err := addr.ParseRef(traversal)
		if err != nil {
			continue
		}
		var candidates []*eval.Instance
		if resource := module.Resource(ref.Resource); resource != nil {
			candidates = resource.Expand().Instances
		} else if call := module.Call(ref.Name); call != nil && ref.Kind == addr.CallRef && len(ref.Rest) == 0 {
			for _, child := range call.Expand().Instances {
				candidates = slices.AppendSeq(candidates, child.Instances())
			}
		}
		if index := slices.IndexFunc(candidates, hasPendingChange); index >= 0 {
			return candidates[index]
		}
	}
	return nil
}

func hasPendingChange(instance *eval.Instance) bool {
	return instance.Resource.Config.Kind == schema.Managed && instance.Condition == "" &&
		!instance.IsImported() && instance.PlannedAction() != eval.Unchanged
}
