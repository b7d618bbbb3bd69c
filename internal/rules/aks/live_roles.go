package aks

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/azure"
)

// accessRequirement lists the actions that a cluster's identity must be allowed on resources of scopeType.
type accessRequirement struct {
	scopeType azure.ResourceType
	// roleName is the built-in role that allows actions.
	roleName string
	actions  []string
}

var (
	dnsZoneAccess = accessRequirement{
		scopeType: azure.DNSZoneType,
		roleName:  "Private DNS Zone Contributor",
		actions:   []string{"Microsoft.Network/privateDnsZones/read", "Microsoft.Network/privateDnsZones/write"},
	}
	subnetAccess = accessRequirement{
		scopeType: azure.SubnetType,
		roleName:  "Network Contributor",
		actions:   []string{"Microsoft.Network/virtualNetworks/subnets/join/action"},
	}
)

var roleRules = []query.Rule{
	dnsZoneRoleRule,
	subnetRoleRule,
}

var dnsZoneRoleRule = query.Rule{
	Name:          "aks-dns-zone-role",
	ResourceTypes: clusterTypes,
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	Requirement: "Before it creates or updates a cluster, AKS checks that its identity may read and write " +
		"its private DNS zone.",
	Remedy:        "Make the identity Private DNS Zone Contributor on the zone.",
	SourceURL:     errorCodeDocsURL + "customprivatednszonemissingpermissions-error.md",
	ErrorMessages: []string{"CustomPrivateDNSZoneMissingPermissionError"},
	Run:           requireClient(checkDNSZoneAccess),
}

func checkDNSZoneAccess(cluster query.Object, client *azure.Client) {
	dnsZoneAccess.checkScope(cluster, client, cluster.Get("private_dns_zone_id"))
}

var subnetRoleRule = query.Rule{
	Name:          "aks-subnet-role",
	ResourceTypes: clusterAndPoolTypes,
	IsLive:        true,
	ReportsAs:     diag.AccountPrerequisite,
	OnlyIf:        "AKS joins the subnet as that identity, now or once the cluster runs",
	Requirement:   "A cluster's identity must be allowed to join the subnets of your own.",
	Remedy:        "Make the identity Network Contributor on the subnet.",
	SourceURL:     aksDocsURL + "concepts-network-cni-overview",
	Run:           requireClient(checkSubnetAccess),
}

func checkSubnetAccess(resource query.Object, client *azure.Client) {
	for _, subnetID := range listSubnetIDs(resource) {
		subnetAccess.checkScope(resource, client, subnetID)
	}
}

// checkScope reports the first of r.actions that the cluster's identity may not perform on the resource in
// scopeValue. It applies only if the identity and the scope exist, and reports each such pair once.
func (r accessRequirement) checkScope(resource query.Object, client *azure.Client, scopeValue query.Value) {
	identityValue := getIdentityID(findCluster(resource))
	identityID, isIdentityKnown := resolveID(identityValue, azure.IdentityType)
	scope, isScopeKnown := resolveID(scopeValue, r.scopeType)
	if !isIdentityKnown || !isScopeKnown {
		return
	}
	identity, _ := resource.FetchResult(client.GetResource(identityID))
	scopeExists := existsInSubscription(resource, client, scope)
	if identity == nil || !scopeExists {
		return
	}
	permissions, isComplete := fetchPermissions(resource, client, identity.PrincipalID, scope)
	missingIndex := slices.IndexFunc(r.actions, func(action string) bool { return !permissions.AllowsAction(action) })
	if !isComplete || missingIndex < 0 {
		return
	}

	assignments, isComplete := resource.ListResources(roleAssignmentType)
	assignments = slices.DeleteFunc(assignments, func(assignment query.Object) bool {
		isReadOnlyRole := assignment.Is("role_definition_name", "Reader", "AcrPull").IsTrue
		return isReadOnlyRole || !mayTargetIdentity(assignment, identityID, identity.PrincipalID) ||
			!mayCoverScope(assignment, scope)
	})
	condition, mayFail := describeCreationRace(resource, assignments, isComplete)
	reportedKeys := resource.RuleState[string, bool]()
	key := formatAssignmentKey(identity.PrincipalID, scope)
	if !mayFail || reportedKeys[key] {
		return
	}
	reportedKeys[key] = true

	summary := fmt.Sprintf("%s lacks %s on %s",
		identityID.FormatDescription(), r.actions[missingIndex], scope.FormatDescription())
	resource.ReportMissingPrerequisite(
		buildRoleGrant(r.roleName, identity.PrincipalID, scope), condition, query.EscapePlaceholders(summary),
		query.NewCondition(true, scopeValue.WithoutTrace(), identityValue), assumeCreatedIfNew(resource))
}

func formatAssignmentKey(principalID string, scope azure.ResourceID) string {
	return strings.ToLower(principalID + scope.String())
}

// buildRoleGrant returns a grant that assigns roleName to principalID on scope.
// The grant is empty if scope is sensitive, because the grant would reveal scope.
func buildRoleGrant(roleName, principalID string, scope azure.ResourceID) diag.Grant {
	if scope.IsSensitive {
		return diag.Grant{}
	}
	hash := sha256.Sum256([]byte(formatAssignmentKey(principalID, scope)))
	label := fmt.Sprintf("%s %s %.4x", roleName, scope.Name(), hash)
	scopeID := scope.String()
	return buildGrant(roleAssignmentType, label,
		[]string{"scope", scopeID, "role_definition_name", roleName, "principal_id", principalID},
		[]string{"az", "role", "assignment", "create", "--role", roleName, "--scope", scopeID, "--assignee", principalID})
}

// fetchPermissions returns the permissions of all roles that principalID has on scope.
// isComplete is false if a query is pending or has failed.
func fetchPermissions(
	object query.Object, client *azure.Client, principalID string, scope azure.ResourceID,
) (permissions azure.Permissions, isComplete bool) {
	roleIDs, isComplete := object.FetchResult(client.ListAssignedRoleIDs(principalID, scope))
	for _, roleID := range roleIDs {
		rolePermissions, isReady := object.FetchResult(client.GetRolePermissions(roleID))
		permissions = append(permissions, rolePermissions...)
		isComplete = isComplete && isReady
	}
	return permissions, isComplete
}

// mayTargetIdentity reports whether the principal_id of assignment may be principalID, which belongs to identityID.
func mayTargetIdentity(assignment query.Object, identityID azure.ResourceID, principalID string) bool {
	assignee := assignment.Get("principal_id")
	if assignee.AsString() != "" && !assignee.Is(principalID).IsTrue {
		return false
	}
	referencedIdentity := assignee.FindResource(identityType, "data."+identityType)
	return !referencedIdentity.IsResolved() || mayHaveName(referencedIdentity, identityID.Name())
}

// mayCoverScope reports whether the scope argument of assignment may be target or an ancestor of target.
func mayCoverScope(assignment query.Object, target azure.ResourceID) bool {
	scope := assignment.Get("scope")
	for azureType := range terraformTypes {
		if id, isKnown := resolveID(scope, azureType); isKnown {
			return target.IsWithinScope(id.String())
		}
	}
	// An unknown scope or a management group may contain target.
	isInSubscription := strings.HasPrefix(strings.ToLower(scope.AsString()), "/subscriptions/")
	return !isInSubscription || target.IsWithinScope(scope.AsString())
}
