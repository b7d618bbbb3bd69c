package google

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"golang.org/x/oauth2"
	googleauth "golang.org/x/oauth2/google"
	"golang.org/x/oauth2/google/externalaccount"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

const (
	cloudPlatformScope = "https://www.googleapis.com/auth/cloud-platform"
	userEmailScope     = "https://www.googleapis.com/auth/userinfo.email"
	defaultUniverse    = "googleapis.com"
	// serviceAccountPrefix starts the resource name of a service account in any project.
	serviceAccountPrefix = "projects/-/serviceAccounts/"
)

// These errors replace those of the OAuth library, which may contain secrets.
var (
	errNoCredentials      = errors.New("no Google credentials were found")
	errInvalidCredentials = errors.New("the Google credentials cannot be read")
	errNoToken            = errors.New("no access token was issued for the Google credentials")
)

var (
	errUnsupportedUniverse = errors.New("only the universe domain " + defaultUniverse + " is supported")
	errTokenIsPath         = errors.New("access_token in the provider block is a file path, and the file's content " +
		"would be sent to the API; set GOOGLE_OAUTH_ACCESS_TOKEN instead")
	errUnsafeCredentialsType = errors.New("credentials in the provider block must have the type service_account or " +
		"authorized_user, because other types can run a command or send a file; " +
		"set GOOGLE_APPLICATION_CREDENTIALS instead")
)

// identity is an authenticated caller. email is empty unless the credentials name a service account.
type identity struct{ token, email string }

// credentialsFile contains the fields of a credentials file that Client inspects.
type credentialsFile struct {
	Type             googleauth.CredentialsType
	Email            string `json:"client_email"`
	TokenURI         string `json:"token_uri"`
	ImpersonationURL string `json:"service_account_impersonation_url"`
	UniverseDomain   string `json:"universe_domain"`
}

// authenticate returns the identity that signs requests, after impersonation. The session caches the result.
func (c *Client) authenticate() (identity, error) {
	return c.session.ComputeOnce(c.cacheKey+"identity", func(ctx context.Context) (identity, error) {
		if cmp.Or(c.UniverseDomain, defaultUniverse) != defaultUniverse {
			return identity{}, errUnsupportedUniverse
		}
		source, err := c.fetchSourceIdentity(ctx)
		// The provider ignores impersonate_service_account if external_credentials is set.
		if err != nil || c.ImpersonatedAccount == "" || c.ExternalCredentials.Token != "" {
			return source, err
		}
		return c.impersonateAccount(ctx, source)
	})
}

// fetchSourceIdentity returns the identity before impersonation. Credentials have the provider's precedence.
func (c *Client) fetchSourceIdentity(ctx context.Context) (identity, error) {
	accessToken := c.AccessToken
	credentials := c.Credentials
	isFromConfig := accessToken != "" || credentials != ""
	if !isFromConfig {
		accessToken = os.Getenv("GOOGLE_OAUTH_ACCESS_TOKEN")
		credentials = getFirstEnv("GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON")
	}
	if accessToken != "" && c.ExternalCredentials.Token == "" {
		content, isFile, err := c.readPathOrContent(accessToken)
		if isFile && isFromConfig {
			return identity{}, errTokenIsPath
		}
		return identity{token: content}, err
	}

	relay := c.session.NewRelay(parseTokenError)
	ctx = context.WithValue(ctx, oauth2.HTTPClient, relay.Client())
	tokenSource, email, err := c.newTokenSource(ctx, credentials, isFromConfig)
	if err != nil {
		return identity{}, err
	}
	token, err := tokenSource.Token()
	if err != nil || token.AccessToken == "" {
		return identity{}, cmp.Or(relay.LastErr, errNoToken)
	}
	return identity{token: token.AccessToken, email: email}, nil
}

// newTokenSource returns the token source for c.ExternalCredentials if set, and otherwise for credentials.
// email is the service account that the tokens identify, or "" if unknown.
func (c *Client) newTokenSource(
	ctx context.Context, credentials string, isFromConfig bool,
) (tokenSource oauth2.TokenSource, email string, err error) {
	if external := c.ExternalCredentials; external.Token != "" {
		impersonationURL := "https://" + string(iamCredentials) + "/v1/" + serviceAccountPrefix +
			url.PathEscape(external.ServiceAccount) + ":generateAccessToken"
		tokenSource, err := externalaccount.NewTokenSource(ctx, externalaccount.Config{
			Audience:                       external.Audience,
			SubjectTokenType:               "urn:ietf:params:oauth:token-type:jwt",
			SubjectTokenSupplier:           staticSubjectToken(external.Token),
			Scopes:                         c.Scopes,
			ServiceAccountImpersonationURL: impersonationURL,
		})
		if err != nil {
			return nil, "", errInvalidCredentials
		}
		return tokenSource, external.ServiceAccount, nil
	}

	loaded, err := c.loadCredentials(ctx, credentials, isFromConfig)
	if err != nil {
		return nil, "", err
	}
	var file credentialsFile
	_ = json.Unmarshal(loaded.JSON, &file) // Credentials from the metadata server have no JSON.
	if cmp.Or(file.UniverseDomain, defaultUniverse) != defaultUniverse {
		return nil, "", errUnsupportedUniverse
	}
	impersonationPattern := regexcache.MustCompile(`/serviceAccounts/([^/]+):generateAccessToken$`)
	if match := impersonationPattern.FindStringSubmatch(file.ImpersonationURL); match != nil {
		return loaded.TokenSource, match[1], nil
	}
	return loaded.TokenSource, file.Email, nil
}

