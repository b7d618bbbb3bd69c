package aks

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

const (
	clientIDAnnotation        = "azure.workload.identity/client-id"
	maxCredentialsPerIdentity = 20
	applicationType           = "azuread_application"
	federationDocsURL         = "https://github.com/MicrosoftDocs/entra-docs/blob/main/docs/workload-id/workload-identity-federation-considerations.md"
)

// workloadTypes are the Kubernetes resource types with a pod template at spec.template.
var workloadTypes = append(query.ListKubernetesTypes("deployment", "stateful_set", "job"),
	"kubernetes_daemonset", "kubernetes_daemon_set_v1")

var identityRules = []query.Rule{
	dnsZoneIdentityRule,
	extensionIdentityRule,
	routeTableIdentityRule,
	roleNotReadyRule,
	principalIDRule,
	ineffectiveRoleRule,
	oidcIssuerRule,
	federatedCredentialRule,
	federatedTokenRule,
	identityLinkRule,
	podLabelRule,
}

var dnsZoneIdentityRule = query.Rule{
	Name:          "aks-dns-zone-identity",
	ResourceTypes: clusterTypes,
	Requirement:   "A private DNS zone of your own needs a user-assigned identity or a service principal.",
	Remedy:        "Give the cluster a user-assigned identity that is Private DNS Zone Contributor on the zone.",
	SourceURL:     providerSourceURL + "kubernetes_cluster_resource.go",
	ErrorMessages: []string{
		"a user assigned identity or a service principal must be used when using a custom private dns zone",
	},
	Run: checkDNSZoneIdentity,
}

func checkDNSZoneIdentity(cluster query.Object) {
	zoneID := cluster.Get("private_dns_zone_id")
	isCustomZone := query.All(zoneID.IsSet(), query.NewCondition(!zoneID.Is("System", "None").IsTrue))
	cluster.ReportErrorIf("the cluster has its own DNS zone, and a system-assigned identity",
		cluster.Is("identity.type", "SystemAssigned"), isCustomZone, cluster.IsUnset("service_principal"))
}

var extensionIdentityRule = query.Rule{
	Name:          "aks-extension-identity",
	ResourceTypes: []string{"azurerm_kubernetes_cluster_extension"},
	Requirement:   "Extensions need a cluster with a managed identity.",
	Remedy:        "Give the cluster an identity block in place of its service principal.",
	SourceURL:     aksDocsURL + "cluster-extensions",
	ErrorMessages: []string{"Unable to create identity for extension"},
	Run:           checkExtensionIdentity,
}

func checkExtensionIdentity(extension query.Object) {
	cluster := extension.FollowReference("cluster_id", clusterType)
	extension.ReportErrorIf("the extension's cluster has a service principal",
		query.NewCondition(true, extension.Get("cluster_id")), cluster.Has("service_principal"))
}

var routeTableIdentityRule = query.Rule{
	Name:          "aks-route-table-identity",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	OnlyIf:        "AKS still refuses that outside its command-line client",
	Requirement:   "With kubenet, a route table of your own needs a user-assigned identity.",
	Remedy:        "Give the cluster one that is Network Contributor on the table and the subnet.",
	SourceURL:     aksDocsURL + "configure-kubenet",
	ErrorMessages: []string{
		"do not support bringing your own route table",
		"CustomRouteTableWithUnsupportedMSIType",
	},
	Run: checkRouteTableIdentity,
}

func checkRouteTableIdentity(cluster query.Object) {
	associations := listRouteTableAssociations(cluster)
	if len(associations) == 0 {
		return
	}
	cluster.ReportErrorIf("the cluster has its own route table, and a system-assigned identity",
		cluster.Is("identity.type", "SystemAssigned"), getNetworkPlugin(cluster).Is("kubenet"),
		query.NewCondition(true, associations[0].AsValue()))
}

var roleNotReadyRule = query.Rule{
	Name:          "aks-role-not-ready",
	ResourceTypes: clusterTypes,
	IsCreateOnly:  true,
	Requirement: "When a cluster is created, its identity must have its roles on the private DNS zone and " +
		"on the kubelet's identity.",
	Remedy:    "Declare the role assignment, and add a depends_on for it.",
	SourceURL: errorCodeDocsURL + "customprivatednszonemissingpermissions-error.md",
	ErrorMessages: []string{
		"CustomPrivateDNSZoneMissingPermissionError",
		"CustomKubeletIdentityMissingPermissionError",
	},
	Run: checkIdentityRoles,
}

