package language

import (
	"fmt"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/textfmt"
)

// checkModuleCall checks the arguments and the provider configurations that the module tree receives.
func checkModuleCall(pass *analysis.Pass, tree *config.Tree) {
	var findings []diag.Finding
	for _, resource := range tree.Module.Resources.All() {
		resolved, found := tree.ResolveProvider(resource.Provider.ProviderConfig)
		// If the root is checked as a reusable module, its caller may pass the configuration.
		if !found && (!pass.Eval.AsModule || resolved.Tree.Parent != nil) {
			findings = append(findings, newMissingProviderError(tree, resource.Provider, resolved))
		}
	}
	if tree.Parent != nil {
		findings = append(findings, findArgumentErrors(tree)...)
		findings = append(findings, findPassedProviderErrors(tree)...)
		findings = append(findings, findForbiddenProviderBlock(tree)...)
	}
	for _, finding := range findings {
		finding.Address = tree.Address()
		pass.Report(finding)
	}
}

// findArgumentErrors finds arguments without a variable, and required variables without an argument.
func findArgumentErrors(tree *config.Tree) []diag.Finding {
	name := "module." + tree.Call.Name
	if tree.Version != "" {
		name += " at version " + tree.Version
	}
	var findings []diag.Finding
	for _, argument := range config.SortAttributes(tree.Call.Arguments) {
		if tree.Module.Variables.Get(argument.Name) != nil {
			continue
		}
		finding := diag.Errorf(diag.ModuleArgument, argument.NameRange, "%s has no variable %q", name, argument.Name)
		finding.Remedy = textfmt.FormatSuggestion(argument.Name, tree.Module.Variables.Names())
		if finding.Remedy == "" && tree.Version != "" {
			finding.Remedy = fmt.Sprintf("Another version of the module may declare %q. "+
				"See the module's upgrade notes, and pin the version argument.", argument.Name)
		}
		findings = append(findings, finding)
	}
	for _, variable := range tree.Module.Variables.All() {
		if variable.IsRequired() && tree.Call.Arguments[variable.Name] == nil {
			finding := diag.Errorf(diag.ModuleArgument, tree.Call.Range, "%s needs a value for %q", name, variable.Name)
			finding.Trace = []diag.Note{{Range: variable.Range, Text: "var." + variable.Name + " has no default"}}
			findings = append(findings, finding)
		}
	}
	return findings
}

// newMissingProviderError describes a reference in tree to a provider configuration that does not exist.
// In a child module, the finding is located at the module call that should pass the configuration.
func newMissingProviderError(tree *config.Tree, ref config.ProviderRef, resolved config.ResolvedProvider) diag.Finding {
	name := resolved.String()
	finding := diag.Errorf(diag.ProviderReference, ref.Range, "there is no provider configuration %s", name)
	finding.Remedy = fmt.Sprintf("Add a provider %q block with alias = %q.", resolved.Name, resolved.Alias)
	switch {
	case resolved.Tree.Parent != nil:
		finding.Range = resolved.Tree.Call.Range
		finding.Remedy = fmt.Sprintf("A configuration with an alias is not inherited. "+
			"Pass %s in the providers argument of %s.", name, resolved.Tree.Address())
	case tree.Parent != nil:
		for tree.Parent.Parent != nil {
			tree = tree.Parent
		}
		finding.Range = tree.Call.Range
	default:
		return finding
	}
	finding.Trace = []diag.Note{{Range: ref.Range, Text: name + " is used here"}}
	return finding
}

// findPassedProviderErrors checks the providers argument of the call to tree.
func findPassedProviderErrors(tree *config.Tree) []diag.Finding {
	var findings []diag.Finding
	for _, requirement := range tree.Module.Requirements.All() {
		for _, alias := range requirement.Aliases {
			if _, isPassed := tree.Call.Providers[alias]; !isPassed && tree.Module.Providers.Get(alias) == nil {
				ref := config.ProviderRef{Range: requirement.Range}
				resolved := config.ResolvedProvider{Tree: tree, ProviderConfig: alias}
				findings = append(findings, newMissingProviderError(tree, ref, resolved))
			}
		}
	}
	for childName, parentRef := range tree.Call.Providers {
		childSource := tree.Module.ProviderSource(childName.Name)
		parentSource := tree.Parent.Module.ProviderSource(parentRef.Name)
		isSourceChecked := tree.Module.Requirements.Get(childName.Name) != nil || childName.Name == parentRef.Name
		switch block := tree.Module.Providers.Get(childName); {
		case block != nil && !block.IsProxy():
			findings = append(findings, diag.Errorf(diag.ProviderReference, parentRef.Range,
				"module.%s configures %s itself, so the providers argument cannot set %[2]s", tree.Call.Name, childName))
		case isSourceChecked && childSource != parentSource:
			finding := diag.Errorf(diag.ProviderReference, parentRef.Range,
				"module.%s requires %s as %s, but receives %s", tree.Call.Name, childSource, childName, parentSource)
			finding.Remedy = "Set the same source for the provider in the required_providers blocks of both modules."
			findings = append(findings, finding)
		}
	}
	return findings
}

// findForbiddenProviderBlock returns at most one finding, for a provider block below a restricted module call.
func findForbiddenProviderBlock(tree *config.Tree) []diag.Finding {
	call := findRestrictedCall(tree)
	if call == nil {
		return nil
	}
	for _, block := range tree.Module.Providers.All() {
		if block.IsProxy() {
			continue
		}
		finding := diag.Errorf(diag.ProviderReference, call.Range,
			"module.%s cannot have count, for_each or depends_on, because the module configures a provider", call.Name)
		address := addr.Module(tree.Address()).Join("provider." + block.String())
		finding.Trace = []diag.Note{{Range: block.Range, Text: address}}
		return []diag.Finding{finding.WithRemedy("Move the provider block to the root module.")}
	}
	return nil
}

// findRestrictedCall returns the nearest call above tree that has count, for_each or depends_on, or nil.
func findRestrictedCall(tree *config.Tree) *config.Call {
	for ; tree.Parent != nil; tree = tree.Parent {
		if tree.Call.Expr() != nil || len(tree.Call.DependsOn) > 0 {
			return tree.Call
		}
	}
	return nil
}
