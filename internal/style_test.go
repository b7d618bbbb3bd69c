package internal_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestStatementStyle enforces the statement rules of CONTRIBUTING.md for which golangci-lint has no linter.
func TestStatementStyle(t *testing.T) {
	fileSet := token.NewFileSet()
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !strings.HasSuffix(path, ".go") {
			return err
		}
		file, err := parser.ParseFile(fileSet, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(file) {
			if problem := findStyleProblem(node); problem != "" {
				t.Errorf("%s: %s", fileSet.Position(node.Pos()), problem)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func findStyleProblem(node ast.Node) string {
	switch node := node.(type) {
	case *ast.IfStmt:
		if hasSideEffect(node.Init) {
			return "move the side effect out of the if initializer"
		}
		if node.Else != nil && endsWithJump(node.Body) {
			return "remove the else after return, break or continue"
		}
	case *ast.SwitchStmt:
		if hasSideEffect(node.Init) {
			return "move the side effect out of the switch initializer"
		}
	case *ast.AssignStmt:
		if len(node.Rhs) > 1 && !isSwap(node) {
			return "write one assignment per line"
		}
		if _, isBinary := node.Rhs[0].(*ast.BinaryExpr); isBinary && types.ExprString(node.Lhs[0]) == "_" {
			return "use if or switch instead of a discarded && or ||"
		}
	}
	return ""
}

// hasSideEffect reports whether an initializer does more than declare variables.
func hasSideEffect(initializer ast.Stmt) bool {
	assignment, ok := initializer.(*ast.AssignStmt)
	return initializer != nil && (!ok || assignment.Tok != token.DEFINE)
}

func endsWithJump(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	switch block.List[len(block.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}

func isSwap(assignment *ast.AssignStmt) bool {
	sources := slices.Clone(assignment.Rhs)
	slices.Reverse(sources)
	return slices.EqualFunc(assignment.Lhs, sources, func(target, source ast.Expr) bool {
		return types.ExprString(target) == types.ExprString(source)
	})
}
