package config

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config/tf011"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/parallel"
	"willapply/internal/source"
)

// listConfigFiles returns the sorted names of the configuration files that product reads in directory.
// OpenTofu ignores NAME.tf if NAME.tofu exists.
func listConfigFiles(files *source.Files, directory string, product engine.Product) ([]string, error) {
	isFile, err := files.ListDirectory(directory)
	var names []string
	for _, name := range slices.Sorted(maps.Keys(isFile)) {
		if !isFile[name] || strings.HasPrefix(name, ".") {
			continue
		}
		nativeName := strings.TrimSuffix(name, ".json")
		tofuName := strings.TrimSuffix(nativeName, ".tf") + ".tofu" + name[len(nativeName):]
		extension := path.Ext(nativeName)
		isShadowed := product == engine.OpenTofu && isFile[tofuName]
		if extension == ".tf" && !isShadowed || extension == ".tofu" && product == engine.OpenTofu {
			names = append(names, source.Join(directory, name))
		}
	}
	return names, err
}

// IsConfigFile reports whether name has the extension of a Terraform or OpenTofu configuration file.
func IsConfigFile(name string) bool {
	extension := path.Ext(strings.TrimSuffix(name, ".json"))
	return extension == ".tf" || extension == ".tofu"
}

// IsOverride reports whether the configuration file name is an override file.
func IsOverride(name string) bool {
	base := strings.TrimSuffix(path.Base(name), ".json")
	base = strings.TrimSuffix(base, path.Ext(base))
	return base == "override" || strings.HasSuffix(base, "_override")
}

// IsJSON reports whether sourceRange is in a file with JSON syntax.
func IsJSON(sourceRange hcl.Range) bool { return strings.HasSuffix(sourceRange.Filename, ".json") }

// file is the result of reading a source file.
type file struct {
	name    string
	content []byte
	readErr error
}

func readFile(files *source.Files, name string) file {
	content, err := files.Read(name)
	return file{name: name, content: content, readErr: err}
}

func (f file) isJSON() bool { return strings.HasSuffix(f.name, ".json") }

// parseBody parses f in native or JSON syntax. Only JSON syntax uses bodySchema. On failure it returns a nil body
// and only the first error, because the parser's later errors are usually consequences of the first.
func (f file) parseBody(bodySchema *blockSchema) (*hclsyntax.Body, []diag.Finding) {
	start := hcl.Range{Filename: f.name, Start: hcl.InitialPos, End: hcl.InitialPos}
	if f.readErr != nil {
		return nil, []diag.Finding{diag.Errorf(diag.SyntaxError, start, "cannot read %s: %v", f.name, f.readErr)}
	}
	if source.HasByteOrderMark(f.content) {
		finding := diag.Errorf(diag.SyntaxError, start, "the engines cannot read the encoding of %s", f.name)
		return nil, []diag.Finding{finding.WithRemedy("Save the file as UTF-8 without a byte order mark.")}
	}
	var body *hclsyntax.Body
	var diags hcl.Diagnostics
	if f.isJSON() {
		body, diags = parseJSON(f.content, f.name, bodySchema)
	} else {
		body, diags = parseNative(f.content, f.name)
	}
	if diags.HasErrors() {
		return nil, diag.ConvertDiagnostics(diag.SyntaxError, diags, start)[:1]
	}
	return body, nil
}

// parseModule parses files, which are in directory, merges the override files and decodes the result.
func parseModule(directory string, files []file, language dialect, astCache *ASTCache) *Module {
	bodies, legacySyntax, findings := parseFiles(files, language, astCache)
	module := &Module{Dir: directory, HasSyntaxErrors: len(findings) > 0, Findings: findings, files: files}
	if module.HasSyntaxErrors {
		return module
	}
	for i, f := range files {
		module.Ignores = append(module.Ignores, f.findIgnores(bodies[i])...)
	}
	if len(legacySyntax) > 0 || !slices.ContainsFunc(files, file.isJSON) {
		module.Upgrade = tf011.UpgradeModule(bodies, legacySyntax, language.isTerraform011)
	}
	d := &decoder{Module: module, dialect: language}
	d.decodeBlocks(d.mergeFiles(bodies))
	return module
}

// parseFiles parses files concurrently and returns a body for each. A native file with a syntax error is parsed
// again as Terraform 0.11 syntax; if that succeeds, its constructs are returned instead of a finding.
func parseFiles(
	files []file, language dialect, astCache *ASTCache,
) ([]*hclsyntax.Body, []tf011.Construct, []diag.Finding) {
	bodies := make([]*hclsyntax.Body, len(files))
	legacySyntax := make([][]tf011.Construct, len(files))
	findings := make([][]diag.Finding, len(files))
	var group parallel.Group
	for i, f := range files {
		group.Go(func() {
			bodies[i], findings[i] = astCache.parseFile(f, language)
			if bodies[i] != nil || findings[i][0].Rule != diag.SyntaxError || f.isJSON() {
				return
			}
			bodies[i], legacySyntax[i] = tf011.ParseLegacySyntax(f.content, f.name)
			if len(legacySyntax[i]) > 0 {
				findings[i] = nil
			}
		})
	}
	group.Wait()
	return bodies, slices.Concat(legacySyntax...), slices.Concat(findings...)
}

// mergeFiles returns the top-level blocks of bodies, which correspond to d.files, with the override files applied.
func (d *decoder) mergeFiles(bodies []*hclsyntax.Body) []*hclsyntax.Block {
	var blocks []*hclsyntax.Block
	for i, body := range bodies {
		for _, attribute := range body.Attributes {
			d.reportErrorf(attribute.NameRange, "the argument %q must be inside a block", attribute.Name)
		}
		if !IsOverride(d.files[i].name) {
			blocks = append(blocks, body.Blocks...)
		}
	}
	for i, body := range bodies {
		if IsOverride(d.files[i].name) {
			blocks = d.applyOverrides(blocks, body.Blocks)
		}
	}
	return blocks
}

// SettingsError is an error in a willapply settings file. Range.Filename is an absolute path.
type SettingsError struct {
	Range   hcl.Range
	Message string
}

func (e SettingsError) Error() string {
	return fmt.Sprintf("%s:%d: %s", e.Range.Filename, e.Range.Start.Line, e.Message)
}

// ParseSettings parses the willapply settings file at absolutePath, subject to the limits for configuration files.
// Any error is a SettingsError.
func ParseSettings(absolutePath string, overlay source.EditorOverlay) (*hclsyntax.Body, error) {
	files := source.NewFiles("")
	files.EditorOverlay = overlay
	body, findings := readFile(files, absolutePath).parseBody(nil)
	if body == nil {
		return nil, SettingsError{Range: findings[0].Range, Message: cmp.Or(findings[0].Detail, findings[0].Summary)}
	}
	return body, nil
}
