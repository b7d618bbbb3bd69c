package config

import (
	"iter"
	"path"
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/diag"
	"willapply/internal/engine"
)

// Tree is a node in the tree of module calls.
type Tree struct {
	// Module is nil if the module could not be loaded, in which case Failure or MissingReason is set.
	Module   *Module
	Parent   *Tree // nil for the root module
	Call     *Call // nil for the root module
	Children map[string]*Tree
	// Key contains the call names from the root module, joined by dots, as in the engine's modules.json.
	Key string
	// IsDownloaded is true for a module that init installs, whose files the user does not edit.
	IsDownloaded bool
	// Version is the version of a registry module, or empty.
	Version string

	// Failure is the error in the module call that prevents loading, or nil.
	Failure *diag.Finding
	// MissingReason describes why no usable download of the module exists, or is empty.
	MissingReason string

	resolvedDirectory string // absolute, with symbolic links resolved
}

// IsUsable reports whether the module was loaded and has no syntax errors.
func (t *Tree) IsUsable() bool { return t.Module != nil && !t.Module.HasSyntaxErrors }

// Address returns the address of the module call without instance keys, or "" for the root module.
func (t *Tree) Address() string {
	if t.Parent == nil {
		return ""
	}
	return "module." + strings.ReplaceAll(t.Key, ".", ".module.")
}

// ListEngineConstraints returns the engine version constraints in t and its descendants that apply to e.
func (t *Tree) ListEngineConstraints(e engine.Engine) []Constraint {
	// OpenTofu 1.12 and later treat required_version as a Terraform constraint, except in .tofu files.
	isTofuFileRequired := e.Has(engine.Since{OpenTofu: engine.MinorVersion{1, 12}})
	var constraints []Constraint
	for tree := range t.All() {
		if tree.Module == nil {
			continue
		}
		if isTofuFileRequired {
			constraints = append(constraints, tree.Module.OpenTofuVersions...)
		}
		for _, constraint := range tree.Module.EngineVersions {
			if !isTofuFileRequired || strings.Contains(path.Base(constraint.Range.Filename), ".tofu") {
				constraints = append(constraints, constraint)
			}
		}
	}
	return constraints
}

// FindOldestEngine returns the oldest version of e.Product that the constraints in t allow, and the first
// constraint with a lower bound. It returns e and nil if there is no lower bound or no allowed version.
func (t *Tree) FindOldestEngine(e engine.Engine) (engine.Engine, *Constraint) {
	constraints := t.ListEngineConstraints(e)
	allowed := engine.ListAllowed(e.Product, JoinConstraints(constraints))
	index := slices.IndexFunc(constraints, func(c Constraint) bool { return strings.Contains(c.String(), ">") })
	if index < 0 || len(allowed) == 0 {
		return e, nil
	}
	return allowed[0], &constraints[index]
}

// HasComputedSources reports whether the source argument of any call in t contains a reference.
func (t *Tree) HasComputedSources() bool {
	for tree := range t.All() {
		if tree.Call != nil && !IsConstant(tree.Call.Source) {
			return true
		}
	}
	return false
}

// FindDescendant returns the module at the path calls below t, or nil if a call is not declared.
func (t *Tree) FindDescendant(calls []addr.Call) *Tree {
	descendant := t
	for _, call := range calls {
		descendant = descendant.Children[call.Name]
		if descendant == nil {
			return nil
		}
	}
	return descendant
}

// FindResource returns the block that declares target, an address relative to t, or nil.
func (t *Tree) FindResource(target addr.Target) *Resource {
	tree := t.FindDescendant(target.Calls)
	if tree == nil || tree.Module == nil {
		return nil
	}
	return tree.Module.Resources.Get(target.Resource)
}

// All yields t and its descendants in preorder.
func (t *Tree) All() iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) { t.walkPreorder(yield) }
}

// walkPreorder returns false if yield stopped the iteration.
func (t *Tree) walkPreorder(yield func(*Tree) bool) bool {
	if !yield(t) {
		return false
	}
	if t.Module == nil {
		return true
	}
	for _, call := range t.Module.Calls.All() {
		if !t.Children[call.Name].walkPreorder(yield) {
			return false
		}
	}
	return true
}
