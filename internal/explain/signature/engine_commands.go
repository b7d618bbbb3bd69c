package signature

import "willapply/internal/diag"

// engineCommandSignatures match errors related to providers, saved plans, imports, moves and the command line.
var engineCommandSignatures = []Signature{
	{
		Name: "provider-signature",
		Patterns: []string{
			`openpgp: signature made by unknown entity|Error verifying GPG signature for provider|^unable to verify signature`,
		},
		Cause: "The engine does not know the key that signed the provider's release. Engines from before April 2021 " +
			"lack HashiCorp's present key, and 0.12 cannot verify third parties' providers.",
		Remedy: "Move to the last patch of your engine's series (0.12.31, 0.13.7, 0.14.11) or to a newer one; " +
			"a third party's provider needs 0.13 and a source in required_providers. On a current engine, do not " +
			"trust that package.",
		SourceURL: "https://github.com/hashicorp/terraform/issues/28557",
		Sample:    `Error installing provider "widget": openpgp: signature made by unknown entity.`,
	},
	{
		Name:     "provider-legacy-address",
		Patterns: []string{`Invalid legacy provider address`},
		Cause:    "The state or the configuration names a provider in the form of 0.12, without a namespace.",
		Remedy: "Run `terraform state replace-provider -- -/NAME NAMESPACE/NAME` for each, or apply once with 0.13, " +
			"then `terraform init`.",
		SourceURL: engineSourceURL + "command/init.go",
		Sample: `Invalid legacy provider address This configuration or its associated state refers to the ` +
			`unqualified provider "widget".`,
	},
	{
		Name: "provider-config-unknown",
		Patterns: []string{
			`depends on values that cannot be determined until apply|Providers for import can currently only depend on variables`,
		},
		Cause: "A provider's configuration depends on a value that is not known in this command, typically a " +
			"cluster's endpoint during an import.",
		Remedy: "Apply what it depends on first with -target, or give that provider literal values for the one " +
			"command. From 1.5 on, an import block does the import within an ordinary plan.",
		SourceURL: engineSourceURL + "tofu/node_provider.go",
		Sample: `Invalid provider configuration The configuration for provider["example/widget"] depends on values ` +
			`that cannot be determined until apply.`,
	},
	{
		Name:     "no-configuration",
		Patterns: []string{`^No (?:Terraform |OpenTofu )?configuration files`},
		Cause:    "The working directory has no .tf files.",
		Remedy: "Change to the root module's directory, or pass -chdir=DIR. In CI, check the checkout and the step's " +
			"working directory.",
		SourceURL: engineSourceURL + "backend/local/backend_plan.go",
		Sample:    `No configuration files Plan requires configuration to be present.`,
	},
	{
		Name: "static-value-needed",
		Patterns: []string{
			`^(?:Variables not allowed|Function calls not allowed|Unable to compute static value|Dynamic value in static context|Module output not supported in static context|Unable to use variable in static context)`,
		},
		Cause: "This place is read before expressions are evaluated, so it cannot hold that reference or call. " +
			"A word without quotes counts as a reference.",
		Remedy: "Write a literal, with quotes around a string (also inside -var and .tfvars). " +
			"Give backend settings with -backend-config, and move a computed default into locals. " +
			"In a type, optional() needs engine 1.3.",
		SourceURL: engineSourceURL + "configs/static_scope.go",
		Sample:    `Variables not allowed Variables may not be used here. bucket = var.bucket`,
	},
	{
		Name: "state-undecodable",
		Patterns: []string{
			`Unable to (?:Upgrade Resource State|Read Previously Saved State)|Failed to decode resource from state|Invalid resource instance data in state|failed to decode identity|^missing expected [\[{]`,
		},
		Cause: "The state holds this resource in a shape that the installed provider version cannot read or convert. " +
			"It was written by another version.",
		Remedy: "Save `terraform state pull`. After a downgrade, go back up. After an upgrade, try the newest " +
			"release, or apply once with the last release of the old major version first. " +
			"Otherwise `terraform state rm` the resource and import it: the object itself is untouched.",
		Rules:     []diag.Rule{"version-skew"},
		SourceURL: helmIssuesURL + "1870",
		Sample:    `Unable to Upgrade Resource State This resource was implemented with an UpgradeState() method`,
	},
	{
		Name: "identity-changed",
		Patterns: []string{
			`Unexpected Identity Change|unexpectedly returned a different identity|^Missing Resource Identity`,
		},
		Cause: "The identity that the provider reports for the object is missing or differs from the one in the " +
			"state. Mostly a create failed or timed out and left an empty one, which is a bug of the provider.",
		Remedy: "Upgrade the provider. If it stays, `terraform state rm` the resource, then import it, or delete the " +
			"half-made object and apply.",
		SourceURL: "https://github.com/hashicorp/terraform-provider-kubernetes/pull/2841",
		Sample:    `Unexpected Identity Change: During the read operation`,
	},
	{
		Name: "plan-variable-differs",
		Patterns: []string{
			`Mismatch between input and plan variable value|Can't (?:change variable|set variables) when applying a saved plan`,
		},
		Cause: "A saved plan carries its variables' values, and this apply was given values too, which differ or " +
			"which this engine does not take.",
		Remedy: "Apply the plan without -var and -var-file, and with the TF_VAR_ variables and .auto.tfvars of the " +
			"plan step; look also in TF_CLI_ARGS. To change a value, plan again. A token that differs per job should " +
			"be an ephemeral variable.",
		SourceURL: engineSourceURL + "tofu/context_apply.go",
		Sample: `Mismatch between input and plan variable value Value saved in the plan file for variable "size" is ` +
			`different`,
	},
	{
		Name: "plan-unreadable",
		Patterns: []string{
			`Failed to load "[^"]*" as a plan file|Failed to read plan from plan file|plan files cannot be transferred between different|^zip: not a valid zip file`,
		},
		Cause: "The argument of apply is no plan file that this engine can read: it is missing, is text, JSON or a " +
			"directory, or another version made it.",
		Remedy: "Make it with `terraform plan -out=FILE`, not by redirecting output, carry it to the apply job " +
			"unchanged, and use one engine version in both. For a directory, use -chdir.",
		SourceURL: engineSourceURL + "command/apply.go",
		Sample:    `Failed to load "run.tfplan" as a plan file Error: zip: not a valid zip file`,
	},
	{
		Name:      "plan-incomplete",
		Patterns:  []string{`Cannot apply (?:incomplete|failed) plan`},
		Cause:     "The plan step failed, and saved its partial plan only for inspection.",
		Remedy:    "Mend the error in that step's output and plan again. Make the pipeline stop when the plan fails.",
		SourceURL: engineSourceURL + "backend/local/backend_apply.go",
		Sample:    `Cannot apply incomplete plan`,
	},
	{
		Name: "import-target",
		Patterns: []string{
			`Configuration for import target does not exist|Import block target does not exist|Import to non-existent module|resource address "[^"]+" does not exist in the configuration`,
		},
		Cause: "The import's address is not in the configuration.",
		Remedy: "Write the resource block first, or plan with -generate-config-out=FILE. " +
			"Give the whole address, with module path and [0] or [\"KEY\"], in single quotes for the shell, and " +
			"check that count or for_each makes that instance.",
		SourceURL: engineSourceURL + "tofu/context_plan.go",
		Sample:    `Configuration for import target does not exist`,
	},
	{
		Name:      "move-excluded",
		Patterns:  []string{`Moved resource instances excluded by targeting`},
		Cause:     "A moved block changes addresses in this run, and -target leaves some of them out.",
		Remedy:    "Add the -target options that the message lists, or apply once without any.",
		SourceURL: engineSourceURL + "tofu/context_plan.go",
		Sample:    `Moved resource instances excluded by targeting`,
	},
	{
		Name:     "remote-state-missing",
		Patterns: []string{`Unable to find remote state`},
		Cause:    "terraform_remote_state found no state at that place and workspace.",
		Remedy: "Apply the other configuration first, and compare bucket, key or prefix, and workspace with its " +
			"backend.",
		SourceURL: engineSourceURL + "builtin/providers/tf/data_source_state.go",
		Sample: `Unable to find remote state No stored state was found for the given workspace in the given ` +
			`backend.`,
	},
	{
		Name:     "workspace-unknown",
		Patterns: []string{`Currently selected workspace "[^"]+" does not exist|^Workspace "[^"]+" doesn't exist`},
		Cause:    "The backend has no workspace of that name.",
		Remedy: "Compare with `terraform workspace list`, and check TF_WORKSPACE and the backend's key. " +
			"Make it with `terraform workspace new`.",
		SourceURL: engineSourceURL + "command/meta_backend.go",
		Sample:    `Currently selected workspace "dev" does not exist`,
	},
	{
		Name: "variable-file",
		Patterns: []string{
			`Failed to read variables file|Invalid -var option|Variable declaration in \.tfvars file|^Value for undeclared variable`,
		},
		Cause: "A -var or -var-file names a file or variable that is not there, or is not of the form NAME=VALUE.",
		Remedy: "The path is relative to the working directory, after -chdir. Declare each variable in a .tf file; " +
			"a .tfvars file only assigns. In PowerShell, quote the whole option.",
		SourceURL: engineSourceURL + "command/meta_vars.go",
		Sample:    `Failed to read variables file Given variables file dev.tfvars does not exist.`,
	},
	{
		Name: "command-line",
		Patterns: []string{
			`^(?:Too many command line arguments|Failed to parse command-line flags|flag provided but not defined|Incompatible plan options)`,
		},
		Cause: "The engine does not take these arguments.",
		Remedy: "Put options before the plan file or address, and -chdir=DIR before the subcommand. " +
			"Quote values with spaces, and in PowerShell each option that has a dot. Check TF_CLI_ARGS and " +
			"`terraform COMMAND -help`.",
		SourceURL: engineSourceURL + "command/arguments/common.go",
		Sample: `Too many command line arguments To specify a working directory for the plan, use the global -chdir ` +
			`flag.`,
	},
}
