package alibaba

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/aliyun/credentials-go/credentials/providers"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

// credentials is an access key with an optional STS token. The zero value makes requests anonymous.
type credentials struct {
	ID     string `json:"AccessKeyId"`
	Secret string `json:"AccessKeySecret"`
	Token  string `json:"SecurityToken"`
	// isAmbient is true if any field comes from the environment rather than from the configuration.
	isAmbient bool
}

func (c credentials) isComplete() bool { return c.ID != "" && c.Secret != "" }

const defaultSessionName = "terraform"

// getCredentials returns the credentials of the provider configuration, which are cached in the session.
// It fails if the settings are invalid.
func (c *Client) getCredentials() (credentials, error) {
	if c.settingsErr != nil {
		return credentials{}, c.settingsErr
	}
	return c.session.ComputeOnce("alibaba credentials "+c.credentialsKey, c.fetchCredentials)
}

func (c *Client) fetchCredentials(ctx context.Context) (credentials, error) {
	keys, err := c.fetchSourceCredentials(ctx)
	if err != nil {
		return credentials{}, err
	}
	if !keys.isComplete() {
		return credentials{}, errors.New("the alicloud provider has no credentials; " +
			"set ALIBABA_CLOUD_ACCESS_KEY_ID and ALIBABA_CLOUD_ACCESS_KEY_SECRET, or select a profile")
	}
	role := c.settings.AssumeRole
	if role == nil {
		return keys, nil
	}
	return c.assumeRole(ctx, keys, "AssumeRole", parameters{
		"RoleArn":         role.RoleARN.Value,
		"RoleSessionName": cmp.Or(role.SessionName.Value, defaultSessionName),
		"Policy":          role.Policy,
		"ExternalId":      role.ExternalID,
	})
}

// fetchSourceCredentials returns the credentials that the provider has before it processes assume_role.
func (c *Client) fetchSourceCredentials(ctx context.Context) (credentials, error) {
	settings := c.settings
	staticKeys := credentials{
		ID:        settings.AccessKey.Value,
		Secret:    settings.SecretKey.Value,
		Token:     settings.SecurityToken.Value,
		isAmbient: settings.AccessKey.isAmbient() || settings.SecretKey.isAmbient() || settings.SecurityToken.isAmbient(),
	}
	switch {
	case staticKeys.isComplete():
		return staticKeys, nil
	case c.profile.isDynamic():
		return c.fetchProfileCredentials()
	case settings.CredentialsURI.Value != "":
		return c.fetchURICredentials(ctx)
	case staticKeys.ID == "" && settings.ECSRoleName.Value != "":
		return fetchInstanceCredentials(settings.ECSRoleName.Value)
	case staticKeys.ID == "" && settings.OIDC != nil:
		return c.fetchOIDCCredentials(ctx, *settings.OIDC)
	}
	return staticKeys, nil
}

// fetchProfileCredentials resolves a dynamic profile. It rejects a profile file that the configuration selects,
// because an untrusted configuration could use such a file to run commands.
func (c *Client) fetchProfileCredentials() (credentials, error) {
	settings := c.settings
	profilePath := settings.resolveProfilePath()
	if settings.SharedCredentialsFile.IsConfigured && profilePath != settings.Dir.ResolvePath(defaultProfilePath) {
		return credentials{}, fmt.Errorf("profile mode %s can run commands and upload files, so it is not loaded from a "+
			"shared_credentials_file in the configuration; set ALIBABA_CLOUD_CREDENTIALS_FILE instead", c.profile.Mode)
	}
	provider, err := providers.NewCLIProfileCredentialsProviderBuilder().
		WithProfileName(settings.Profile.Value).
		WithProfileFile(profilePath).
		Build()
	return fetchSDKCredentials("the aliyun CLI profile", provider, err)
}