func checkIdentityRoles(cluster query.Object) {
	dnsZone := cluster.FollowReference("private_dns_zone_id", dnsZoneType)
	checkRoleAssignment(cluster, dnsZone, "Private DNS Zone Contributor")
	kubeletIdentity := cluster.FollowReference("kubelet_identity.user_assigned_identity_id", identityType)
	checkRoleAssignment(cluster, kubeletIdentity, "Managed Identity Operator")
}

// checkRoleAssignment warns if the identity of cluster has no role assignment, or if cluster does not depend on an
// assignment on scope. It applies only if the configuration manages both the identity and scope.
func checkRoleAssignment(cluster, scope query.Object, roleName string) {
	identities := cluster.Get("identity.identity_ids").FindResources(identityType)
	if !scope.IsResolved() || len(identities) != 1 {
		return
	}
	identity := identities[0]
	assignments, isComplete := identity.ListReferrers(roleAssignmentType, "principal_id")
	cluster.ReportWarningIf("nothing else grants it", "the cluster's identity is not "+roleName+" on $2",
		query.NewCondition(isComplete && len(assignments) == 0, identity.AsValue(), scope.AsValue()),
		identity.WillBeCreated())
	for _, assignment := range assignments {
		if assignment.FollowReference("scope", scope.Type()) == scope {
			cluster.ReportWarningIf("it gets there first", "the cluster does not wait for $2",
				cluster.IsMissingDependencyOn(assignment))
		}
	}
}

var principalIDRule = query.Rule{
	Name:          "aks-principal-id",
	ResourceTypes: []string{roleAssignmentType},
	Requirement:   "principal_id is the object ID of a principal, not a client ID or a resource ID.",
	Remedy: "Use principal_id of the identity, or object_id of the kubelet identity or service " +
		"principal.",
	SourceURL:     providerRepositoryURL + "issues/6673",
	ErrorMessages: []string{"PrincipalNotFound", "PrincipalTypeNotSupported", "InvalidPrincipalId"},
	Run:           checkPrincipalID,
}

func checkPrincipalID(assignment query.Object) {
	principalID := assignment.Get("principal_id")
	isResourceID := principalID.FindResource(identityType, clusterType, applicationType).IsResolved() &&
		principalID.ComputedAttributeName() == "id"
	isRejected := isResourceID || isNonPrincipalUUID(principalID) && verifiesPrincipal(assignment)
	assignment.ReportErrorIf("$1 is not the object ID of a principal", query.NewCondition(isRejected, principalID))
}

// isNonPrincipalUUID reports whether id is a client ID, or the object ID of an application registration.
func isNonPrincipalUUID(id query.Value) bool {
	attribute := id.ComputedAttributeName()
	if id.FindResource(applicationType).IsResolved() {
		return slices.Contains([]string{"client_id", "application_id", "object_id"}, attribute)
	}
	return id.FindResource(identityType, clusterType).IsResolved() &&
		slices.Contains([]string{"client_id", "kubelet_identity[0].client_id"}, attribute)
}

// verifiesPrincipal reports whether Azure is certain to look up the principal of assignment.
// Both arguments set principalType in the request, which disables the lookup.
func verifiesPrincipal(assignment query.Object) bool {
	return assignment.IsUnset("skip_service_principal_aad_check", "principal_type").IsTrue
}

var ineffectiveRoleRule = query.Rule{
	Name:          "aks-ineffective-role",
	ReportsAs:     "aks-principal-id",
	ResourceTypes: []string{roleAssignmentType},
	FailsAt:       diag.Runtime,
	OnlyIf:        "the identity uses the role",
	Requirement: "With skip_service_principal_aad_check or principal_type, Azure does not look up principal_id. " +
		"A role that is assigned to a client ID has no effect.",
	Remedy:    principalIDRule.Remedy,
	SourceURL: providerRepositoryURL + "blob/main/website/docs/r/role_assignment.html.markdown",
	Run:       checkIneffectiveRole,
}

func checkIneffectiveRole(assignment query.Object) {
	principalID := assignment.Get("principal_id")
	assignment.ReportErrorIf("the role assignment has no effect, because $1 is not the object ID of a principal",
		query.NewCondition(isNonPrincipalUUID(principalID) && !verifiesPrincipal(assignment), principalID))
}

