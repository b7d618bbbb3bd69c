package fakeeks

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
)

// Role is an IAM role.
type Role struct {
	TrustPolicy                           string
	AttachedPolicyARNs, InlinePolicyNames []string
}

// NewRole returns a role that trusts servicePrincipal and has the managed policies policyARNs.
func NewRole(servicePrincipal string, policyARNs ...string) Role {
	const policyFormat = `{"Version": "2012-10-17", "Statement": ` +
		`[{"Effect": "Allow", "Principal": {"Service": %q}, "Action": "sts:AssumeRole"}]}`
	return Role{TrustPolicy: fmt.Sprintf(policyFormat, servicePrincipal), AttachedPolicyARNs: policyARNs}
}

// writeXMLResult writes the formatted XML inside the response envelope of the Query protocol.
func (r apiRequest) writeXMLResult(format string, args ...any) {
	_, _ = fmt.Fprintf(r.writer, "<%[1]sResponse><%[1]sResult>%s</%[1]sResult></%[1]sResponse>",
		r.action, fmt.Sprintf(format, args...))
}

// writeMemberPage writes the requested page of items as the IAM list listName, formatting each with memberFormat.
func (r apiRequest) writeMemberPage(listName, memberFormat string, items []string, pageSize int) {
	page, marker := selectPage(items, r.parameters.Get("Marker"), pageSize)
	var members strings.Builder
	for _, item := range page {
		members.WriteString("<member>" + fmt.Sprintf(memberFormat, item) + "</member>")
	}
	r.writeXMLResult("<%[1]s>%[2]s</%[1]s><IsTruncated>%[3]t</IsTruncated><Marker>%[4]s</Marker>",
		listName, members.String(), marker != "", marker)
}

func (a *API) serveSTS(request apiRequest) {
	if request.action == "GetCallerIdentity" {
		request.writeXMLResult("<Arn>arn:aws:iam::%[1]s:user/caller</Arn><Account>%[1]s</Account>",
			request.extractAccountID())
		return
	}
	a.AssumeRoleRequests = append(a.AssumeRoleRequests, request.parameters)
	roleAccountID := strings.Split(request.parameters.Get("RoleArn"), ":")[4]
	expiration := time.Now().Add(time.Hour).UTC().Format(time.RFC3339)
	request.writeXMLResult("<Credentials><AccessKeyId>%s</AccessKeyId><SecretAccessKey>%s</SecretAccessKey>"+
		"<SessionToken>%s</SessionToken><Expiration>%s</Expiration></Credentials>",
		sessionKeyPrefix+roleAccountID, SecretKey, SessionToken, expiration)
}

func (a *API) serveIAM(request apiRequest) {
	policyARN := request.parameters.Get("PolicyArn")
	roleName := request.parameters.Get("RoleName")
	role, roleExists := a.Roles[strings.ToLower(roleName)]
	switch {
	case request.action == "GetPolicy" && slices.Contains(a.PolicyARNs, policyARN):
		request.writeXMLResult("<Policy><Arn>%s</Arn><IsAttachable>true</IsAttachable></Policy>", policyARN)
	case !roleExists:
		request.writeError(http.StatusNotFound, "NoSuchEntity")
	case request.action == "GetRole":
		request.writeXMLResult(
			"<Role><RoleName>%s</RoleName><AssumeRolePolicyDocument>%s</AssumeRolePolicyDocument></Role>",
			roleName, url.PathEscape(role.TrustPolicy))
	case request.action == "ListAttachedRolePolicies":
		request.writeMemberPage("AttachedPolicies", "<PolicyArn>%s</PolicyArn>", role.AttachedPolicyARNs, a.PageSize)
	case request.action == "ListRolePolicies":
		request.writeMemberPage("PolicyNames", "%s", role.InlinePolicyNames, a.PageSize)
	default:
		request.writeError(http.StatusBadRequest, "InvalidAction")
	}
}
