package fix

import (
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
)

// scopePair is the same scope in the evaluations before and after a batch.
type scopePair struct{ before, after *eval.Scope }

func (p scopePair) bindExprs(before, after config.Expr) exprPair {
	return exprPair{p.before.NewScopedExpr(before), p.after.NewScopedExpr(after)}
}

// exprPair is the same expression and path in the evaluations before and after a batch.
type exprPair struct{ before, after eval.ScopedExpr }

var (
	// anyStep selects every element of a collection.
	anyStep = eval.Step{Key: cty.DynamicVal}
	// keysStep selects the keys of a collection, and so its length. It is the last step of a path.
	keysStep = eval.Step{Key: cty.DynamicVal, SelectsKey: true}
)

func (p exprPair) scopes() scopePair { return scopePair{p.before.Scope, p.after.Scope} }

func (p exprPair) path() eval.Path { return p.before.Path }

func (p exprPair) selectPath(steps ...eval.Step) exprPair {
	return exprPair{p.before.Select(steps...), p.after.Select(steps...)}
}

func (p exprPair) withPath(path eval.Path) exprPair {
	p.before.Path = path
	p.after.Path = path
	return p
}

// getOperand returns a subexpression of p, with an empty path.
func (p exprPair) getOperand(before, after config.Expr) exprPair {
	return p.scopes().bindExprs(before, after)
}

// exprKey identifies a exprPair in a map.
type exprKey struct {
	scope *eval.Scope
	expr  config.Expr
	path  string
}

func (p exprPair) key() exprKey {
	var path strings.Builder
	for _, step := range p.path() {
		name, isKnown := step.AsString()
		switch {
		case step.SelectsKey:
			path.WriteString("#")
		case isKnown:
			path.WriteString(strconv.Quote(name))
		default:
			path.WriteString("*")
		}
	}
	return exprKey{p.before.Scope, p.before.Expr, path.String()}
}

// splitPath returns the first step of path, which is anyStep if path is empty, and the remaining steps.
func splitPath(path eval.Path) (eval.Step, eval.Path) {
	if len(path) == 0 {
		return anyStep, nil
	}
	return path[0], path[1:]
}
