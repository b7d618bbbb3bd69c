package google

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/live"
)

// ActAsPermission is the permission to attach a service account to nodes.
const ActAsPermission = "iam.serviceAccounts.actAs"

// CallerPermissions is the result of a testIamPermissions request.
type CallerPermissions struct {
	// Caller is the email address of the calling service account, or "" if the credentials do not name one.
	Caller string
	// Granted is the subset of the tested permissions that the caller has.
	Granted []string
}

func (c *Client) fetchPermissions(request apiRequest, permissions []string) (CallerPermissions, error) {
	request.body = map[string][]string{"permissions": permissions}
	response, err := c.fetchJSON[struct{ Permissions []string }](request)
	if err != nil {
		return CallerPermissions{}, err
	}
	caller, err := c.authenticate()
	return CallerPermissions{Caller: caller.email, Granted: response.Permissions}, err
}

// TestProjectPermissions returns the query that tests permissions on project. The request requires no permission.
func (c *Client) TestProjectPermissions(project string, permissions []string) live.Query[CallerPermissions] {
	permissionQuery := c.newQuery("the caller's permissions on "+project, "", func() (CallerPermissions, error) {
		return c.fetchPermissions(newRequest(resourceManager, "projects/%s:testIamPermissions", project), permissions)
	})
	permissionQuery.Key += " " + strings.Join(permissions, " ")
	return permissionQuery
}

// TestActAsPermission returns the query that tests ActAsPermission on the service account email.
func (c *Client) TestActAsPermission(project, email string) live.Query[CallerPermissions] {
	return c.newQuery("the caller's permissions on "+email, "", func() (CallerPermissions, error) {
		request := newRequest(IAM, "projects/%s/serviceAccounts/%s:testIamPermissions", project, email)
		return c.fetchPermissions(request, []string{ActAsPermission})
	})
}

// ServiceAccount is an IAM service account.
type ServiceAccount struct {
	Resource
	Disabled bool
}

// newServiceAccountRequest specifies project because, with the wildcard "-", the API responds to a request for a
// missing account with PERMISSION_DENIED instead of NOT_FOUND.
func newServiceAccountRequest(project, email string) apiRequest {
	return newRequest(IAM, "projects/%s/serviceAccounts/%s", project, email)
}

// GetServiceAccount returns the query for a service account. The result is nil if the account does not exist.
func (c *Client) GetServiceAccount(project, email string) live.Query[*ServiceAccount] {
	request := newServiceAccountRequest(project, email)
	return c.newResourceQuery[ServiceAccount]("the service account "+email, "iam.serviceAccounts.get", request)
}

// Policy is the IAM policy of one resource. It does not include inherited bindings.
type Policy struct {
	Bindings []struct {
		Role    string
		Members []string
	}
}

// GrantsAnyRole reports whether p binds member to one of roles. It ignores the conditions of bindings.
func (p Policy) GrantsAnyRole(member string, roles []string) bool {
	for _, binding := range p.Bindings {
		if slices.Contains(roles, binding.Role) && slices.Contains(binding.Members, member) {
			return true
		}
	}
	return false
}

// policyVersion is the only IAM policy version in which conditional bindings have unmodified role names.
const policyVersion = 3

func (c *Client) newPolicyQuery(resourceName, permission string, request apiRequest) live.Query[Policy] {
	return c.newQuery("the IAM policy of "+resourceName, permission, func() (Policy, error) {
		return c.fetchJSON[Policy](request)
	})
}

// GetProjectPolicy returns the query for the IAM policy of project.
func (c *Client) GetProjectPolicy(project string) live.Query[Policy] {
	request := newRequest(resourceManager, "projects/%s:getIamPolicy", project)
	request.body = map[string]map[string]int{"options": {"requestedPolicyVersion": policyVersion}}
	return c.newPolicyQuery(project, "resourcemanager.projects.getIamPolicy", request)
}

// GetSubnetPolicy returns the query for the IAM policy of the subnet at link.
func (c *Client) GetSubnetPolicy(link Link) live.Query[Policy] {
	request := newRequest(Compute, "projects/%s/regions/%s/subnetworks/%s/getIamPolicy",
		link.Project, link.Region, link.Name)
	request.parameters = url.Values{"optionsRequestedPolicyVersion": {strconv.Itoa(policyVersion)}}
	return c.newPolicyQuery(link.String(), "compute.subnetworks.getIamPolicy", request)
}

// Key identifies a Cloud KMS key.
type Key struct{ Project, Location, Ring, Name string }

func (k Key) formatRingName() string {
	return "projects/" + k.Project + "/locations/" + k.Location + "/keyRings/" + k.Ring
}

// String returns the relative resource name.
func (k Key) String() string { return k.formatRingName() + "/cryptoKeys/" + k.Name }

// GetKeyPolicies returns the queries for the IAM policies of key, its key ring and its project, in that order.
func (c *Client) GetKeyPolicies(key Key) []live.Query[Policy] {
	const ringFormat = "projects/%s/locations/%s/keyRings/%s"
	ringRequest := newRequest(kms, ringFormat+":getIamPolicy", key.Project, key.Location, key.Ring)
	ringRequest.parameters = url.Values{"options.requestedPolicyVersion": {strconv.Itoa(policyVersion)}}
	keyRequest := newRequest(kms, ringFormat+"/cryptoKeys/%s:getIamPolicy",
		key.Project, key.Location, key.Ring, key.Name)
	keyRequest.parameters = ringRequest.parameters
	return []live.Query[Policy]{
		c.newPolicyQuery(key.String(), "cloudkms.cryptoKeys.getIamPolicy", keyRequest),
		c.newPolicyQuery(key.formatRingName(), "cloudkms.keyRings.getIamPolicy", ringRequest),
		c.GetProjectPolicy(key.Project),
	}
}
