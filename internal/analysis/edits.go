package analysis

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/provenance"
)

const defaultIndent = "  "

// SuggestReplacement returns an edit that sets the string literal at the origin of path to newValue.
// It returns nil if the origin is not a string literal in a file.
func SuggestReplacement(path provenance.Path, newValue string) []diag.TextEdit {
	origin := path.Origin()
	_, isLiteral := config.AsConstantString(origin.Expr)
	if !isLiteral || origin.Role == provenance.External || len(origin.Path) > 0 {
		return nil
	}
	return []diag.TextEdit{{Range: origin.Range(), NewText: quoteString(newValue), ChangesValue: true}}
}

// SuggestSwap returns edits that swap the key and the value of the map entry whose value is the origin of path.
// It returns nil if path has no such entry with a constant key.
func SuggestSwap(path provenance.Path) []diag.TextEdit {
	origin := path.Origin()
	value, _ := config.AsConstantString(origin.Expr)
	for _, step := range path.Steps {
		object, ok := step.Expr.(*hclsyntax.ObjectConsExpr)
		if !ok {
			continue
		}
		for _, item := range object.Items {
			if item.ValueExpr != origin.Expr || !config.IsConstant(item.KeyExpr) {
				continue
			}
			key, isKnown := eval.AsString(step.Scope.Eval(item.KeyExpr))
			if !isKnown {
				continue
			}
			keyEdit := diag.TextEdit{Range: item.KeyExpr.Range(), NewText: quoteString(value), ChangesValue: true}
			if hcl.ExprAsKeyword(item.KeyExpr) != "" && hclsyntax.ValidIdentifier(value) {
				keyEdit.NewText = value
			}
			return append(SuggestReplacement(path, key), keyEdit)
		}
	}
	return nil
}

// SuggestDependsOn returns an edit that makes dependent depend on dependency, in the innermost module that contains
// both. It returns nil if the block is in a JSON file or its depends_on is not a list literal.
func (in *Input) SuggestDependsOn(dependent, dependency *eval.Instance) []diag.TextEdit {
	header, address := findSiblingBlocks(dependent, dependency)
	block := in.FindBlockAt(header)
	if block == nil {
		return nil
	}
	if dependsOn := block.Body.Attributes["depends_on"]; dependsOn != nil {
		return in.suggestListElement(dependsOn.Expr, address)
	}
	return in.suggestLastArgument(block, "depends_on = ["+address+"]\n")
}

// findSiblingBlocks finds the innermost module that contains both instances. It returns the header of the block in
// that module that leads to dependent, and the local address of the block that leads to dependency.
func findSiblingBlocks(dependent, dependency *eval.Instance) (header hcl.Range, address string) {
	dependentCalls := listModuleCalls(dependent)
	dependencyCalls := listModuleCalls(dependency)
	depth := 0
	for depth < min(len(dependentCalls), len(dependencyCalls)) && dependentCalls[depth] == dependencyCalls[depth] {
		depth++
	}
	header = dependent.Resource.Config.Range
	if depth < len(dependentCalls) {
		header = dependentCalls[depth].Range
	}
	address = dependency.Resource.Config.String()
	if depth < len(dependencyCalls) {
		address = "module." + dependencyCalls[depth].Name
	}
	return header, address
}

// suggestListElement returns an edit that appends element to expr, or nil if expr is not a list literal.
func (in *Input) suggestListElement(expr hclsyntax.Expression, element string) []diag.TextEdit {
	list, ok := expr.(*hclsyntax.TupleConsExpr)
	if !ok {
		return nil
	}
	filename := list.OpenRange.Filename
	if len(list.Exprs) == 0 {
		return newInsertion(filename, list.OpenRange.End, element)
	}
	last := list.Exprs[len(list.Exprs)-1].Range()
	separator := ", "
	if last.Start.Line > list.OpenRange.Start.Line {
		separator = ",\n" + in.readIndent(last)
	}
	return newInsertion(filename, last.End, separator+element)
}

