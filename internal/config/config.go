// Package config loads a root module, the modules that it calls, and the values of its variables.
// It validates their structure and evaluates only constant expressions.
package config

import (
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config/tf011"
	"willapply/internal/diag"
	"willapply/internal/regexcache"
)

// Expr is a native syntax expression. Expressions in JSON files are converted to this type.
type Expr = hclsyntax.Expression

// Module contains the declarations of one directory. It is immutable after loading.
type Module struct {
	Dir string
	// HasSyntaxErrors is true if a file could not be parsed. The module then has findings and no declarations.
	HasSyntaxErrors bool
	Findings        []diag.Finding

	Variables    Table[string, *Variable]
	Locals       Table[string, *hclsyntax.Attribute]
	Outputs      Table[string, *Output]
	Calls        Table[string, *Call]
	Resources    Table[addr.Resource, *Resource]
	Providers    Table[addr.ProviderConfig, *Provider]
	Requirements Table[string, *Requirement]
	Checks       Table[string, *Check]
	Moved        []*Moved
	Removed      []*Removed
	Imports      []*Import
	Actions      []*hclsyntax.Block

	// HasSymbolLibraries is true if the module uses OpenTofu's experimental symbols block. The values, functions and
	// types of such a library are unknown.
	HasSymbolLibraries bool

	EngineVersions   []Constraint
	OpenTofuVersions []Constraint // from language blocks
	Backend          *Backend
	Encryption       []*hclsyntax.Block // OpenTofu's key_provider and method blocks
	Features         []Feature
	Upgrade          tf011.Result
	Ignores          []Ignore

	files []file
}

// ProviderSource returns the source address of the provider that m calls localName.
func (m *Module) ProviderSource(localName string) addr.Provider {
	if requirement := m.Requirements.Get(localName); requirement != nil {
		return requirement.Source
	}
	return addr.ImpliedProvider(localName)
}

// CanBeChildModule reports whether m has neither a backend nor provider settings, both of which indicate a root module.
func (m *Module) CanBeChildModule() bool {
	return m.Backend == nil && !slices.ContainsFunc(m.Providers.All(), func(p *Provider) bool { return !p.IsProxy() })
}

// ListSources returns the source argument of each module call, or "" for a source that is not constant.
// If m has syntax errors, it returns the value of every line that matches source = "...".
func (m *Module) ListSources() []string {
	var sources []string
	for _, call := range m.Calls.All() {
		address, _ := AsConstantString(call.Source)
		sources = append(sources, address)
	}
	if !m.HasSyntaxErrors {
		return sources
	}
	sourcePattern := regexcache.MustCompile(`(?m)^\s*source\s*=\s*"([^"]+)"`)
	for _, f := range m.files {
		for _, match := range sourcePattern.FindAllSubmatch(f.content, -1) {
			sources = append(sources, string(match[1]))
		}
	}
	return sources
}

// Table is a map of declarations that preserves their source order. The zero value is an empty table.
type Table[K comparable, V any] struct {
	byName  map[K]V
	ordered []V
}

// Get returns the declaration of name, or the zero value.
func (t *Table[K, V]) Get(name K) V { return t.byName[name] }

// All returns the declarations in source order.
func (t *Table[K, V]) All() []V { return t.ordered }

// Names yields the declared names in an unspecified order.
func (t *Table[K, V]) Names() iter.Seq[K] { return maps.Keys(t.byName) }

// addIfAbsent adds value and returns true, unless name is already declared.
func (t *Table[K, V]) addIfAbsent(name K, value V) bool {
	if _, exists := t.byName[name]; exists {
		return false
	}
	if t.byName == nil {
		t.byName = map[K]V{}
	}
	t.byName[name] = value
	t.ordered = append(t.ordered, value)
	return true
}

// Variable is a variable block.
type Variable struct {
	Name  string
	Range hcl.Range
	Type
	// Default is cty.NilVal for a required variable.
	Default     cty.Value
	DefaultExpr Expr
	// IsLiteral is true if a value from -var or TF_VAR_ is a literal string and is not parsed as an expression.
	IsLiteral                      bool
	Nullable, Sensitive, Ephemeral bool
	// IsConst is nil if the block has no const argument.
	IsConst     *bool
	Validations []Condition
}

// IsRequired reports whether v has no default.
func (v *Variable) IsRequired() bool { return v.DefaultExpr == nil }

// Type is a type constraint with the defaults of its optional attributes.
type Type struct {
	Constraint cty.Type
	Defaults   *typeexpr.Defaults
	TypeExpr   Expr // nil if the block has no type argument
}

