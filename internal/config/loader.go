package config

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/parallel"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// Limits on the tree of module calls.
const (
	MaxModuleDepth = 200
	MaxModuleCalls = 50_000
)

// ErrNoFiles is returned for a root module directory without configuration files.
var ErrNoFiles = errors.New("no configuration files")

// Loader loads module trees. It parses each directory once.
type Loader struct {
	Files  *source.Files
	Engine engine.Engine
	// Manifests locate downloaded modules. The first manifest with a download that matches a call is used.
	Manifests []Manifest
	// Sources maps a Tree.Key to the evaluated value of a source argument that is not constant.
	Sources map[string]string
	// ModuleCache shares parsed modules with other loaders. It may be nil.
	ModuleCache *ModuleCache

	modules   sync.Map // maps a directory to a memoized func() (*Module, error)
	astCache  ASTCache
	callCount atomic.Int64
}

// Load loads the module in the root directory of l.Files and its descendants. It returns an error only for the root
// module. A problem with a descendant is recorded in Tree.Failure or Tree.MissingReason.
func (l *Loader) Load() (*Tree, error) {
	l.callCount.Store(0)
	root := &Tree{}
	if err := l.loadTree(root, "."); err != nil {
		return nil, err
	}
	if l.callCount.Load() > MaxModuleCalls {
		root.rejectAllCalls()
	}
	return root, nil
}

// rejectAllCalls replaces each child of t with a failure. The subset of calls that was loaded concurrently before
// MaxModuleCalls was reached is nondeterministic, so none is retained.
func (t *Tree) rejectAllCalls() {
	for name, child := range t.Children {
		t.Children[name] = &Tree{Parent: t, Call: child.Call, Key: child.Key}
		t.Children[name].setFailure(diag.LimitExceeded, "the modules have more than %d calls", MaxModuleCalls)
	}
}

// setFailure sets t.Failure to a finding at the source argument of the call.
func (t *Tree) setFailure(rule diag.Rule, format string, args ...any) {
	t.Failure = new(diag.Errorf(rule, t.Call.Source.Range(), format, args...))
	t.Failure.Address = t.Address()
}

// InvalidateDirectory discards the loaded modules whose absolute path starts with directory.
func (l *Loader) InvalidateDirectory(directory string) {
	l.modules.Range(func(name, _ any) bool {
		if strings.HasPrefix(l.Files.Path(name.(string)), directory) {
			l.modules.Delete(name)
		}
		return true
	})
}

// LoadModule loads the module in directory without its descendants, and caches the result.
func (l *Loader) LoadModule(directory string) (*Module, error) {
	readOnce := sync.OnceValues(func() (*Module, error) { return l.readModule(directory) })
	cached, _ := l.modules.LoadOrStore(directory, readOnce)
	return cached.(func() (*Module, error))()
}

func (l *Loader) readModule(directory string) (*Module, error) {
	names, err := listConfigFiles(l.Files, directory, l.Engine.Product)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 && directory == "." {
		return nil, ErrNoFiles
	}
	files := make([]file, len(names))
	for i, name := range names {
		files[i] = readFile(l.Files, name)
	}
	module := l.ModuleCache.parseModule(directory, files, newDialect(l.Engine), &l.astCache)
	for _, f := range module.files {
		l.Files.SetContent(f.name, f.content) // Loaders that share a cached module also share its file contents.
		if module.HasSyntaxErrors {
			f.redactDefaults(l.Files)
		}
	}
	return module, nil
}

// loadTree loads the module in directory into tree, and loads its calls concurrently.
func (l *Loader) loadTree(tree *Tree, directory string) error {
	var err error
	tree.resolvedDirectory, err = filepath.EvalSymlinks(l.Files.Path(directory))
	if err != nil {
		return source.UnwrapPathError(err)
	}
	for ancestor := tree.Parent; ancestor != nil; ancestor = ancestor.Parent {
		if ancestor.resolvedDirectory == tree.resolvedDirectory {
			return errors.New("the module calls form a cycle")
		}
	}
	tree.Module, err = l.LoadModule(directory)
	if err != nil {
		return err
	}
	tree.Children = map[string]*Tree{}
	var group parallel.Group
	for _, call := range tree.Module.Calls.All() {
		key := strings.TrimPrefix(tree.Key+"."+call.Name, ".")
		child := &Tree{Parent: tree, Call: call, Key: key, IsDownloaded: tree.IsDownloaded}
		tree.Children[call.Name] = child
		group.Go(func() { l.loadCall(child) })
	}
	group.Wait()
	return nil
}

