package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"

	"willapply/internal/cache"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// moduleCacheSection is the cache section for modules that --download fetches.
const moduleCacheSection = "modules"

// The indexes of config.Loader.Manifests, in order of precedence.
const (
	initManifestIndex = iota
	downloadManifestIndex
)

func (r *Root) computeDownloadKey() string { return cache.ComputeKey(r.Files.RootDirectory) }

// getDownloadDirectory returns the data directory in the cache that --download uses for this root,
// or "" if there is no cache.
func (r *Root) getDownloadDirectory() string {
	return r.options.Cache.Path(moduleCacheSection, r.computeDownloadKey())
}

// isDownloadIntact reports whether the download directory exists and has not been modified.
func (r *Root) isDownloadIntact() bool {
	return r.options.Cache.VerifyTree(moduleCacheSection, r.computeDownloadKey())
}

// readManifests returns the module manifests of init and of --download. A corrupt download counts as missing.
func (r *Root) readManifests() []config.Manifest {
	initManifest, err := config.ReadManifest(r.Files, r.DataDirectory())
	if err != nil {
		r.addUnchecked(diag.Unchecked{What: "the modules that init downloaded", Why: err.Error()})
	}
	var downloadManifest config.Manifest
	if r.isDownloadIntact() {
		downloadManifest, _ = config.ReadManifest(r.Files, r.getDownloadDirectory())
	}
	return []config.Manifest{initManifestIndex: initManifest, downloadManifestIndex: downloadManifest}
}

func (r *Root) addUnchecked(unchecked diag.Unchecked) {
	r.loadUnchecked = append(r.loadUnchecked, unchecked)
}

// loadMissingModules loads the modules whose source must be evaluated and, if Options.Download is set,
// downloads the remaining modules. It reloads the tree until neither step can make progress.
func (r *Root) loadMissingModules(ctx context.Context, loader *config.Loader, evalOptions eval.Options) (err error) {
	canDownload := r.options.Download
	for r.hasMissingModules() {
		hasNewSources := resolveSources(r.Tree, evalOptions, loader.Sources)
		if !hasNewSources {
			if !canDownload {
				return nil
			}
			if err := r.downloadModules(ctx, loader); err != nil {
				return err
			}
			canDownload = false
		}
		r.Tree, err = loader.Load()
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *Root) hasMissingModules() bool {
	for tree := range r.Tree.All() {
		if tree.MissingReason != "" {
			return true
		}
	}
	return false
}

// resolveSources evaluates the source arguments in tree and adds the known values to sources, by module key.
// It reports whether it added an entry.
func resolveSources(tree *config.Tree, options eval.Options, sources map[string]string) (hasAdded bool) {
	if !tree.HasComputedSources() {
		return false
	}
	for module := range eval.New(tree, options).Root.All() {
		for _, child := range module.Tree.Children {
			address, isKnown := eval.AsString(module.Scope().Eval(child.Call.Source))
			if isKnown && address != "" && sources[child.Key] == "" {
				sources[child.Key] = address
				hasAdded = true
			}
		}
	}
	return hasAdded
}

// downloadModules runs the engine's get command in the download directory and passes the new manifest to loader.
// If the command fails, the failure is recorded as unchecked, so that the available modules are still checked.
func (r *Root) downloadModules(ctx context.Context, loader *config.Loader) error {
	directory := r.getDownloadDirectory()
	if directory == "" {
		return errors.New("--download requires a cache directory; set WILLAPPLY_CACHE_DIR")
	}
	unlock, err := lockDirectory(directory)
	if err != nil {
		return fmt.Errorf("--download cannot write to the cache in %s: %w; set WILLAPPLY_CACHE_DIR",
			r.options.Cache, source.UnwrapPathError(err))
	}
	defer unlock()
	if !r.isDownloadIntact() {
		if err := os.RemoveAll(directory); err != nil {
			return err
		}
	}

	args := []string{"get", "-no-color"}
	if r.Tree.HasComputedSources() {
		args = append(args, config.FormatVarFlags(r.VarFlags)...)
	}
	_, getErr := r.Engine.Run(ctx, r.Files.RootDirectory, []string{"TF_DATA_DIR=" + directory}, args...)
	manifest, err := config.ReadManifest(r.Files, directory)
	if err != nil {
		return err
	}
	if len(manifest) > 0 {
		if err := r.options.Cache.SealTree(moduleCacheSection, r.computeDownloadKey()); err != nil {
			return fmt.Errorf("--download cannot read the modules in %s: %w", directory, err)
		}
	}
	loader.Manifests[downloadManifestIndex] = manifest
	loader.InvalidateDirectory(directory)
	if getErr != nil {
		r.addUnchecked(diag.Unchecked{What: "the download of modules", Why: fmt.Sprint(getErr)})
	}
	return nil
}

// lockDirectory acquires an exclusive file lock for directory, blocking while another process has the lock.
func lockDirectory(directory string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(directory), 0o700); err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(directory + ".lock").Lock()
}

// collectModuleProblems records the findings from loading each module, and the missing or unparsable modules.
func (r *Root) collectModuleProblems() {
	visited := map[*config.Module]bool{}
	for tree := range r.Tree.All() {
		if tree.Failure != nil {
			r.loadFindings = append(r.loadFindings, *tree.Failure)
		}
		if tree.MissingReason != "" {
			r.addUnchecked(r.describeMissingModule(tree))
			continue
		}
		if tree.Module == nil || visited[tree.Module] {
			continue
		}
		visited[tree.Module] = true
		r.loadFindings = append(r.loadFindings, tree.Module.Findings...)
		if tree.Module.HasSyntaxErrors {
			name := "module in " + tree.Module.Dir
			if tree.Parent == nil {
				name = "root module"
			}
			r.addUnchecked(diag.Unchecked{What: "the rest of the " + name, Why: "a file could not be parsed"})
		}
	}
}

func (r *Root) describeMissingModule(tree *config.Tree) diag.Unchecked {
	rerunArgs := cmp.Or(r.options.RerunArgs, textfmt.QuoteShellWord(r.options.Dir))
	remedy := "Run `willapply check --download " + rerunArgs + "`."
	// A missing local source points into the data directory of init, which --download does not write.
	if address, _ := config.AsConstantString(tree.Call.Source); config.IsLocalSource(address) {
		remedy = "Run init."
	}
	return diag.Unchecked{
		What:    tree.Address(),
		Why:     tree.MissingReason,
		Range:   tree.Call.Source.Range(),
		IsFatal: true,
		Remedy:  remedy,
	}
}
