package azure

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

const authorizationAPIVersion = "2022-04-01"

// Permission is one entry of a role definition. NotActions is not a deny rule: another entry or role may still
// allow an excluded action.
type Permission struct{ Actions, NotActions []string }

// Permissions contains the entries of one or more role definitions.
type Permissions []Permission

// AllowsAction reports whether some entry matches action in Actions and not in NotActions.
// Patterns are case-insensitive, and * matches any string.
func (permissions Permissions) AllowsAction(action string) bool {
	matchesAction := func(pattern string) bool {
		expression := "(?i)^" + strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") + "$"
		return regexcache.MustCompile(expression).MatchString(action)
	}
	return slices.ContainsFunc(permissions, func(permission Permission) bool {
		return slices.ContainsFunc(permission.Actions, matchesAction) &&
			!slices.ContainsFunc(permission.NotActions, matchesAction)
	})
}

// ListAssignedRoleIDs returns a query for the IDs of the role definitions that principalID has on scope, including
// roles that are inherited from a parent scope or through a group.
func (c *Client) ListAssignedRoleIDs(principalID string, scope ResourceID) live.Query[[]string] {
	const permission = "Microsoft.Authorization/roleAssignments/read"
	path := scope.escapePath() + "/providers/Microsoft.Authorization/roleAssignments" +
		"?api-version=" + authorizationAPIVersion + "&$filter=atScope()%20and%20assignedTo(%27" + principalID + "%27)"
	validateAndFetch := func(ctx context.Context, path string) ([]string, error) {
		if !isGUID(principalID) {
			return nil, live.ErrInvalidResponse
		}
		return c.fetchAssignedRoleIDs(ctx, path)
	}
	return c.newQuery(path, "the roles on "+scope.FormatDescription(), permission, validateAndFetch)
}

func (c *Client) fetchAssignedRoleIDs(ctx context.Context, path string) ([]string, error) {
	assignments, err := c.listItems[resource[struct{ RoleDefinitionID string }]](ctx, path)
	if err != nil {
		return nil, err
	}
	var roleIDs []string
	for _, assignment := range assignments {
		roleID := assignment.Properties.RoleDefinitionID
		// GetRolePermissions appends roleID to the base URL, so roleID must be an absolute path.
		if !regexcache.MustCompile(`^(/[-\w.()]+)+$`).MatchString(roleID) {
			return nil, live.ErrInvalidResponse
		}
		roleIDs = append(roleIDs, roleID)
	}
	return roleIDs, nil
}

// GetRolePermissions returns a query for the permissions of roleID, which must come from ListAssignedRoleIDs.
func (c *Client) GetRolePermissions(roleID string) live.Query[Permissions] {
	const permission = "Microsoft.Authorization/roleDefinitions/read"
	path := roleID + "?api-version=" + authorizationAPIVersion
	return c.newQuery(path, "the role definitions of the cluster's identity", permission, c.fetchRolePermissions)
}

func (c *Client) fetchRolePermissions(ctx context.Context, path string) (Permissions, error) {
	role, err := c.getJSON[resource[struct{ Permissions Permissions }]](ctx, path)
	if err != nil || role.Properties.Permissions == nil {
		return nil, cmp.Or(err, live.ErrInvalidResponse)
	}
	return role.Properties.Permissions, nil
}
