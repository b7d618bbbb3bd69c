package eval

import (
	"strings"

	"willapply/internal/config"
	"willapply/internal/diag"
)

// checkConditions records a problem for each of conditions that is false or invalid, and returns true if there is
// none. description names the conditions in messages. cause, if not nil, is the value that they validate.
func (s *Scope) checkConditions(conditions []config.Condition, description string, cause *ScopedExpr) bool {
	ev := s.Module.ev
	initialCount := len(ev.currentCell.problems)
	for _, condition := range conditions {
		result := s.evalAndReport(condition.Test)
		isTrue, isBool := AsBool(result)
		if isTrue || !result.IsKnown() {
			continue
		}
		testRange := condition.Test.Range()
		problem := Problem{
			Finding:   diag.Errorf(diag.FailedCondition, testRange, "%s fails", description),
			CauseExpr: cause,
			Operands:  []ScopedExpr{s.NewScopedExpr(condition.Test)},
		}
		if !isBool {
			problem.Summary = description + " is neither true nor false"
			problem.CauseExpr = nil
		} else if message := s.Eval(condition.Message); !message.IsMarked() {
			detail, _ := AsString(message)
			problem.Detail = strings.TrimSpace(detail)
			problem.Message = new(s.NewScopedExpr(condition.Message))
		}
		if problem.CauseExpr != nil {
			problem.Operands = nil
			problem.Trace = []diag.Note{{Range: testRange, Text: ev.Files.FormatSnippet(testRange) + "  is false"}}
		}
		ev.reportProblem(problem)
	}
	return len(ev.currentCell.problems) == initialCount
}

// FormatSentence returns the message of err, capitalized and with a final period.
func FormatSentence(err error) string {
	message := err.Error()
	return strings.ToUpper(message[:1]) + strings.TrimSuffix(message[1:], ".") + "."
}
