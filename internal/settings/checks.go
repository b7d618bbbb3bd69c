package settings

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/paths"
	"willapply/internal/textfmt"
)

// Request contains the command-line options for a root module. They take precedence over the settings.
type Request struct {
	check.Options
	// Providers is "auto", "embedded", or empty for the value in the settings.
	Providers string
	// Inputs is the name of the input set to select.
	Inputs string
	// EachVarFile is a glob pattern. Each file that matches becomes an input set.
	EachVarFile string
}

// Check is a root module with one input set.
type Check struct {
	check.Options
	// Inputs is the name of the input set. It is empty if the root module has no input sets.
	Inputs string
}

// ListChecks returns a check for each input set of the root module in request.Dir.
// If request has a variable file and selects no input set, the inputs in the settings are not used.
func (s *Settings) ListChecks(request Request) ([]Check, error) {
	baseOptions, configured, err := s.mergeOptions(request)
	if err != nil {
		return nil, err
	}
	hasVarFile := slices.ContainsFunc(request.Vars, func(flag config.VarFlag) bool { return flag.IsFile })
	if request.Inputs == "" && hasVarFile {
		configured = rootOptions{}
	} else if request.EachVarFile != "" {
		configured.InputSets = nil
	}
	sets, err := globInputSets(request.Dir, cmp.Or(request.EachVarFile, configured.EachVarFile))
	if err != nil {
		return nil, err
	}
	sets = append(sets, configured.InputSets...)
	if len(sets) == 0 {
		sets = []inputSet{{}}
	}

	directory, _ := filepath.Abs(request.Dir) // mergeOptions has returned any error
	var checks []Check
	for _, set := range sets {
		var varFiles []config.VarFlag
		for _, name := range slices.Concat(configured.VarFiles, set.VarFiles) {
			varFile := filepath.Join(directory, paths.NormalizeSeparators(name))
			varFiles = append(varFiles, config.VarFlag{Value: varFile, IsFile: true})
		}
		options := baseOptions
		options.Vars = slices.Concat(varFiles, request.Vars)
		options.SharesState = len(sets) > 1 && set.Workspace == "" && request.Inputs == ""
		if set.Workspace != "" {
			options.Environ = append(slices.Clip(options.Environ), "TF_WORKSPACE="+set.Workspace)
		}
		checks = append(checks, Check{Options: options, Inputs: set.Name})
	}
	return checks, nil
}

// SelectCheck returns the options of the single check that request identifies.
// It returns an AmbiguousInputsError if the root module has several input sets and request selects none of them.
func (s *Settings) SelectCheck(request Request) (check.Options, error) {
	checks, err := s.ListChecks(request)
	if err != nil {
		return check.Options{}, err
	}
	var setNames []string
	for _, candidate := range checks {
		if candidate.Inputs == request.Inputs || request.Inputs == "" && len(checks) == 1 {
			return candidate.Options, nil
		}
		setNames = append(setNames, candidate.Inputs)
	}
	if setNames[0] == "" {
		return check.Options{}, fmt.Errorf("--inputs %s: %s has no input sets", request.Inputs, request.Dir)
	}
	return check.Options{}, AmbiguousInputsError(setNames)
}

// AmbiguousInputsError contains the names of the input sets of a root module, none of which is selected.
type AmbiguousInputsError []string

func (names AmbiguousInputsError) Error() string {
	return "the root module has several input sets; select " + textfmt.FormatList(names, "or") + " with --inputs"
}

// MergeWithoutInputs returns the options for a command that runs the engine. They omit the inputs in the settings,
// which the engine does not read, and the engine version, which comes from the executable.
func (s *Settings) MergeWithoutInputs(request Request) (check.Options, error) {
	options, configured, err := s.mergeOptions(request)
	if request.Engine == "" {
		product, _, _ := strings.Cut(configured.Engine, "@")
		options.Engine = strings.TrimPrefix(strings.ToLower(product), "open")
	}
	return options, err
}

// mergeOptions merges the root blocks that match request.Dir, in order. It returns the options of request with the
// engine, providers and ignored rules of the merged block, and the merged block.
func (s *Settings) mergeOptions(request Request) (check.Options, rootOptions, error) {
	directory, err := filepath.Abs(request.Dir)
	relativePath := s.makeRelative(directory)
	merged := s.Defaults
	ignoredRules := slices.Collect(maps.Keys(merged.Ignore))
	for _, block := range s.Roots {
		if !matchesPattern(block.Pattern, relativePath) {
			continue
		}
		override := block.Options
		merged.Engine = cmp.Or(override.Engine, merged.Engine)
		merged.Providers = cmp.Or(override.Providers, merged.Providers)
		merged.VarFiles = slices.Concat(merged.VarFiles, override.VarFiles)
		ignoredRules = slices.AppendSeq(ignoredRules, maps.Keys(override.Ignore))
		if override.EachVarFile != "" || len(override.InputSets) > 0 {
			merged.EachVarFile = override.EachVarFile
			merged.InputSets = override.InputSets
		}
	}
	options := request.Options
	options.Engine = cmp.Or(request.Engine, merged.Engine)
	options.EmbeddedOnly = cmp.Or(request.Providers, merged.Providers) == "embedded"
	for _, rule := range ignoredRules {
		options.IgnoredRules = append(slices.Clip(options.IgnoredRules), diag.Rule(rule))
	}
	return options, merged, err
}

// globInputSets returns an input set for each file in directory that matches pattern, except the files that the engine
// loads automatically. The name of a set is the file's path without the constant parts of pattern and the extension.
func globInputSets(directory, pattern string) (sets []inputSet, err error) {
	if pattern == "" {
		return nil, nil
	}
	pattern = path.Clean(paths.NormalizeSeparators(pattern))
	firstWildcard := strings.IndexAny(pattern+"*", "*?[")
	baseDirectory, _ := path.Split(pattern[:firstWildcard])
	matches, err := fs.Glob(os.DirFS(filepath.Join(directory, baseDirectory)), pattern[len(baseDirectory):])
	if err != nil {
		return nil, fmt.Errorf("%q: %w", pattern, err)
	}
	for _, match := range matches {
		if config.IsAutoLoaded(baseDirectory + match) {
			continue
		}
		name := strings.TrimSuffix(match, "/"+path.Base(pattern))
		name = strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
		sets = append(sets, inputSet{Name: name, VarFiles: []string{baseDirectory + match}})
	}
	return sets, nil
}
