package eval

import (
	"errors"
	"fmt"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval/funcs"
	"willapply/internal/hclexpr"
	"willapply/internal/limit"
)

// The limits on one evaluation.
const (
	// MaxInstances limits the total number of resource instances, module instances and generated dynamic blocks.
	MaxInstances = 1_000_000
	// MaxDepth limits the nesting of expression evaluations, including those reached through references.
	MaxDepth = 25_000
	// MaxSteps limits the cost of one expression, summed over its instances. A step is one syntax node, or one
	// element of a value that an operation traverses or allocates.
	MaxSteps = 50_000_000
)

// The costs of other operations in steps, according to their time or memory.
const (
	bytesPerStep         = 256
	retainedBytesPerStep = 16
	stepsPerIteration    = 4
	stepsPerError        = 50
	stepsPerTemplate     = 50
	// An instance that takes at most maxUncountedSteps is not summed, so ordinary instances never reach MaxSteps.
	maxUncountedSteps = 2000
)

var (
	errDepth = limit.ExceededError(fmt.Sprintf("a chain of references and operations is more than %d long", MaxDepth))
	errSteps = limit.ExceededError(fmt.Sprintf("an expression takes more than %d steps to evaluate", MaxSteps))
)

// usageCounter tracks the resources that an evaluation has used.
type usageCounter struct {
	instanceCount int
	exprCosts     map[config.Expr]exprCost
	sizes         limit.SizeCache
	exprUsage
}

// exprUsage is the usage of the current top-level expression. Referenced values inherit only its depth.
type exprUsage struct {
	topLevelExpr              config.Expr
	depth                     int
	stepCount, allocatedBytes int64
}

// exprCost is the accumulated cost of a top-level expression, and the limit that it exceeded, if any.
type exprCost struct {
	stepCount int64
	abort     *limitAbort
}

// limitAbort is the panic value for an exceeded limit. Unlike a diagnostic, a panic terminates HCL's loops and is not
// suppressed by try and can.
type limitAbort struct {
	sourceRange hcl.Range
	err         limit.ExceededError
}

// abortIfExceeded panics with a *limitAbort unless err is empty.
func abortIfExceeded(sourceRange hcl.Range, err limit.ExceededError) {
	if err != "" {
		panic(&limitAbort{sourceRange, err})
	}
}

// evalWithinLimits evaluates the top-level expression expr. abort is not nil if a limit is exceeded. An expensive
// expression that has exceeded a limit is not evaluated again for its other instances.
func (s *Scope) evalWithinLimits(expr config.Expr) (value cty.Value, diags hcl.Diagnostics, abort *limitAbort) {
	c := &s.Module.ev.usageCounter
	previousCost := c.exprCosts[expr]
	if previousCost.abort != nil {
		return unknown, nil, previousCost.abort
	}
	outerUsage := c.exprUsage
	c.exprUsage = exprUsage{topLevelExpr: expr, depth: c.depth, stepCount: previousCost.stepCount}
	defer func() {
		recovered := recover()
		abort, _ = recovered.(*limitAbort)
		if c.stepCount > previousCost.stepCount+maxUncountedSteps {
			if c.exprCosts == nil {
				c.exprCosts = map[config.Expr]exprCost{}
			}
			c.exprCosts[expr] = exprCost{c.stepCount, abort}
		}
		c.exprUsage = outerUsage
		if recovered != nil && abort == nil {
			panic(recovered)
		}
	}()
	value, diags = s.evalExpr(expr)
	size := c.sizes.ComputeSize(value)
	enforceSizeLimit(expr, size) // expr may reference an entire module or resource
	c.chargeSteps(min(size.Bytes, c.allocatedBytes) / retainedBytesPerStep)
	return value, diags, nil
}

func (c *usageCounter) chargeSteps(count int64) {
	c.stepCount += count
	if c.stepCount > MaxSteps {
		abortIfExceeded(c.topLevelExpr.Range(), errSteps)
	}
}

// chargeTraversal counts the steps of an operation that visits every element of values.
func (c *usageCounter) chargeTraversal(values ...cty.Value) {
	for _, value := range values {
		size := c.sizes.ComputeSize(value)
		c.chargeSteps(size.ElementCount + size.Bytes/bytesPerStep)
	}
}

