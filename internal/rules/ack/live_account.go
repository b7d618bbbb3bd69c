package ack

import (
	"willapply/internal/analysis/query"
	"willapply/internal/live/alibaba"
	"willapply/internal/schema"
)

// accountClient is an API client for the account and region that contain a resource.
type accountClient struct {
	*alibaba.Client
	// accountID is empty while the account ID is unknown.
	accountID string
}

// connectAccount returns the client for the provider configuration of resource.
// The second result is false if the settings are unknown, or if the credentials are pending or unavailable.
func connectAccount(resource query.Object) (accountClient, bool) {
	settings, isKnown := readProviderSettings(resource)
	if !isKnown {
		return accountClient{}, false
	}
	client := accountClient{Client: alibaba.NewClient(resource.Session(), settings)}
	_, hasCredentials := resource.FetchResult(client.LoadCredentials())
	if hasCredentials {
		client.accountID, _ = resource.FetchResult(client.GetAccountID())
	}
	return client, hasCredentials
}

// connectAccountIfNew is like connectAccount, but the second result is also false if resource already exists.
func connectAccountIfNew(resource query.Object) (accountClient, bool) {
	if !resource.IsNew() {
		return accountClient{}, false
	}
	return connectAccount(resource)
}

// mayContain returns false only if resource is certainly in another account or, if isRegional, in another region.
func (c accountClient) mayContain(resource query.Object, isRegional bool) bool {
	other, ok := connectAccount(resource)
	if !ok {
		return true
	}
	mayBeSameAccount := c.accountID == other.accountID || c.accountID == "" || other.accountID == ""
	return mayBeSameAccount && (!isRegional || c.Region() == other.Region())
}

// readProviderSettings reads the provider block of resource. The second result is false if an argument is unknown.
func readProviderSettings(resource query.Object) (alibaba.Settings, bool) {
	provider := resource.ProviderSettings()
	readArgument := func(key schema.Key) alibaba.Argument {
		return alibaba.Argument{Value: provider.GetString(key), IsConfigured: provider.IsConfigured(key)}
	}
	settings := alibaba.Settings{
		Dir:                   resource.RootDirectory(),
		Region:                readArgument("region"),
		Profile:               readArgument("profile"),
		SharedCredentialsFile: readArgument("shared_credentials_file"),
		AccessKey:             readArgument("access_key"),
		SecretKey:             readArgument("secret_key"),
		SecurityToken:         readArgument("security_token"),
		ECSRoleName:           readArgument("ecs_role_name"),
		CredentialsURI:        readArgument("credentials_uri"),
		Endpoints:             map[alibaba.Product]string{},
	}
	for _, block := range provider.ListBlocks("assume_role") {
		settings.AssumeRole = &alibaba.AssumeRole{
			RoleARN:     readArgument("assume_role.role_arn"),
			SessionName: readArgument("assume_role.session_name"),
			Policy:      block.GetString("policy"),
			ExternalID:  block.GetString("external_id"),
		}
	}
	for _, block := range provider.ListBlocks("assume_role_with_oidc") {
		settings.OIDC = &alibaba.OIDC{
			ProviderARN: readArgument("assume_role_with_oidc.oidc_provider_arn"),
			RoleARN:     readArgument("assume_role_with_oidc.role_arn"),
			SessionName: readArgument("assume_role_with_oidc.role_session_name"),
			Token:       readArgument("assume_role_with_oidc.oidc_token"),
			TokenFile:   readArgument("assume_role_with_oidc.oidc_token_file"),
			Policy:      block.GetString("policy"),
		}
	}
	for _, block := range provider.ListBlocks("endpoints") {
		for _, product := range []alibaba.Product{alibaba.CS, alibaba.ECS, alibaba.RAM, alibaba.STS, alibaba.VPC} {
			settings.Endpoints[product] = block.GetString(schema.Key(product))
		}
	}
	return settings, provider.AreKnown()
}