// fetchInstanceCredentials returns the credentials of roleName from the ECS metadata service.
func fetchInstanceCredentials(roleName string) (credentials, error) {
	// roleName becomes part of a URL path.
	if !regexcache.MustCompile(`^\w[-\w.]*$`).MatchString(roleName) {
		return credentials{}, errors.New("ecs_role_name is invalid; use only letters, digits, '_', '-' and '.'")
	}
	provider, err := providers.NewECSRAMRoleCredentialsProviderBuilder().WithRoleName(roleName).Build()
	return fetchSDKCredentials("the ECS metadata service", provider, err)
}

// fetchSDKCredentials returns the credentials of provider, unless buildErr is non-nil. It replaces SDK errors with
// a message that names sourceName, because SDK errors quote responses and command output that can contain secrets.
func fetchSDKCredentials(
	sourceName string, provider providers.CredentialsProvider, buildErr error,
) (credentials, error) {
	errNoCredentials := fmt.Errorf("%s returned no credentials", sourceName)
	if buildErr != nil {
		return credentials{}, errNoCredentials
	}
	keys, err := provider.GetCredentials()
	if err != nil {
		return credentials{}, errNoCredentials
	}
	return credentials{ID: keys.AccessKeyId, Secret: keys.AccessKeySecret, Token: keys.SecurityToken, isAmbient: true}, nil
}

func (c *Client) fetchURICredentials(ctx context.Context) (credentials, error) {
	uri := c.settings.CredentialsURI
	// A URI from the configuration could reach services on this machine's private network.
	if uri.IsConfigured {
		if err := c.session.CheckEndpointAllowed(uri.Value); err != nil {
			return credentials{}, err
		}
	}
	body, err := c.session.Send(ctx, live.Call{
		ParseError: parseAPIError,
		Build: func(ctx context.Context) (*http.Request, error) {
			return http.NewRequestWithContext(ctx, http.MethodGet, uri.Value, nil)
		},
	})
	if err != nil {
		return credentials{}, err
	}
	var response struct {
		Code string
		credentials
	}
	if json.Unmarshal(body, &response) != nil || response.Code != "Success" {
		return credentials{}, errors.New("credentials_uri returned no credentials")
	}
	response.isAmbient = true
	return response.credentials, nil
}

func (c *Client) fetchOIDCCredentials(ctx context.Context, oidc OIDC) (credentials, error) {
	token := oidc.Token
	if token.Value == "" {
		if oidc.TokenFile.Value != os.Getenv(tokenFileVariable) {
			return credentials{}, fmt.Errorf("oidc_token_file is set only in the configuration, so the file is not sent; "+
				"set %s to the same path to allow it", tokenFileVariable)
		}
		content, err := c.settings.Dir.ReadFile(oidc.TokenFile.Value)
		if err != nil {
			return credentials{}, errors.New("oidc_token is empty and oidc_token_file cannot be read")
		}
		token = Argument{Value: string(content)}
	}
	return c.assumeRole(ctx, credentials{isAmbient: token.isAmbient()}, "AssumeRoleWithOIDC", parameters{
		"OIDCProviderArn": oidc.ProviderARN.Value,
		"RoleArn":         oidc.RoleARN.Value,
		"OIDCToken":       token.Value,
		"RoleSessionName": cmp.Or(oidc.SessionName.Value, defaultSessionName),
		"Policy":          oidc.Policy,
	})
}

// assumeRole calls the STS action with form and returns the role's credentials, which inherit isAmbient from keys.
func (c *Client) assumeRole(
	ctx context.Context, keys credentials, action string, form parameters,
) (credentials, error) {
	request := apiRequest{product: STS, action: action, form: form}
	response, err := c.sendRequest[struct{ Credentials credentials }](ctx, c.resolveTokenEndpoint(), keys, request)
	if err == nil && !response.Credentials.isComplete() {
		err = live.ErrInvalidResponse
	}
	if err != nil {
		return credentials{}, fmt.Errorf("the provider's role could not be assumed: %s", live.DescribeError(err))
	}
	response.Credentials.isAmbient = keys.isAmbient
	return response.Credentials, nil
}