// suggestLastArgument returns an edit that adds line at the end of block, after a blank line.
func (in *Input) suggestLastArgument(block *hclsyntax.Block, line string) []diag.TextEdit {
	filename := block.OpenBraceRange.Filename
	if block.OpenBraceRange.Start.Line == block.CloseBraceRange.Start.Line {
		// A single-line block allows at most one argument, so the block must become multi-line.
		body := hcl.Range{Filename: filename, Start: block.OpenBraceRange.End, End: block.CloseBraceRange.Start}
		existing := strings.TrimSpace(string(body.SliceBytes(in.Files.Content(filename))))
		return []diag.TextEdit{{Range: body, NewText: "\n" + defaultIndent + existing + "\n\n" + defaultIndent + line}}
	}
	indent := defaultIndent
	if attributes := config.SortAttributes(block.Body.Attributes); len(attributes) > 0 {
		indent = in.readIndent(attributes[0].NameRange)
	}
	return newInsertion(filename, block.CloseBraceRange.Start, "\n"+indent+line)
}

// SuggestMoved returns an edit that inserts movedBlock after the root module's block that leads to destination.
// It returns nil if that block is in a JSON file or the engine does not support moved blocks.
func (in *Input) SuggestMoved(destination *eval.Instance, movedBlock string) []diag.TextEdit {
	header := destination.Resource.Config.Range
	if calls := listModuleCalls(destination); len(calls) > 0 {
		header = calls[0].Range
	}
	block := in.FindBlockAt(header)
	if block == nil || !in.Engine.Has(engine.Since{Terraform: engine.MinorVersion{1, 1}, OpenTofu: engine.Always}) {
		return nil
	}
	// Inserting at the end of the line keeps a trailing comment next to the closing brace.
	position := block.CloseBraceRange.End
	restOfLine, _, _ := bytes.Cut(in.Files.Content(header.Filename)[position.Byte:], []byte("\n"))
	position.Byte += len(bytes.TrimSuffix(restOfLine, []byte("\r")))
	return newInsertion(header.Filename, position, "\n\n"+movedBlock)
}

// FindBlockAt returns the unmodified syntax of the top-level block that starts at header.
// It returns nil if there is no such block or the file is JSON.
func (in *Input) FindBlockAt(header hcl.Range) *hclsyntax.Block {
	if config.IsJSON(header) {
		return nil
	}
	loadBlocks, _ := in.blocksByFile.LoadOrStore(header.Filename, sync.OnceValue(func() map[int]*hclsyntax.Block {
		// After a syntax error, the parser still returns the preceding blocks.
		file, _ := hclsyntax.ParseConfig(in.Files.Content(header.Filename), header.Filename, hcl.InitialPos)
		blocksByOffset := map[int]*hclsyntax.Block{}
		for _, block := range file.Body.(*hclsyntax.Body).Blocks {
			blocksByOffset[block.TypeRange.Start.Byte] = block
		}
		return blocksByOffset
	}))
	return loadBlocks.(func() map[int]*hclsyntax.Block)()[header.Start.Byte]
}

// listModuleCalls returns the module calls that lead to instance, starting in the root module.
func listModuleCalls(instance *eval.Instance) []*config.Call {
	var calls []*config.Call
	for tree := instance.Resource.Module.Tree; tree.Call != nil; tree = tree.Parent {
		calls = append(calls, tree.Call)
	}
	slices.Reverse(calls)
	return calls
}

// readIndent returns the leading whitespace of the line on which sourceRange starts.
func (in *Input) readIndent(sourceRange hcl.Range) string {
	before := in.Files.Content(sourceRange.Filename)[:sourceRange.Start.Byte]
	line := before[bytes.LastIndexByte(before, '\n')+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func quoteString(value string) string {
	return string(hclwrite.TokensForValue(cty.StringVal(value)).Bytes())
}

func newInsertion(filename string, position hcl.Pos, newText string) []diag.TextEdit {
	return []diag.TextEdit{{Range: hcl.Range{Filename: filename, Start: position, End: position}, NewText: newText}}
}
