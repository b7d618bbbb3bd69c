package fakeaks

import (
	"encoding/json"
	"maps"
	"net/http"
	"path"
	"strings"

	"github.com/golang-jwt/jwt/v5"

	"willapply/internal/testutil/fakecloud"
)

// Store is a Resource Manager that the real azurerm provider can apply to. It stores the body of each PUT request
// without validating it, and accepts any credentials. It implements fakecloud.API.
type Store struct {
	// resources contains each resource by its lowercase ID.
	resources map[string]jsonObject
}

// NewStore returns a subscription without resources.
func NewStore() *Store { return &Store{resources: map[string]jsonObject{}} }

// BuildEnvironment returns the environment entries that direct the azurerm provider to server.
func BuildEnvironment(server *fakecloud.Server) []string {
	return []string{
		"ARM_METADATA_HOSTNAME=" + server.Listener.Addr().String(),
		"ARM_SUBSCRIPTION_ID=" + SubscriptionID,
		"ARM_TENANT_ID=" + TenantID,
		"ARM_CLIENT_ID=" + ClientID,
		"ARM_CLIENT_SECRET=" + ClientSecret,
		"ARM_RESOURCE_PROVIDER_REGISTRATIONS=none",
	}
}

// ClassifyRequest implements fakecloud.API. The provider uses POST only for tokens and credentials.
func (*Store) ClassifyRequest(r *http.Request) (action string, isReadOnly bool) {
	return r.Method + " " + r.URL.Path, r.Method == http.MethodGet || r.Method == http.MethodPost
}

// WriteFault implements fakecloud.API.
func (*Store) WriteFault(w http.ResponseWriter, r *http.Request, fault fakecloud.Fault) {
	new(Account).WriteFault(w, r, fault)
}

func (s *Store) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Retry-After", "0") // the interval at which the provider polls
	status, response := s.handleRequest(r)
	writeJSON(w, status, response)
}

func (s *Store) handleRequest(r *http.Request) (status int, response jsonObject) {
	id := strings.ToLower(r.URL.Path)
	switch {
	case id == "/metadata/endpoints":
		status, response = new(Account).getMetadata(r, "")
		response["suffixes"] = jsonObject{"storage": "storage.invalid", "keyVaultDns": "vault.invalid"}
		return status, response
	case strings.HasSuffix(id, "/oauth2/v2.0/token"):
		return issueJWT()
	case strings.HasSuffix(id, "/providers"):
		return http.StatusOK, jsonObject{"value": []jsonObject{}}
	case r.Method == http.MethodPut:
		return s.putResource(r)
	case r.Method == http.MethodPost:
		return http.StatusOK, jsonObject{}
	case r.Method == http.MethodGet && s.resources[id] != nil:
		return http.StatusOK, s.resources[id]
	}
	return http.StatusNotFound, newErrorResponse("ResourceNotFound")
}

// issueJWT returns an access token from whose claims the provider reads its identity.
func issueJWT() (status int, response jsonObject) {
	claims := jwt.MapClaims{"oid": PrincipalID, "tid": TenantID, "appid": ClientID}
	token, err := jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte(ClientSecret))
	if err != nil {
		return http.StatusInternalServerError, newErrorResponse("InternalServerError")
	}
	return http.StatusOK, jsonObject{"token_type": "Bearer", "expires_in": 3599, "access_token": token}
}

func (s *Store) putResource(r *http.Request) (status int, response jsonObject) {
	var resource jsonObject
	if json.NewDecoder(r.Body).Decode(&resource) != nil {
		return http.StatusBadRequest, newErrorResponse("InvalidRequestContent")
	}
	properties := jsonObject{"provisioningState": "Succeeded"}
	configured, _ := resource["properties"].(jsonObject)
	maps.Copy(properties, configured)
	maps.Copy(resource, jsonObject{"id": r.URL.Path, "name": path.Base(r.URL.Path), "properties": properties})
	s.resources[strings.ToLower(r.URL.Path)] = resource
	return http.StatusOK, resource
}
