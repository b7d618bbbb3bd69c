// Package alibaba queries an Alibaba Cloud account with the credentials, region and endpoints
// that the alicloud provider would use.
package alibaba

import (
	"context"
	"encoding/json"
	"fmt"

	"willapply/internal/live"
)

// Client builds the API queries for one provider configuration.
type Client struct {
	session   *live.Session
	settings  Settings
	profile   cliProfile
	endpoints map[Product]endpoint
	// credentialsKey is equal for clients that use the same credentials. It contains secrets and must not be printed.
	credentialsKey string
	// settingsErr is non-nil if the settings are invalid. Every query then fails with this error.
	settingsErr error
}

// NewClient completes settings from the provider's environment variables and files. It opens no connection.
func NewClient(session *live.Session, settings Settings) *Client {
	client := &Client{session: session}
	client.settings, client.profile, client.settingsErr = settings.applyDefaults()
	if client.settingsErr == nil {
		client.settingsErr = client.resolveEndpoints()
	}
	client.credentialsKey = buildCredentialsKey(client.settings)
	return client
}

// buildCredentialsKey serializes the settings that determine the credentials.
func buildCredentialsKey(settings Settings) string {
	// The region and the endpoints affect the credentials only if a role is assumed through STS.
	if settings.AssumeRole == nil && settings.OIDC == nil {
		settings.Region = Argument{}
		settings.Endpoints = nil
	}
	key, _ := json.Marshal(settings) // Encoding strings and booleans cannot fail.
	return string(key)
}

// Region returns the region of the provider configuration.
func (c *Client) Region() string { return c.settings.Region.Value }

// LoadCredentials returns the query that obtains the credentials. If that query fails, all other queries fail.
func (c *Client) LoadCredentials() live.Query[struct{}] {
	return live.Query[struct{}]{
		Key:         fmt.Sprint("alibaba load credentials ", c.credentialsKey, c.settingsErr),
		Description: "the Alibaba Cloud account",
		Fetch: func(context.Context) (struct{}, error) {
			_, err := c.getCredentials()
			return struct{}{}, err
		},
	}
}

// GetAccountID returns the query for the caller's account ID, which requires no permission.
// The query also records the account and the region in the session.
func (c *Client) GetAccountID() live.Query[string] {
	request := apiRequest{product: STS, action: "GetCallerIdentity"}
	query := c.newQuery(request, "the ID of the Alibaba Cloud account", func(ctx context.Context) (string, error) {
		response, err := c.callAPI[struct{ AccountID string }](ctx, request)
		if err != nil {
			return "", err
		}
		if live.CheckDNSLabel("account", response.AccountID) != nil {
			return "", live.ErrInvalidResponse
		}
		c.session.RecordAccount("Alibaba Cloud account %s in %s", response.AccountID, c.Region())
		return response.AccountID, nil
	})
	query.Key += c.Region()
	query.Permission = ""
	return query
}

// newQuery returns a query that runs fetch. Its cache key and required permission are derived from request.
func (c *Client) newQuery[T any](
	request apiRequest, description string, fetch func(context.Context) (T, error),
) live.Query[T] {
	endpoint := c.endpoints[request.product]
	return live.Query[T]{
		Key:         fmt.Sprintf("alibaba %s %v %s %q", c.credentialsKey, endpoint, request.action, request.query),
		Description: description,
		Permission:  string(request.product) + ":" + request.action,
		Fetch:       fetch,
	}
}
