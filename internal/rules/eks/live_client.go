package eks

import (
	"cmp"

	"willapply/internal/analysis/query"
	"willapply/internal/live"
	"willapply/internal/live/aws"
	"willapply/internal/schema"
)

// newClient returns a client for the account and the region of resource.
// If a provider argument or the region is unknown, newClient records an unchecked item and returns false.
func newClient(resource query.Object) (aws.Client, bool) {
	provider := resource.ProviderSettings()
	settings := readSettings(provider)
	settings.RootDirectory = resource.RootDirectory()
	if !provider.AreKnown() {
		return aws.Client{}, false
	}
	region := resource.Get("region")
	if region.AsString() == "" && !region.IsUnset().IsTrue {
		resource.ReportUnchecked("the account of "+resource.Address(),
			"the region argument is unknown", "Set the variables that region references.")
		return aws.Client{}, false
	}
	return aws.NewClient(resource.Session(), settings, region.AsString()), true
}

// readSettings reads the arguments of an aws provider block that select credentials and endpoints.
func readSettings(provider query.ProviderSettings) aws.Settings {
	settings := aws.Settings{
		Region:           provider.GetString("region"),
		STSRegion:        provider.GetString("sts_region"),
		AccessKey:        provider.GetString("access_key"),
		SecretKey:        provider.GetString("secret_key"),
		SessionToken:     provider.GetString("token"),
		Profile:          provider.GetString("profile"),
		ConfigFiles:      provider.GetStrings("shared_config_files"),
		CredentialsFiles: provider.GetStrings("shared_credentials_files"),
		Endpoints:        map[string]string{},
		UseFIPS:          provider.GetString("use_fips_endpoint") == "true",
		HasProxy:         provider.GetString("http_proxy")+provider.GetString("https_proxy") != "",
		SkipMetadata:     provider.GetString("skip_metadata_api_check") == "true",
		MetadataEndpoint: provider.GetString("ec2_metadata_service_endpoint"),
		SkipIdentity: provider.GetString("skip_credentials_validation") == "true" &&
			provider.GetString("skip_requesting_account_id") == "true",
		AllowedAccountIDs:   provider.GetStrings("allowed_account_ids"),
		ForbiddenAccountIDs: provider.GetStrings("forbidden_account_ids"),
	}
	if path := provider.GetString("shared_credentials_file"); path != "" {
		settings.CredentialsFiles = append(settings.CredentialsFiles, path)
	}
	for _, block := range provider.ListBlocks("endpoints") {
		for _, service := range []string{"ec2", "eks", "iam", "servicequotas", "sts"} {
			settings.Endpoints[service] = cmp.Or(settings.Endpoints[service], block.GetString(schema.Key(service)))
		}
	}
	for _, block := range provider.ListBlocks("assume_role_with_web_identity") {
		settings.WebIdentity = &aws.WebIdentity{
			AssumeRoleSettings: readAssumeRoleSettings(block),
			Token:              block.GetString("web_identity_token"),
			TokenFile:          block.GetString("web_identity_token_file"),
		}
	}
	for _, block := range provider.ListBlocks("assume_role") {
		settings.RoleChain = append(settings.RoleChain, readAssumeRoleSettings(block))
	}
	// The provider ignores a single assume_role block without role_arn.
	if len(settings.RoleChain) == 1 && settings.RoleChain[0].ARN == "" {
		settings.RoleChain = nil
	}
	return settings
}

func readAssumeRoleSettings(block query.ProviderSettings) aws.AssumeRoleSettings {
	return aws.AssumeRoleSettings{
		ARN:               block.GetString("role_arn"),
		SessionName:       block.GetString("session_name"),
		ExternalID:        block.GetString("external_id"),
		SourceIdentity:    block.GetString("source_identity"),
		Policy:            block.GetString("policy"),
		PolicyARNs:        block.GetStrings("policy_arns"),
		Tags:              block.GetMap("tags"),
		TransitiveTagKeys: block.GetStrings("transitive_tag_keys"),
	}
}

// queryAccount runs the query that newQuery builds against the account of resource.
// ok is false if the query is pending or failed, or if the provider configuration is unknown.
func queryAccount[T any](resource query.Object, newQuery func(aws.Client) live.Query[T]) (result T, ok bool) {
	client, ok := newClient(resource)
	if !ok {
		return result, false
	}
	return resource.FetchResult(newQuery(client))
}

// queryAccountWith is queryAccount for a client method that takes one argument.
func queryAccountWith[A, T any](
	resource query.Object, newQuery func(aws.Client, A) live.Query[T], argument A,
) (T, bool) {
	return queryAccount(resource, func(client aws.Client) live.Query[T] { return newQuery(client, argument) })
}
