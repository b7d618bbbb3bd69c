package azure

import (
	"cmp"
	"context"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"

	"github.com/Azure/azure-sdk-for-go/sdk/azcore"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/cloud"
	"github.com/Azure/azure-sdk-for-go/sdk/azcore/policy"
	"github.com/Azure/azure-sdk-for-go/sdk/azidentity"
	"software.sslmate.com/src/go-pkcs12"

	"willapply/internal/live"
)

func (a *authenticator) buildTokenRequest() policy.TokenRequestOptions {
	return policy.TokenRequestOptions{Scopes: []string{a.endpoints.resourceManagerURL + "/.default"}}
}

// exchangeCredential obtains an access token from Microsoft Entra ID for the credential that newCredential creates.
// It discards azidentity's errors, which may quote the credential.
func (a *authenticator) exchangeCredential(
	ctx context.Context, newCredential func(azcore.ClientOptions) (azcore.TokenCredential, error),
) (string, error) {
	relay := a.session.NewRelay(parseAPIError)
	credential, err := newCredential(azcore.ClientOptions{
		Cloud:     cloud.Configuration{ActiveDirectoryAuthorityHost: a.endpoints.loginURL},
		Transport: relay.Client(),
		Retry:     policy.RetryOptions{MaxRetries: -1}, // The relay performs the retries.
	})
	if err != nil {
		return "", errors.New("the provider's tenant_id, credential or login endpoint is not valid")
	}
	token, err := credential.GetToken(ctx, a.buildTokenRequest())
	if err != nil {
		return "", cmp.Or(relay.LastErr, errors.New("the Microsoft Entra ID response contains no access token"))
	}
	return token.Token, nil
}

func (a *authenticator) fetchTokenWithSecret(ctx context.Context) (string, error) {
	return a.exchangeCredential(ctx, func(options azcore.ClientOptions) (azcore.TokenCredential, error) {
		return azidentity.NewClientSecretCredential(a.tenantID, a.clientID, a.clientSecret,
			&azidentity.ClientSecretCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
	})
}

// fetchTokenWithCertificate decodes the PKCS #12 bundle with the same library as the provider, because azidentity
// cannot decode AES-encrypted bundles.
func (a *authenticator) fetchTokenWithCertificate(ctx context.Context) (string, error) {
	bundle, err := base64.StdEncoding.DecodeString(a.settings.getString("client_certificate"))
	if err != nil {
		return "", errors.New("client_certificate is not valid base64")
	}
	if len(bundle) == 0 {
		bundle, err = a.rootDirectory.ReadFile(a.settings.getString("client_certificate_path"))
		if err != nil {
			return "", errors.New("client_certificate_path is not a readable regular file")
		}
	}
	privateKey, certificate, _, err := pkcs12.DecodeChain(bundle, a.settings.getString("client_certificate_password"))
	if err != nil {
		return "", errors.New(
			"the client certificate is not a PKCS #12 bundle, or client_certificate_password is incorrect")
	}
	chain := []*x509.Certificate{certificate}
	return a.exchangeCredential(ctx, func(options azcore.ClientOptions) (azcore.TokenCredential, error) {
		return azidentity.NewClientCertificateCredential(a.tenantID, a.clientID, chain, privateKey,
			&azidentity.ClientCertificateCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
	})
}

func (a *authenticator) fetchTokenWithAssertion(ctx context.Context) (string, error) {
	getAssertion := func(context.Context) (string, error) { return a.oidcToken, nil }
	return a.exchangeCredential(ctx, func(options azcore.ClientOptions) (azcore.TokenCredential, error) {
		return azidentity.NewClientAssertionCredential(a.tenantID, a.clientID, getAssertion,
			&azidentity.ClientAssertionCredentialOptions{ClientOptions: options, DisableInstanceDiscovery: true})
	})
}

// fetchTokenWithPipeline requests an OIDC token and exchanges it for an access token. The issuer is Azure Pipelines
// if ado_pipeline_service_connection_id is set, and otherwise GitHub Actions.
func (a *authenticator) fetchTokenWithPipeline(ctx context.Context) (string, error) {
	requestURL, err := url.Parse(a.settings.getString("oidc_request_url"))
	if err != nil || requestURL.Host == "" {
		return "", errors.New("oidc_request_url is not an absolute URL")
	}
	if a.settings["oidc_request_url"] != "" {
		if err := a.session.CheckEndpointAllowed(requestURL.Scheme + "://" + requestURL.Host); err != nil {
			return "", err
		}
	}

	method := http.MethodGet
	defaultParameters := map[string]string{"audience": "api://AzureADTokenExchange"}
	if connectionID := a.settings.getString("ado_pipeline_service_connection_id"); connectionID != "" {
		method = http.MethodPost
		defaultParameters["api-version"] = "7.1"
		defaultParameters["serviceConnectionId"] = connectionID
	}
	parameters := requestURL.Query()
	for name, defaultValue := range defaultParameters {
		parameters.Set(name, cmp.Or(parameters.Get(name), defaultValue))
	}
	requestURL.RawQuery = parameters.Encode()
	header := newBearerHeader(a.settings.getString("oidc_request_token"))
	header.Set("Content-Type", "application/json")

	response, err := fetchJSON[struct{ Value, OIDCToken string }](ctx, a.session, method, requestURL.String(), header)
	a.oidcToken = cmp.Or(response.OIDCToken, response.Value)
	if a.oidcToken == "" {
		return "", cmp.Or(err, live.ErrInvalidResponse)
	}
	return a.fetchTokenWithAssertion(ctx)
}
