package azure

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"willapply/internal/live"
)

// cloudEndpoints contains the base URLs of one Azure cloud.
type cloudEndpoints struct{ loginURL, resourceManagerURL string }

var (
	publicCloud     = cloudEndpoints{"https://login.microsoftonline.com", "https://management.azure.com"}
	governmentCloud = cloudEndpoints{"https://login.microsoftonline.us", "https://management.usgovcloudapi.net"}
	chinaCloud      = cloudEndpoints{"https://login.chinacloudapi.cn", "https://management.chinacloudapi.cn"}

	// cloudsByEnvironment is keyed by the lowercase values of the provider's environment argument.
	cloudsByEnvironment = map[string]cloudEndpoints{
		"public":         publicCloud,
		"global":         publicCloud,
		"canary":         publicCloud,
		"usgovernment":   governmentCloud,
		"usgovernmentl4": governmentCloud,
		"usgovernmentl5": governmentCloud,
		"dod":            governmentCloud,
		"china":          chinaCloud,
	}
)

// resolveEndpoints fetches the endpoints from metadata_host if it is set, and otherwise selects them by environment.
func resolveEndpoints(ctx context.Context, session *live.Session, settings Settings) (cloudEndpoints, error) {
	metadataHost := settings.getString("metadata_host")
	if metadataHost == "" {
		endpoints, ok := cloudsByEnvironment[strings.ToLower(cmp.Or(settings.getString("environment"), "public"))]
		if !ok {
			return endpoints, errors.New(
				`the provider has no valid environment; expected "public", "usgovernment" or "china"`)
		}
		return endpoints, nil
	}
	metadataURL := "https://" + metadataHost
	// The metadata response determines which hosts receive the credentials.
	if settings["metadata_host"] != "" && !isKnownResourceManager(metadataURL) {
		if err := session.CheckEndpointAllowed(metadataURL); err != nil {
			return cloudEndpoints{}, err
		}
	}
	return fetchEndpoints(ctx, session, metadataURL)
}

func isKnownResourceManager(baseURL string) bool {
	for _, endpoints := range cloudsByEnvironment {
		if endpoints.resourceManagerURL == baseURL {
			return true
		}
	}
	return false
}

func fetchEndpoints(ctx context.Context, session *live.Session, metadataURL string) (cloudEndpoints, error) {
	metadata, err := fetchJSON[struct {
		ResourceManager string
		Authentication  struct{ LoginEndpoint string }
	}](ctx, session, http.MethodGet, metadataURL+"/metadata/endpoints?api-version=2022-09-01", nil)
	endpoints := cloudEndpoints{
		loginURL:           metadata.Authentication.LoginEndpoint,
		resourceManagerURL: strings.TrimRight(metadata.ResourceManager, "/"),
	}
	if err != nil || endpoints.loginURL == "" || endpoints.resourceManagerURL == "" {
		return cloudEndpoints{}, cmp.Or(err, live.ErrInvalidResponse)
	}
	return endpoints, nil
}
