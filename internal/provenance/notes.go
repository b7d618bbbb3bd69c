package provenance

import (
	"slices"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
)

// segment is the part of a path inside one named value. Its first step defines the name, except in the first segment.
type segment []Step

func (p Path) splitSegments() (segments []segment) {
	start := 0
	for end := 1; end <= len(p.Steps); end++ {
		if end == len(p.Steps) || p.Steps[end].Name != "" {
			segments = append(segments, p.Steps[start:end])
			start = end
		}
	}
	return segments
}

// formatName returns the reference that selects the value of s, such as var.pools[0].
func (s segment) formatName() string {
	name := s[0].Name + s[0].Path.String()
	if s[0].Role == Argument {
		return "var." + name
	}
	return name
}

// IsNamed reports whether p passes through a local, a variable, an output or a resource argument.
func (p Path) IsNamed() bool { return len(p.splitSegments()) > 1 }

// FormatOrigin describes the definition at the origin, such as `name = "value"`.
func (p Path) FormatOrigin() string {
	segments := p.splitSegments()
	definition := segments[len(segments)-1][0]
	name := definition.Name + definition.Path.String()
	value := p.FormatRedacted()
	switch {
	case definition.Name == "":
		return formatSnippet(p.Steps[0].ScopedExpr) + " is " + value
	case len(definition.Path) > 0 && definition.Path[len(definition.Path)-1].SelectsKey:
		return name + " has the key " + value
	case definition.Role == Default:
		return name + " defaults to " + value
	case definition.Role == External:
		return name + " sets the value " + value
	}
	return name + " = " + value
}

func formatSnippet(expr eval.ScopedExpr) string {
	return expr.Scope.Module.Evaluator().Files.FormatSnippet(expr.Range())
}

// BuildNotes describes p from the origin to the use: first the inputs of the origin and the keys and conditions that
// select it, then the result of BuildStepNotes. It includes no note for the use itself.
func (p Path) BuildNotes() (notes []diag.Note) {
	if repetition := p.RepetitionExpr; repetition.Expr != nil {
		notes = DescribeInputs(repetition, "determines the instances")
		message := formatSnippet(repetition) + "  is " + TraceOrigin(repetition).FormatRedacted()
		notes = append(notes, diag.Note{Range: repetition.Range(), Text: message})
	} else {
		for _, input := range p.Inputs {
			notes = append(notes, DescribeInputs(input, "is an input of the value")...)
		}
	}
	// Keys are described for the last two segments, and conditions only for the last.
	segments := p.splitSegments()
	last := len(segments) - 1
	for i := last; i >= max(last-1, 0); i-- {
		for _, step := range segments[i] {
			switch {
			case step.MissedLookup.Expr != nil:
			case step.Key.Expr != nil:
				notes = append(notes, DescribeInputs(step.Key, "selects the entry")...)
			case step.Condition.Expr != nil && i == last:
				notes = append(notes, DescribeInputs(step.Condition, "determines the condition")...)
			}
		}
	}
	const maxInputNotes = 6
	notes = deduplicateNotes(notes)
	return append(notes[:min(len(notes), maxInputNotes)], p.BuildStepNotes()...)
}

// BuildStepNotes returns a note for each named value between the origin and the use, starting at the origin.
func (p Path) BuildStepNotes() (notes []diag.Note) {
	segments := p.splitSegments()
	for i := len(segments) - 2; i > 0; i-- {
		innermost := segments[i][len(segments[i])-1]
		notes = append(notes, diag.Note{Range: innermost.Range(), Text: segments[i].formatName()})
	}
	return notes
}

// DescribeInputs returns notes on the definitions from which expr is computed. Each note ends with suffix.
func DescribeInputs(expr eval.ScopedExpr, suffix string) (notes []diag.Note) {
	const (
		maxNotes = 4
		maxDepth = 4
	)
	var visitInput func(input eval.ScopedExpr, depth int)
	visitInput = func(input eval.ScopedExpr, depth int) {
		if len(notes) >= maxNotes || config.IsConstant(input.Expr) && len(input.Path) == 0 {
			return
		}
		path := TraceOrigin(input)
		origin := path.Origin()
		if path.Kind == Computed && !config.IsConstant(origin.Expr) && depth < maxDepth {
			for _, operand := range path.Inputs {
				visitInput(operand, depth+1)
			}
		}
		if selector := path.findLastSelector(); selector.Expr != nil && depth < maxDepth {
			visitInput(selector, depth+1)
		}
		if path.IsNamed() || len(path.Steps) > 1 && origin.Range().Start.Line != input.Range().Start.Line {
			notes = append(notes, diag.Note{Range: origin.Range(), Text: path.FormatOrigin() + "  " + suffix})
		}
	}
	visitInput(expr, 0)
	return deduplicateNotes(notes)
}

// findLastSelector returns the key or condition that is nearest to the origin. Its Expr is nil if there is none.
func (p Path) findLastSelector() eval.ScopedExpr {
	for _, step := range slices.Backward(p.Steps) {
		if step.Condition.Expr != nil {
			return step.Condition
		}
		if step.Key.Expr != nil {
			return step.Key
		}
	}
	return eval.ScopedExpr{}
}

func deduplicateNotes(notes []diag.Note) (unique []diag.Note) {
	for _, note := range notes {
		if !slices.Contains(unique, note) {
			unique = append(unique, note)
		}
	}
	return unique
}
