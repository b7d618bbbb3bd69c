package ack

import (
	"fmt"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
)

// trustPolicyTemplate is the trust policy of a service role. Its argument is the service principal.
const trustPolicyTemplate = `{"Version":"1","Statement":[{"Effect":"Allow","Action":"sts:AssumeRole",` +
	`"Principal":{"Service":[%q]}}]}`

// roleDefects lists the missing parts of a service role.
type roleDefects struct{ isRoleMissing, isTrustMissing, isPolicyMissing bool }

// buildServiceRoleGrant returns the resources and commands that fix the defects of role.
// The argument names match the provider version of resource.
func buildServiceRoleGrant(resource query.Object, role cloudmeta.ServiceRole, defects roleDefects) diag.Grant {
	trustPolicy := fmt.Sprintf(trustPolicyTemplate, role.Service())
	var grant query.GrantBuilder
	if defects.isRoleMissing {
		nameArgument := "role_name"
		policyArgument := "assume_role_policy_document"
		if resource.HasProviderVersion("< 1.252.0") {
			nameArgument = "name"
			policyArgument = "document"
		}
		grant.AddResource(roleType, role.Name, nameArgument, role.Name, policyArgument, trustPolicy)
		grant.AddCommand("aliyun", "ram", "CreateRole",
			"--RoleName", role.Name, "--AssumeRolePolicyDocument", trustPolicy)
	}
	if defects.isTrustMissing {
		// The grant has no resource, because Terraform can update an existing role only after an import.
		grant.AddCommand("aliyun", "ram", "UpdateRole",
			"--RoleName", role.Name, "--NewAssumeRolePolicyDocument", trustPolicy)
	}
	if defects.isPolicyMissing {
		attachment := grant.AddResource(attachmentType, role.Name,
			"role_name", role.Name, "policy_name", role.Policy(), "policy_type", "System")
		if defects.isRoleMissing {
			query.AddDependsOn(attachment, roleType+"."+role.Name)
		}
		grant.AddCommand("aliyun", "ram", "AttachPolicyToRole",
			"--RoleName", role.Name, "--PolicyName", role.Policy(), "--PolicyType", "System")
	}
	return grant.Build()
}

func (r linkedRole) buildGrant() diag.Grant {
	var grant query.GrantBuilder
	grant.AddResource(linkedRoleType, r.name, "service_name", r.service)
	grant.AddCommand("aliyun", "resourcemanager", "CreateServiceLinkedRole", "--ServiceName", r.service)
	return grant.Build()
}
