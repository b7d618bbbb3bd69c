package ack

import (
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

// identityRules check RAM Roles for Service Accounts (RRSA).
var identityRules = []query.Rule{rrsaDisabledRule, rrsaTrustRule, identityLinkRule, identityInjectionRule}

const (
	roleNameAnnotation = "pod-identity.alibabacloud.com/role-name"
	injectionLabel     = "pod-identity.alibabacloud.com/injection"
	rrsaDocsURL        = "https://help.aliyun.com/zh/ack/ack-managed-and-ack-dedicated/user-guide/use-rrsa-to-authorize-pods-to-access-different-cloud-services"
)

// getTrustPolicy returns the trust policy of role under its current or its deprecated argument name.
func getTrustPolicy(role query.Object) query.Value {
	return role.Get("assume_role_policy_document", "document")
}

var rrsaDisabledRule = query.Rule{
	Name:          "ack-rrsa-off",
	ResourceTypes: []string{roleType},
	Requirement:   "A cluster has an identity provider only with enable_rrsa.",
	Remedy:        "Set enable_rrsa = true.",
	SourceURL:     rrsaDocsURL,
	ErrorMessages: []string{"No such OIDC Provider registered"},
	Run:           checkRRSAEnabled,
}

func checkRRSAEnabled(role query.Object) {
	trustPolicy := getTrustPolicy(role)
	statements, _ := trustPolicy.ParseStatements()
	if !slices.ContainsFunc(statements, query.Statement.IsFederated) {
		return
	}
	cluster := trustPolicy.FindReferencedResource(clusterType)
	role.ReportErrorIf("the role trusts a cluster without RRSA",
		cluster.IsUnset("enable_rrsa"), query.NewCondition(true, trustPolicy))
}

var rrsaTrustRule = query.Rule{
	Name:          "ack-rrsa-trust",
	ResourceTypes: []string{roleType},
	FailsAt:       diag.Runtime,
	Requirement: "A role for service accounts allows sts:AssumeRole, for the audience sts.aliyuncs.com and subjects " +
		"of the form system:serviceaccount:NAMESPACE:NAME.",
	Remedy:        "Mend the trust policy.",
	SourceURL:     rrsaDocsURL,
	ErrorMessages: []string{"AuthenticationFail"},
	Run:           checkRRSATrustPolicy,
}

func checkRRSATrustPolicy(role query.Object) {
	statements, _ := getTrustPolicy(role).ParseStatements()
	for _, statement := range statements {
		if len(statement.Actions) > 0 {
			checkRRSAStatement(role, statement)
		}
	}
}

// checkRRSAStatement checks statement if it restricts the subject claim to Kubernetes identities.
func checkRRSAStatement(role query.Object, statement query.Statement) {
	for _, subject := range statement.ListClaimConditions("sub") {
		if !subject.Values.Any(isKubernetesSubject).IsTrue {
			continue
		}
		role.ReportErrorIf("$1 is not the subject of a service account",
			subject.Excludes("system:serviceaccount:"+query.StringWildcard+":"+query.StringWildcard))
		role.ReportErrorIf("the wildcard in $1 is plain text under $2",
			subject.Values[0].AlwaysMatches(`\*`), subject.Operator.Matches("Equals$"),
			query.NewCondition(len(subject.Values) == 1))

		allowsAssumeRole := statement.Allows("sts:AssumeRole") || statement.Allows("sts:AssumeRoleWithOIDC")
		role.ReportErrorIf("$1 does not let a token assume the role",
			query.NewCondition(!allowsAssumeRole, statement.Actions[0]))
		for _, audience := range statement.ListClaimConditions("aud") {
			role.ReportErrorIf("$1 is not the audience of the cluster's tokens", audience.Excludes("sts.aliyuncs.com"))
		}
	}
}

func isKubernetesSubject(subject query.Value) query.Condition {
	return subject.AlwaysMatches("^system:")
}

var identityLinkRule = query.Rule{
	Name:          "ack-identity-link",
	ResourceTypes: query.ServiceAccountTypes,
	FailsAt:       diag.Runtime,
	Requirement: "The annotation " + roleNameAnnotation +
		" holds the name of a role that trusts system:serviceaccount:NAMESPACE:NAME.",
	Remedy:        "Build the subject from the same values as the service account.",
	SourceURL:     rrsaDocsURL,
	ErrorMessages: []string{"AuthenticationFail.NoPermission", "EntityNotExist.Role"},
	Run:           checkRoleAnnotation,
}

func checkRoleAnnotation(resource query.Object) {
	for _, account := range resource.ListServiceAccounts(roleNameAnnotation) {
		roleName := account.Identity
		role := roleName.FindResource(roleType)
		referencesARN := role.IsResolved() && roleName.ComputedAttributeName() == "arn"
		isARN := query.Any(query.NewCondition(referencesARN, roleName), roleName.AlwaysMatches("^acs:ram:"))
		if resource.ReportErrorIf("$1 is the ARN of a role, not its name", isARN) {
			continue
		}
		resource.ReportWarningIf(account.Condition,
			"the role trusts $1, and not the service account $3 in the namespace $2",
			getTrustPolicy(role).RejectsSubject(account.TokenSubject()), query.NewCondition(true, account.Values()...))
	}
}

var identityInjectionRule = query.Rule{
	Name:          "ack-identity-injection",
	ResourceTypes: query.ListKubernetesTypes("service_account"),
	FailsAt:       diag.Runtime,
	OnlyIf:        "the pods have no such label, and mount no token themselves",
	Requirement:   `Pods are given their role only where the label pod-identity.alibabacloud.com/injection is "on".`,
	Remedy:        "Put the label on the namespace, and install the add-on ack-pod-identity-webhook.",
	SourceURL:     rrsaDocsURL,
	Run:           checkInjectionLabel,
}

func checkInjectionLabel(resource query.Object) {
	for _, account := range resource.ListServiceAccounts(roleNameAnnotation) {
		namespace := account.Namespace.FindResource(query.ListKubernetesTypes("namespace")...)
		label := namespace.Get("metadata.labels").Get(injectionLabel)
		resource.ReportErrorIf("the namespace is not labelled for RRSA",
			query.Any(label.IsAbsent(), label.IsNot("on")), query.NewCondition(true, account.Identity))
	}
}
