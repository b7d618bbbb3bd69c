package azure

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os/exec"
	"time"

	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"

	"willapply/internal/live"
)

const defaultMSIEndpoint = "http://169.254.169.254/metadata/identity/oauth2/token"

// fetchTokenWithManagedIdentity requests a token from msi_endpoint, as the provider does. It does not use
// azidentity, which accepts no endpoint and reads environment variables that the provider ignores.
func (a *authenticator) fetchTokenWithManagedIdentity(ctx context.Context) (string, error) {
	requestURL, err := url.Parse(cmp.Or(a.settings.getString("msi_endpoint"), defaultMSIEndpoint))
	if err != nil || requestURL.Host == "" {
		return "", errors.New("msi_endpoint is not an absolute URL")
	}
	if configured := a.settings["msi_endpoint"]; configured != "" && configured != defaultMSIEndpoint {
		if err := a.session.CheckEndpointAllowed(requestURL.Scheme + "://" + requestURL.Host); err != nil {
			return "", err
		}
	}
	parameters := url.Values{
		"api-version": {cmp.Or(a.settings.getString("msi_api_version"), "2018-02-01")},
		"resource":    {a.endpoints.resourceManagerURL},
	}
	if a.clientID != "" {
		parameters.Set("client_id", a.clientID)
	}
	requestURL.RawQuery = parameters.Encode()

	// A request through a proxy would return a token for the identity of the proxy's host.
	directSession := live.Open(ctx, a.session.Options)
	defer directSession.Close()
	directSession.HTTPClient.Transport.(*http.Transport).Proxy = nil

	response, err := fetchJSON[struct {
		AccessToken string `json:"access_token"`
	}](ctx, directSession, http.MethodGet, requestURL.String(), http.Header{"Metadata": {"true"}})
	if response.AccessToken == "" {
		return "", cmp.Or(err, live.ErrInvalidResponse)
	}
	return response.AccessToken, nil
}

// fetchTokenWithCLI runs the Azure CLI with the subscription ID and without a tenant ID, as the provider does.
func (a *authenticator) fetchTokenWithCLI(ctx context.Context) (string, error) {
	options := &azidentity.AzureCLICredentialOptions{Subscription: a.subscriptionID}
	credential, err := azidentity.NewAzureCLICredential(options)
	if err != nil {
		return "", err
	}
	token, err := credential.GetToken(ctx, a.buildTokenRequest())
	if err != nil {
		// err is discarded because it quotes the CLI's output, which may contain secrets.
		return "", cmp.Or(ctx.Err(), errors.New("the provider has no other credentials, "+
			"and the Azure CLI is not installed or not signed in to the subscription"))
	}
	return token.Token, nil
}

// readCLISubscriptionID returns the default subscription of the Azure CLI, or "" if the command fails.
func readCLISubscriptionID(ctx context.Context) string {
	command := exec.CommandContext(ctx, "az", "account", "show", "-o=json")
	command.WaitDelay = time.Second
	output, _ := command.Output() // A failed command prints no account, so the ID remains empty.
	var account struct{ ID string }
	_ = json.Unmarshal(output, &account)
	return account.ID
}
