package apply

import (
	"maps"
	"slices"
	"strings"

	"willapply/internal/state"
)

// describeUndo returns the lines about destroying the objects that this run has created. current is the state now.
func (r *run) describeUndo(current objectIndex) string {
	removable, required := r.partitionCreatedObjects(current)
	var text strings.Builder
	if len(removable) > 0 {
		flags := formatFlags("-target", removable)
		text.WriteString("\nTo destroy the objects that this run has created:\n  " + r.formatCommand("destroy", flags))
		text.WriteString(r.describeSecretVariables())
	}
	if len(required) > 0 {
		text.WriteString("\nThese new objects cannot be destroyed separately, because existing objects depend on them:\n  ")
		text.WriteString(strings.Join(required, "\n  "))
	}
	return text.String()
}

// partitionCreatedObjects returns the addresses of the objects that this run has created. Targeting one of required
// would also destroy an object that existed before the run, since destroy -target includes a target's dependents.
func (r *run) partitionCreatedObjects(current objectIndex) (removable, required []string) {
	initial := indexObjects(r.initial.Objects)
	created := objectIndex{}
	var kept []*state.Object
	for address, object := range current {
		// A failed create leaves a tainted object, and its action stays pending.
		creation := r.approval.performed[action{verbCreate, address}]
		if creation == nil {
			creation = r.approval.pending[action{verbCreate, address}]
		}
		if creation != nil && creation.Actions == "create" && initial[address] == nil {
			created[address] = object
		} else {
			kept = append(kept, object)
		}
	}

	// The engine relates objects by resource block, with the dependencies of both the state and the configuration.
	keptBlocks := map[string]bool{}
	keptAddresses := map[string]bool{}
	requiredBlocks := map[string]bool{}
	for len(kept) > 0 {
		for _, object := range kept {
			dependencies := object.Dependencies
			if !keptBlocks[object.BlockAddress()] {
				dependencies = slices.Concat(dependencies, r.initial.BlockGraph().ListDependencies(object.BlockAddress()))
			}
			for _, block := range dependencies {
				requiredBlocks[block] = true
			}
			keptBlocks[object.BlockAddress()] = true
			keptAddresses[object.String()] = true
		}
		kept = nil
		for address, object := range created {
			// A target includes the deposed objects of its instance and, if it has no key, every other instance.
			selectsKeptObject := keptAddresses[address] || object.Key == "" && keptBlocks[object.BlockAddress()]
			if requiredBlocks[object.BlockAddress()] || selectsKeptObject {
				required = append(required, address)
				kept = append(kept, object)
				delete(created, address)
			}
		}
	}
	slices.Sort(required)
	return slices.Sorted(maps.Keys(created)), required
}
