package azure

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

const cliPrincipalName = "the Azure CLI's user"

// Authenticate returns a query for a Client with the subscription and credentials that settings select.
// Relative paths in settings are resolved against rootDirectory.
func Authenticate(session *live.Session, rootDirectory live.RootDirectory, settings Settings) live.Query[*Client] {
	queryKey := fmt.Sprintf("azure %q", settings)
	return live.Query[*Client]{
		Key:         queryKey,
		Description: "the Azure subscription",
		Permission:  "the credentials of the azurerm provider",
		Fetch: func(ctx context.Context) (*Client, error) {
			credentials, err := settings.loadCredentials(rootDirectory)
			if err != nil {
				return nil, err
			}
			a := authenticator{session: session, rootDirectory: rootDirectory, settings: settings, credentials: credentials}
			return a.newClient(ctx, queryKey)
		},
	}
}

// authenticator contains the inputs of an access token request.
type authenticator struct {
	credentials
	session        *live.Session
	rootDirectory  live.RootDirectory
	settings       Settings
	endpoints      cloudEndpoints
	subscriptionID string
}

// newClient resolves the subscription and the endpoints, fetches an access token, and records the account.
func (a *authenticator) newClient(ctx context.Context, queryKeyPrefix string) (*Client, error) {
	fetchToken, principalName := a.selectAuthMethod()
	if fetchToken == nil {
		return nil, errors.New("the provider has no credentials, and use_cli is false")
	}
	a.subscriptionID = a.settings.getString("subscription_id")
	if a.subscriptionID == "" && principalName == cliPrincipalName {
		a.subscriptionID = readCLISubscriptionID(ctx)
	}
	if !isGUID(a.subscriptionID) {
		return nil, errors.New("the provider has no valid subscription_id; " +
			"expected a GUID in the provider block, in ARM_SUBSCRIPTION_ID or from the Azure CLI")
	}
	endpoints, err := resolveEndpoints(ctx, a.session, a.settings)
	if err != nil {
		return nil, err
	}
	a.endpoints = endpoints
	accessToken, err := fetchToken(ctx)
	if err != nil {
		return nil, err
	}
	client := &Client{
		SubscriptionID:     strings.ToLower(a.subscriptionID),
		session:            a.session,
		queryKeyPrefix:     queryKeyPrefix,
		resourceManagerURL: endpoints.resourceManagerURL,
		accessToken:        accessToken,
	}
	a.session.RecordAccount("Azure subscription %s as %s", client.SubscriptionID, principalName)
	return client, nil
}

// selectAuthMethod returns the first authentication method whose settings are complete, or nil. As in the provider,
// there is no fallback if the selected method fails. principalName describes the caller in reports.
func (a *authenticator) selectAuthMethod() (fetchToken func(context.Context) (string, error), principalName string) {
	isSet := a.settings.isSet
	isEnabled := a.settings.isEnabled
	isApplication := a.tenantID != "" && a.clientID != ""
	isFederated := isApplication && (isEnabled("use_oidc") || isEnabled("use_aks_workload_identity"))
	applicationName := "a service principal"
	if isGUID(a.clientID) {
		applicationName = "client " + a.clientID
	}
	switch {
	case isApplication && (isSet("client_certificate") || isSet("client_certificate_path")):
		return a.fetchTokenWithCertificate, applicationName
	case isApplication && a.clientSecret != "":
		return a.fetchTokenWithSecret, applicationName
	case isFederated && a.oidcToken != "":
		return a.fetchTokenWithAssertion, applicationName
	case isFederated && isSet("oidc_request_url") && isSet("oidc_request_token"):
		return a.fetchTokenWithPipeline, applicationName
	case isEnabled("use_msi"):
		return a.fetchTokenWithManagedIdentity, "a managed identity"
	case !isSet("use_cli") || isEnabled("use_cli"):
		return a.fetchTokenWithCLI, cliPrincipalName
	}
	return nil, ""
}

func isGUID(value string) bool {
	return regexcache.MustCompile(`^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$`).MatchString(value)
}
