package change

import (
	"iter"
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/state"
)

// maxMoveChainLength bounds the moves of one object, because moved blocks can form a cycle.
const maxMoveChainLength = 100

// applyMoves returns copies of objects with the addresses that explicit and implied moves assign to them.
// As in the engines, an object keeps its address if the destination is occupied.
func applyMoves(tree *config.Tree, objects []*state.Object) []*state.Object {
	isOccupied := make(map[string]bool, len(objects))
	for _, object := range objects {
		isOccupied[object.String()] = true
	}
	copies := make([]*state.Object, len(objects))
	for i, object := range objects {
		copies[i] = new(*object)
		destination := applyImpliedMove(tree, followMoves(tree, object.Target))
		if !isOccupied[destination.String()] {
			copies[i].Target = destination
		}
	}
	return copies
}

// followMoves returns the address at the end of the chain of moved blocks that starts at target.
func followMoves(tree *config.Tree, target addr.Target) addr.Target {
	for range maxMoveChainLength {
		destination, isMoved := applyFirstMove(tree, target)
		if !isMoved {
			break
		}
		target = destination
	}
	return target
}

// walkEnclosingModules yields each loaded module that encloses target, starting at tree, with target made
// relative to that module.
func walkEnclosingModules(tree *config.Tree, target addr.Target) iter.Seq2[*config.Module, addr.Target] {
	return func(yield func(*config.Module, addr.Target) bool) {
		for tree != nil && tree.Module != nil {
			if !yield(tree.Module, target) || len(target.Calls) == 0 {
				return
			}
			tree = tree.Children[target.Calls[0].Name]
			target.Calls = target.Calls[1:]
		}
	}
}

// applyFirstMove applies the first moved block that matches target, searching from the root module downward.
func applyFirstMove(tree *config.Tree, target addr.Target) (addr.Target, bool) {
	for module, relative := range walkEnclosingModules(tree, target) {
		for _, moved := range module.Moved {
			if destination, isMatch := applyMove(moved, relative); isMatch {
				modulePath := target.Calls[:len(target.Calls)-len(relative.Calls)]
				destination.Calls = slices.Concat(modulePath, destination.Calls)
				return destination, true
			}
		}
	}
	return target, false
}

// applyMove returns the destination of target, and whether moved matches target. Both addresses are relative to
// the module that declares moved.
func applyMove(moved *config.Moved, target addr.Target) (addr.Target, bool) {
	// Without an instance key in from or to, every instance moves and keeps its key.
	movesAllInstances := !moved.From.HasInstanceKey() && !moved.To.HasInstanceKey()
	if moved.From.IsModule() {
		return applyModuleMove(moved, target, movesAllInstances)
	}
	destination := moved.To
	if movesAllInstances {
		destination.Key = target.Key
	}
	isSameBlock := target.Resource == moved.From.Resource && slices.Equal(target.Calls, moved.From.Calls)
	return destination, isSameBlock && (movesAllInstances || target.Key == moved.From.Key)
}

func applyModuleMove(moved *config.Moved, target addr.Target, movesAllInstances bool) (addr.Target, bool) {
	last := len(moved.From.Calls) - 1
	if len(target.Calls) <= last || !slices.Equal(target.Calls[:last], moved.From.Calls[:last]) {
		return target, false
	}
	call := target.Calls[last]
	fromCall := moved.From.Calls[last]
	if call.Name != fromCall.Name || !movesAllInstances && call.Key != fromCall.Key {
		return target, false
	}
	target.Calls = slices.Concat(moved.To.Calls, target.Calls[last+1:])
	if movesAllInstances {
		target.Calls[len(moved.To.Calls)-1].Key = call.Key
	}
	return target, true
}

// applyImpliedMove adds the key [0] to target if count was added to its block, and removes the key if count
// was removed.
func applyImpliedMove(tree *config.Tree, target addr.Target) addr.Target {
	resource := tree.FindResource(target)
	switch {
	case resource == nil:
	case resource.Count != nil && target.Key == "":
		target.Key = addr.IntKey(0)
	case !resource.IsKeyed() && target.Key == addr.IntKey(0):
		target.Key = ""
	}
	return target
}

// isForgotten reports whether object, which matches no instance, leaves the state without being destroyed.
// A removed block overrides the setting of destroy in the resource block and in the state.
func isForgotten(tree *config.Tree, object *state.Object) bool {
	skipsDestroy := object.SkipsDestroy
	for module, relative := range walkEnclosingModules(tree, object.Target) {
		if resource := module.Resources.Get(relative.Resource); resource != nil && len(relative.Calls) == 0 {
			return skipsDestroy || resource.SkipsDestroy
		}
		for _, removed := range module.Removed {
			from := removed.From.BlockAddress()
			block := relative.BlockAddress()
			isMatch := block == from || removed.From.IsModule() && strings.HasPrefix(block, from+".")
			if isMatch && !removed.Destroy {
				return true
			}
			skipsDestroy = skipsDestroy && !isMatch
		}
	}
	return skipsDestroy
}
