package signature

import "willapply/internal/diag"

// engineLanguageSignatures match errors related to arguments, expressions and provisioners.
var engineLanguageSignatures = []Signature{
	{
		Name: "old-language",
		Patterns: []string{
			`Invalid quoted type constraints|"(?:list|map)" function was deprecated in Terraform v0\.12`,
		},
		Cause: "The module is written for Terraform 0.11, in a form that this engine rejects.",
		Remedy: "Write types without quotes, as list(string), and use tolist([...]) and tomap() in place of list() " +
			"and map(). If the module is not yours, move to a newer release of it.",
		Rules:     []diag.Rule{"terraform-0.11"},
		SourceURL: engineSourceURL + "configs/named_values.go",
		Sample: `Invalid quoted type constraints Terraform 0.11 and earlier required type constraints to be given in ` +
			`quotes. type = "string"`,
	},
	{
		Name: "block-or-argument",
		Patterns: []string{
			`"(?P<name>[\w-]+)" (?:is|are) not expected here\. Did you mean to define (?P<form>a block|argument)`,
		},
		Cause: "{name} is written in the wrong form: this provider version takes it as {form}.",
		Remedy: "A block is `{name} { ... }`, repeated with a dynamic block; an argument is `{name} = ...`. " +
			"If it worked before, the provider's major version has changed: pin it in required_providers.",
		Rules:     []diag.Rule{"unsupported-argument"},
		SourceURL: hclSourceURL + "hclsyntax/structure.go",
		Sample: `Unsupported block type Blocks of type "labels" are not expected here. ` +
			`Did you mean to define argument "labels"? If so, use the equals sign to assign it a value.`,
	},
	{
		Name: "index-missing",
		Patterns: []string{
			`given key does not identify an element in this collection|index \d+ out of range for list|cannot use element function with an empty`,
		},
		CapturePatterns: []string{`(?P<fact>\S+ is (?:empty (?:tuple|list|map|set)|object with no attributes))`},
		Cause:           "An index or key names an element that is not there: {fact|the collection lacks it}.",
		Remedy: "If a count of 0 or an absent block empties it, use `one(X[*].id)` or `try(X[0].id, null)`, or put " +
			"the same condition on both. A data source may have found nothing: check its filter and region. " +
			"During destroy or import, the object may be missing from the state: apply it first, or use -target.",
		Rules:     []diag.Rule{"expression-error"},
		SourceURL: "https://github.com/aws-ia/terraform-aws-eks-ack-addons/issues/43",
		Sample: `Invalid index The given key does not identify an element in this collection value: ` +
			`the collection has no elements. id = example_widget.this[0].id example_widget.this is empty tuple`,
	},
	{
		Name: "null-value",
		Patterns: []string{
			`Attempt to (?:get attribute from|index) null value|Iteration over null value|Invalid template interpolation value The expression result is null|Invalid value for "\w+" parameter: argument must not be null`,
		},
		CapturePatterns: []string{`(?P<name>\w+\.\S+) is null`},
		Cause:           "The expression needs a value, and {name|what it reads} is null.",
		Remedy: "Give it a value or a default that is not null, or guard the use with `X == null ? ... : " +
			"...` or try(). On older engines && and || evaluate both sides, and guard nothing.",
		Rules:     []diag.Rule{"expression-error"},
		SourceURL: hclSourceURL + "ops.go",
		Sample: `Attempt to get attribute from null value This value is null, so it does not have any attributes. ` +
			`size = var.pool.size var.pool is null`,
	},
	{
		Name:     "file-missing",
		Patterns: []string{`no file exists at "?(?P<path>[^";]+)"?;`},
		Cause:    "There is no file {path} when the configuration is evaluated.",
		Remedy: "Paths are relative to the working directory: start a module's own with ${path.module}/. " +
			"Check that the file is committed. If a resource writes it, use that resource's attribute instead: " +
			"depends_on does not delay file().",
		Rules:     []diag.Rule{"expression-error"},
		SourceURL: engineSourceURL + "lang/funcs/filesystem.go",
		Sample: `Invalid function argument Invalid value for "path" parameter: no file exists at "values.yaml"; ` +
			`this function works only with files that are distributed as part of the configuration source code`,
	},
	{
		Name:     "conditional-types",
		Patterns: []string{`Inconsistent conditional result types`},
		Cause: "The two results of a conditional have types that do not convert to one, such as objects with " +
			"different attributes.",
		Remedy: "Give both the same shape, use null for the empty side, or filter instead: `{ for k, v in X : " +
			"k => v if CONDITION }`.",
		Rules:     []diag.Rule{"expression-error"},
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1731",
		Sample: `Inconsistent conditional result types The true and false result expressions must have consistent ` +
			`types.`,
	},
	{
		Name: "value-type",
		Patterns: []string{
			`Inappropriate value for attribute "(?P<name>\w+)"|given value is not (?:suitable|valid) for (?:child module )?(?:variable )?(?P<name>\S+)`,
		},
		Cause: "The value of {name} does not convert to the type that is declared for it.",
		Remedy: "The message ends with what is required. Usually a list is wrapped in brackets once too often (drop " +
			"them, or use flatten()), a single value lacks them, a whole resource stands for its id, or an object " +
			"lacks an attribute.",
		Rules:     []diag.Rule{"wrong-type"},
		SourceURL: hclSourceURL + "hcldec/spec.go",
		Sample: `Incorrect attribute value type Inappropriate value for attribute "subnet_ids": element 0: ` +
			`string required.`,
	},
	{
		Name: "name-undeclared",
		Patterns: []string{
			`Reference to undeclared (?P<kind>input variable|local value|resource|module|output value)`,
		},
		Cause: "This module does not declare the {kind} that the expression names.",
		Remedy: "Correct the spelling or declare it; a data source needs data. in front. Names do not cross modules: " +
			"pass values in as variables, and out as outputs.",
		Rules:     []diag.Rule{"undeclared-reference"},
		SourceURL: engineSourceURL + "tofu/evaluate_valid.go",
		Sample: `Reference to undeclared resource A managed resource "example_widget" "this" has not been declared ` +
			`in the root module.`,
	},
	{
		Name:            "variable-unset",
		Patterns:        []string{`No value for required variable|^Unassigned variable|Required variable not set`},
		CapturePatterns: []string{`variable "(?P<name>[\w-]+)"`},
		Cause:           "The variable {name|at that line} has no default, and this run gave it no value.",
		Remedy: "Pass -var-file or -var, or set TF_VAR_{name|NAME}. Only terraform.tfvars and *.auto.tfvars are read " +
			"unasked. Destroy and import need the values too.",
		SourceURL: engineSourceURL + "backend/unparsed_value.go",
		Sample: `No value for required variable The root module input variable "region" is not set, and has no ` +
			`default value.`,
	},
	{
		Name:            "output-sensitive",
		Patterns:        []string{`Output refers to sensitive values`},
		CapturePatterns: []string{`output "(?P<name>[\w-]+)"`},
		Cause:           "The output {name|at that line} holds a sensitive value, and is not marked so.",
		Remedy: "Add `sensitive = true` to it, and read it with `terraform output -raw`. " +
			"If it is no secret, wrap it in nonsensitive().",
		Rules:     []diag.Rule{"exposed-secret"},
		SourceURL: engineSourceURL + "tofu/node_output.go",
		Sample:    `Output refers to sensitive values output "kubeconfig" {`,
	},
	{
		Name: "provisioner-program-missing",
		Patterns: []string{
			`Error running command`,
			`exit status 127|executable file not found|is not recognized as an internal or external command|fork/exec \S+ no such file`,
		},
		CapturePatterns: []string{`(?P<program>[\w./-]+): (?:command )?not found`},
		Cause: "A local-exec provisioner runs {program|a program}, which is not installed where the engine " +
			"runs.",
		Remedy: "Install it there, or correct PATH or the provisioner's interpreter. A script with Windows line ends " +
			"fails in the same way. The resource is tainted, and the next apply replaces it.",
		Rules:     []diag.Rule{"provisioner-program"},
		SourceURL: engineSourceURL + "builtin/provisioners/local-exec/resource_provisioner.go",
		Sample: `local-exec provisioner error Error running command 'widgetctl sync': exit status 127. Output: ` +
			`/bin/sh: 1: widgetctl: not found`,
	},
	{
		Name:     "provisioner-failed",
		Patterns: []string{`Error running command '.*': exit status (?P<status>\d+)`},
		Cause: "The command of a local-exec provisioner ran, and ended with status {status}. " +
			"Its own words follow \"Output:\".",
		Remedy: "Run it by hand on the same machine. It gets neither the providers' credentials nor their cluster, " +
			"so pass those in environment. It runs in /bin/sh unless you set `interpreter = [\"bash\", \"-c\"]`. " +
			"After a failed create the resource is tainted, and the next apply replaces it.",
		Retry:     RetryMaybe,
		SourceURL: engineSourceURL + "builtin/provisioners/local-exec/resource_provisioner.go",
		Sample:    `local-exec provisioner error Error running command './sync.sh': exit status 1. Output: no`,
	},
	{
		Name: "old-engine-reference",
		Patterns: []string{
			`Resource '(?P<object>[^']+)' (?:does not have attribute '[^']+'|not found) for variable|variable "(?P<object>[^"]+)" is nil, but no error was reported`,
		},
		Cause: "Terraform 0.11 evaluated a reference to {object}, and the state lacks that object or attribute: " +
			"it is destroyed already, was never made, has a count of 0, or the attribute is misspelt.",
		Remedy: "Mend any other error of the run first. On destroy, set TF_WARN_OUTPUT_ERRORS=1, or apply first so " +
			"that the object exists; `terraform state list` shows what is left. With a count, write `join(\"\", " +
			"X.*.id)`.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/17691",
		Sample:    `Resource 'example_widget.this' does not have attribute 'id' for variable 'example_widget.this.id'`,
	},
	{
		Name:     "old-engine-syntax",
		Patterns: []string{`Unknown token: \d+:\d+ IDENT`},
		Cause: "Terraform 0.11 or older is reading an expression without \"${ }\", which is the syntax of 0.12 and " +
			"later.",
		Remedy: "Check `terraform version` and run a newer engine, or pin the module to its last release for 0.11. " +
			"In your own code for 0.11, quote the value.",
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/723",
		Sample:    `Error parsing main.tf: At 3:11: Unknown token: 3:11 IDENT var.size`,
	},
	{
		Name:     "old-engine-empty-list",
		Patterns: []string{`element\(\) may not be used with an empty list|list "[^"]+" does not have any elements`},
		Cause: "An element is taken from an empty list, usually of a resource whose count is 0 or that is not in the " +
			"state. Terraform 0.11 evaluates both sides of a conditional.",
		Remedy: "Pad the list: `element(concat(X.*.id, list(\"\")), 0)`. If it should not be empty, check the " +
			"variable or data source that fills it.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/17617",
		Sample:    `element: element() may not be used with an empty list in: ${element(example_widget.this.*.id, 0)}`,
	},
}
