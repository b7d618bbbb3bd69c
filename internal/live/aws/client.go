// Package aws sends read-only queries to an AWS account, with the credentials and endpoints that
// the hashicorp/aws provider would use.
package aws

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"willapply/internal/live"
)

// Client builds queries for one account and one region.
type Client struct {
	session  *live.Session
	settings Settings
	// cacheKey identifies settings within session. It contains credentials and must not be displayed.
	cacheKey string
	region   string
}

// NewClient returns a client without opening a connection. An empty region selects the provider's region.
func NewClient(session *live.Session, settings Settings, region string) Client {
	encodedSettings, _ := json.Marshal(settings) // Strings and booleans always encode.
	return Client{
		session:  session,
		settings: settings,
		cacheKey: "aws " + string(encodedSettings),
		region:   cmp.Or(region, settings.Region),
	}
}

// Identity is the account and the region that receive a client's requests.
type Identity struct {
	// AccountID is empty if Settings.SkipIdentity is true.
	AccountID         string
	Partition, Region string
	// IsForbidden is true if allowed_account_ids or forbidden_account_ids excludes AccountID.
	IsForbidden bool
}

// GetIdentity returns a query for the identity of the client's credentials.
func (c Client) GetIdentity() live.Query[Identity] {
	return live.Query[Identity]{
		Key:         c.cacheKey + c.region,
		Description: "the AWS account",
		Fetch: func(context.Context) (Identity, error) {
			conn, err := c.openConnection()
			return conn.Identity, err
		},
	}
}

// openConnection returns a connection to the client's region. Clients with equal settings authenticate once.
func (c Client) openConnection() (connection, error) {
	conn, err := c.session.ComputeOnce(c.cacheKey, c.authenticateProvider)
	if err != nil {
		return conn, err
	}
	conn.Region = cmp.Or(c.region, conn.Region)
	if err := validateRegion(conn.Region); err != nil {
		return conn, err
	}
	c.session.RecordAccount("AWS account %s in %s", cmp.Or(conn.AccountID, "of unknown id"), conn.Region)
	return conn, nil
}

// operation describes the API call that a query makes.
type operation struct {
	service service
	action  string
	// description is the noun phrase that messages use for the result.
	description string
	// arguments distinguishes the queries that have the same action.
	arguments any
}

// newQuery returns a query that calls fetchResult with an authenticated connection.
// The query fails without calling fetchResult if the provider configuration forbids the account.
func (c Client) newQuery[T any](op operation, fetchResult func(context.Context, connection) (T, error)) live.Query[T] {
	region := c.region
	if op.service == iamService {
		region = "" // IAM is global, so all regions share the result.
	}
	return live.Query[T]{
		Key:         fmt.Sprintf("%s %s %s %q", c.cacheKey, region, op.action, op.arguments),
		Description: op.description,
		Permission:  op.service.name + ":" + op.action,
		Fetch: func(ctx context.Context) (result T, err error) {
			conn, err := c.openConnection()
			if err != nil {
				return result, err
			}
			if conn.IsForbidden {
				return result, errors.New("allowed_account_ids or forbidden_account_ids excludes the credentials' account")
			}
			return fetchResult(ctx, conn)
		},
	}
}