// loadCredentials loads credentials, which is a path or JSON, or the Application Default Credentials if it is empty.
func (c *Client) loadCredentials(
	ctx context.Context, credentials string, isFromConfig bool,
) (*googleauth.Credentials, error) {
	// An OAuth client file requires an interactive login, for which the library calls AuthHandler without a nil check.
	params := googleauth.CredentialsParams{
		Scopes:      c.Scopes,
		AuthHandler: func(string) (string, string, error) { return "", "", errNoToken },
	}
	if credentials == "" {
		loaded, err := googleauth.FindDefaultCredentialsWithParams(ctx, params)
		if err != nil {
			return nil, errNoCredentials
		}
		return loaded, nil
	}

	var file credentialsFile
	content, _, err := c.readPathOrContent(credentials)
	if err != nil || json.Unmarshal([]byte(content), &file) != nil {
		return nil, errInvalidCredentials
	}
	if isFromConfig {
		if err := c.checkCredentialsAllowed(file); err != nil {
			return nil, err
		}
	}
	loaded, err := googleauth.CredentialsFromJSONWithTypeAndParams(ctx, []byte(content), file.Type, params)
	if err != nil {
		return nil, errInvalidCredentials
	}
	return loaded, nil
}

// checkCredentialsAllowed rejects credentials from the configuration that could run a command or leak a secret.
// An untrusted configuration can combine the user's secrets with a token_uri of its choice.
func (c *Client) checkCredentialsAllowed(file credentialsFile) error {
	if file.Type != googleauth.ServiceAccount && file.Type != googleauth.AuthorizedUser {
		return errUnsafeCredentialsType
	}
	switch file.TokenURI {
	case "", googleauth.JWTTokenURL, "https://accounts.google.com/o/oauth2/token":
		return nil
	}
	return c.session.CheckEndpointAllowed(file.TokenURI)
}

// readPathOrContent returns the trimmed content of the file at value, or value itself if no such file exists.
func (c *Client) readPathOrContent(value string) (content string, isFile bool, err error) {
	if info, _ := os.Stat(c.RootDirectory.ResolvePath(value)); info == nil {
		return value, false, nil
	}
	fileContent, err := c.RootDirectory.ReadFile(value)
	if err != nil {
		return "", true, errInvalidCredentials
	}
	return strings.TrimSpace(string(fileContent)), true, nil
}

// impersonateAccount exchanges the token of source for a token of c.ImpersonatedAccount.
func (c *Client) impersonateAccount(ctx context.Context, source identity) (identity, error) {
	var requestBody struct {
		Delegates []string `json:"delegates,omitempty"`
		Scope     []string `json:"scope"`
	}
	requestBody.Scope = c.Scopes
	for _, delegate := range c.Delegates {
		email := strings.TrimPrefix(delegate, serviceAccountPrefix)
		requestBody.Delegates = append(requestBody.Delegates, serviceAccountPrefix+email)
	}
	request := newRequest(iamCredentials, serviceAccountPrefix+"%s:generateAccessToken", c.ImpersonatedAccount)
	requestURL, err := c.buildURL(request)
	if err != nil {
		return identity{}, err
	}
	responseBody, err := c.sendRequest(ctx, requestURL, requestBody, source.token, "")
	if err != nil {
		return identity{}, fmt.Errorf("impersonating %s requires iam.serviceAccounts.getAccessToken: %s",
			c.ImpersonatedAccount, live.DescribeError(err))
	}
	var response struct{ AccessToken string }
	if json.Unmarshal(responseBody, &response) != nil || response.AccessToken == "" {
		return identity{}, errNoToken
	}
	return identity{token: response.AccessToken, email: c.ImpersonatedAccount}, nil
}

// staticSubjectToken is an externalaccount.SubjectTokenSupplier that always returns the same token.
type staticSubjectToken string

func (t staticSubjectToken) SubjectToken(context.Context, externalaccount.SupplierOptions) (string, error) {
	return string(t), nil
}
