// Package language reports the errors that the engine raises for any configuration, independent of providers.
// It also reports Terraform 0.11 constructs.
package language

import (
	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/rules/providerschema"
)

// VersionSkew is the name of VersionSkewRule.
const VersionSkew = diag.VersionSkew

// Rules describes the language rules. Packages config and eval report some of them while loading.
var Rules = []analysis.Rule{
	{
		Name:        diag.SyntaxError,
		Description: "A file that does not parse. The rest of its module is not checked.",
	},
	{
		Name: diag.InvalidConfiguration,
		Description: "A misplaced, missing or duplicate argument or block of the language; " +
			"a `moved` or `removed` block whose source address is still declared.",
	},
	{
		Name:        diag.MissingModule,
		Description: "A local module that does not exist, or that calls itself.",
	},
	{
		Name:        diag.ModuleArgument,
		Description: "A module argument that matches no variable, or a required variable that is not set.",
	},
	{
		Name: diag.ProviderReference,
		Description: "A provider configuration that is neither declared nor passed; " +
			"a provider block in a module with `count`, `for_each` or `depends_on`.",
	},
	{
		Name:        diag.UndeclaredReference,
		Description: "A reference to an object, attribute or function that does not exist.",
	},
	{
		Name: diag.ExpressionError,
		Description: "An invalid index, a missing key, an unexpected null, inconsistent types, " +
			"a failing function call or a missing file.",
	},
	{
		Name:        diag.WrongType,
		Description: "A value that does not convert to the type of its variable or argument.",
	},
	{
		Name: diag.FailedCondition,
		Description: "A validation, precondition or postcondition that is false. " +
			"A `check` block cannot fail a run, and is not reported.",
	},
	{
		Name:        diag.InvalidInstances,
		Description: "A `count` or `for_each` that is null, negative, a list or sensitive.",
	},
	{
		Name:        diag.UnknownInstances,
		Description: "A `count` or `for_each` that is not known until apply.",
	},
	{
		Name:        diag.ExposedSecret,
		Description: "A sensitive or ephemeral value in a context that does not allow it.",
	},
	{
		Name:        diag.Terraform011,
		Description: "A Terraform 0.11 construct that current engines and providers reject or interpret differently.",
	},
	{
		Name:        diag.LimitExceeded,
		Description: "Input that exceeds a size, depth or step limit.",
	},
}

// VersionSkewRule is separate from Rules because the rule list shows it with the provider rules.
var VersionSkewRule = analysis.Rule{
	Name: VersionSkew,
	Description: "Version constraints that conflict with each other, the lock file or the engine; " +
		"a language feature that the engine does not support; " +
		"`&&` and `||` that fail on the oldest engine that `required_version` allows.",
}

// Analyzers lists the analyzers of this package.
var Analyzers = []*analysis.Analyzer{
	referencesAnalyzer,
	triggersAnalyzer,
	moduleCallsAnalyzer,
	refactoringAnalyzer,
	evaluationAnalyzer,
	unknownFunctionsAnalyzer,
	versionsAnalyzer,
	unsetVariablesAnalyzer,
	terraform011Analyzer,
}

var referencesAnalyzer = &analysis.Analyzer{
	Name:        "references",
	Rules:       []diag.Rule{diag.UndeclaredReference, diag.SyntaxError, diag.InvalidConfiguration, VersionSkew},
	RunSyntax:   checkReferences,
	RunInstance: checkContentReferences,
}

var triggersAnalyzer = &analysis.Analyzer{
	Name:        "replacement-triggers",
	Rules:       []diag.Rule{diag.UndeclaredReference},
	RunInstance: checkReplacementTriggers,
}

var moduleCallsAnalyzer = &analysis.Analyzer{
	Name:      "module-calls",
	Rules:     []diag.Rule{diag.ModuleArgument, diag.ProviderReference},
	RunSyntax: checkModuleCall,
}

var refactoringAnalyzer = &analysis.Analyzer{
	Name:      "refactoring",
	Rules:     []diag.Rule{diag.InvalidConfiguration, diag.UndeclaredReference, VersionSkew},
	RunSyntax: checkRefactoring,
}

var evaluationAnalyzer = &analysis.Analyzer{
	Name: "evaluation",
	Rules: []diag.Rule{
		diag.UndeclaredReference, diag.ExpressionError, diag.WrongType, diag.FailedCondition, diag.InvalidInstances,
		diag.UnknownInstances, diag.ExposedSecret, diag.LimitExceeded, VersionSkew,
	},
	RunModule:   checkModuleValues,
	RunInstance: checkInstanceValues,
}

var unknownFunctionsAnalyzer = &analysis.Analyzer{
	Name:     "unknown-functions",
	Requires: []*analysis.Analyzer{referencesAnalyzer, evaluationAnalyzer},
	RunFinal: mergeUnknownFunctions,
}

var versionsAnalyzer = &analysis.Analyzer{
	Name:     "versions",
	Rules:    []diag.Rule{VersionSkew},
	RunFinal: checkVersions,
}

var unsetVariablesAnalyzer = &analysis.Analyzer{
	Name:     "unset-variables",
	RunFinal: reportUnsetVariables,
}

var terraform011Analyzer = &analysis.Analyzer{
	Name:  "terraform-0.11",
	Rules: []diag.Rule{diag.Terraform011},
	Requires: []*analysis.Analyzer{
		refactoringAnalyzer, evaluationAnalyzer, providerschema.StructureAnalyzer, providerschema.ValuesAnalyzer,
	},
	RunModule: reportLegacyConstructs,
	RunFinal:  reclassifyLegacyFindings,
}
