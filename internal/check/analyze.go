package check

import (
	"willapply/internal/analysis"
	"willapply/internal/eval"
	"willapply/internal/parallel"
	"willapply/internal/rules"
)

// runAnalyzers runs every hook of every analyzer and returns the number of resource instances.
// The syntax hooks do not evaluate, so they run concurrently with the module and instance hooks.
func runAnalyzers(pass *analysis.Pass) (instanceCount int) {
	syntaxPass := &analysis.Pass{Input: pass.Input}
	var group parallel.Group
	group.Go(func() { analyzeSyntax(syntaxPass) })
	for module := range pass.Eval.Root.All() {
		analyzeModule(pass, module)
		for _, resource := range module.ListResources() {
			for _, instance := range resource.Expand().Instances {
				analyzeInstance(pass, instance)
				if resource.Config.Type != "" {
					instanceCount++
				}
			}
		}
	}
	pass.RunDeferred()
	group.Wait()

	pass.Findings = append(pass.Findings, syntaxPass.Findings...)
	pass.Unchecked = append(pass.Unchecked, syntaxPass.Unchecked...)
	for _, analyzer := range rules.Analyzers {
		if analyzer.RunFinal != nil {
			analyzer.RunFinal(pass)
		}
	}
	return instanceCount
}

func analyzeSyntax(pass *analysis.Pass) {
	for tree := range pass.Tree.All() {
		for _, analyzer := range rules.Analyzers {
			if analyzer.RunSyntax != nil && tree.IsUsable() {
				analyzer.RunSyntax(pass, tree)
			}
		}
	}
}

func analyzeModule(pass *analysis.Pass, module *eval.Module) {
	for _, analyzer := range rules.Analyzers {
		if analyzer.RunModule != nil {
			analyzer.RunModule(pass, module)
		}
	}
}

func analyzeInstance(pass *analysis.Pass, instance *eval.Instance) {
	for _, analyzer := range rules.Analyzers {
		if analyzer.RunInstance != nil {
			analyzer.RunInstance(pass, instance)
		}
	}
}
