// Package eval evaluates a configuration as a plan would, lazily and with memoization. It starts no process.
//
// A value is unknown if a plan would not know it, and also if only a plan would know it, such as an unset variable
// or a data source attribute. Package provenance distinguishes the two cases.
package eval

import (
	"iter"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval/funcs"
	"willapply/internal/hclexpr"
	"willapply/internal/schema"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// unknown is the unknown value of unknown type.
var unknown = cty.DynamicVal

// Schemas supplies provider schemas to the evaluator.
type Schemas interface {
	// Schema returns nil if no schema is available for the type. isExact is false if the selected provider version
	// may have additional attributes.
	Schema(addr.Provider, schema.Name) (resource *schema.Resource, isExact bool)
}

// Options are the inputs of an evaluation other than the configuration.
type Options struct {
	Files     *source.Files
	Engine    engine.Engine
	Workspace string
	Inputs    map[string]config.Input
	// Schemas is nil for evaluations that run before providers are resolved.
	Schemas Schemas
	// PriorState is nil if no object is known to exist.
	PriorState PriorState
	// MayExist is true if objects may exist in a state that was not read.
	MayExist bool
	// AsModule is true if the root is evaluated as a child module of an unknown caller.
	AsModule bool
	// Incremental enables the dependency tracking that SetInput and WatchReads require.
	Incremental bool
	// SkipsValidations disables variable validations, so an invalid value stays known and causes no problem.
	SkipsValidations bool
}

// Evaluator evaluates one configuration. It is not safe for concurrent use.
type Evaluator struct {
	Options
	Root *Module
	// ShortCircuited is true once && or || has suppressed an operand's error, which older engines report.
	ShortCircuited bool
	// ReadWorkspace is true once an expression has referenced the workspace name.
	ReadWorkspace bool
	// Secrets is empty until provenance.RedactSecrets has run.
	Secrets Secrets

	disablesShortCircuit bool // && and || report the errors of both operands
	combinesMarks        bool // a conditional has the marks of all three operands

	functions     *hcl.EvalContext
	templates     map[string]config.Expr // parsed template files, by path argument
	usedProviders map[*config.Provider]bool
	sensitiveArgs map[config.Expr]ScopedExpr
	missCounts    map[config.Expr]int
	lookupCalls   *[]ScopedExpr // nil outside RecordLookups
	currentCell   *memoCell     // nil while no memoized value is being computed

	// These caches are filled by cacheForTracing.
	resultCache        map[exprKey]evalResult
	iterationCache     map[exprKey][]*Scope
	itemCache          map[exprKey]Items
	elementOriginCache map[exprKey][]ScopedExpr

	usageCounter
}

// New returns an evaluator for tree. It evaluates nothing until a value is requested.
func New(tree *config.Tree, options Options) *Evaluator {
	ev := &Evaluator{
		Options:              options,
		disablesShortCircuit: !options.Engine.Has(engine.ShortCircuit) && !options.Engine.IsInferred(),
		combinesMarks:        options.Engine.Has(engine.CombinedMarks),
		functions:            &hcl.EvalContext{Functions: funcs.NewTable(options.Files.RootDirectory, options.Engine)},
		templates:            map[string]config.Expr{},
		usedProviders:        tree.FindUsedProviders(),
		sensitiveArgs:        map[config.Expr]ScopedExpr{},
		missCounts:           map[config.Expr]int{},
		resultCache:          map[exprKey]evalResult{},
		iterationCache:       map[exprKey][]*Scope{},
		itemCache:            map[exprKey]Items{},
		elementOriginCache:   map[exprKey][]ScopedExpr{},
	}
	ev.Root = newModule(ev, tree, nil, nil, nil, "")
	return ev
}

// CloneWithOptions returns a new evaluator for the same configuration. Both evaluators share the functions and the
// parsed templates, so they must not run concurrently.
func (ev *Evaluator) CloneWithOptions(options Options) *Evaluator {
	clone := New(ev.Root.Tree, options)
	clone.functions = ev.functions
	clone.templates = ev.templates
	return clone
}

// UsesProvider reports whether any resource uses the provider block. The engines ignore unused provider blocks.
func (ev *Evaluator) UsesProvider(provider *config.Provider) bool { return ev.usedProviders[provider] }

// HasFunction reports whether name is a built-in function of any engine.
func (ev *Evaluator) HasFunction(name string) bool {
	_, ok := ev.functions.Functions[name]
	return ok || slices.Contains(funcs.EvaluatorFunctions, name)
}

// CheckFunctionName returns a finding and true if the engine does not define the function that call names.
func (ev *Evaluator) CheckFunctionName(call *hclsyntax.FunctionCallExpr) (diag.Finding, bool) {
	name := hclexpr.GetFunctionName(call)
	if !isExternalFunction(name) && !ev.HasFunction(name) {
		finding := diag.Errorf(diag.UndeclaredReference, call.NameRange, "there is no function %q", name)
		return finding.WithRemedy(textfmt.FormatSuggestion(name, maps.Keys(ev.functions.Functions))), true
	}
	if since, isRecorded := funcs.LookupMinVersion(name); isRecorded && !ev.Engine.Has(since) {
		feature := config.Feature{Since: since, Description: "the function " + name, Range: call.NameRange}
		return feature.NewUnsupportedError(ev.Engine), true
	}
	return diag.Finding{}, false
}

// isFunctionUnsupported reports whether the engine is certainly older than the function name.
func (ev *Evaluator) isFunctionUnsupported(name string) bool {
	since, isRecorded := funcs.LookupMinVersion(name)
	return isRecorded && !ev.Engine.IsInferred() && !ev.Engine.Has(since)
}

// SensitiveArguments yields the argument of each sensitive() call that has been evaluated.
func (ev *Evaluator) SensitiveArguments() iter.Seq[ScopedExpr] { return maps.Values(ev.sensitiveArgs) }

// RecordLookups calls run and returns the lookup() calls that run evaluates.
func (ev *Evaluator) RecordLookups(run func()) (calls []ScopedExpr) {
	ev.lookupCalls = &calls
	defer func() { ev.lookupCalls = nil }()
	run()
	return calls
}

// SetInput sets the root variable name and invalidates every value that depends on it. A nil input.Expr unsets the
// variable. It requires Options.Incremental.
func (ev *Evaluator) SetInput(name string, input config.Input) {
	ev.Inputs[name] = input
	if input.Expr == nil {
		delete(ev.Inputs, name)
	}
	ev.Root.getVariableMemos(name).rawValue.invalidate()
	ev.usageCounter = usageCounter{sizes: ev.sizes}
	clear(ev.resultCache)
	clear(ev.iterationCache)
	clear(ev.itemCache)
	clear(ev.elementOriginCache)
}
