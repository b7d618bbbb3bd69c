package aws

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"willapply/internal/live"
)

const noSuchEntityCode = "NoSuchEntity"

// Role is the result of an IAM role lookup.
type Role struct {
	Exists          bool
	trustStatements live.OneOrMore[policyStatement]
}

type policyStatement struct {
	Effect    string
	Principal json.RawMessage
}

// MayTrust reports whether a statement of the trust policy may allow servicePrincipal to assume the role.
// It does not evaluate actions or conditions.
func (r Role) MayTrust(servicePrincipal string) bool {
	return slices.ContainsFunc(r.trustStatements, func(statement policyStatement) bool {
		return statement.Effect != "Deny" && statement.mayMatchService(servicePrincipal)
	})
}

func (s policyStatement) mayMatchService(servicePrincipal string) bool {
	var principal struct{ Service, AWS live.OneOrMore[string] }
	// A principal that is not an object, such as "*", matches every service.
	if json.Unmarshal(s.Principal, &principal) != nil || slices.Contains(principal.AWS, "*") {
		return true
	}
	return slices.ContainsFunc(principal.Service, func(name string) bool {
		return strings.TrimSuffix(strings.ToLower(name), ".cn") == servicePrincipal
	})
}

// GetRole returns a query for the role name, which is case-insensitive.
func (c Client) GetRole(name string) live.Query[Role] {
	op := operation{
		service:     iamService,
		action:      "GetRole",
		description: "the IAM roles",
		arguments:   strings.ToLower(name),
	}
	return c.newQuery(op, func(ctx context.Context, conn connection) (Role, error) {
		var response struct {
			EscapedTrustPolicy string `xml:"GetRoleResult>Role>AssumeRolePolicyDocument"`
		}
		if err := conn.callQueryAPI(ctx, iamService, op.action, url.Values{"RoleName": {name}}, &response); err != nil {
			return Role{}, ignoreErrorCode(noSuchEntityCode, err)
		}
		var policy struct {
			Statement live.OneOrMore[policyStatement]
		}
		document, err := url.PathUnescape(response.EscapedTrustPolicy)
		if err != nil || json.Unmarshal([]byte(document), &policy) != nil {
			return Role{}, live.ErrInvalidResponse
		}
		return Role{Exists: true, trustStatements: policy.Statement}, nil
	})
}

// ListAttachedPolicies returns a query for the managed policy ARNs of a role. An unknown role yields an empty list.
func (c Client) ListAttachedPolicies(roleName string) live.Query[[]string] {
	return c.newPolicyListQuery("ListAttachedRolePolicies", roleName)
}

// ListInlinePolicies returns a query for the inline policy names of a role. An unknown role yields an empty list.
func (c Client) ListInlinePolicies(roleName string) live.Query[[]string] {
	return c.newPolicyListQuery("ListRolePolicies", roleName)
}

// policyPage is one page of the result of ListAttachedRolePolicies or ListRolePolicies.
type policyPage struct {
	ARNs        []string `xml:"AttachedPolicies>member>PolicyArn"`
	Names       []string `xml:"PolicyNames>member"`
	IsTruncated bool
	Marker      string
}

func (c Client) newPolicyListQuery(action, roleName string) live.Query[[]string] {
	op := operation{
		service:     iamService,
		action:      action,
		description: "the policies of IAM roles",
		arguments:   strings.ToLower(roleName),
	}
	return c.newQuery(op, func(ctx context.Context, conn connection) ([]string, error) {
		policies, err := live.FetchPages(func(marker string) ([]string, string, error) {
			var response struct {
				Attached policyPage `xml:"ListAttachedRolePoliciesResult"`
				Inline   policyPage `xml:"ListRolePoliciesResult"`
			}
			parameters := addPageToken(url.Values{"RoleName": {roleName}}, "Marker", marker)
			err := conn.callQueryAPI(ctx, iamService, action, parameters, &response)
			nextMarker := ""
			if response.Attached.IsTruncated || response.Inline.IsTruncated {
				nextMarker = response.Attached.Marker + response.Inline.Marker
			}
			return append(response.Attached.ARNs, response.Inline.Names...), nextMarker, err
		})
		return policies, ignoreErrorCode(noSuchEntityCode, err)
	})
}

// HasPolicy returns a query for the existence of the managed policy arn.
func (c Client) HasPolicy(arn string) live.Query[bool] {
	op := operation{service: iamService, action: "GetPolicy", description: "the IAM policies", arguments: arn}
	return c.newQuery(op, func(ctx context.Context, conn connection) (bool, error) {
		err := conn.callQueryAPI(ctx, iamService, op.action, url.Values{"PolicyArn": {arn}}, &struct{}{})
		return err == nil, ignoreErrorCode(noSuchEntityCode, err)
	})
}
