package fix

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// Write creates copies, which Vendor returns, and applies Changes. After an error it removes the copies.
// It returns source.ErrModified if any configuration or variable file has changed since Plan first read it.
func (r *Result) Write(ctx context.Context, copies []Copy) (err error) {
	files := r.Before.Files
	var created []string
	defer func() {
		for _, directory := range created {
			if err != nil {
				err = errors.Join(err, os.RemoveAll(directory))
			}
		}
	}()
	for _, c := range copies {
		if _, err := os.Lstat(files.Path(c.To)); !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot copy %s: %s already exists", c.From, c.To)
		}
		created = append(created, files.Path(c.To))
		err := os.CopyFS(files.Path(c.To), withoutGit{os.DirFS(files.Path(c.From)).(directoryFS)})
		if err != nil {
			return fmt.Errorf("cannot copy %s: %w", c.From, err)
		}
	}
	if len(copies) > 0 {
		if err := r.verifyCopies(ctx); err != nil {
			return err
		}
	}
	if len(r.Changes) == 0 {
		return nil
	}
	if err := r.checkUnmodified(); err != nil {
		return fmt.Errorf("no fix was written: %w", err)
	}
	return files.Write(r.Changes)
}

// checkUnmodified returns source.ErrModified if a file of the first check has changed, or if a module has a new file.
func (r *Result) checkUnmodified() error {
	for _, name := range r.Before.Files.ListNames() {
		if isInputFile(name) {
			if _, err := r.Before.Files.ReadUnmodified(name); err != nil {
				return err
			}
		}
	}
	for directory, names := range r.moduleFiles {
		if !slices.Equal(names, listLoadedFiles(r.Before.Files, directory)) {
			return fmt.Errorf("directory %s: %w", directory, source.ErrModified)
		}
	}
	return nil
}

// listModuleFiles returns the result of listLoadedFiles for each local module of result.
func listModuleFiles(result *check.EvaluatedResult) map[string][]string {
	names := map[string][]string{}
	for module := range result.Tree.All() {
		if module.Module != nil && !module.IsDownloaded && names[module.Module.Dir] == nil {
			names[module.Module.Dir] = listLoadedFiles(result.Files, module.Module.Dir)
		}
	}
	return names
}

// listLoadedFiles returns the sorted names of the files in directory that an engine may load without a flag.
func listLoadedFiles(files *source.Files, directory string) []string {
	entries, _ := files.ListDirectory(directory) // An unreadable directory has no entries.
	return slices.DeleteFunc(slices.Sorted(maps.Keys(entries)), func(name string) bool {
		return strings.HasPrefix(name, ".") || !config.IsConfigFile(name) && !config.IsAutoLoaded(name)
	})
}

// verifyCopies checks the root module with Changes and the copies on disk.
func (r *Result) verifyCopies(ctx context.Context) error {
	options := r.verifier.options
	options.EditorOverlay = source.EditorOverlay{}
	for _, change := range r.Changes {
		options.EditorOverlay[paths.ResolveSymlinks(r.Before.Files.Path(change.Name))] = change.New
	}
	vendored, err := check.Run(ctx, options)
	if err != nil {
		return err
	}
	if len(vendored.Findings) > len(r.ListRemainingFindings()) {
		return errors.New("no fix was written: the vendored copy has findings that the downloaded module does not have")
	}
	return nil
}

type directoryFS interface {
	fs.ReadDirFS
	fs.ReadLinkFS
}

// withoutGit omits .git, which would be a repository nested in the user's.
type withoutGit struct{ directoryFS }

func (w withoutGit) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := w.directoryFS.ReadDir(name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" }), err
}