// Condition is a validation, precondition, postcondition or assert block.
type Condition struct {
	Test    Expr // the condition argument
	Message Expr // the error_message argument
}

// Output is an output block.
type Output struct {
	Name  string
	Range hcl.Range
	Type
	Value                              Expr
	Sensitive, Ephemeral, IsDeprecated bool
	Preconditions                      []Condition
	DependsOn                          []hcl.Traversal
}

// Repetition contains the meta-arguments that determine the instances of a block. At most one is not nil.
type Repetition struct {
	Count, ForEach, Enabled Expr
}

// Expr returns the meta-argument that is set, or nil.
func (r Repetition) Expr() Expr {
	for _, expr := range []Expr{r.Count, r.ForEach, r.Enabled} {
		if expr != nil {
			return expr
		}
	}
	return nil
}

// IsKeyed reports whether the instances of the block have instance keys.
func (r Repetition) IsKeyed() bool { return r.Count != nil || r.ForEach != nil }

// Call is a module block.
type Call struct {
	Name  string
	Range hcl.Range
	Repetition
	Source, Version Expr
	Arguments       hclsyntax.Attributes
	DependsOn       []hcl.Traversal
	// Providers maps the child module's provider configurations to the caller's.
	// It is nil if the block has no providers argument.
	Providers map[addr.ProviderConfig]ProviderRef
}

// ProviderRef is a reference to a provider configuration.
type ProviderRef struct {
	addr.ProviderConfig
	Key   Expr // the instance key for a configuration with for_each, or nil
	Range hcl.Range
}

// Resource is a resource, data or ephemeral block.
type Resource struct {
	addr.Resource
	Range hcl.Range
	Repetition
	Provider  ProviderRef
	Body      *hclsyntax.Body // excludes the meta-arguments
	DependsOn []hcl.Traversal
	// Provisioners lists the provisioner and connection blocks.
	Provisioners []*hclsyntax.Block
	// IsInCheck is true for a data block inside a check block. The engines report its errors as warnings.
	IsInCheck bool

	Preconditions, Postconditions       []Condition
	CreateBeforeDestroy, PreventDestroy bool
	// SkipsDestroy is true if lifecycle sets destroy = false, so that an object is forgotten instead of destroyed.
	SkipsDestroy       bool
	IgnoreAllChanges   bool
	IgnoreChanges      []hcl.Traversal
	ReplaceTriggeredBy []Expr
	// ComputedPreventDestroy is the prevent_destroy argument if it is not constant. PreventDestroy is then false.
	ComputedPreventDestroy Expr
	// TriggeredActions lists the action references of the action_trigger blocks.
	TriggeredActions []Expr

	referencesOnce sync.Once
	references     []hcl.Traversal
}

// Provider is a provider block.
type Provider struct {
	addr.ProviderConfig
	Range hcl.Range
	Repetition
	Body *hclsyntax.Body // excludes the meta-arguments
}

// IsProxy reports whether p has no settings. In a child module, such a block declares a configuration that the
// caller passes.
func (p *Provider) IsProxy() bool { return len(p.Body.Attributes)+len(p.Body.Blocks) == 0 }

// Requirement is an entry of required_providers, including the version arguments of the provider's blocks.
type Requirement struct {
	Name     string
	Range    hcl.Range
	Source   addr.Provider
	Versions []Constraint
	Aliases  []addr.ProviderConfig
}

// Constraint is a version constraint with its source range.
type Constraint struct {
	version.Constraints
	Range hcl.Range
}

// JoinConstraints returns the conjunction of constraints.
func JoinConstraints(constraints []Constraint) version.Constraints {
	var joined version.Constraints
	for _, constraint := range constraints {
		joined = append(joined, constraint.Constraints...)
	}
	return joined
}

// Backend is a backend, cloud or state_store block.
type Backend struct {
	Type  string // the block's label, or "cloud"
	Range hcl.Range
	Body  *hclsyntax.Body
}

// Check is a check block. Its nested data block is in Module.Resources.
type Check struct {
	Name       string
	Range      hcl.Range
	Assertions []Condition
}

// Moved is a moved block.
type Moved struct {
	From, To addr.Target
	Range    hcl.Range
}

// Removed is a removed block.
type Removed struct {
	From    addr.Target
	Destroy bool
	Range   hcl.Range
}

// Import is an import block.
type Import struct {
	Range hcl.Range
	Repetition
	To     Expr
	Target addr.Target // To without its instance keys
	ID     Expr        // the id or identity argument
}
