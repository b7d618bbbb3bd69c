package config

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
	"willapply/internal/limit"
	"willapply/internal/regexcache"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// VarFlag is one -var or -var-file flag.
type VarFlag struct {
	// Value is NAME=VALUE or, if IsFile is true, a path that is absolute or relative to the root module.
	Value  string
	IsFile bool
	// IsOptional is true if the flag is ignored by a root module that does not declare the variable.
	IsOptional bool
}

// String returns f as a command-line argument of the engine.
func (f VarFlag) String() string {
	if f.IsFile {
		return "-var-file=" + f.Value
	}
	return "-var=" + f.Value
}

// FormatVarFlags returns flags as command-line arguments of the engine.
func FormatVarFlags(flags []VarFlag) []string {
	var arguments []string
	for _, flag := range flags {
		arguments = append(arguments, flag.String())
	}
	return arguments
}

// Input is the value assigned to a root module variable.
type Input struct {
	Expr Expr // always constant
	// Origin names the flag, environment variable or unparsable file that assigns the value.
	// It is empty if Expr is an expression in a variables file.
	Origin string
}

// Inputs contains the values of the root module's variables, with the errors and ignore comments in their sources.
type Inputs struct {
	Values   map[string]Input
	Findings []diag.Finding
	Ignores  []Ignore
}

// IsAutoLoaded reports whether the engine reads the variables file name, relative to the root module, without a flag.
func IsAutoLoaded(name string) bool {
	name = strings.TrimSuffix(name, ".json")
	return name == "terraform.tfvars" || strings.HasSuffix(name, ".auto.tfvars") && !strings.Contains(name, "/")
}

// ReadInputs reads the values of root's variables in the engines' order of increasing precedence: environ,
// terraform.tfvars, *.auto.tfvars, and flags. It returns an error only for an invalid flag.
func ReadInputs(files *source.Files, root *Module, environ []string, flags []VarFlag) (*Inputs, error) {
	reader := &inputReader{files: files, root: root, Inputs: Inputs{Values: map[string]Input{}}}
	reader.readEnvironment(environ)
	reader.readAutoLoadedFiles()
	for _, flag := range flags {
		if err := reader.readFlag(flag); err != nil {
			return nil, err
		}
	}
	return &reader.Inputs, nil
}

type inputReader struct {
	files *source.Files
	root  *Module
	Inputs
}

func (r *inputReader) readEnvironment(environ []string) {
	for _, entry := range environ {
		assignment, hasPrefix := strings.CutPrefix(entry, "TF_VAR_")
		name, rawValue, _ := strings.Cut(assignment, "=")
		if variable := r.root.Variables.Get(name); hasPrefix && variable != nil {
			r.assignRawValue(variable, rawValue, "TF_VAR_"+name)
		}
	}
}

func (r *inputReader) readAutoLoadedFiles() {
	entries, _ := r.files.ListDirectory(".") // Loading the root module has already listed the directory.
	names := slices.Sorted(maps.Keys(entries))
	for _, name := range names {
		if !IsAutoLoaded(name) || strings.Contains(name, ".auto.") {
			continue
		}
		// The engines ignore a terraform.tfvars that is a dangling symbolic link.
		if _, err := os.Stat(r.files.Path(name)); err == nil || r.hasEditorBuffer(name) {
			r.readVariablesFile(name)
		}
	}
	for _, name := range names {
		if IsAutoLoaded(name) && strings.Contains(name, ".auto.") {
			r.readVariablesFile(name)
		}
	}
}

func (r *inputReader) hasEditorBuffer(name string) bool {
	_, exists := r.files.EditorOverlay.Get(r.files.Path(name))
	return exists
}

func (r *inputReader) readFlag(flag VarFlag) error {
	if flag.IsFile {
		name := r.files.Name(flag.Value)
		if err := source.CheckRegular(r.files.Path(name)); err != nil && !r.hasEditorBuffer(name) {
			return fmt.Errorf("--var-file %s: %w", name, err)
		}
		r.readVariablesFile(name)
		return nil
	}
	name, rawValue, hasValue := strings.Cut(flag.Value, "=")
	if !hasValue {
		return errors.New("--var needs NAME=VALUE")
	}
	variable := r.root.Variables.Get(name)
	switch {
	case variable != nil:
		r.assignRawValue(variable, rawValue, "--var "+name)
	case !r.root.HasSyntaxErrors && !flag.IsOptional:
		suggestion := textfmt.FormatSuggestion(name, r.root.Variables.Names())
		message := fmt.Sprintf("--var: the root module has no variable %q. %s", name, suggestion)
		return errors.New(strings.TrimSpace(message))
	}
	return nil
}

