package fakeaks

import (
	"net/http"

	"github.com/golang-jwt/jwt/v5"
)

func formatBaseURL(r *http.Request) string { return "https://" + r.Host }

func (a *Account) getMetadata(r *http.Request, _ string) (int, jsonObject) {
	baseURL := formatBaseURL(r)
	return http.StatusOK, jsonObject{
		"name":                     "AzureCloud",
		"resourceManager":          baseURL + "/",
		"microsoftGraphResourceId": baseURL + "/",
		"authentication": jsonObject{
			"loginEndpoint":    baseURL,
			"audiences":        []string{baseURL + "/"},
			"tenant":           "common",
			"identityProvider": "AAD",
		},
	}
}

func (a *Account) getOpenIDConfiguration(r *http.Request, tenantID string) (int, jsonObject) {
	tenantURL := formatBaseURL(r) + "/" + tenantID
	return http.StatusOK, jsonObject{
		"issuer":                 tenantURL + "/v2.0",
		"authorization_endpoint": tenantURL + "/oauth2/v2.0/authorize",
		"token_endpoint":         tenantURL + "/oauth2/v2.0/token",
	}
}

// isSignedByClient reports whether assertion is a JWT that ClientID issued with the key of a.ClientCertificate.
func (a *Account) isSignedByClient(assertion string) bool {
	if a.ClientCertificate == nil {
		return false
	}
	getPublicKey := func(*jwt.Token) (any, error) { return a.ClientCertificate.PublicKey, nil }
	_, err := jwt.Parse(assertion, getPublicKey, jwt.WithIssuer(ClientID))
	return err == nil
}

// issueAccessToken implements the client credentials flow of Microsoft Entra ID.
func (a *Account) issueAccessToken(r *http.Request, tenantID string) (int, jsonObject) {
	assertion := r.PostFormValue("client_assertion")
	isKnownClient := tenantID == TenantID && r.PostFormValue("client_id") == ClientID
	hasValidCredential := r.PostFormValue("client_secret") == ClientSecret ||
		assertion == OIDCToken || a.isSignedByClient(assertion)
	if !isKnownClient || !hasValidCredential || r.PostFormValue("grant_type") != "client_credentials" {
		return http.StatusUnauthorized, jsonObject{"error": "invalid_client", "error_description": r.PostForm.Encode()}
	}
	return http.StatusOK, jsonObject{"token_type": "Bearer", "expires_in": 3599, "access_token": AccessToken}
}

// issueOIDCToken implements the token endpoints of GitHub Actions (GET) and Azure Pipelines (POST).
func (a *Account) issueOIDCToken(r *http.Request, _ string) (int, jsonObject) {
	parameters := r.URL.Query()
	switch {
	case r.Header.Get("Authorization") != "Bearer "+OIDCRequestToken:
		return http.StatusUnauthorized, jsonObject{}
	case r.Method == http.MethodGet && parameters.Get("audience") == "api://AzureADTokenExchange":
		return http.StatusOK, jsonObject{"value": OIDCToken}
	case r.Method == http.MethodPost && parameters.Has("serviceConnectionId") && parameters.Has("api-version"):
		return http.StatusOK, jsonObject{"oidcToken": OIDCToken}
	}
	return http.StatusBadRequest, jsonObject{}
}

// issueManagedIdentityToken implements the token endpoint of the Azure Instance Metadata Service.
func (a *Account) issueManagedIdentityToken(r *http.Request, _ string) (int, jsonObject) {
	if r.Header.Get("Metadata") != "true" || r.URL.Query().Get("resource") != formatBaseURL(r) {
		return http.StatusBadRequest, jsonObject{"error": "invalid_request"}
	}
	return http.StatusOK, jsonObject{"token_type": "Bearer", "expires_in": "3599", "access_token": AccessToken}
}
