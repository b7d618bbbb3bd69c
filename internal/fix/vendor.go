package fix

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// VendorDirectory contains the copies of downloaded modules.
const VendorDirectory = "vendored"

// Patch is the changes to one downloaded package, which the user cannot edit.
type Patch struct {
	// Module is the call that downloads the package, and Dir is the package's directory.
	Module  *config.Tree
	Dir     string
	Changes []source.Change
	// Obstacle is why Vendor did not copy the package, or empty.
	Obstacle string
}

// getPackageDirectory returns the directory of the package that a call downloads, or "" for a local module.
func getPackageDirectory(module *config.Tree) string {
	if address, _ := config.AsConstantString(module.Call.Source); !module.IsUsable() || config.IsLocalSource(address) {
		return ""
	}
	// The module may be a subdirectory of the package.
	for directory := module.Module.Dir; directory != path.Dir(directory); directory = path.Dir(directory) {
		if path.Base(directory) == module.Key {
			return directory
		}
	}
	return module.Module.Dir
}

// findOrAddPatch returns the patch of the package that contains the named file, or nil for a local file.
func (r *Result) findOrAddPatch(name string) *Patch {
	for module := range r.After.Tree.All() {
		if !module.IsDownloaded {
			continue
		}
		directory := getPackageDirectory(module)
		if directory == "" || !strings.HasPrefix(name, directory+"/") {
			continue
		}
		if index := slices.IndexFunc(r.Patches, func(patch *Patch) bool { return patch.Dir == directory }); index >= 0 {
			return r.Patches[index]
		}
		patch := &Patch{Module: module, Dir: directory}
		r.Patches = append(r.Patches, patch)
		return patch
	}
	return nil
}

// Copy is a downloaded package and the directory of its vendored copy.
type Copy struct{ From, To string }

// getVendoredName returns the name of a file or directory after copies are made.
func getVendoredName(copies []Copy, name string) string {
	for _, c := range copies {
		if rest, isInside := strings.CutPrefix(name+"/", c.From+"/"); isInside {
			return path.Join(c.To, rest)
		}
	}
	return name
}

// listPackageCalls returns the calls that download the package of patch and the packages that call it, innermost first.
func listPackageCalls(patch *Patch) (calls []*config.Tree) {
	for module := patch.Module; module.IsDownloaded; module = module.Parent {
		if getPackageDirectory(module) != "" {
			calls = append(calls, module)
		}
	}
	return calls
}

// Vendor converts Patches to Changes in copies of their packages, and makes the calls use the copies.
// It returns the copies for Write. A patch that has an Obstacle stays in Patches.
func (r *Result) Vendor() (copies []Copy, err error) {
	var calls []*config.Tree
	var blocked []*Patch
	changes := slices.Clone(r.Changes)
	for _, patch := range r.Patches {
		patch.Obstacle = r.findVendorObstacle(patch)
		if patch.Obstacle != "" {
			blocked = append(blocked, patch)
			continue
		}
		changes = append(changes, patch.Changes...)
		for _, call := range listPackageCalls(patch) {
			if !slices.Contains(calls, call) {
				calls = append(calls, call)
				copies = append(copies, Copy{getPackageDirectory(call), path.Join(VendorDirectory, call.Key)})
			}
		}
	}
	changes, err = r.redirectCalls(changes, calls, copies)
	if err != nil {
		return nil, err
	}
	for index, change := range changes {
		changes[index].Name = getVendoredName(copies, change.Name)
	}
	slices.SortFunc(changes, compareChanges)
	r.Changes = changes
	r.Patches = blocked
	return copies, nil
}

// findVendorObstacle returns why the calls that lead to patch cannot be edited, or "".
// Editing a shared call would make another module instance use the copy without verification.
func (r *Result) findVendorObstacle(patch *Patch) string {
	for _, call := range listPackageCalls(patch) {
		for other := range r.After.Tree.All() {
			if other != call && other.Call == call.Call {
				return fmt.Sprintf("the same block also declares %s", other.Address())
			}
		}
		if call.Parent.IsDownloaded {
			continue
		}
		name := call.Call.Range.Filename
		file := r.verifier.resolvePath(r.After, name)
		if err := source.CheckWritable(file); err != nil {
			return fmt.Sprintf("cannot write %s: %v", name, err)
		}
		for _, root := range r.verifier.index.listReaders(file) {
			if root.Dir != paths.ResolveSymlinks(r.After.Files.RootDirectory) {
				return fmt.Sprintf("root module %s also reads %s", r.After.Files.Name(root.Dir), name)
			}
		}
	}
	return ""
}

// redirectCalls adds to changes the edits that make calls use copies.
func (r *Result) redirectCalls(changes []source.Change, calls []*config.Tree, copies []Copy) ([]source.Change, error) {
	editsByName := map[string][]appliedEdit{}
	for _, call := range calls {
		edits, err := r.createSourceEdits(call, copies)
		if err != nil {
			return nil, err
		}
		for _, edit := range edits {
			editsByName[edit.Range.Filename] = append(editsByName[edit.Range.Filename], appliedEdit{TextEdit: edit})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(editsByName)) {
		content, err := r.After.Files.ReadUnmodified(name)
		if err != nil {
			return nil, err
		}
		file := editedFile{old: content, edits: editsByName[name]}
		file.applyEdits() // The edits are in distinct blocks, so none overlap.
		index := slices.IndexFunc(changes, func(change source.Change) bool { return change.Name == name })
		if index >= 0 {
			changes[index].New = file.new
		} else {
			changes = append(changes, source.Change{Name: name, Old: content, New: file.new})
		}
	}
	return changes, nil
}

// createSourceEdits sets the source of call to its copy, and comments out its version.
func (r *Result) createSourceEdits(call *config.Tree, copies []Copy) ([]diag.TextEdit, error) {
	block := r.After.FindBlockAt(call.Call.Range)
	callerDirectory := getVendoredName(copies, call.Parent.Module.Dir)
	relative, err := filepath.Rel(callerDirectory, getVendoredName(copies, call.Module.Dir))
	if block == nil || block.Body.Attributes["source"] == nil || err != nil {
		return nil, fmt.Errorf("cannot vendor %s: its block must use the native syntax and be below the root module",
			call.Address())
	}
	relative = filepath.ToSlash(relative)
	if !strings.HasPrefix(relative, "../") {
		relative = "./" + relative
	}
	edits := []diag.TextEdit{{Range: block.Body.Attributes["source"].Expr.Range(), NewText: strconv.Quote(relative)}}
	if version := block.Body.Attributes["version"]; version != nil {
		edits = append(edits, diag.TextEdit{Range: version.NameRange, NewText: "# version"})
	}
	return edits, nil
}
