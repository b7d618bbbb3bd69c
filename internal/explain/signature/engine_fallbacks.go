package signature

import "willapply/internal/diag"

// engineFallbackSignatures match a whole error class, and apply only if no specific signature matches.
var engineFallbackSignatures = []Signature{
	{
		Name:     "state-lock-failed",
		Patterns: []string{`Error (?:acquiring the state lock|releasing the state lock|locking state)`},
		Cause:    "The backend could not write or remove the state's lock, and names no other holder.",
		Remedy: "Check that the credentials are still valid, and that the lock's table, bucket or container exists " +
			"and lets them write and delete. If a lock was left behind, the next run prints its id for `terraform " +
			"force-unlock`.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  engineSourceURL + "command/clistate/state.go",
		Sample:     `Error releasing the state lock Error message: failed to retrieve lock info`,
	},
	{
		Name: "backend-unreadable",
		Patterns: []string{
			`Failed to get existing workspaces|Error (?:loading|inspecting) states?\b|Failed to load state|^Error refreshing state: (?:AccessDenied|Unable to access object)`,
		},
		Cause: "The backend's state could not be listed or read.",
		Remedy: "Check that the bucket or container exists (it must be made before init), that its name and region " +
			"are right, and that the backend's credentials may list and read it. The backend does not use those of " +
			"the provider block.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  engineSourceURL + "command/meta_backend.go",
		Sample:     `Failed to get existing workspaces: querying Cloud Storage failed: storage: bucket doesn't exist`,
	},
	{
		Name: "provider-download",
		Patterns: []string{
			`Failed to (?:install provider|(?:query available|resolve) provider packages)|Error installing provider "`,
		},
		Cause: "The provider could not be fetched from its registry, or not be stored.",
		Remedy: "For a network error, try again, and check HTTPS_PROXY and the machine's CA certificates. " +
			"Without a way out, set a mirror in the CLI configuration's provider_installation. " +
			"Check the disk's space, and that parallel runs do not share one plugin cache.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  kubeIssuesURL + "1137",
		Sample: `Failed to query available provider packages Could not retrieve the list of available versions for ` +
			`provider example/widget: could not connect to registry.example.com`,
	},
	{
		Name:     "provider-unconfigured",
		Patterns: []string{`Provider "(?P<provider>[^"]+)" requires explicit configuration`},
		Cause: "A resource uses the default configuration of {provider}, which has no provider block or lacks " +
			"settings.",
		Remedy: "Add a provider block without an alias to the root module (azurerm needs `features` in it), or pass " +
			"the aliased one with `providers = { ... }`. The error that comes with this one names what is missing.",
		IsFallback: true,
		Rules:      []diag.Rule{"provider-reference"},
		SourceURL:  engineSourceURL + "tofu/node_provider.go",
		Sample: `Invalid provider configuration Provider "registry.terraform.io/example/widget" requires explicit ` +
			`configuration.`,
	},
	{
		Name:            "inconsistent-plan",
		Patterns:        []string{`Provider produced inconsistent final plan|diffs didn't match during apply`},
		CapturePatterns: []string{`invalid new value for \.(?P<attribute>[^ :]+)`},
		Cause: "During apply the provider planned {attribute|the resource} differently than in the plan. " +
			"An input changed in between, or the provider has a bug; this resource was not touched.",
		Remedy: "Plan and apply again: the values are known by now. If it returns, upgrade the provider, and remove " +
			"inputs that differ each time: timestamp(), uuid(), a file that the run writes, a chart without a " +
			"version.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/hashicorp/terraform-provider-local/issues/236",
		Sample: `Provider produced inconsistent final plan provider "registry.terraform.io/example/widget" produced ` +
			`an invalid new value for .labels: new element "team" has appeared.`,
	},
	{
		Name:     "object-vanished",
		Patterns: []string{`Provider produced inconsistent result after apply`, `was present, but now absent`},
		Cause: "The provider made the object, but did not find it when reading it back. " +
			"It may well exist, outside the state.",
		Remedy: "Look for it in the cloud. If it is there, `terraform import` it; if not, apply again. " +
			"If it returns, check that its name has the case that the service returns and that nothing else deletes " +
			"it, and upgrade the provider.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/goauthentik/terraform-provider-authentik/issues/535",
		Sample: `Provider produced inconsistent result after apply produced an unexpected new value: ` +
			`Root object was present, but now absent.`,
	},
	{
		Name:            "inconsistent-result",
		Patterns:        []string{`Provider produced inconsistent result after apply`},
		CapturePatterns: []string{`unexpected new value: \.(?P<attribute>[^ :]+)`},
		Cause: "The change was made, but {attribute|a value} came back other than planned: " +
			"the service normalizes or fills it, and the provider did not expect that.",
		Remedy: "Write the value as it came back, or upgrade the provider. For kubernetes_manifest, list the field " +
			"in computed_fields. A new resource is now tainted: `terraform untaint ADDRESS` keeps it from being " +
			"replaced.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  engineSourceURL + "tofu/node_resource_abstract_instance.go",
		Sample: `Provider produced inconsistent result after apply produced an unexpected new value: ` +
			`.object.spec.cpu: was cty.StringVal("1000m"), but now cty.StringVal("1").`,
	},
	{
		Name: "provider-crashed",
		Patterns: []string{
			`Plugin did not respond|plugin crashed|panic: (?:runtime error|interface conversion)|code = Unavailable desc = transport is closing`,
		},
		Cause: "The provider's process died: it panicked, or was killed, often for lack of memory.",
		Remedy: "If a stack trace follows, its first lines in the provider name the argument at fault, often an " +
			"empty block or a null in a list: fill or remove it, and upgrade the provider. " +
			"Without one, give the run more memory or lower -parallelism. Objects that were being created may exist " +
			"outside the state.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  engineSourceURL + "plugin/grpc_error.go",
		Sample: `Plugin did not respond The plugin encountered an error, and failed to respond to the ` +
			`plugin.(*GRPCProvider).ApplyResourceChange call.`,
	},
	{
		Name: "import-refused",
		Patterns: []string{
			`Cannot import non-existent remote object|Resource already managed by (?:Terraform|OpenTofu)`,
		},
		Cause: "The import has nothing to do: the provider finds no object with that id, or the address is in the " +
			"state already.",
		Remedy: "If none is found, check the id's form in the resource's documentation, and the provider's account, " +
			"project and region. If the address is taken, look at it with `terraform state show`, and `terraform " +
			"state rm` it only if it is the wrong object.",
		IsFallback: true,
		SourceURL:  engineSourceURL + "tofu/node_resource_import.go",
		Sample: `Cannot import non-existent remote object While attempting to import an existing object to ` +
			`"example_widget.this", the provider detected that no object exists with the given id.`,
	},
	{
		Name: "argument-unsupported",
		Patterns: []string{
			`(?:argument named|Blocks of type) "(?P<name>[\w-]+)" (?:is|are) not expected here|invalid or unknown key: (?P<name>\w+)`,
		},
		Cause: "The installed version of the provider or module has no {name} at this place. " +
			"Usually another version than the code was written for has renamed, moved or not yet gained it; " +
			"else it is misspelt or in the wrong block.",
		Remedy: "Compare `terraform version` and .terraform/modules/modules.json with the documentation of those " +
			"versions. Follow the upgrade guide for {name}, or pin `version` in required_providers or the module " +
			"block and run `terraform init -upgrade`.",
		IsFallback: true,
		Rules:      []diag.Rule{"unsupported-argument", "module-argument", "version-skew"},
		SourceURL:  "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1938",
		Sample:     `Unsupported argument An argument named "colour" is not expected here. colour = "red"`,
	},
	{
		Name:     "type-unknown",
		Patterns: []string{`does not support (?:resource type|data source) "(?P<type>\w+)"`},
		Cause:    "The installed provider has no {type}: it is misspelt, newer than that version, or was removed.",
		Remedy: "Find the release that has {type}, set it in required_providers and run `terraform init -upgrade`. " +
			"Check also the provider's source, and whether the type is only in its beta provider.",
		IsFallback: true,
		Rules:      []diag.Rule{"unknown-type", "version-skew"},
		SourceURL:  engineSourceURL + "lang/eval/internal/tofu2024/compile_resources.go",
		Sample: `Invalid resource type The provider example/widget does not support resource type ` +
			`"example_gadget".`,
	},
	{
		Name: "argument-missing",
		Patterns: []string{
			`The argument "(?P<name>[\w.-]+)" is required, but|At least \d+ "(?P<name>\w+)" blocks are required|"(?P<name>[\w.]+)": required field is not set`,
		},
		Cause: "{name} is required here, and is absent or null.",
		Remedy: "Set {name}, and check that the variable or dynamic block that feeds it is not null or empty. " +
			"If it worked before, a new major version of the provider or module demands it: " +
			"pin the version, or follow its upgrade guide.",
		IsFallback: true,
		Rules:      []diag.Rule{"missing-argument", "module-argument"},
		SourceURL:  hclSourceURL + "hclsyntax/structure.go",
		Sample:     `Missing required argument The argument "size" is required, but no definition was found.`,
	},
	{
		Name:     "arguments-conflict",
		Patterns: []string{`"(?P<name>[\w.]+)": (?:conflicts with |only one of \x60)(?P<others>[\w.,]+)`},
		Cause:    "{name} is set together with an argument that excludes it ({others}).",
		Remedy: "Keep one, and remove the other or make it null. An empty string, an empty list and false may count " +
			"as set.",
		IsFallback: true,
		Rules:      []diag.Rule{"conflicting-arguments"},
		SourceURL:  sdkSourceURL + "schema/schema.go",
		Sample:     `Conflicting configuration arguments "name": conflicts with name_prefix`,
	},
	{
		Name:       "arguments-incomplete",
		Patterns:   []string{`": (?P<number>one|all) of \x60(?P<names>[\w.,]+)\x60 must be specified`},
		Cause:      "The provider needs {number} of {names}.",
		Remedy:     "Set what is missing, and check that the variables that feed them are not null.",
		IsFallback: true,
		Rules:      []diag.Rule{"missing-argument"},
		SourceURL:  sdkSourceURL + "schema/schema.go",
		Sample:     "Missing required argument \"user\": all of `password,user` must be specified",
	},
	{
		Name:     "value-not-listed",
		Patterns: []string{`expected (?P<name>\S+) to be one of (?P<values>\[[^\]]{0,300}\])?`},
		Cause:    "The provider refuses the value of {name}, and takes only {values|those that it lists}.",
		Remedy: "Use one of them, in the same case, or null to leave it unset. If the cloud added your value lately, " +
			"raise the provider's version and run `terraform init -upgrade`.",
		IsFallback: true,
		Rules:      []diag.Rule{"invalid-value", "version-skew"},
		SourceURL:  sdkSourceURL + "validation/strings.go",
		Sample:     `expected tier to be one of ["Free" "Standard"], got Paid`,
	},
	{
		Name: "value-out-of-range",
		Patterns: []string{
			`expected (?P<name>(?:length of )?\S+) to be (?P<bounds>(?:in the range|at least|at most) \([^)]+\))`,
		},
		Cause: "The provider wants {name} to be {bounds}.",
		Remedy: "Change the value, or use null rather than 0 or an empty string to leave it unset. " +
			"A name that a module builds from yours is longer than yours, and a name_prefix has less room than a " +
			"name: shorten it, or set the full name.",
		IsFallback: true,
		Rules:      []diag.Rule{"invalid-value", "generated-name"},
		SourceURL:  sdkSourceURL + "validation/strings.go",
		Sample:     `expected length of label to be in the range (1 - 38), got a-very-long-label`,
	},
	{
		Name: "value-malformed",
		Patterns: []string{
			`expected (?:value of )?"?(?P<name>[\w.]+)"? to (?:match regular expression|(?:be|contain) a valid|not be an empty)|invalid value for (?P<name>[\w.]+) \(|"(?P<name>[\w.]+)" \("[^"]*"\) doesn't match regexp`,
		},
		Cause: "The value of {name} does not have the form that the provider demands.",
		Remedy: "Correct it by the demand in the message. Look for an empty variable, for capitals or underscores in " +
			"a built name, and for a name where an id is wanted. Use null to leave it unset.",
		IsFallback: true,
		Rules:      []diag.Rule{"invalid-value", "generated-name"},
		SourceURL:  sdkSourceURL + "validation/strings.go",
		Sample:     `expected "tenant" to be a valid UUID, got abc`,
	},
	{
		Name: "attribute-missing",
		Patterns: []string{
			`(?:does not have an attribute|has no argument, nested block, or exported attribute) named "(?P<name>[\w-]+)"|Missing resource instance key|Unsupported attribute (?:Can't access attributes on|This value does not have any attributes)`,
		},
		Cause: "The expression reads {name|an attribute} from a value that has none such.",
		Remedy: "If the value has count or for_each, or is a nested block, pick an element first: [0] or [KEY]. " +
			"A module or remote state exposes only its declared outputs. If it worked before, a new version of the " +
			"module or provider renamed it. For an optional key use try().",
		IsFallback: true,
		Rules:      []diag.Rule{"undeclared-reference", "expression-error"},
		SourceURL:  hclSourceURL + "ops.go",
		Sample: `Unsupported attribute This object does not have an attribute named "zone". ` +
			`zone = module.network.zone`,
	},
	{
		Name:            "function-failed",
		Patterns:        []string{`Call to function "(?P<function>[\w:]+)" failed|Invalid function argument`},
		CapturePatterns: []string{`while calling (?P<function>\w+)\(`},
		Cause:           "The call of {function|a function} cannot work with the values that it got.",
		Remedy: "Follow the values under the source line back to their variables; usually one is empty, null or of " +
			"another type. Try the call in `terraform console`.",
		IsFallback: true,
		Rules:      []diag.Rule{"expression-error"},
		SourceURL:  hclSourceURL + "hclsyntax/expression.go",
		Sample: `Error in function call Call to function "coalesce" failed: no non-null, non-empty-string ` +
			`arguments.`,
	},
	{
		Name: "condition-failed",
		Patterns: []string{
			`This was checked by the validation rule|^Invalid value for variable\b|(?:Resource|output value) (?:pre|post)condition failed`,
		},
		Cause: "A validation or condition that the module's author wrote is false. " +
			"The message is the author's own.",
		Remedy: "Change the inputs shown under the source line to meet it. The condition at the place that the " +
			"message names says exactly what is allowed.",
		IsFallback: true,
		Rules:      []diag.Rule{"failed-condition"},
		SourceURL:  engineSourceURL + "tofu/eval_variable.go",
		Sample:     `Invalid value for variable Too small. This was checked by the validation rule at main.tf:3,1-11.`,
	},
	{
		Name: "wait-timed-out",
		Patterns: []string{
			`timeout while waiting for (?:state to become|resource to be gone)|context deadline exceeded`,
		},
		CapturePatterns: []string{`last state: '(?P<state>[^']+)'`},
		Cause: "The provider stopped waiting while the operation was {state|unfinished}. " +
			"It may still be going on in the cloud.",
		Remedy: "Look at the object's status and events in the cloud for what holds it. " +
			"If it is only slow, raise create, update or delete in the resource's timeouts block. " +
			"If it has finished since, plan again, and `terraform untaint` or import it rather than have it made " +
			"anew.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  sdkSourceURL + "retry/error.go",
		Sample: `timeout while waiting for state to become 'READY' (last state: 'PENDING', timeout: ` +
			`20m0s) with example_widget.this`,
	},
	{
		Name:     "old-engine-interpolation",
		Patterns: []string{` in: \$\{`},
		Cause: "Terraform 0.11 could not evaluate the interpolation that ends the message, for the reason in front " +
			"of it.",
		Remedy: "Try it in `terraform console`. Look for an empty list, a missing key or file, or a list where a " +
			"string is wanted; both sides of a conditional are evaluated.",
		IsFallback: true,
		SourceURL:  "https://github.com/hashicorp/terraform/issues/9908",
		Sample:     `formatlist: no lists in arguments to formatlist in: ${formatlist("a%s", var.name)}`,
	},
	{
		Name: "provider-not-started",
		Patterns: []string{
			`Failed to load plugin schemas|failed to instantiate provider|Unrecognized remote plugin message|timeout while waiting for plugin to start|Incompatible API version with plugin`,
		},
		Cause: "The engine could not start a provider, or get its schema. Usually the file is missing, damaged, not " +
			"executable or for another platform or engine version, or the machine is short of memory or disk.",
		Remedy: "Delete .terraform/providers and run `terraform init` on the machine that runs the command; " +
			"CI artifacts lose file modes. Check free space, a noexec mount and dev_overrides. " +
			"On Apple silicon use the arm64 engine. TF_LOG=debug shows the provider's own words.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/Azure/CloudShell/issues/271",
		Sample: `Failed to load plugin schemas failed to instantiate provider "example/widget" to obtain schema: ` +
			`permission denied`,
	},
	{
		Name: "provider-requirements",
		Patterns: []string{
			`^(?:Invalid required_providers (?:object|block)|Duplicate required providers configuration|Invalid provider (?:source|local name|registry host|namespace)|Invalid version constraint|Provider type mismatch|Missing required provider configuration|Cannot override provider configuration|Invalid module provider configuration)`,
		},
		Cause: "A provider's requirement, a version constraint or the providers that a module is given are not valid " +
			"as written.",
		Remedy: "Keep one required_providers block per module, with entries like `NAME = { source = " +
			"\"NAMESPACE/NAME\", version = \"~> 2.0\" }`, and the same source in parent and child. " +
			"Pass each of the child's configuration_aliases in `providers`. An engine before 0.15 does not know " +
			"configuration_aliases.",
		IsFallback: true,
		Rules:      []diag.Rule{"provider-reference"},
		SourceURL:  engineSourceURL + "configs/provider_validation.go",
		Sample: `Duplicate required providers configuration A module may have only one required providers ` +
			`configuration.`,
	},
	{
		Name: "module-address",
		Patterns: []string{
			`^(?:Module not found|Module has no versions|Error accessing remote module registry|Invalid (?:registry )?module source address|Module subdirectory not found|Failed to expand subdir globs|Local module path escapes module package|Invalid response from remote module registry)`,
		},
		Cause: "The module's source is malformed, leads to no module, or its registry did not answer.",
		Remedy: "A registry source is NAMESPACE/NAME/PROVIDER, with //DIR for a submodule, and only it takes " +
			"version; a local one starts with ./ or ../. Check that the subdirectory exists in that release. " +
			"A private registry needs `terraform login`. After a network error, try again.",
		Retry:      RetryMaybe,
		IsFallback: true,
		Rules:      []diag.Rule{"missing-module"},
		SourceURL:  engineSourceURL + "initwd/module_install.go",
		Sample:     `Module not found Module "network" cannot be found in the module registry`,
	},
	{
		Name: "plan-invalid",
		Patterns: []string{
			`Provider (?:produced (?:invalid (?:plan|object)|null object)|returned invalid result object after apply)|^Value Conversion Error`,
		},
		Cause: "The provider could not handle a value, or answered with one that breaks the engine's rules. " +
			"That is a bug of the provider.",
		Remedy: "Upgrade it, or pin the last version that worked. Meanwhile give the attribute that the message " +
			"names a known value that is not null or empty. After an apply, check whether the object was made.",
		IsFallback: true,
		SourceURL:  engineSourceURL + "tofu/node_resource_abstract_instance.go",
		Sample:     `Provider produced invalid plan Provider "example/widget" planned an invalid value`,
	},
	{
		Name: "import-id",
		Patterns: []string{
			`^Invalid import id argument|resource \S+ doesn't support import|Resource Import Not Implemented|unexpected format (?:of|for) ID|Unexpected ID format`,
		},
		Cause: "The id does not have the form that this resource type takes, is not known during the plan, or the " +
			"type cannot be imported.",
		Remedy: "Use the form under Import in the resource's documentation, built from literals or variables. " +
			"A type without that section must be created anew.",
		IsFallback: true,
		SourceURL:  engineSourceURL + "tofu/eval_import.go",
		Sample:     `Invalid import id argument The import ID cannot be null.`,
	},
	{
		Name: "address-unknown",
		Patterns: []string{
			`^(?:Invalid (?:target|source) address|Invalid target "|No such resource instance|No instance found for the given address|Unknown resource instance)`,
		},
		Cause: "The address on the command line is malformed, or names nothing in this state.",
		Remedy: "Copy it from `terraform state list`, in single quotes so that the shell keeps [\"KEY\"]. " +
			"Check the workspace too.",
		IsFallback: true,
		SourceURL:  engineSourceURL + "command/state_rm.go",
		Sample:     `Invalid target address No matching objects found.`,
	},
	{
		Name: "move-invalid",
		Patterns: []string{
			`^(?:Moved object still exists|Ambiguous move statements|Cyclic dependency in move statements|Removed (?:resource|module)(?: block)? still exists|Resource type mismatch|Cross-package move statement|Move Resource State Not Supported|Unable to Move Resource State)`,
		},
		Cause: "A moved or removed block contradicts the configuration or another such block, or moves between types " +
			"that the provider cannot convert.",
		Remedy: "The from address must no longer be declared, and each object may have one destination. " +
			"Between types, use a removed block with `destroy = false` and an import block.",
		IsFallback: true,
		SourceURL:  engineSourceURL + "refactoring/move_validate.go",
		Sample:     `Moved object still exists This statement declares a move from example_widget.a`,
	},
	{
		Name: "syntax",
		Patterns: []string{
			`^(?:Argument (?:or block )?definition required|Invalid (?:argument name|attribute name|(?:single-argument )?block definition|escape sequence|expression|character|multi-line string|legacy index syntax|.for. expression|string literal)|Missing (?:(?:argument|attribute|item|key/value) separator|attribute value|close bracket|closing parenthesis|expression|false expression in conditional|newline after|name for \w+)|Unbalanced parentheses|Unclosed (?:configuration|template)|Unterminated (?:function call|object constructor|string literal|tuple constructor|template string)|Extra characters after interpolation|Extraneous label for|Unsupported operator)\b`,
		},
		Cause: "The file does not parse at this place, or the expression is of a form that is not allowed here.",
		Remedy: "Look at that line and the one before for a missing quote, comma or bracket, or for single or curly " +
			"quotes. Maps are `NAME = { ... }`, blocks have no equals sign, and a literal ${ in a template is $${. " +
			"If the module is not yours, it is written for another engine version.",
		IsFallback: true,
		SourceURL:  hclSourceURL + "hclsyntax/parser.go",
		Sample:     `Argument or block definition required An argument or block definition is required here.`,
	},
	{
		Name: "type-invalid",
		Patterns: []string{
			`^(?:Invalid type specification|Invalid default value for variable|Optional object type attributes are experimental|Experiment has concluded|Unknown experiment keyword|Module uses experimental features)`,
		},
		Cause: "A variable's type is not valid for this engine version, its default does not fit it, or the module " +
			"names an experiment that this engine lacks.",
		Remedy: "optional() needs engine 1.3 or later, and there the experiments line must go. " +
			"Give collections an element type, as in list(string), and a default of that shape.",
		IsFallback: true,
		SourceURL:  engineSourceURL + "configs/named_values.go",
		Sample:     `Invalid type specification Keyword "optional" is not a valid type constructor.`,
	},
	{
		Name: "reference-invalid",
		Patterns: []string{
			`^(?:Invalid (?:reference|depends_on reference|"\w+" (?:reference|attribute))|Reference to "(?:count|each)" in|each\.value cannot be used|Self-referential block|Self-referencing local value|Unexpected resource instance key)\b`,
		},
		Cause: "The reference is incomplete, refers to its own block, or is not available at this place.",
		Remedy: "Quote a word that is meant as a string. count.index and each need count or for_each on the same " +
			"block; an index needs them on the target. depends_on takes whole resources and modules. " +
			"A provisioner reads its own resource through self.",
		IsFallback: true,
		Rules:      []diag.Rule{"undeclared-reference"},
		SourceURL:  engineSourceURL + "addrs/parse_ref.go",
		Sample: `Invalid reference A reference to a resource type must be followed by at least one attribute ` +
			`access`,
	},
	{
		Name: "expression-type",
		Patterns: []string{
			`^(?:Invalid (?:operand|index|template interpolation value|object key|expanding argument value|.for. condition|value for (?:input variable|module argument))|Incorrect (?:condition|key|value) type|Null condition|Condition is null|Null value as key|Splat of null value|Iteration over non-iterable value|Missing map element|(?:Not enough|Too many) function arguments|Unsupported attribute|Cannot index a set value)\b`,
		},
		Cause: "A value in the expression is null, or has another type or shape than its use needs.",
		Remedy: "The lines under the source show what each value is; try the expression in `terraform console`. " +
			"A set has no index (use tolist() or one()), a string template takes no list (use join() or " +
			"jsonencode()), and a key that may be absent needs try() or lookup().",
		IsFallback: true,
		Rules:      []diag.Rule{"expression-error"},
		SourceURL:  hclSourceURL + "hclsyntax/expression.go",
		Sample:     `Invalid operand Unsuitable value for left operand: a number is required.`,
	},
	{
		Name: "attribute-read-only",
		Patterns: []string{
			`Value for unconfigurable attribute|" attribute is read-only|Invalid or unknown key|Invalid Configuration for Read-Only Attribute|Computed attributes? cannot be set|": this field cannot be set`,
		},
		Cause: "The argument is one that this provider version only reports, or does not know.",
		Remedy: "Remove it; generated configuration often has such lines. If it worked before, the provider's " +
			"upgrade guide names what took its place.",
		IsFallback: true,
		Rules:      []diag.Rule{"unsupported-argument", "version-skew"},
		SourceURL:  sdkSourceURL + "schema/schema.go",
		Sample:     `Value for unconfigurable attribute Can't configure a value for "arn"`,
	},
	{
		Name:     "attribute-refused",
		Patterns: []string{`^Invalid Attribute (?:Value|Combination)`},
		Cause:    "The provider's own validation refuses this attribute's value, or its use with or without another.",
		Remedy: "Meet the demand in the message, and use null rather than an empty value to leave an attribute " +
			"unset.",
		IsFallback: true,
		Rules:      []diag.Rule{"invalid-value"},
		SourceURL:  "https://github.com/hashicorp/terraform-plugin-framework-validators/blob/main/helpers/validatordiag/diag.go",
		Sample:     `Invalid Attribute Value Attribute size value must be at least 1, got: 0`,
	},
	{
		Name:     "provisioner-connection",
		Patterns: []string{`^(?:remote-exec|file) provisioner error|^timeout - last error: (?:dial tcp|SSH)`},
		Cause:    "A provisioner could not connect to its host, or its script or upload failed there.",
		Remedy: "Try ssh from this machine with the connection block's host, user and key, and check the firewall " +
			"and bastion. A script's own words are further up in the log. The resource is tainted, and the next " +
			"apply replaces it.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  engineSourceURL + "builtin/provisioners/remote-exec/resource_provisioner.go",
		Sample:     `remote-exec provisioner error timeout - last error: dial tcp 203.0.113.7:22: i/o timeout`,
	},
	{
		Name: "interrupted",
		Patterns: []string{
			`^(?:execution halted|operation cancell?ed|Request cancelled)\b|: signal: interrupt|(?:^|: )context canceled`,
		},
		Cause: "The operation was cancelled from outside: by an interrupt, by the CI job's time limit, or because " +
			"another part of the run crashed.",
		Remedy: "Look for an earlier error, and at the job's limits. Then plan again; an object that was being " +
			"created may exist outside the state.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  engineSourceURL + "plugin/grpc_error.go",
		Sample:     `Request cancelled The plugin.(*GRPCProvider).ReadResource request was cancelled.`,
	},
	{
		Name: "local-file-missing",
		Patterns: []string{
			`(?:^|: )(?:stat|open) (?P<path>\S+): (?:no such file or directory|The system cannot find the)`,
		},
		Cause: "The file {path} is not on the machine that runs the engine. If a resource writes it, it is not " +
			"written yet, was destroyed first, or stayed on another runner.",
		Remedy: "Check the path against the working directory. For a kubeconfig, give the provider host and " +
			"credentials from the cluster resource instead; to finish a destroy, write the file again by hand.",
		IsFallback: true,
		SourceURL:  "https://github.com/SUSE/catapult/issues/213",
		Sample:     `stat /srv/cluster.cfg: no such file or directory`,
	},
	{
		Name:     "wait-unexpected-state",
		Patterns: []string{`unexpected state '(?P<state>[^']*)', wanted target '(?P<target>[^']*)'`},
		Cause: "While the provider waited for {target}, the object was in the state {state}, which the provider does " +
			"not wait through.",
		Remedy: "If that is a state of failure, the reason follows \"last error\" or is in the object's events in " +
			"the cloud. If it is a passing one, let the object settle, plan again, and upgrade the provider.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  sdkSourceURL + "retry/error.go",
		Sample:     `unexpected state 'updating', wanted target 'active'. last error: none`,
	},
	{
		Name:     "wait-object-missing",
		Patterns: []string{`couldn't find resource(?: \(\d+ retries\))?`},
		Cause: "The provider looked for an object and did not find it: it does not exist, is not visible yet, or is " +
			"in another account or region.",
		Remedy: "Check the name and the provider's account and region. A data source for something that this run " +
			"creates must refer to that resource's attribute, so that it is read afterwards.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  sdkSourceURL + "retry/error.go",
		Sample:     `couldn't find resource (21 retries)`,
	},
	{
		Name: "host-unreachable",
		Patterns: []string{
			`dial tcp[ :].*(?:no such host|i/o timeout|connection refused|connection timed out|network is unreachable|no route to host|server misbehaving|connectex:)|TLS handshake timeout|connection reset by peer|http2: client connection lost`,
		},
		CapturePatterns: []string{apiServerHostPattern},
		Cause: "A network call to {host|the address in the message} got no answer: the name did not resolve, or the " +
			"connection was refused or broke off.",
		Remedy: "Try again. If it stays, check the name (a misspelt region makes one that does not exist), and this " +
			"machine's DNS, VPN and HTTPS_PROXY. A private endpoint is reachable only from its network.",
		Retry:      RetryMaybe,
		IsFallback: true,
		SourceURL:  "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/1395",
		Sample: `Get "https://api.example.com/healthz": dial tcp 203.0.113.7:443: connect: ` +
			`connection timed out`,
	},
	{
		Name:            "host-untrusted",
		Patterns:        []string{`x509: certificate (?:signed by unknown authority|has expired|is valid for)`},
		CapturePatterns: []string{apiServerHostPattern},
		Cause:           "This machine does not trust the certificate of {host|the server}.",
		Remedy: "Behind a proxy that inspects TLS, add its CA to the system's store; in a bare container, install " +
			"ca-certificates. Check the clock and the host's name.",
		IsFallback: true,
		SourceURL:  kubeIssuesURL + "1154",
		Sample:     `Get "https://api.example.com/": x509: certificate signed by unknown authority`,
	},
}
