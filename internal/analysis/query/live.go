package query

import (
	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/live"
	"willapply/internal/provenance"
)

// Session returns the session that executes the queries of live rules.
func (o Object) Session() *live.Session { return o.runner.Account }

// RootDirectory returns the directory of the root module, which is the provider's working directory.
func (o Object) RootDirectory() live.RootDirectory {
	return live.RootDirectory(o.runner.Files.RootDirectory)
}

// FetchResult starts query and returns its result. While the query is pending, ok is false and the rule runs again
// later, so a rule should start all its queries before it returns. A failed query is reported as unchecked.
func (o Object) FetchResult[T any](query live.Query[T]) (result T, ok bool) {
	result, isReady, err := o.runner.Account.Poll(query)
	if err != nil {
		remedy := ""
		if query.Permission != "" {
			remedy = "The request needs " + query.Permission + "."
		}
		o.ReportUnchecked(query.Description, live.DescribeError(err), remedy)
	}
	return result, isReady && err == nil
}

// runLiveRules repeats the live rules until an iteration starts no query and binds no remote object.
// Only the results of that last iteration are added to pass.
func (r *runner) runLiveRules(pass *analysis.Pass, sets []RuleSet) {
	for {
		scratch := pass.NewScratchPass()
		boundCount := len(r.remoteObjects)
		for rule := range iterateRules(sets) {
			if rule.IsLive {
				r.beginRule(rule)
				r.visitInstances(scratch, rule.Run, changedInstances)
			}
		}
		hadPendingQueries := pass.Account.Wait()
		if !hadPendingQueries && len(r.remoteObjects) == boundCount {
			redactResults(scratch)
			pass.Findings = append(pass.Findings, scratch.Findings...)
			pass.Unchecked = append(pass.Unchecked, scratch.Unchecked...)
			return
		}
	}
}

// redactResults removes the values of sensitive variables from the messages in pass.
// A grant that contains such a value is dropped, because a redacted grant cannot be applied.
func redactResults(pass *analysis.Pass) {
	redact := provenance.NewRedactor(pass.Eval)
	for i := range pass.Findings {
		finding := &pass.Findings[i]
		finding.Summary = redact(finding.Summary)
		finding.Condition = redact(finding.Condition)
		if grant := finding.Grant.Terraform + "\n" + finding.Grant.Command; redact(grant) != grant {
			finding.Grant = diag.Grant{}
		}
	}
	for i := range pass.Unchecked {
		item := &pass.Unchecked[i]
		item.What = redact(item.What)
		item.Why = redact(item.Why)
	}
}
