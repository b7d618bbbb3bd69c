package eval

import (
	"iter"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval/funcs"
)

// Module is one instance of a module.
type Module struct {
	Tree    *config.Tree
	Parent  *Module
	Address addr.Module
	// Condition describes when the instance exists. It is empty if the instance is known to exist.
	Condition string

	callPath    []addr.Call
	ev          *Evaluator
	config      *config.Module
	scope       *Scope
	callerScope *Scope // the scope of the module block's arguments

	variables map[string]*variableMemos
	locals    map[string]*memo[cty.Value]
	outputs   map[string]*memo[cty.Value]
	resources map[addr.Resource]*Resource
	providers map[addr.ProviderConfig]*Resource
	calls     map[string]*Call
	value     memo[cty.Value]
	imports   memo[[]Import]

	loopInvariants map[config.Expr]cty.Value
}

func newModule(
	ev *Evaluator, tree *config.Tree, parent *Module, callPath []addr.Call, callerScope *Scope, condition string,
) *Module {
	m := &Module{
		Tree:        tree,
		Parent:      parent,
		Condition:   condition,
		callPath:    callPath,
		ev:          ev,
		config:      tree.Module,
		callerScope: callerScope,
	}
	if parent != nil {
		m.Address = parent.Address.Child(tree.Call.Name, callPath[len(callPath)-1].Key)
	}
	if m.config == nil {
		m.config = &config.Module{}
	}
	m.scope = &Scope{Module: m}
	return m
}

// Scope returns the scope of the module's locals and outputs.
func (m *Module) Scope() *Scope { return m.scope }

// Evaluator returns the evaluator that owns the module.
func (m *Module) Evaluator() *Evaluator { return m.ev }

// Config returns the module's configuration, which is empty if the module could not be loaded.
func (m *Module) Config() *config.Module { return m.config }

// Local returns the value of local.name, or unknown if it is not declared.
func (m *Module) Local(name string) cty.Value {
	attr := m.config.Locals.Get(name)
	if attr == nil {
		return unknown
	}
	return getOrCreate(&m.locals, name, newZero).getOrCompute(m.ev, attr.NameRange, unknown, func() cty.Value {
		return m.scope.evalAndReport(attr.Expr)
	})
}

// Attribute returns the value of the output name, or unknown if it is not declared.
func (m *Module) Attribute(name string) cty.Value {
	output := m.config.Outputs.Get(name)
	if output == nil {
		return unknown
	}
	return getOrCreate(&m.outputs, name, newZero).getOrCompute(m.ev, output.Range, unknown, func() cty.Value {
		return m.evalOutput(output)
	})
}

func (m *Module) evalOutput(output *config.Output) cty.Value {
	if !m.scope.checkConditions(output.Preconditions, "a precondition of output."+output.Name, nil) {
		return unknown
	}
	value, err := convertToType(output.Type, m.scope.evalAndReport(output.Value))
	if err != nil {
		finding := diag.Errorf(diag.WrongType, output.Value.Range(),
			"output.%s does not match its type: %v", output.Name, err)
		m.ev.reportProblem(Problem{Finding: finding, CauseExpr: new(m.scope.NewScopedExpr(output.Value))})
	}
	m.checkOutputMarks(output, value)
	return applyMarks(value, output.Sensitive, output.Ephemeral)
}

// checkOutputMarks records a problem if value is ephemeral or sensitive and output must declare that but does not.
func (m *Module) checkOutputMarks(output *config.Output, value cty.Value) {
	isRootOutput := m.Parent == nil && !m.ev.AsModule
	var mark funcs.Mark
	switch {
	case !output.Ephemeral && value.HasMarkDeep(funcs.Ephemeral):
		mark = funcs.Ephemeral
	case isRootOutput && !output.Sensitive && value.HasMarkDeep(funcs.Sensitive) &&
		m.ev.Engine.Has(engine.Since{Terraform: engine.MinorVersion{0, 15}, OpenTofu: engine.Always}):
		mark = funcs.Sensitive
	default:
		return
	}
	problem := Problem{Finding: diag.Errorf(diag.ExposedSecret, output.Value.Range(),
		"output.%s would expose a value that is %s", output.Name, mark)}
	if m.Parent != nil || mark == funcs.Sensitive {
		problem.Remedy = "Add " + string(mark) + " = true to the output."
	}
	// A function with an unknown argument marks its entire result. With a known argument it may mark less.
	if _, isReference := config.ExtractNames(output.Value); !isReference && !value.IsWhollyKnown() {
		problem.UnknownExpr = new(m.scope.NewScopedExpr(output.Value))
	}
	m.ev.reportProblem(problem)
}

// Value returns an object with all outputs of a child module, or unknown if the module could not be loaded.
func (m *Module) Value() cty.Value {
	if !m.Tree.IsUsable() {
		return unknown
	}
	return m.value.getOrCompute(m.ev, m.Tree.Call.Range, unknown, func() cty.Value {
		values := map[string]cty.Value{}
		for _, output := range m.config.Outputs.All() {
			values[output.Name] = m.Attribute(output.Name)
		}
		return cty.ObjectVal(values)
	})
}

// Call is a module block in one instance of the calling module.
type Call struct {
	repeatableBlock[*Module]
}

// Call returns the module call with the given name, or nil.
func (m *Module) Call(name string) *Call {
	tree := m.Tree.Children[name]
	if tree == nil {
		return nil
	}
	return getOrCreate(&m.calls, name, func() *Call {
		return &Call{repeatableBlock[*Module]{
			module:     m,
			repetition: tree.Call.Repetition,
			name:       "module." + name,
			declRange:  tree.Call.Range,
			newInstance: func(key addr.Key, scope *Scope, condition string) *Module {
				callPath := append(slices.Clip(m.callPath), addr.Call{Name: name, Key: key})
				return newModule(m.ev, tree, m, callPath, scope, condition)
			},
		}}
	})
}

// All yields m and every descendant module instance, in preorder.
func (m *Module) All() iter.Seq[*Module] {
	return func(yield func(*Module) bool) { m.walkModules(yield) }
}

func (m *Module) walkModules(yield func(*Module) bool) bool {
	if !yield(m) {
		return false
	}
	for _, call := range m.config.Calls.All() {
		for _, child := range m.Call(call.Name).Expand().Instances {
			if !child.walkModules(yield) {
				return false
			}
		}
	}
	return true
}

// Instances yields every resource instance in m and its descendants.
func (m *Module) Instances() iter.Seq[*Instance] {
	return func(yield func(*Instance) bool) {
		for module := range m.All() {
			for _, resource := range module.config.Resources.All() {
				for _, instance := range module.Resource(resource.Resource).Expand().Instances {
					if !yield(instance) {
						return
					}
				}
			}
		}
	}
}