var oidcIssuerRule = query.Rule{
	Name:          "aks-identity-without-issuer",
	ResourceTypes: []string{clusterType, credentialType},
	Requirement: "Workload identity and federated credentials require the cluster's OIDC issuer, which is " +
		"enabled by default only from azurerm 5.",
	Remedy:        "Set oidc_issuer_enabled = true.",
	SourceURL:     providerSourceURL + "kubernetes_cluster_resource.go",
	ErrorMessages: []string{"`oidc_issuer_enabled` must be set to `true` to enable Azure AD Workload Identity"},
	Run:           checkOIDCIssuer,
}

// checkOIDCIssuer checks resource, which is a cluster or a federated credential.
func checkOIDCIssuer(resource query.Object) {
	cluster := resource
	requiresIssuer := resource.Has("workload_identity_enabled")
	if resource.Type() == credentialType {
		cluster = resource.FollowReference("issuer", clusterType)
		requiresIssuer = query.NewCondition(true, resource.Get("issuer"))
	}
	if resource.ReportErrorIf("oidc_issuer_enabled is false", cluster.Is("oidc_issuer_enabled", "false"), requiresIssuer) {
		return
	}
	// The provider rejects the cluster itself. For a credential, AKS may have enabled the issuer.
	assumption := ""
	if resource.Type() == credentialType {
		assumption = "the cluster does not enable the issuer by default"
	}
	resource.ReportWarningIf(assumption, "oidc_issuer_enabled is not set",
		requiresIssuer, cluster.Get("oidc_issuer_enabled").IsAbsent(), cluster.WillBeCreated(),
		query.NewCondition(resource.HasProviderVersion("< 5")))
}

var federatedCredentialRule = query.Rule{
	Name:          "aks-federated-credential",
	ResourceTypes: []string{credentialType},
	Requirement: "A federated credential is named with 3 to 120 letters, digits, '-' and '_', and is the " +
		"only one of its identity for that issuer and subject. An identity has at most 20.",
	Remedy:    "Rename it, or use another identity.",
	SourceURL: federationDocsURL,
	ErrorMessages: []string{
		"Federated Identity Credential name",
		"Issuer and subject combination already exists",
	},
	Run: checkFederatedCredential,
}

func checkFederatedCredential(credential query.Object) {
	nameFormat := query.StringFormat{Pattern: `[A-Za-z0-9][-\w]{2,}`, MaxLength: 120}
	credential.ReportErrorIf("$1 is not a valid name for a credential", credential.Get("name").ViolatesFormat(nameFormat))

	identityID := credential.Get("parent_id", "user_assigned_identity_id")
	credential.ReportErrorIf("the identity trusts $1 twice",
		credential.HasDuplicateName(credential.Get("subject"), identityID, credential.Get("issuer")))

	siblings, _ := listFederatedCredentials(identityID.FindResource(identityType))
	isFirstOverLimit := len(siblings) > maxCredentialsPerIdentity && siblings[maxCredentialsPerIdentity] == credential
	credential.ReportErrorIf("the identity has more than 20 credentials", query.NewCondition(isFirstOverLimit, identityID))
}

func listFederatedCredentials(identity query.Object) (credentials []query.Object, isComplete bool) {
	return identity.ListReferrers(credentialType, "parent_id", "user_assigned_identity_id")
}

var federatedTokenRule = query.Rule{
	Name:          "aks-federated-token",
	ResourceTypes: []string{credentialType},
	FailsAt:       diag.Runtime,
	Requirement: "A cluster's tokens have the issuer oidc_issuer_url, the audience " +
		"api://AzureADTokenExchange and the subject system:serviceaccount:NAMESPACE:NAME. A credential has no " +
		"wildcards.",
	Remedy:        "Write it so.",
	SourceURL:     federationDocsURL,
	ErrorMessages: []string{"AADSTS70021"},
	Run:           checkFederatedTokenClaims,
}

