package fakeack

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

var stsOperations = []operation{
	{name: "sts:GetCallerIdentity", handler: getCallerIdentity},
	{name: "sts:AssumeRole", handler: assumeRole},
	{name: "sts:AssumeRoleWithOIDC", isAnonymous: true, handler: assumeRoleWithOIDC},
}

var ramOperations = []operation{
	{name: "ram:GetRole", handler: requireRole(getRole)},
	{name: "ram:ListPoliciesForRole", handler: requireRole(listRolePolicies)},
	{name: "ram:CreateRole", isWrite: true, handler: createRole},
	{name: "ram:AttachPolicyToRole", isWrite: true, handler: requireRole(attachPolicy)},
	{name: "ram:DetachPolicyFromRole", isWrite: true, handler: requireRole(detachPolicy)},
	{name: "ram:DeleteRole", isWrite: true, handler: requireRole(deleteRole)},
}

func getCallerIdentity(r apiRequest) any {
	return jsonObject{"AccountId": r.account.ID, "IdentityType": "Account", "Arn": "acs:ram::" + r.account.ID + ":root"}
}

func assumeRole(r apiRequest) any {
	return issueRoleCredentials(r, func(*Account) bool { return true })
}

func assumeRoleWithOIDC(r apiRequest) any {
	return issueRoleCredentials(r, func(account *Account) bool {
		return r.FormValue("OIDCProviderArn") != "" && r.FormValue("OIDCToken") == account.OIDCToken
	})
}

// issueRoleCredentials returns temporary credentials for the account in RoleArn,
// if the role exists and trustsCaller returns true for that account.
func issueRoleCredentials(r apiRequest, trustsCaller func(*Account) bool) any {
	for _, account := range r.api.Accounts {
		roleName, isInAccount := strings.CutPrefix(r.FormValue("RoleArn"), "acs:ram::"+account.ID+":role/")
		hasRole := isInAccount && account.Roles[roleName] != nil
		if hasRole && r.FormValue("RoleSessionName") != "" && trustsCaller(account) {
			return jsonObject{"Credentials": account.deriveTemporaryCredentials()}
		}
	}
	return accessDeniedError
}

// requireRole returns a handler that passes the role in RoleName to next, or responds with an error.
func requireRole(next func(apiRequest, *Role) any) handler {
	return func(r apiRequest) any {
		if role := r.account.Roles[r.FormValue("RoleName")]; role != nil {
			return next(r, role)
		}
		return apiError{http.StatusNotFound, "EntityNotExist.Role", "The role does not exist."}
	}
}

func getRole(r apiRequest, role *Role) any {
	name := r.FormValue("RoleName")
	return jsonObject{"Role": jsonObject{
		"RoleName":                 name,
		"Arn":                      fmt.Sprintf("acs:ram::%s:role/%s", r.account.ID, strings.ToLower(name)),
		"AssumeRolePolicyDocument": role.TrustPolicy,
	}}
}

func listRolePolicies(_ apiRequest, role *Role) any {
	return jsonObject{"Policies": jsonObject{"Policy": append([]Policy{}, role.Policies...)}}
}

func createRole(r apiRequest) any {
	name := r.FormValue("RoleName")
	if r.account.Roles[name] != nil {
		return apiError{http.StatusConflict, "EntityAlreadyExists.Role", "The role already exists."}
	}
	r.account.Roles[name] = &Role{TrustPolicy: r.FormValue("AssumeRolePolicyDocument")}
	return jsonObject{"Role": jsonObject{"RoleName": name}}
}

func (r apiRequest) readPolicy() Policy {
	return Policy{PolicyName: r.FormValue("PolicyName"), PolicyType: r.FormValue("PolicyType")}
}

func attachPolicy(r apiRequest, role *Role) any {
	if slices.Contains(role.Policies, r.readPolicy()) {
		return apiError{http.StatusConflict, "EntityAlreadyExists.Role.Policy", "The role already has the policy."}
	}
	role.Policies = append(role.Policies, r.readPolicy())
	return jsonObject{}
}

func detachPolicy(r apiRequest, role *Role) any {
	role.Policies = slices.DeleteFunc(role.Policies, func(policy Policy) bool { return policy == r.readPolicy() })
	return jsonObject{}
}

func deleteRole(r apiRequest, role *Role) any {
	if len(role.Policies) > 0 {
		return apiError{http.StatusConflict, "DeleteConflict.Role.Policy", "The role still has a policy."}
	}
	delete(r.account.Roles, r.FormValue("RoleName"))
	return jsonObject{}
}
