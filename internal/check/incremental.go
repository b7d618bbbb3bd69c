package check

import (
	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/eval"
)

// incrementalAnalyzer runs the module and instance hooks of the analyzers repeatedly.
// It reuses the findings of each module and instance whose input values are unchanged.
type incrementalAnalyzer struct {
	input     *analysis.Input
	modules   map[*eval.Module]cachedFindings
	instances map[*eval.Instance]cachedFindings
}

// cachedFindings are the findings for one module or resource instance.
type cachedFindings struct {
	findings []diag.Finding
	// isStale reports whether a value that the analyzers read has changed. It is nil before the first run.
	isStale func() bool
}

// collectFindings returns the findings for the evaluator's current inputs.
func (a *incrementalAnalyzer) collectFindings() (findings []diag.Finding) {
	modules := map[*eval.Module]cachedFindings{}
	instances := map[*eval.Instance]cachedFindings{}
	for module := range a.input.Eval.Root.All() {
		modules[module] = a.refreshFindings(a.modules[module], func(pass *analysis.Pass) {
			analyzeModule(pass, module)
		})
		findings = append(findings, modules[module].findings...)
		for _, resource := range module.ListResources() {
			for _, instance := range resource.Expand().Instances {
				instances[instance] = a.refreshFindings(a.instances[instance], func(pass *analysis.Pass) {
					analyzeInstance(pass, instance)
				})
				findings = append(findings, instances[instance].findings...)
			}
		}
	}
	a.modules = modules
	a.instances = instances
	return findings
}

// refreshFindings returns cached if it is still valid, and otherwise the result of running analyze.
func (a *incrementalAnalyzer) refreshFindings(cached cachedFindings, analyze func(*analysis.Pass)) cachedFindings {
	if cached.isStale != nil && !cached.isStale() {
		return cached
	}
	pass := &analysis.Pass{Input: a.input}
	isStale := a.input.Eval.WatchReads(func() {
		analyze(pass)
		pass.RunDeferred()
	})
	return cachedFindings{findings: pass.Findings, isStale: isStale}
}
