package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/paths"
	"willapply/internal/regexcache"
	"willapply/internal/rules"
	"willapply/internal/textfmt"
)

// instanceKeyPattern matches an instance key in an address, such as [0] or ["a"].
const instanceKeyPattern = `\[("(\\.|[^"\\])*"|[^\]"]*)\]`

// ignoreComment is an ignore comment with its module. A comment in a variable file belongs to the root module.
type ignoreComment struct {
	config.Ignore
	tree *config.Tree
}

// ignoreIndex contains the ignore comments of a configuration.
type ignoreIndex struct {
	// comments and byFile contain each comment once, even if its module has several calls.
	comments []ignoreComment
	byFile   map[string][]ignoreComment
	// byBlock is keyed by the address of a resource or module call, without instance keys.
	byBlock map[string][]ignoreComment
}

func (r *Root) indexIgnoreComments() *ignoreIndex {
	index := &ignoreIndex{byFile: map[string][]ignoreComment{}, byBlock: map[string][]ignoreComment{}}
	for tree := range r.Tree.All() {
		if tree.Module == nil {
			continue
		}
		ignores := tree.Module.Ignores
		if tree.Parent == nil {
			ignores = slices.Concat(ignores, r.varFileIgnores)
		}
		for _, ignore := range ignores {
			index.addComment(ignoreComment{Ignore: ignore, tree: tree})
		}
	}
	return index
}

func (x *ignoreIndex) addComment(comment ignoreComment) {
	fileComments := x.byFile[comment.Range.Filename]
	if len(fileComments) == 0 || fileComments[0].tree == comment.tree {
		x.comments = append(x.comments, comment)
		x.byFile[comment.Range.Filename] = append(fileComments, comment)
	}
	if comment.Block != "" {
		address := addr.Module(comment.tree.Address()).Join(comment.Block)
		x.byBlock[address] = append(x.byBlock[address], comment)
	}
}

// findCoveringComments returns the comments on a source range of finding, on its resource,
// or on an enclosing module call.
func (x *ignoreIndex) findCoveringComments(finding diag.Finding) (comments []ignoreComment) {
	if len(x.comments) == 0 {
		return nil
	}
	for sourceRange := range finding.AllRanges() {
		for _, comment := range x.byFile[sourceRange.Filename] {
			if comment.CoveredRange.ContainsOffset(sourceRange.Start.Byte) {
				comments = append(comments, comment)
			}
		}
	}
	address := regexcache.MustCompile(instanceKeyPattern).ReplaceAllString(finding.Address, "")
	for hasParent := true; hasParent; {
		comments = append(comments, x.byBlock[address]...)
		address, _, hasParent = strings.CutLast(address, ".")
	}
	return comments
}

// applyIgnores removes the findings that Options.IgnoredRules or a comment ignores,
// and adds findings for invalid and unused comments.
func (r *EvaluatedResult) applyIgnores() {
	index := r.indexIgnoreComments()
	usedComments := map[hcl.Range]bool{}
	r.Findings = slices.DeleteFunc(r.Findings, func(finding diag.Finding) bool {
		isIgnored := slices.Contains(r.options.IgnoredRules, finding.Rule)
		for _, comment := range index.findCoveringComments(finding) {
			if slices.Contains(comment.Rules, finding.Rule) {
				isIgnored = true
				usedComments[comment.Range] = true
			}
		}
		if !isIgnored || r.options.KeepIgnored != nil && r.options.KeepIgnored(finding) {
			return false
		}
		r.IgnoredCount++
		return true
	})
	for _, comment := range index.comments {
		r.validateIgnoreComment(comment, usedComments[comment.Range])
	}
}

// validateIgnoreComment reports comment if it is malformed or unused, and otherwise adds it to UsedIgnores.
func (r *EvaluatedResult) validateIgnoreComment(comment ignoreComment, isUsed bool) {
	finding := diag.Finding{Rule: diag.InvalidIgnore, Certainty: diag.Conditional, Range: comment.Range}
	ruleNames := rules.ListNames()
	unknownIndex := slices.IndexFunc(comment.Rules, func(rule diag.Rule) bool {
		return !slices.Contains(ruleNames, string(rule))
	})
	switch {
	case unknownIndex >= 0:
		name := string(comment.Rules[unknownIndex])
		finding.Summary = fmt.Sprintf("unknown rule %q", name)
		suggestion := textfmt.FormatSuggestion(name, slices.Values(ruleNames))
		finding.Remedy = cmp.Or(suggestion, "Run `willapply rules` to list the rule names.")
	case len(comment.Rules) == 0 || comment.Reason == "":
		finding.Summary = "an ignore comment requires a rule name and a reason"
		finding.Remedy = "Write # willapply:ignore RULE REASON."
	case isUsed || slices.ContainsFunc(comment.Rules, r.hasIncompleteInputs):
		r.UsedIgnores = append(r.UsedIgnores, comment.Range)
		return
	default:
		finding.Rule = diag.UnusedIgnore
		finding.Summary = "this ignore comment matches no finding"
		finding.Remedy = "Remove the comment, unless it applies to other variable values."
	}
	scope := r.options.IgnoreScope
	isInScope := scope != "" && paths.IsWithin(scope, r.Files.Path(comment.Range.Filename))
	if isInScope && !comment.tree.IsDownloaded && !slices.Contains(r.options.IgnoredRules, finding.Rule) {
		r.Findings = append(r.Findings, finding)
	}
}

// hasIncompleteInputs reports whether rule could have missed a finding because a module,
// a required variable, the state or account access was unavailable.
func (r *Root) hasIncompleteInputs(rule diag.Rule) bool {
	for tree := range r.Tree.All() {
		if !tree.IsUsable() {
			return true
		}
	}
	requiresState, requiresAccount := rules.GetRequiredInputs(rule)
	if requiresState && r.Changes == nil || requiresAccount && !r.options.Live {
		return true
	}
	return slices.ContainsFunc(r.Tree.Module.Variables.All(), func(variable *config.Variable) bool {
		return variable.IsRequired() && r.Eval.Inputs[variable.Name].Expr == nil
	})
}
