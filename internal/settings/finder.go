package settings

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hashicorp/hcl/v2/gohcl"

	"willapply/internal/config"
	"willapply/internal/git"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// Finder finds the settings of directories, and reads each file once. It is not safe for concurrent use.
type Finder struct {
	// ExplicitPath, unless empty, is the settings file for all directories.
	ExplicitPath  string
	EditorOverlay source.EditorOverlay
	cache         map[string]*Settings // by path
}

// Find returns the settings in directory or in its nearest ancestor within the same git repository.
// It returns empty settings if there is no settings file.
func (f *Finder) Find(directory string) (*Settings, error) {
	if f.ExplicitPath != "" {
		return f.loadFile(f.ExplicitPath)
	}
	directory, err := filepath.Abs(directory)
	if err != nil {
		return nil, err
	}
	topLevel := git.FindTopLevel(directory)
	for {
		path := filepath.Join(directory, FileName)
		_, isInOverlay := f.EditorOverlay.Get(path)
		if _, err := os.Lstat(path); err == nil || isInOverlay {
			return f.loadFile(path)
		}
		if directory == topLevel || directory == filepath.Dir(directory) {
			return &Settings{}, nil
		}
		directory = filepath.Dir(directory)
	}
}

func (f *Finder) loadFile(path string) (*Settings, error) {
	if cached := f.cache[path]; cached != nil {
		return cached, nil
	}
	absolutePath, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	body, err := config.ParseSettings(absolutePath, f.EditorOverlay)
	if err != nil {
		return nil, err
	}
	settings := &Settings{Path: absolutePath}
	if diagnostics := gohcl.DecodeBody(body, nil, settings); diagnostics.HasErrors() {
		return nil, config.SettingsError{Range: *diagnostics[0].Subject, Message: diagnostics[0].Detail}
	}
	if err := settings.validateValues(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if settings.Baseline != "" {
		settings.Baseline = filepath.Join(filepath.Dir(absolutePath), paths.NormalizeSeparators(settings.Baseline))
	}
	if f.cache == nil {
		f.cache = map[string]*Settings{}
	}
	f.cache[path] = settings
	return settings, nil
}
