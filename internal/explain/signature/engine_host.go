package signature

// engineHostSignatures match errors related to the host and its network.
var engineHostSignatures = []Signature{
	{
		Name: "external-program",
		Patterns: []string{
			`External Program (?:Execution|Lookup) Failed|Unexpected External Program Results|can't find external program|failed to execute "[^"]+": `,
		},
		Cause: "The program of an external data source is missing, cannot run here, failed, or printed something " +
			"other than a JSON object of strings.",
		Remedy: "Run it by hand on the same machine, with the query as JSON on its input. " +
			"Install what it calls, and check its execute bit and line ends. A .sh script does not run on Windows by " +
			"itself: use WSL.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-google-project-factory/issues/772",
		Sample: `External Program Execution Failed The data source received an unexpected error while attempting to ` +
			`execute the program.`,
	},
	{
		Name:     "disk-full",
		Patterns: []string{`no space left on device`},
		Cause:    "A disk is full, usually that of the machine that runs the engine.",
		Remedy: "Free space, in the temporary directory too. Each .terraform holds its own providers unless " +
			"TF_PLUGIN_CACHE_DIR is set.",
		SourceURL: "https://github.com/siutsin/otaru/pull/1053",
		Sample:    `Failed to write plan file write run.tfplan: no space left on device.`,
	},
	{
		Name: "proxy-refused",
		Patterns: []string{
			`\b(?:Get|Post|Put|Patch|Delete) "?https://(?P<host>[^/"\s]+)[^"\s]*"?: (?:Forbidden|Proxy Authentication Required)\b`,
		},
		Cause: "The request never reached {host}: a refusal in this form comes from the proxy that HTTPS_PROXY " +
			"names.",
		Remedy:    "Have the proxy allow that host, or add it to NO_PROXY.",
		SourceURL: "https://github.com/terraform-google-modules/terraform-google-kubernetes-engine/issues/2299",
		Sample:    `Post "https://203.0.113.7/apis/apps/v1/deployments": Forbidden`,
	},
}