// loadCall loads the module that tree.Call refers to.
func (l *Loader) loadCall(tree *Tree) {
	callCount := l.callCount.Add(1)
	if callCount > MaxModuleCalls {
		return
	}
	if strings.Count(tree.Key, ".") >= MaxModuleDepth {
		tree.setFailure(diag.LimitExceeded, "modules nest more than %d deep", MaxModuleDepth)
		return
	}
	address, isConstant := AsConstantString(tree.Call.Source)
	if !isConstant {
		address = l.Sources[tree.Key]
	}
	switch {
	case IsLocalSource(address):
		l.loadLocalModule(tree, address)
	case isUnprefixedPath(address):
		tree.setFailure(diag.MissingModule,
			"%q is not a module source; a local directory must start with ./ or ../", address)
	default:
		l.loadDownloadedModule(tree, address)
	}
}

// loadLocalModule loads tree from relativePath, which is relative to the directory of the calling module.
func (l *Loader) loadLocalModule(tree *Tree, relativePath string) {
	if _, hasVersion := AsConstantString(tree.Call.Version); hasVersion { // an expression may be null
		tree.setFailure(diag.InvalidConfiguration, "version cannot be set for the local module source %q", relativePath)
	}
	directory := source.Join(tree.Parent.Module.Dir, paths.NormalizeSeparators(relativePath))
	isInDownload := strings.HasPrefix(directory, ".terraform/modules/")
	tree.IsDownloaded = tree.IsDownloaded || isInDownload
	err := l.loadTree(tree, directory)
	switch {
	case err == nil:
	case isInDownload && !tree.Parent.IsDownloaded:
		tree.MissingReason = "the source is inside the download of another module"
	default:
		tree.setFailure(diag.MissingModule, "cannot load the module in %s: %v", relativePath, err)
	}
}

// loadDownloadedModule loads tree from the first download that matches address, which is empty if it is unknown.
func (l *Loader) loadDownloadedModule(tree *Tree, address string) {
	tree.IsDownloaded = true
	tree.MissingReason = "the module has not been downloaded"
	if address == "" {
		tree.MissingReason = "source depends on an unknown value"
	}
	for _, manifest := range l.Manifests {
		download, exists := manifest[tree.Key]
		if !exists {
			continue
		}
		if mismatch := download.describeMismatch(address, tree.Call); mismatch != "" {
			tree.MissingReason = mismatch
			continue
		}
		if err := l.loadTree(tree, l.Files.Name(download.Dir)); err != nil {
			tree.MissingReason = fmt.Sprintf("the download in %s cannot be read: %v", download.Dir, err)
			continue
		}
		tree.MissingReason = ""
		tree.setVersion(download.Version)
		return
	}
}

// setVersion sets the version of t and of the descendants in the same module package.
func (t *Tree) setVersion(version string) {
	t.Version = version
	for _, child := range t.Children {
		if address, _ := AsConstantString(child.Call.Source); IsLocalSource(address) {
			child.setVersion(version)
		}
	}
}

// IsLocalSource reports whether the module source address is a relative directory path.
func IsLocalSource(address string) bool {
	address = paths.NormalizeSeparators(address)
	return strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../") || address == "." || address == ".."
}

// isUnprefixedPath reports whether address appears to be a relative path without its leading "./":
// it is not a URL and has too few segments for a registry address.
func isUnprefixedPath(address string) bool {
	return address != "" && !strings.ContainsAny(address, ".:@") && address[0] != '/' && strings.Count(address, "/") < 2
}
