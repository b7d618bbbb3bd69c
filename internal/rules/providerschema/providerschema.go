// Package providerschema checks resources and provider configurations against the provider's schema and value
// constraints. The schema comes from the installed provider or from an embedded snapshot.
package providerschema

import (
	"willapply/internal/analysis"
	"willapply/internal/diag"
)

// Names of the rules in this package.
const (
	UnknownType          diag.Rule = "unknown-type"
	UnsupportedArgument  diag.Rule = "unsupported-argument"
	MissingArgument      diag.Rule = "missing-argument"
	ConflictingArguments diag.Rule = "conflicting-arguments"
	InvalidValue         diag.Rule = "invalid-value"
)

// Rules describes the rules in this package.
var Rules = []analysis.Rule{
	{
		Name:        UnknownType,
		Description: "A resource or data source type that the provider does not have.",
	},
	{
		Name: UnsupportedArgument,
		Description: "An argument or block that is unknown, removed or read-only, " +
			"with the most similar name and the provider version that supports it.",
	},
	{
		Name:        MissingArgument,
		Description: "A required argument or block that is not set, or a group of which one must be set.",
	},
	{
		Name:        ConflictingArguments,
		Description: "Mutually exclusive arguments that are set together.",
	},
	{
		Name: InvalidValue,
		Description: "A value that the provider rejects. " +
			"Unlike in a plan, each known value is checked even if others in its block are unknown.",
	},
}

// Analyzers lists the analyzers of this package.
var Analyzers = []*analysis.Analyzer{StructureAnalyzer, ValuesAnalyzer, coverageAnalyzer}

// StructureAnalyzer checks the names of resource types, arguments and blocks.
var StructureAnalyzer = &analysis.Analyzer{
	Name:      "schema-structure",
	Rules:     []diag.Rule{UnknownType, UnsupportedArgument, MissingArgument, diag.InvalidConfiguration},
	RunSyntax: checkStructure,
}

// ValuesAnalyzer checks the evaluated arguments of each instance.
var ValuesAnalyzer = &analysis.Analyzer{
	Name:        "schema-values",
	Rules:       []diag.Rule{InvalidValue, UnsupportedArgument, MissingArgument, ConflictingArguments, diag.WrongType},
	RunInstance: checkValues,
}

var coverageAnalyzer = &analysis.Analyzer{
	Name:     "schema-coverage",
	RunFinal: reportUncheckedProviders,
}
