package fix

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/git"
	"willapply/internal/paths"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// Repository is the root modules that can share files with the ones being fixed.
// One value serves consecutive calls, provided that each Result is written before the next call.
type Repository struct {
	Settings *settings.Finder
	// Request is the user's. Its engine applies to all input sets of a fixed root module.
	Request settings.Request
	// Workspace is a directory to search for root modules if there is no git checkout. It may be empty.
	Workspace string

	// indexes are by search directory.
	indexes map[string]*rootIndex
	// rejections are by the first edit of the fix.
	rejections map[editKey]rejection
	checkCount int
}

// rejection is why a fix failed verification.
type rejection struct {
	reason string
	// directory and inputs name the affected root module and input set. They are empty for the fixed ones.
	directory, inputs string
}

// format names the root module relative to files.
func (r rejection) format(files *source.Files) string {
	message := r.reason
	if name := files.Name(r.directory); r.directory != "" && name != "." {
		message += " in root module " + name
	}
	if r.inputs != "" {
		message += " with inputs " + r.inputs
	}
	return message
}

func (r *Repository) addRejection(key editKey, reason rejection) {
	if r.rejections == nil {
		r.rejections = map[editKey]rejection{}
	}
	r.rejections[key] = reason
}

// shiftRejections updates the offsets of the rejected edits after files have been edited.
func (r *Repository) shiftRejections(files map[string]*editedFile) {
	shifted := map[editKey]rejection{}
	for key, reason := range r.rejections {
		if file := files[key.path]; file != nil {
			length := key.end - key.start
			key.start = file.mapOffset(key.start)
			key.end = key.start + length
		}
		shifted[key] = reason
	}
	r.rejections = shifted
}

func (r *Repository) runCheck(ctx context.Context, options check.Options) (*check.EvaluatedResult, error) {
	r.checkCount++
	return check.Run(ctx, options)
}

func (r *Repository) newVerifier(options check.Options, current *check.EvaluatedResult) *verifier {
	directory := r.findSearchDirectory(current)
	if r.indexes == nil {
		r.indexes = map[string]*rootIndex{}
	}
	if r.indexes[directory] == nil {
		r.indexes[directory] = r.indexRoots(directory, options)
	}
	return newVerifier(r, r.indexes[directory], options, current)
}

// findSearchDirectory returns the top of the git checkout. Without one, it returns the closest directory
// that contains the local modules, the settings file, the workspace and the siblings of the root module.
func (r *Repository) findSearchDirectory(result *check.EvaluatedResult) string {
	root := paths.ResolveSymlinks(result.Files.RootDirectory)
	if top := git.FindTopLevel(root); top != "" {
		return top
	}
	top := root
	if parent := filepath.Dir(root); !isSystemDirectory(parent) {
		top = parent
	}
	if filepath.Base(top) == "modules" && !isSystemDirectory(filepath.Dir(top)) {
		top = filepath.Dir(top)
	}
	directories := []string{r.Workspace}
	if settings, err := r.Settings.Find(root); err == nil && settings.Path != "" {
		directories = append(directories, filepath.Dir(settings.Path))
	}
	for _, name := range result.Files.ListNames() {
		if config.IsConfigFile(name) && !isDownloadedFile(result, name) {
			directories = append(directories, result.Files.Path(name))
		}
	}
	for _, directory := range directories {
		for directory != "" && !isWithin(paths.ResolveSymlinks(directory), top) && !isSystemDirectory(filepath.Dir(top)) {
			top = filepath.Dir(top)
		}
	}
	return top
}

// isSystemDirectory reports whether directory holds unrelated projects, so that a search must not cover it.
func isSystemDirectory(directory string) bool {
	home, _ := os.UserHomeDir() // Without one, nothing equals it.
	system := []string{filepath.Dir(directory), paths.ResolveSymlinks(home), paths.ResolveSymlinks(os.TempDir()), "/tmp"}
	return slices.Contains(system, directory)
}

func isWithin(path, directory string) bool {
	relative, err := filepath.Rel(directory, path)
	return err == nil && filepath.IsLocal(relative)
}
