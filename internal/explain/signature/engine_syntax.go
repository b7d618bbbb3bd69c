package signature

import "willapply/internal/diag"

// engineSyntaxSignatures match errors related to declarations, references and blocks.
var engineSyntaxSignatures = []Signature{
	{
		Name: "declared-twice",
		Patterns: []string{
			`^(?:Duplicate (?:(?:resource|data) "\w+" configuration|(?:provider|backend) configuration|variable declaration|output definition|local value definition|module call)|Attribute redefined)`,
		},
		Cause: "The same name is defined twice in one module or block. All .tf files of a directory count " +
			"together.",
		Remedy: "Remove or rename one; the message gives the other's place. Look for a copied or generated file. " +
			"A second provider block needs an alias.",
		SourceURL: engineSourceURL + "configs/module.go",
		Sample:    `Duplicate variable declaration A variable named "region" was already declared`,
	},
	{
		Name:     "key-twice",
		Patterns: []string{`^Duplicate object key`},
		Cause:    "Two items of a for expression give the same key.",
		Remedy: "Build the key from enough fields to be unique, remove the repeated item, or group the values with " +
			"... after the value.",
		Rules:     []diag.Rule{"expression-error"},
		SourceURL: hclSourceURL + "hclsyntax/expression.go",
		Sample:    `Duplicate object key Two different items produced the key "a"`,
	},
	{
		Name:            "function-unknown",
		Patterns:        []string{`^Call to unknown function`},
		CapturePatterns: []string{`no function named "(?P<name>[\w:]+)"`},
		Cause: "This engine has no function {name|of that name}: it is misspelt, or came with a later " +
			"version.",
		Remedy: "Compare `terraform version` with the module's required_version, and upgrade. " +
			"A provider's function needs that provider in required_providers.",
		SourceURL: hclSourceURL + "hclsyntax/expression.go",
		Sample:    `Call to unknown function There is no function named "strcontains".`,
	},
	{
		Name: "validation-limited",
		Patterns: []string{
			`^Invalid (?:reference in variable validation|validation error message|variable validation condition)`,
		},
		Cause: "The engine does not accept this validation block. Before 1.9 a condition may refer only to its own " +
			"variable, and old engines demand a full sentence as the message.",
		Remedy: "Upgrade the engine, or use an older release of the module. In your own code, test the variable " +
			"itself, and check others in a precondition.",
		SourceURL: engineSourceURL + "configs/named_values.go",
		Sample:    `Invalid variable validation condition The condition for variable "size" must refer to var.size`,
	},
	{
		Name:     "reference-misplaced",
		Patterns: []string{`^Invalid reference from destroy provisioner`},
		Cause:    "A destroy provisioner or its connection may refer only to self, count.index and each.key.",
		Remedy: "Keep the values in the resource's triggers, or in terraform_data's input, and read them through " +
			"self. If the module is not yours, move to a release for 0.13 or later.",
		SourceURL: engineSourceURL + "configs/provisioner.go",
		Sample:    `Invalid reference from destroy provisioner`,
	},
	{
		Name:     "dynamic-block",
		Patterns: []string{`^Invalid dynamic for_each value`},
		Cause:    "The for_each of a dynamic block is null, no collection, or on some engines sensitive.",
		Remedy: "Give it a list or a map: `X == null ? [] : [X]` for an optional block, `FLAG ? [1] : " +
			"[]` for a switch. Unwrap a sensitive one with nonsensitive().",
		Rules:     []diag.Rule{"expression-error"},
		SourceURL: hclSourceURL + "ext/dynblock/expand_spec.go",
		Sample:    `Invalid dynamic for_each value Cannot use a null value in for_each.`,
	},
	{
		Name: "blocks-too-many",
		Patterns: []string{
			`No more than \d+ "(?P<name>\w+)" blocks are allowed|(?P<name>[\w.]+):? (?:attribute )?supports \d+ item maximum`,
		},
		Cause: "{name} is given more often than the provider allows.",
		Remedy: "Merge the blocks into one, and check how many items a dynamic block yields. " +
			"Further node pools are resources of their own.",
		SourceURL: hclSourceURL + "hcldec/spec.go",
		Sample:    `Too many disk blocks No more than 1 "disk" blocks are allowed`,
	},
}
