package azure

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"willapply/internal/live"
	"willapply/internal/schema"
)

// Settings contains the authentication arguments that a provider block sets.
// An argument that is set to "" still overrides its environment variables.
type Settings map[schema.Key]string

// environmentVariables maps each argument to the variables that supply its default, in order of precedence.
var environmentVariables = map[schema.Key][]string{
	"subscription_id":             {"ARM_SUBSCRIPTION_ID"},
	"tenant_id":                   {"ARM_TENANT_ID"},
	"environment":                 {"ARM_ENVIRONMENT"},
	"metadata_host":               {"ARM_METADATA_HOSTNAME"},
	"client_id":                   {"ARM_CLIENT_ID"},
	"client_id_file_path":         {"ARM_CLIENT_ID_FILE_PATH"},
	"client_certificate":          {"ARM_CLIENT_CERTIFICATE"},
	"client_certificate_path":     {"ARM_CLIENT_CERTIFICATE_PATH"},
	"client_certificate_password": {"ARM_CLIENT_CERTIFICATE_PASSWORD"},
	"client_secret":               {"ARM_CLIENT_SECRET"},
	"client_secret_file_path":     {"ARM_CLIENT_SECRET_FILE_PATH"},
	"use_oidc":                    {"ARM_USE_OIDC"},
	"use_aks_workload_identity":   {"ARM_USE_AKS_WORKLOAD_IDENTITY"},
	"oidc_token":                  {"ARM_OIDC_TOKEN"},
	"oidc_token_file_path":        {"ARM_OIDC_TOKEN_FILE_PATH"},
	"oidc_request_token": {
		"ARM_OIDC_REQUEST_TOKEN", "ACTIONS_ID_TOKEN_REQUEST_TOKEN", "SYSTEM_ACCESSTOKEN",
	},
	"oidc_request_url": {
		"ARM_OIDC_REQUEST_URL", "ACTIONS_ID_TOKEN_REQUEST_URL", "SYSTEM_OIDCREQUESTURI",
	},
	"ado_pipeline_service_connection_id": {
		"ARM_ADO_PIPELINE_SERVICE_CONNECTION_ID", "ARM_OIDC_AZURE_SERVICE_CONNECTION_ID",
	},
	"use_msi":         {"ARM_USE_MSI"},
	"msi_endpoint":    {"ARM_MSI_ENDPOINT"},
	"msi_api_version": {"ARM_MSI_API_VERSION"},
	"use_cli":         {"ARM_USE_CLI"},
}

// ListAuthArguments returns the provider arguments that select the subscription and the credentials.
func ListAuthArguments() []schema.Key { return slices.Sorted(maps.Keys(environmentVariables)) }

// getString returns the argument key from the provider block or, if the block omits key, from the environment.
func (s Settings) getString(key schema.Key) string {
	if value, ok := s[key]; ok {
		return value
	}
	for _, name := range environmentVariables[key] {
		if value := os.Getenv(name); value != "" {
			return value
		}
	}
	return ""
}

func (s Settings) isSet(key schema.Key) bool { return s.getString(key) != "" }

func (s Settings) isEnabled(key schema.Key) bool { return parseBool(s.getString(key)) }

// parseBool returns false if value is not a valid boolean.
func parseBool(value string) bool {
	isTrue, _ := strconv.ParseBool(value)
	return isTrue
}

// credentials identifies an application and contains its secrets. Any field may be empty.
type credentials struct{ tenantID, clientID, clientSecret, oidcToken string }

// loadCredentials reads the credentials from the provider block, the environment and credential files.
func (s Settings) loadCredentials(rootDirectory live.RootDirectory) (credentials, error) {
	var federatedToken []byte
	var err error
	if path := os.Getenv("AZURE_FEDERATED_TOKEN_FILE"); path != "" && s.isEnabled("use_aks_workload_identity") {
		federatedToken, err = rootDirectory.ReadFile(path)
		if err != nil {
			return credentials{}, fmt.Errorf("cannot read the file in AZURE_FEDERATED_TOKEN_FILE: %w", err)
		}
	}
	var loaded credentials
	fields := []struct {
		target                *string
		key                   schema.Key
		workloadIdentityValue string
	}{
		{&loaded.oidcToken, "oidc_token", string(federatedToken)},
		{&loaded.clientSecret, "client_secret", ""},
		{&loaded.clientID, "client_id", os.Getenv("AZURE_CLIENT_ID")},
		{&loaded.tenantID, "tenant_id", os.Getenv("AZURE_TENANT_ID")},
	}
	for _, field := range fields {
		*field.target, err = s.resolveCredential(rootDirectory, field.key, field.workloadIdentityValue)
		if err != nil {
			return credentials{}, err
		}
	}
	return loaded, nil
}

// resolveCredential merges the argument key, the content of the file in KEY_file_path and, with
// use_aks_workload_identity, workloadIdentityValue. Like the provider, it fails if two nonempty values differ.
func (s Settings) resolveCredential(
	rootDirectory live.RootDirectory, key schema.Key, workloadIdentityValue string,
) (string, error) {
	pathKey := key + "_file_path"
	if s[pathKey] != "" {
		return "", fmt.Errorf("%s is set in the configuration, which could send any local file to a remote host; "+
			"set %s instead", pathKey, environmentVariables[pathKey][0])
	}
	candidates := []string{s.getString(key)}
	if path := s.getString(pathKey); path != "" {
		content, err := rootDirectory.ReadFile(path)
		if err != nil {
			return "", fmt.Errorf("cannot read the file in %s: %w", environmentVariables[pathKey][0], err)
		}
		candidates = append(candidates, string(content))
	}
	if s.isEnabled("use_aks_workload_identity") {
		candidates = append(candidates, workloadIdentityValue)
	}
	var resolved string
	for _, candidate := range candidates {
		candidate = strings.TrimSpace(candidate)
		if candidate == "" {
			continue
		}
		if resolved != "" && candidate != resolved {
			return "", fmt.Errorf("the provider has two different values for %s", key)
		}
		resolved = candidate
	}
	return resolved, nil
}