// assignValue assigns value to variable. The value has no source range, so it uses the variable's declaration.
func (r *inputReader) assignValue(variable *Variable, value cty.Value, origin string) {
	expr := &hclsyntax.LiteralValueExpr{Val: value, SrcRange: variable.Range}
	r.Values[variable.Name] = Input{Expr: expr, Origin: origin}
}

// assignRawValue assigns rawValue, which comes from the flag or environment variable origin, to variable.
// An invalid expression yields a finding and an unknown value.
func (r *inputReader) assignRawValue(variable *Variable, rawValue, origin string) {
	if variable.IsLiteral {
		r.assignValue(variable, cty.StringVal(rawValue), origin)
		return
	}
	var value cty.Value
	expr, diags := limit.ParseExpression([]byte(rawValue), origin, hcl.InitialPos)
	if !diags.HasErrors() {
		value, diags = limit.EvalConstant(expr)
	}
	if !diags.HasErrors() {
		r.assignValue(variable, value, origin)
		return
	}
	finding := diag.Errorf(diag.SyntaxError, variable.Range, "the value of %s is not a constant expression", origin).
		WithRemedy(`Write lists as ["a", "b"] and maps as {a = "b"}, including the quotes.`)
	if limitErr, isLimitExceeded := limit.FindError(diags); isLimitExceeded {
		finding = diag.Errorf(diag.LimitExceeded, variable.Range, "in %s, %v", origin, limitErr)
	}
	r.Findings = append(r.Findings, finding)
	r.assignValue(variable, cty.DynamicVal, origin)
}

// readVariablesFile assigns the values in the file name, and redacts those that are not known to be nonsensitive.
func (r *inputReader) readVariablesFile(name string) {
	f := readFile(r.files, name)
	body, findings := f.parseBody(variablesFileSchema)
	if body == nil {
		// Without a syntax tree, any line may contain a secret and any variable may be assigned.
		r.files.Redact(hcl.Range{Filename: name, End: hcl.Pos{Byte: math.MaxInt}})
		findings[0].Label = "not shown, because the file may contain secrets"
		r.Findings = append(r.Findings, findings...)
		for _, variable := range r.root.Variables.All() {
			r.assignValue(variable, cty.DynamicVal, name)
		}
		return
	}
	r.Ignores = append(r.Ignores, f.findIgnores(body)...)
	for _, block := range body.Blocks {
		r.files.Redact(block.Body.Range())
		finding := diag.Errorf(diag.SyntaxError, block.TypeRange, "a variables file accepts only NAME = VALUE, not blocks")
		r.Findings = append(r.Findings, finding)
	}
	for _, attribute := range SortAttributes(body.Attributes) {
		expr := attribute.Expr
		variable := r.root.Variables.Get(attribute.Name)
		if variable == nil || variable.Sensitive || variable.Ephemeral {
			r.files.Redact(expr.Range())
		}
		if variable == nil {
			continue // The engines report only a warning for an undeclared variable in a file.
		}
		if _, diags := limit.EvalConstant(expr); diags.HasErrors() {
			r.Findings = append(r.Findings, newNonConstantFinding(diags))
			expr = &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: expr.Range()}
		}
		r.Values[attribute.Name] = Input{Expr: expr}
	}
}

// newNonConstantFinding returns the finding for diags, the errors from evaluating a value in a variables file.
func newNonConstantFinding(diags hcl.Diagnostics) diag.Finding {
	subject := *diags[0].Subject
	if limitErr, isLimitExceeded := limit.FindError(diags); isLimitExceeded {
		return diag.Errorf(diag.LimitExceeded, subject, "%v", limitErr)
	}
	const summary = "a variables file accepts only constants: no references or function calls"
	return diag.Errorf(diag.SyntaxError, subject, summary).WithRemedy("Enclose string values in quotes.")
}

// redactDefaults redacts every default in f if f appears to declare a sensitive or ephemeral variable.
// It is for a module with syntax errors, in which the defaults cannot be matched to their variables.
func (f file) redactDefaults(files *source.Files) {
	if !regexcache.MustCompile(`(sensitive|ephemeral)"?\s*[=:]\s*true`).Match(f.content) {
		return
	}
	for _, match := range regexcache.MustCompile(`\bdefault"?\s*[=:] *(.*)`).FindAllSubmatchIndex(f.content, -1) {
		files.Redact(hcl.Range{Filename: f.name, Start: hcl.Pos{Byte: match[2]}, End: hcl.Pos{Byte: match[3]}})
	}
}
