package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/schema"
)

// Problem is an error that occurred during evaluation.
type Problem struct {
	diag.Finding
	// CauseExpr is the value to fix, if it differs from the failing expression.
	CauseExpr *ScopedExpr
	// Operands are the values that explain the failure.
	Operands []ScopedExpr
	// UnknownExpr, if not nil, is an unknown value. The problem occurs only if that value is also unknown during a plan.
	UnknownExpr *ScopedExpr
	// Message is the error_message argument of a failed condition, from which Detail is computed.
	Message *ScopedExpr
	// IsInternal is true if the evaluator panicked. The configuration may be valid.
	IsInternal bool
	// IsMissingFile is true if a function did not find a file. The first operand is then the file's path.
	IsMissingFile bool
}

// reportProblem records problem in the memo cell that is being computed.
func (ev *Evaluator) reportProblem(problem Problem) {
	if problem.FailsAt == diag.Validate {
		problem.FailsAt = diag.Plan
	}
	ev.currentCell.problems = append(ev.currentCell.problems, problem)
}

type problemList []Problem

// addProblems appends the problems of cell, with the address and the existence condition of the cell's owner.
// formatAddress is called only if cell has problems.
func (l *problemList) addProblems(cell *memoCell, formatAddress func() string, condition string) {
	for _, problem := range cell.problems {
		problem.Address = formatAddress()
		problem.Finding = problem.WithCondition(condition)
		*l = append(*l, problem)
	}
}

// CollectProblems evaluates the entire configuration and returns its problems.
func (ev *Evaluator) CollectProblems() (problems []Problem) {
	for module := range ev.Root.All() {
		problems = append(problems, module.CollectProblems()...)
		for _, resource := range module.ListResources() {
			for _, instance := range resource.Expand().Instances {
				problems = append(problems, instance.CollectProblems()...)
			}
		}
	}
	return problems
}

// CollectProblems evaluates the module's variables, locals, outputs, imports and repetition arguments, and returns
// their problems. It excludes resource instances and child modules.
func (m *Module) CollectProblems() []Problem {
	var problems problemList
	addProblems := func(cell *memoCell, prefix, name string) {
		problems.addProblems(cell, func() string { return m.Address.Join(prefix + name) }, m.Condition)
	}
	for _, variable := range m.config.Variables.All() {
		m.Variable(variable.Name)
		memos := m.getVariableMemos(variable.Name)
		addProblems(&memos.rawValue.memoCell, "var.", variable.Name)
		addProblems(&memos.isValid.memoCell, "var.", variable.Name)
	}
	// A module that could not be loaded declares no variables, but its arguments can still have errors.
	if m.Parent != nil && !m.Tree.IsUsable() {
		for _, attr := range config.SortAttributes(m.Tree.Call.Arguments) {
			rawValue := &m.getVariableMemos(attr.Name).rawValue
			rawValue.getOrCompute(m.ev, attr.NameRange, unknown, func() cty.Value {
				return m.callerScope.evalAndReport(attr.Expr)
			})
			addProblems(&rawValue.memoCell, "var.", attr.Name)
		}
	}
	for _, local := range m.config.Locals.All() {
		m.Local(local.Name)
		addProblems(&m.locals[local.Name].memoCell, "local.", local.Name)
	}
	for _, output := range m.config.Outputs.All() {
		m.Attribute(output.Name)
		addProblems(&m.outputs[output.Name].memoCell, "output.", output.Name)
	}
	for _, call := range m.config.Calls.All() {
		m.Call(call.Name).Expand()
		addProblems(&m.Call(call.Name).expansion.memoCell, "module.", call.Name)
	}
	for _, resource := range m.ListResources() {
		resource.Expand()
		addProblems(&resource.expansion.memoCell, "", resource.name)
	}
	m.EvalImports()
	addProblems(&m.imports.memoCell, "", "import")
	return problems
}

// CollectProblems evaluates the instance's arguments, nested blocks, conditions and provisioners, and returns their
// problems.
func (i *Instance) CollectProblems() []Problem {
	var problems problemList
	i.lifecycle.getOrCompute(i.evaluator(), i.Range, true, i.checkLifecycle)
	problems.addProblems(&i.lifecycle.memoCell, i.Address, i.Condition)
	i.Walk(func(block *Block) {
		for _, arg := range block.ListArgs() {
			problems.addProblems(&block.args[arg.Name].memoCell, i.Address, block.Condition)
		}
		for _, name := range block.ListBlockNames() {
			block.ListBlocks(name)
			if nested := block.nestedBlocks[name]; nested != nil {
				problems.addProblems(&nested.memoCell, i.Address, block.Condition)
			}
		}
	})
	for index, problem := range problems {
		if problem.IsMissingFile && i.Resource.Config.Kind == schema.Provider {
			problems[index].Finding = problem.WithCondition(missingFileCondition)
		}
	}
	return problems
}

// checkLifecycle evaluates the preconditions, postconditions and provisioners. It returns false if a condition fails.
func (i *Instance) checkLifecycle() bool {
	resource := i.Resource.Config
	selfScope := *i.scope
	selfScope.self = i
	if !i.scope.checkConditions(resource.Preconditions, "a precondition of "+resource.String(), nil) {
		return false
	}
	if !selfScope.checkConditions(resource.Postconditions, "a postcondition of "+resource.String(), nil) {
		return false
	}
	i.checkProvisioners(&selfScope)
	return true
}

// checkProvisioners evaluates the arguments of the creation-time provisioners in scope.
func (i *Instance) checkProvisioners(scope *Scope) {
	initialCount := len(i.lifecycle.problems)
	for _, block := range i.Resource.Config.Provisioners {
		if isCreationProvisioner(block) {
			for _, attr := range config.SortAttributes(block.Body.Attributes) {
				scope.evalAndReport(attr.Expr)
			}
		}
	}
	// A provisioner runs once, at creation, and can read files that the apply has written by then.
	for index := initialCount; index < len(i.lifecycle.problems); index++ {
		problem := &i.lifecycle.problems[index]
		problem.FailsAt = diag.Apply
		if problem.IsMissingFile {
			problem.Finding = problem.WithCondition("nothing writes the file earlier in the apply")
		} else if i.mayExist() {
			problem.Finding = problem.WithCondition(i.Address() + " has yet to be created")
		}
	}
}

func isCreationProvisioner(block *hclsyntax.Block) bool {
	when := block.Body.Attributes["when"]
	return block.Type == "provisioner" && (when == nil || hcl.ExprAsKeyword(when.Expr) == "create")
}