func checkFederatedTokenClaims(credential query.Object) {
	issuer := credential.Get("issuer")
	subject := credential.Get("subject")
	issuerReferencesCluster := issuer.FindResource(clusterType).IsResolved()
	if !issuerReferencesCluster && !subject.AlwaysMatches("^system:").IsTrue {
		return // The credential is for another token issuer, such as a CI system.
	}
	credential.ReportErrorIf("$1 is not the cluster's issuer",
		query.NewCondition(issuerReferencesCluster && issuer.ComputedAttributeName() != "oidc_issuer_url", issuer))

	subjectFormat := query.StringFormat{Pattern: `system:serviceaccount:[-a-z0-9]+:[-a-z0-9.]+`}
	isMalformed := query.All(subject.ViolatesFormat(subjectFormat), subject.Matches("."))
	credential.ReportErrorIf("$1 is not the subject of a service account",
		query.Any(subject.AlwaysMatches(`\*`), isMalformed))

	for _, audience := range credential.Get("audience").Elements() {
		credential.ReportWarningIf("the pods ask for no other audience",
			"$1 is not the audience of the cluster's tokens", audience.Satisfies(isCustomAudience))
	}
}

// isCustomAudience reports whether audience does not start with the default audience of workload identity.
func isCustomAudience(audience string) bool {
	defaultAudience := query.PartialString("api://AzureADTokenExchange" + query.StringWildcard)
	return !defaultAudience.MayEqual(query.PartialString(audience))
}

var identityLinkRule = query.Rule{
	Name:          "aks-identity-link",
	ResourceTypes: query.ServiceAccountTypes,
	FailsAt:       diag.Runtime,
	Requirement: "The annotation " + clientIDAnnotation +
		" holds the client id of an identity that has a federated credential for the service " +
		"account, in a cluster with workload identity.",
	Remedy:        "Build the subject from the same values as the service account.",
	SourceURL:     aksDocsURL + "workload-identity-overview",
	ErrorMessages: []string{"AADSTS70021"},
	Run:           checkServiceAccounts,
}

func checkServiceAccounts(resource query.Object) {
	for _, account := range resource.ListServiceAccounts(clientIDAnnotation) {
		checkServiceAccountIdentity(resource, account)
	}
}

// checkServiceAccountIdentity checks the identity in the annotation of account, which resource declares.
func checkServiceAccountIdentity(resource query.Object, account query.ServiceAccount) {
	clientID := account.Identity
	identity := clientID.FindResource(identityType)
	isWrongAttribute := identity.IsResolved() && clientID.ComputedAttributeName() != "client_id"
	if resource.ReportErrorIf("$1 is not a client id", query.NewCondition(isWrongAttribute, clientID)) {
		return
	}
	resource.ReportWarningIf("nothing else installs its webhook", "the cluster has no workload identity",
		resource.FindCluster(clusterType).IsUnset("workload_identity_enabled"), clientID.IsSet())

	credentials, isComplete := listFederatedCredentials(identity)
	mayTrustAccount := func(credential query.Object) bool {
		return credential.Get("subject").AsPartialString().MayEqual(account.TokenSubject())
	}
	if !isComplete || slices.ContainsFunc(credentials, mayTrustAccount) {
		return
	}
	if len(credentials) == 0 {
		resource.ReportWarningIf("no other configuration adds one", "the identity has no federated credential",
			query.NewCondition(true, clientID), identity.WillBeCreated())
		return
	}
	resource.ReportWarningIf(account.Condition,
		"the identity trusts $1, and not the service account $3 in the namespace $2",
		query.NewCondition(true, credentials[0].Get("subject")), query.NewCondition(true, account.Values()...),
		identity.WillBeCreated())
}

var podLabelRule = query.Rule{
	Name:          "aks-pod-label",
	ResourceTypes: workloadTypes,
	FailsAt:       diag.Runtime,
	OnlyIf:        "the pod does not mount a token itself",
	Requirement:   `Only a pod with the label azure.workload.identity/use = "true" is given its identity.`,
	Remedy:        "Add the label to the pod template.",
	SourceURL:     aksDocsURL + "workload-identity-overview",
	Run:           checkPodLabel,
}

func checkPodLabel(workload query.Object) {
	accountName := workload.Get("spec.template.spec.service_account_name")
	account := accountName.FindResource(query.ListKubernetesTypes("service_account")...)
	if !account.IsResolved() || len(account.ListServiceAccounts(clientIDAnnotation)) == 0 {
		return
	}
	label := workload.Get("spec.template.metadata.labels").Get("azure.workload.identity/use")
	workload.ReportErrorIf("the pods of the service account $2 are not labelled for it",
		label.IsUnset(), query.NewCondition(true, accountName))
}
