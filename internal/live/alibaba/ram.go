package alibaba

import (
	"context"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"willapply/internal/live"
)

const roleNotFoundCode = "EntityNotExist.Role"

// Role is the result of a RAM role lookup.
type Role struct {
	Exists          bool
	trustStatements []trustStatement
}

type trustStatement struct {
	Effect    string
	Action    live.OneOrMore[string]
	Principal struct{ Service live.OneOrMore[string] }
}

// matchesAnyPattern reports whether name matches one of the glob patterns, ignoring case.
func matchesAnyPattern(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		// A malformed pattern matches nothing.
		isMatch, _ := path.Match(strings.ToLower(pattern), strings.ToLower(name))
		return isMatch
	})
}

// TrustsService reports whether a statement of the trust policy allows service to assume the role.
func (r Role) TrustsService(service string) bool {
	return slices.ContainsFunc(r.trustStatements, func(statement trustStatement) bool {
		return strings.EqualFold(statement.Effect, "Allow") &&
			matchesAnyPattern(statement.Action, "sts:AssumeRole") &&
			matchesAnyPattern(statement.Principal.Service, service)
	})
}

// GetRole returns the query for the role called name. A missing role is not an error.
func (c *Client) GetRole(name string) live.Query[Role] {
	request := apiRequest{product: RAM, action: "GetRole", query: parameters{"RoleName": name}}
	return c.newQuery(request, "the RAM roles of the account", func(ctx context.Context) (Role, error) {
		response, err := c.callAPI[struct {
			Role struct{ AssumeRolePolicyDocument string }
		}](ctx, request)
		if live.ErrorCode(err) == roleNotFoundCode {
			return Role{}, nil
		}
		if err != nil {
			return Role{}, err
		}
		var trustPolicy struct{ Statement []trustStatement }
		if json.Unmarshal([]byte(response.Role.AssumeRolePolicyDocument), &trustPolicy) != nil {
			return Role{}, live.ErrInvalidResponse
		}
		return Role{Exists: true, trustStatements: trustPolicy.Statement}, nil
	})
}

// Policy is a policy that is attached to a role. PolicyType is System or Custom.
type Policy struct{ PolicyName, PolicyType string }

// ListRolePolicies returns the query for the policies of roleName, which the API does not paginate.
// The result is empty if the role does not exist.
func (c *Client) ListRolePolicies(roleName string) live.Query[[]Policy] {
	request := apiRequest{product: RAM, action: "ListPoliciesForRole", query: parameters{"RoleName": roleName}}
	return c.newQuery(request, "the policies of the account's RAM roles", func(ctx context.Context) ([]Policy, error) {
		response, err := c.callAPI[struct{ Policies struct{ Policy []Policy } }](ctx, request)
		if live.ErrorCode(err) == roleNotFoundCode {
			return nil, nil
		}
		return response.Policies.Policy, err
	})
}
