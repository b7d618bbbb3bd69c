package fakegke

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (c *Cloud) issueToken(identity string) string {
	token := "ya29.secret-" + strconv.Itoa(len(c.IdentityByToken))
	c.IdentityByToken[token] = identity
	return token
}

// exchangeToken issues an access token for RefreshToken, or for a JWT assertion without verifying its signature.
func (c *Cloud) exchangeToken(r request) any {
	var claims struct{ Iss, Scope string }
	grantType := r.FormValue("grant_type")
	jwtParts := strings.Split(r.FormValue("assertion"), ".")
	switch {
	case grantType == "refresh_token" && r.FormValue("refresh_token") == RefreshToken:
		claims.Iss = "user"
	case grantType == "urn:ietf:params:oauth:grant-type:jwt-bearer" && len(jwtParts) == 3:
		payload, err := base64.RawURLEncoding.DecodeString(jwtParts[1])
		if err != nil || json.Unmarshal(payload, &claims) != nil || claims.Scope == "" {
			return unauthenticated
		}
	default:
		return unauthenticated
	}
	return jsonObject{"access_token": c.issueToken(claims.Iss), "token_type": "Bearer", "expires_in": 3599}
}

func (c *Cloud) generateAccessToken(r request) any {
	var body struct{ Delegates, Scope []string }
	if json.NewDecoder(r.Body).Decode(&body) != nil || len(body.Scope) == 0 {
		return invalidArgument
	}
	c.Delegates = body.Delegates
	expireTime := time.Now().Add(time.Hour).UTC().Format(time.RFC3339)
	return jsonObject{"accessToken": c.issueToken(r.names[0]), "expireTime": expireTime}
}

// testPermissions responds with the permissions in the body of r for which isDenied returns false.
func testPermissions(r request, isDenied func(permission string) bool) any {
	var body struct{ Permissions []string }
	if json.NewDecoder(r.Body).Decode(&body) != nil {
		return invalidArgument
	}
	granted := slices.DeleteFunc(body.Permissions, isDenied)
	if len(granted) == 0 {
		return jsonObject{}
	}
	return jsonObject{"permissions": granted}
}

func (*Cloud) testProjectPermissions(r request) any {
	return testPermissions(r, func(permission string) bool {
		return slices.Contains(r.project.DeniedPermissions, permission)
	})
}

func (*Cloud) testServiceAccountPermissions(r request) any {
	account := r.project.ServiceAccounts[r.formatKey()]
	if account == nil {
		return notFound
	}
	return testPermissions(r, func(string) bool { return !account.AllowsActAs })
}

func (*Cloud) getServiceAccount(r request) any {
	email := r.formatKey()
	account := r.project.ServiceAccounts[email]
	if account == nil {
		return notFound
	}
	return mergeObjects(account.Fields, jsonObject{
		"name":      "projects/" + r.projectID + "/serviceAccounts/" + email,
		"projectId": r.projectID,
		"email":     email,
		"disabled":  account.IsDisabled,
	})
}

func (c *Cloud) createServiceAccount(r request) any {
	var body struct {
		AccountID      string
		ServiceAccount jsonObject
	}
	if json.NewDecoder(r.Body).Decode(&body) != nil || body.AccountID == "" {
		return invalidArgument
	}
	email := body.AccountID + "@" + r.projectID + ".iam.gserviceaccount.com"
	if r.project.ServiceAccounts[email] != nil {
		return alreadyExists
	}
	uniqueID := r.project.Number + strconv.Itoa(len(r.project.ServiceAccounts))
	r.project.ServiceAccounts[email] = &ServiceAccount{
		AllowsActAs: true,
		Fields:      mergeObjects(body.ServiceAccount, jsonObject{"uniqueId": uniqueID}),
	}
	r.names = []string{email}
	return c.getServiceAccount(r)
}

func (*Cloud) deleteServiceAccount(r request) any {
	if r.project.ServiceAccounts[r.formatKey()] == nil {
		return notFound
	}
	delete(r.project.ServiceAccounts, r.formatKey())
	return jsonObject{}
}

func (*Cloud) getAccountPolicy(r request) any {
	if account := r.project.ServiceAccounts[r.formatKey()]; account != nil {
		return account.Policy.buildResponse()
	}
	return notFound
}

func (*Cloud) setAccountPolicy(r request) any {
	account := r.project.ServiceAccounts[r.formatKey()]
	if account == nil {
		return notFound
	}
	var body struct {
		Policy struct {
			Bindings []struct {
				Role    string
				Members []string
			}
		}
	}
	if json.NewDecoder(r.Body).Decode(&body) != nil {
		return invalidArgument
	}
	account.Policy = Policy{}
	for _, binding := range body.Policy.Bindings {
		account.Policy[binding.Role] = binding.Members
	}
	return account.Policy.buildResponse()
}

func (p Policy) buildResponse() jsonObject {
	var bindings []jsonObject
	for _, role := range slices.Sorted(maps.Keys(p)) {
		bindings = append(bindings, jsonObject{"role": role, "members": p[role]})
	}
	return jsonObject{"version": 1, "etag": "ACAB", "bindings": bindings}
}

func (*Cloud) getProjectPolicy(r request) any { return r.project.Policy.buildResponse() }

func (*Cloud) getKeyPolicy(r request) any {
	if policy, ok := r.project.KeyPolicies[r.formatKey()]; ok {
		return policy.buildResponse()
	}
	return notFound
}

func (*Cloud) getSubnetPolicy(r request) any {
	if subnet := r.project.Subnets[r.formatKey()]; subnet != nil {
		return subnet.Policy.buildResponse()
	}
	return notFound
}