func (c *usageCounter) chargeAllocation(byteCount int64) {
	c.allocatedBytes += byteCount
	c.chargeSteps(byteCount / bytesPerStep)
}

// chargeIteration counts one iteration of body and adds the size of value to totalSize, so that a loop aborts as soon
// as its result is too large.
func (c *usageCounter) chargeIteration(
	totalSize *limit.Size, body config.Expr, value cty.Value, diags hcl.Diagnostics,
) {
	c.chargeSteps(stepsPerIteration + stepsPerError*int64(len(diags)))
	*totalSize = totalSize.Add(c.sizes.ComputeSize(value))
	enforceSizeLimit(body, *totalSize)
}

// chargeArguments counts the traversal of args, and aborts before a call whose result would exceed a limit.
func (c *usageCounter) chargeArguments(call *hclsyntax.FunctionCallExpr, callee function.Function, args []cty.Value) {
	c.chargeTraversal(args...)
	if call.ExpandFinal {
		last := len(args) - 1
		expanded := ListElements(args[last])
		args = args[:last:last]
		for _, element := range expanded {
			args = append(args, element.Value)
		}
	}
	name := hclexpr.GetFunctionName(call)
	for i, arg := range args {
		enforceDigitLimit(call, arg, getParameterType(name, callee, i))
	}
	abortIfExceeded(call.Range(), funcs.CheckEstimatedSize(name, args, &c.sizes))
}

// chargeResult counts the parts of result that the size cache has not visited before.
func (c *usageCounter) chargeResult(call *hclsyntax.FunctionCallExpr, result cty.Value) {
	visitedBefore := c.sizes.Visited
	enforceSizeLimit(call, c.sizes.ComputeSize(result))
	c.chargeSteps(c.sizes.Visited.ElementCount - visitedBefore.ElementCount)
	c.chargeAllocation(c.sizes.Visited.Bytes - visitedBefore.Bytes)
}

func (c *usageCounter) enterExpr(expr config.Expr) {
	c.depth++
	if c.depth > MaxDepth {
		abortIfExceeded(expr.Range(), errDepth)
	}
	c.chargeSteps(1)
}

// leaveExpr reverses enterExpr, and checks the size of value if it can be larger than the operands of expr.
func (c *usageCounter) leaveExpr(expr config.Expr, value cty.Value) {
	c.depth--
	switch expr.(type) {
	case *hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr, *hclsyntax.ForExpr, *hclsyntax.BinaryOpExpr:
		enforceSizeLimit(expr, c.sizes.ComputeSize(value))
	}
}

func enforceSizeLimit(expr config.Expr, size limit.Size) {
	if err := size.CheckLimit(); err != "" {
		abortIfExceeded(expr.Range(), err)
	}
}

// enforceDigitLimit aborts if converting value to target would parse a number that exceeds limit.MaxDigits.
func enforceDigitLimit(expr config.Expr, value cty.Value, target cty.Type) {
	if limit.MakesLongNumber(value, target) {
		abortIfExceeded(expr.Range(), limit.ErrDigits)
	}
}

// abortOnLimitError aborts if diags shows that the function of call returned a limit.ExceededError.
func abortOnLimitError(call *hclsyntax.FunctionCallExpr, diags hcl.Diagnostics) {
	for _, diagnostic := range diags {
		if extra, ok := diagnostic.Extra.(hclsyntax.FunctionCallDiagExtra); ok {
			err, _ := errors.AsType[limit.ExceededError](extra.FunctionCallError())
			abortIfExceeded(call.Range(), err)
		}
	}
}

func (c *usageCounter) exceedsInstanceLimit() bool { return c.instanceCount > MaxInstances }

// reserveInstances adds count instances and returns false if the total exceeds MaxInstances. Only the first call
// that fails records a problem.
func (ev *Evaluator) reserveInstances(count int, sourceRange hcl.Range) bool {
	wasExceeded := ev.exceedsInstanceLimit()
	ev.instanceCount += count
	if ev.exceedsInstanceLimit() && !wasExceeded {
		ev.reportProblem(Problem{Finding: diag.Errorf(diag.LimitExceeded, sourceRange,
			"the configuration has more than %d instances and dynamic blocks", MaxInstances)})
	}
	return !ev.exceedsInstanceLimit()
}
