package signature

import "willapply/internal/diag"

// engineRunSignatures match errors related to instances, state, init and plans.
var engineRunSignatures = []Signature{
	{
		Name:            "count-unknown",
		Patterns:        []string{`"count" value depends on resource attributes|value of 'count' cannot be computed`},
		CapturePatterns: []string{`\bcount = (?P<expression>[^?]{1,120} \? \w+ : \w+|length\([^() ]+\))`},
		Cause: "The plan must know count, and {expression|its expression} depends on a value that exists only after " +
			"apply.",
		Remedy: "Decide count by a bool variable or the length of a literal list, not by an id, an ARN or whether " +
			"one is null. If the line is in a module that you call, remove depends_on from the call: " +
			"it defers all the module's data sources. For once, create what it depends on first with `terraform " +
			"apply -target=ADDRESS`.",
		Rules:     []diag.Rule{"unknown-instances"},
		SourceURL: "https://github.com/terraform-aws-modules/terraform-aws-eks/issues/3440",
		Sample: `Invalid count argument The "count" value depends on resource attributes that cannot be determined ` +
			`until apply. count = var.role_arn == "" ? 1 : 0`,
	},
	{
		Name: "for-each-unknown",
		Patterns: []string{
			`"for_each" (?:value depends on|(?:map|set) includes (?:keys|values) derived from) resource attributes`,
		},
		CapturePatterns: []string{
			`\bfor_each = (?P<expression>\w+\([^() ]+\)|(?:var|local|module|data)\.[\w.-]+)(?: [^?&|=!]|$)`,
		},
		Cause: "The plan must know the keys of for_each, and those of {expression|its expression} depend on values " +
			"that exist only after apply. In a set, the values are the keys.",
		Remedy: "Use a map with literal keys and the unknown values as its values, such as `{ logs = " +
			"aws_iam_policy.logs.arn }`, and filter it only by known values. If the line is in a module that you " +
			"call, remove depends_on from the call: it defers all the module's data sources. " +
			"For once, create what it depends on first with `terraform apply -target=ADDRESS`.",
		Rules:     []diag.Rule{"unknown-instances"},
		SourceURL: engineSourceURL + "lang/evalchecks/eval_for_each.go",
		Sample: `Invalid for_each argument The "for_each" set includes values derived from resource attributes that ` +
			`cannot be determined until apply. for_each = toset(var.roles) var.roles is list of string with 2 ` +
			`elements`,
	},
	{
		Name:     "for-each-sensitive",
		Patterns: []string{`derived from sensitive values, cannot be used as for_each`},
		Cause:    "The for_each value is sensitive, and its keys would show in addresses.",
		Remedy: "Iterate over keys that are no secret, as in `for_each = nonsensitive(toset(keys(var.NAME)))`, and " +
			"look the secret up with each.key.",
		Rules:     []diag.Rule{"invalid-instances"},
		SourceURL: engineSourceURL + "lang/evalchecks/eval_for_each.go",
		Sample: `Invalid for_each argument Sensitive values, or values derived from sensitive values, cannot be used ` +
			`as for_each arguments.`,
	},
	{
		Name:            "instances-unsuitable",
		Patterns:        []string{`given "(?P<argument>for_each|count)" argument value is (?:unsuitable|null)`},
		CapturePatterns: []string{`provided a (?:value of type|set containing type) (?P<type>[\w ]+)\.`},
		Cause: "{argument} cannot take {type|this value}. for_each takes a map or a set of strings, count a whole " +
			"number, and neither takes null.",
		Remedy: "Wrap a list of strings in toset(). Turn a list of objects into a map: `{ for x in var.LIST : " +
			"x.name => x }`. Use an empty map, or 0, in place of null.",
		Rules:     []diag.Rule{"invalid-instances"},
		SourceURL: engineSourceURL + "lang/evalchecks/eval_for_each.go",
		Sample: `Invalid for_each argument The given "for_each" argument value is unsuitable: ` +
			`the "for_each" argument must be a map, or set of strings, and you have provided a value of type list of ` +
			`string.`,
	},
	{
		Name: "state-locked",
		Patterns: []string{
			`Error (?:acquiring the state lock|locking state)`,
			`Lock Info: ID: (?P<id>\S+)|already locked`,
		},
		CapturePatterns: []string{`Who: (?P<who>\S+@\S+)`, `Created: (?P<since>\d{4}-\d\d-\d\d \d\d:\d\d)`},
		Cause: "The state is locked by {who|another run}, since {since|an earlier time}. " +
			"That run is still at work, or was killed before it could unlock.",
		Remedy: "If it is at work, wait, or pass `-lock-timeout=10m`. Only when you are sure that it has ended, run " +
			"`terraform force-unlock {id|ID}`.",
		Retry:     RetryMaybe,
		SourceURL: "https://opentofu.org/docs/language/state/locking/",
		Sample: `Error acquiring the state lock Error message: resource temporarily unavailable Lock Info: ID: ` +
			`0a1b2c3d-4711 Path: prod.tfstate Operation: OperationTypeApply Who: ci@runner Version: 1.5.7 Created: ` +
			`2025-03-01 10:15:00 +0000 UTC`,
	},
	{
		Name:     "state-digest",
		Patterns: []string{`state data in (?:S3|OSS) does not have the expected content`},
		Cause: "The state object does not match the digest in the lock table: a write is still settling, or the " +
			"object was replaced or deleted by hand.",
		Remedy: "Try again in a minute. If it stays, make sure that the bucket holds the right state, then set the " +
			"Digest of the table's item that ends in -md5 to the value in the message.",
		Retry:     RetryMaybe,
		SourceURL: engineSourceURL + "backend/remote-state/s3/client.go",
		Sample:    `Error refreshing state: state data in S3 does not have the expected content.`,
	},
	{
		Name:     "state-not-saved",
		Patterns: []string{`Failed to persist state to backend|Failed to save state`},
		Cause: "Changes were made, but the backend did not take the new state. Often the credentials expired during " +
			"a long run.",
		Remedy: "Do not apply again yet: that would create things twice. Keep errored.tfstate from the working " +
			"directory, restore access to the backend, and run `terraform state push errored.tfstate`.",
		SourceURL: engineSourceURL + "backend/local/backend_apply.go",
		Sample: `Failed to persist state to backend The error shown above has prevented Terraform from writing the ` +
			`updated state to the configured backend.`,
	},
	{
		Name:     "backend-changed",
		Patterns: []string{`Backend (?:configuration changed|(?:re)?initialization required)`},
		Cause:    "The backend settings are not those with which this directory was initialized, or it never was.",
		Remedy: "Run `terraform init`, with your -backend-config arguments. If it asks, add -reconfigure to use the " +
			"state that is at the new place, or -migrate-state to copy the old state there.",
		SourceURL: engineSourceURL + "command/meta_backend.go",
		Sample: `Backend initialization required, please run "tofu init" Reason: Initial configuration of the ` +
			`requested backend "s3"`,
	},
	{
		Name:     "lock-file-checksum",
		Patterns: []string{`match any of the checksums (?:previously )?recorded in the dependency lock file`},
		Cause: "The provider's package matches no checksum in .terraform.lock.hcl. Usually the file was written on " +
			"another platform from a cache or mirror; else the package is damaged or was altered.",
		Remedy: "Run `terraform providers lock -platform=linux_amd64 -platform=darwin_arm64`, naming every platform " +
			"in use, and commit the file. Then delete .terraform/providers and run `terraform init`. " +
			"If it still differs, do not trust that package.",
		SourceURL: "https://opentofu.org/docs/cli/commands/providers/lock",
		Sample: `Failed to install provider the current package for registry.terraform.io/example/widget 1.2.0 ` +
			`doesn't match any of the checksums previously recorded in the dependency lock file`,
	},
	{
		Name: "lock-file-outdated",
		Patterns: []string{
			`Inconsistent dependency lock file|locked provider \S+ \S+ does not match configured version constraint`,
		},
		CapturePatterns: []string{`provider (?P<provider>[\w.-]+/[\w-]+/[\w-]+)`},
		Cause: "The configuration asks for a version of {provider|a provider} that .terraform.lock.hcl does not " +
			"select.",
		Remedy: "Run `terraform init` for a new provider, `terraform init -upgrade` for a changed constraint, and " +
			"commit the lock file. If that finds no release, `terraform providers` shows the constraints that clash. " +
			"A saved plan needs the lock file that it was made with.",
		Rules:     []diag.Rule{"version-skew"},
		SourceURL: engineSourceURL + "providercache/installer.go",
		Sample: `Failed to query available provider packages locked provider registry.terraform.io/example/widget ` +
			`1.2.0 does not match configured version constraint >= 2.0.0; must use terraform init -upgrade`,
	},
	{
		Name: "provider-constraints",
		Patterns: []string{
			`no available releases match the given constraints|no provider "[^"]+" plugins meet the constraint`,
		},
		CapturePatterns: []string{`versions for provider (?P<provider>[\w./-]+)`},
		Cause:           "No release of {provider|the provider} meets the constraints of all modules together.",
		Remedy: "`terraform providers` shows which module asks for what. Loosen your own pin in required_providers, " +
			"or move the module that disagrees to a version that fits, then run `terraform init -upgrade`. " +
			"A module without a version may have moved on by itself.",
		Rules:     []diag.Rule{"version-skew"},
		SourceURL: engineSourceURL + "providercache/installer.go",
		Sample: `Could not retrieve the list of available versions for provider example/widget: ` +
			`no available releases match the given constraints ~> 4.0, >= 5.1.0`,
	},
	{
		Name:     "provider-source",
		Patterns: []string{`does not have a provider named (?P<provider>[\w./-]*\w)`},
		Cause: "The registry has no {provider}. A module that uses a provider without declaring its source is taken " +
			"to mean hashicorp/NAME.",
		Remedy: "Declare it in required_providers of every module that uses it, as in `kubectl = { source = " +
			"\"gavinbunney/kubectl\" }`; `terraform providers` shows which one lacks it. " +
			"If only the state names it, run `terraform state replace-provider OLD NEW`.",
		SourceURL: engineSourceURL + "getproviders/errors.go",
		Sample: `provider registry registry.terraform.io does not have a provider named ` +
			`registry.terraform.io/hashicorp/kubectl`,
	},
	{
		Name: "provider-platform",
		Patterns: []string{
			`Provider (?P<provider>\S+ \S+) does not have a package available for your current platform, (?P<platform>\w+)`,
		},
		Cause: "{provider} was not built for {platform}.",
		Remedy: "Allow a newer version and run `terraform init -upgrade`. hashicorp/template has none: " +
			"replace template_file with templatefile(), also by upgrading the modules that use it. " +
			"Otherwise run the engine's amd64 build.",
		SourceURL: engineSourceURL + "command/init.go",
		Sample: `Incompatible provider version Provider registry.terraform.io/hashicorp/template v2.2.0 does not ` +
			`have a package available for your current platform, darwin_arm64.`,
	},
	{
		Name: "init-needed",
		Patterns: []string{
			`Module not installed|Module (?:source has|version requirements have) changed|Required plugins are not installed|Plugin reinitialization required|Could not satisfy plugin requirements|^Missing required provider This|there is no package for \S+ \S+ cached in`,
		},
		Cause: "The .terraform directory lacks a module or provider that the configuration needs.",
		Remedy: "Run `terraform init` in this directory. In CI, run it in every job, or carry .terraform and the " +
			"lock file along with their file modes.",
		SourceURL: engineSourceURL + "configs/configload/loader_load.go",
		Sample: `Module not installed This module is not yet installed. Run "terraform init" to install all modules ` +
			`required by this configuration.`,
	},
	{
		Name: "module-source",
		Patterns: []string{
			`Failed to download module|Unreadable module directory|Unresolvable module version constraint`,
		},
		CapturePatterns: []string{`\bmodule "(?P<module>[\w-]+)"`},
		Cause: "The source of {module|a module} could not be fetched: its path, ref or version does not exist, or " +
			"this machine has no access to it.",
		Remedy: "A local source is relative to the calling file and starts with ./ or ../. " +
			"For git, try `git ls-remote` on the URL with this machine's key or token, check ?ref=, and put // " +
			"before a subdirectory. For a registry, compare version with the published ones.",
		Retry:     RetryMaybe,
		Rules:     []diag.Rule{"missing-module"},
		SourceURL: engineSourceURL + "initwd/module_install.go",
		Sample: `Failed to download module Could not download module "network" (main.tf:1) source code from ` +
			`"git::https://git.example.com/network.git"`,
	},
	{
		Name: "engine-version",
		Patterns: []string{
			`does not support (?:Terraform|OpenTofu) version (?P<version>[\d.]*\d)|module is not compatible with OpenTofu v(?P<version>[\d.]*\d)`,
		},
		CapturePatterns: []string{`required_version ?= ?(?P<wanted>"[^"]+")`},
		Cause:           "The engine is version {version}, and a module asks for {wanted|another}.",
		Remedy: "Run an engine version that fits, or use a release of that module which admits this one. " +
			"If the constraint is your own, widen required_version.",
		Rules:     []diag.Rule{"version-skew"},
		SourceURL: engineSourceURL + "configs/diagnostics.go",
		Sample: `Unsupported Terraform Core version This configuration does not support Terraform version 1.2.9. ` +
			`required_version = ">= 1.5.7"`,
	},
	{
		Name: "state-from-newer",
		Patterns: []string{
			`Resource (?:instance|identity) managed by newer provider version|state snapshot was created by \w+ v\S+ which is newer than current`,
		},
		Cause: "The state was written by a newer provider or engine than the one that runs now.",
		Remedy: "Go back to the newer version: raise the constraint and run `terraform init -upgrade`, or upgrade " +
			"the engine. Commit .terraform.lock.hcl so that all runs agree. To stay on the older provider, " +
			"`terraform state rm` the resource and import it again.",
		Rules:     []diag.Rule{"version-skew"},
		SourceURL: engineSourceURL + "tofu/upgrade_resource_state.go",
		Sample: `Resource instance managed by newer provider version The current state of example_widget.this was ` +
			`created by a newer provider version than is currently selected.`,
	},
	{
		Name: "provider-configuration-gone",
		Patterns: []string{
			`Provider configuration not present|configuration for \S+ is not present; a provider configuration block is required`,
		},
		CapturePatterns: []string{`To work with (?P<address>\S+)`},
		Cause: "The provider block that {address|a resource} belongs to is not there. Usually a module with its own " +
			"provider block was removed while its objects are in the state; else an alias is not declared or passed.",
		Remedy: "Put the block back, destroy those objects (`terraform destroy -target=ADDRESS`), then remove it; " +
			"or `terraform state rm` them to leave them be. Pass an alias with `providers = { ... " +
			"}` and configuration_aliases. For an address with /-/ in it, run `terraform state replace-provider`.",
		Rules:     []diag.Rule{"provider-reference"},
		SourceURL: engineSourceURL + "tofu/transform_provider.go",
		Sample: `Provider configuration not present To work with module.apps.example_widget.this (orphan) its ` +
			`original provider configuration is required, but it has been removed.`,
	},
	{
		Name: "module-has-provider",
		Patterns: []string{
			`Module (?:is incompatible with count, for_each|does not support (?:count|for_each|depends_on))`,
		},
		Cause: "The module has a provider block of its own, so its call cannot have count, for_each or depends_on.",
		Remedy: "Move the provider block to the root module and pass it with `providers = { ... }`. " +
			"If the module is not yours, drop that argument, and order it by passing in an attribute of what it must " +
			"wait for.",
		Rules:     []diag.Rule{"provider-reference"},
		SourceURL: engineSourceURL + "configs/provider_validation.go",
		Sample: `Module is incompatible with count, for_each, and depends_on The module at module.apps is a legacy ` +
			`module which contains its own local provider configurations`,
	},
	{
		Name:     "plan-stale",
		Patterns: []string{`Saved plan (?:is stale|does not match the given state)`},
		Cause: "The saved plan was made from another state than the present one: a run, or a partial apply of this " +
			"very plan, has changed it since.",
		Remedy:    "Make a new plan with `terraform plan -out=FILE` in the same workspace and backend, and apply that.",
		SourceURL: engineSourceURL + "backend/local/backend_local.go",
		Sample: `Saved plan is stale The given plan file can no longer be applied because the state was changed by ` +
			`another operation after the plan was created.`,
	},
	{
		Name:            "prevent-destroy",
		Patterns:        []string{`has (?:lifecycle\.)?prevent_destroy set,`},
		CapturePatterns: []string{`Resource (?:instance )?(?P<address>\S+) has`},
		Cause: "The plan would destroy or replace {address|a resource}, and its lifecycle block forbids " +
			"that.",
		Remedy: "If that is not meant, undo the argument that the plan marks \"forces replacement\", or add a moved " +
			"block for a changed key. If it is meant, set `prevent_destroy = false`. To keep the object but stop " +
			"managing it, use `terraform state rm`.",
		Rules:     []diag.Rule{"protected-object", "replacement"},
		SourceURL: engineSourceURL + "tofu/node_resource_abstract_instance.go",
		Sample: `Instance cannot be destroyed Resource example_widget.this has lifecycle.prevent_destroy set, but ` +
			`the plan calls for this resource to be destroyed.`,
	},
}
