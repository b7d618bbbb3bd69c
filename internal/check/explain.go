package check

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/source"
)

// ValueExplanation describes a value and its origin, or the reason why it is unknown. Secrets are redacted.
type ValueExplanation struct {
	Address string
	// Value is the formatted value.
	Value   string
	IsKnown bool
	// Range is the origin of the value, and Label describes that origin.
	Range hcl.Range
	Label string
	// Trace is the data-flow path from the origin to the use.
	Trace []diag.Note
}

// ExplainValue explains the value at address in the root module options.Dir.
// If address omits an instance key, there is one explanation for each instance.
func ExplainValue(ctx context.Context, options Options, address string) (*source.Files, []ValueExplanation, error) {
	traversal, diags := hclsyntax.ParseTraversalAbs([]byte(address), "", hcl.InitialPos)
	if diags.HasErrors() {
		const example = "module.gke.google_container_cluster.primary.name"
		return nil, nil, fmt.Errorf("%q is not an address such as %s", address, example)
	}
	root, err := Load(ctx, options)
	if err != nil {
		return nil, nil, err
	}
	defer root.Close()
	for _, finding := range root.loadFindings {
		if finding.Rule == diag.SyntaxError {
			return nil, nil, fmt.Errorf("%s:%d: %s", finding.Range.Filename, finding.Range.Start.Line, finding.Summary)
		}
	}
	root.redactAllSecrets()

	calls, relativeAddress := addr.SplitCalls(traversal)
	modules, err := findModules(root.Eval.Root, calls)
	if err != nil {
		return nil, nil, err
	}
	var explanations []ValueExplanation
	for _, module := range modules {
		targets, err := findTargets(module, relativeAddress)
		if err != nil {
			return nil, nil, err
		}
		for _, target := range targets {
			explanations = append(explanations, target.buildExplanation())
		}
	}
	return root.Files, explanations, nil
}

// redactAllSecrets evaluates the entire configuration and then redacts its secrets.
// A call to sensitive registers its argument as a secret only when it is evaluated.
func (r *Root) redactAllSecrets() {
	r.Eval.CollectProblems()
	r.RedactSecrets()
}

// explainTarget is one value to explain.
type explainTarget struct {
	address string
	expr    eval.ScopedExpr
	// isDefinition is true if expr is the expression that defines address in a file, and not a reference to address.
	isDefinition bool
}

func (t explainTarget) buildExplanation() ValueExplanation {
	const maxValueWidth = 400
	path := provenance.TraceOrigin(t.expr)
	explanation := ValueExplanation{
		Address: t.address,
		Value:   path.FormatRedactedWithin(maxValueWidth),
		IsKnown: path.Value().IsWhollyKnown(),
		Range:   path.Origin().Range(),
		Label:   "the value comes from here",
		Trace:   path.BuildNotes(),
	}
	if path.Origin().Role == provenance.External {
		explanation.Label = path.FormatOrigin()
	}
	if !explanation.IsKnown {
		causes, knownAt := provenance.FindCauses(t.expr)
		if !path.Value().IsKnown() && knownAt != provenance.DuringPlan {
			explanation.Value = "(known after apply)"
		}
		if path.Kind == provenance.Computed {
			for _, cause := range causes {
				note := diag.Note{Range: cause.Origin().Range(), Text: cause.Explanation}
				explanation.Trace = slices.Insert(explanation.Trace, 0, note)
			}
		} else {
			explanation.Label = causes[0].Explanation
		}
	}
	if t.isDefinition && len(path.Steps) > 1 {
		explanation.Trace = append(explanation.Trace, diag.Note{Range: t.expr.Range(), Text: t.address})
	}
	explanation.redactMessages(t.expr.Scope.Module.Evaluator().Secrets.Redactor)
	return explanation
}
