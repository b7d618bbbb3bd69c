// Package settings reads the files that a repository stores for willapply: the settings file and the baseline.
package settings

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"willapply/internal/paths"
	"willapply/internal/rules"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// FileName is the name of the settings file.
const FileName = ".willapply.hcl"

// Settings is the content of a settings file.
type Settings struct {
	// Path is absolute. It is empty if there is no settings file.
	Path     string
	FailOn   string      `hcl:"fail_on,optional"`
	Baseline string      `hcl:"baseline,optional"` // Finder makes the path absolute
	Exclude  []string    `hcl:"exclude,optional"`
	Roots    []rootBlock `hcl:"root,block"`
	Defaults rootOptions `hcl:",remain"`
}

// rootBlock contains the options for the root modules whose directories match Pattern.
type rootBlock struct {
	Pattern string      `hcl:"pattern,label"`
	Options rootOptions `hcl:",remain"`
}

// rootOptions configures the checks of a root module. Its paths are relative to the root module.
type rootOptions struct {
	Engine      string            `hcl:"engine,optional"`
	Providers   string            `hcl:"providers,optional"`
	VarFiles    []string          `hcl:"var_files,optional"`
	EachVarFile string            `hcl:"each_var_file,optional"`
	Ignore      map[string]string `hcl:"ignore,optional"`
	InputSets   []inputSet        `hcl:"inputs,block"`
}

// inputSet is one combination of variable files and workspace with which a root module is applied.
type inputSet struct {
	Name      string   `hcl:"name,label"`
	VarFiles  []string `hcl:"var_files,optional"`
	Workspace string   `hcl:"workspace,optional"`
}

func (s *Settings) validateValues() error {
	errs := []error{validateChoice("fail_on", s.FailOn, "error", "warning", "unchecked"), s.Defaults.validateValues()}
	if s.Baseline != "" && !filepath.IsLocal(paths.NormalizeSeparators(s.Baseline)) {
		errs = append(errs, errors.New("baseline must be a relative path in or below the directory of the settings file"))
	}
	patterns := slices.Clone(s.Exclude)
	for _, block := range s.Roots {
		errs = append(errs, block.Options.validateValues())
		patterns = append(patterns, block.Pattern)
	}
	for _, pattern := range patterns {
		if _, err := path.Match(paths.NormalizeSeparators(pattern), ""); err != nil {
			errs = append(errs, fmt.Errorf("%q: %w", pattern, err))
		}
	}
	return errors.Join(errs...)
}

func (o rootOptions) validateValues() error {
	// A file in a repository must not select the executable to run.
	if o.Engine != "" && (!strings.Contains(o.Engine, "@") || strings.ContainsAny(o.Engine, `/\`)) {
		return errors.New("engine must be a version, such as terraform@1.15.5 or tofu@1.11.5; " +
			"only --engine can name an executable")
	}
	for name, reason := range o.Ignore {
		if err := ValidateRuleName(name); err != nil {
			return fmt.Errorf("ignore: %w", err)
		}
		if strings.TrimSpace(reason) == "" {
			return fmt.Errorf("ignore: the reason for %s must not be empty", name)
		}
	}
	return validateChoice("providers", o.Providers, "auto", "embedded")
}

// ValidateRuleName returns an error, with a suggestion, if no rule has the specified name.
func ValidateRuleName(name string) error {
	ruleNames := rules.ListNames()
	if slices.Contains(ruleNames, name) {
		return nil
	}
	suggestion := textfmt.FormatSuggestion(name, slices.Values(ruleNames))
	return fmt.Errorf("unknown rule %q. %s", name, cmp.Or(suggestion, "Run willapply rules to list the rules."))
}

// validateChoice returns an error if value is neither empty nor one of choices.
func validateChoice(argument, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s is %q; expected %s", argument, value, textfmt.FormatList(choices, "or"))
}

// IsExcluded reports whether the search for root modules skips the absolute directory.
func (s *Settings) IsExcluded(directory string) bool {
	relativePath := s.makeRelative(directory)
	return slices.ContainsFunc(s.Exclude, func(pattern string) bool { return matchesPattern(pattern, relativePath) })
}

// makeRelative returns the slash-separated path of directory relative to the directory of the settings file.
func (s *Settings) makeRelative(directory string) string {
	return (&source.Files{RootDirectory: filepath.Dir(s.Path)}).Name(directory)
}

// matchesPattern reports whether relativePath matches a validated glob pattern. DIR/** also matches DIR.
func matchesPattern(pattern, relativePath string) bool {
	pattern = path.Clean(paths.NormalizeSeparators(pattern))
	return doublestar.MatchUnvalidated(pattern, relativePath) ||
		doublestar.MatchUnvalidated(strings.TrimSuffix(pattern, "/**"), relativePath)
}
