package azure

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"willapply/internal/live"
)

// RegistrationSettings contains the arguments that select the resource providers that azurerm registers at startup.
type RegistrationSettings struct {
	// ProviderMajorVersion is the major version of azurerm. All versions below 4 behave identically.
	ProviderMajorVersion int
	// SetName is the value of resource_provider_registrations.
	SetName string
	// SkipRegistration is the value of skip_provider_registration, or "" if the argument is unset.
	SkipRegistration string
	// AdditionalNamespaces is the value of resource_providers_to_register.
	AdditionalNamespaces []string
}

// registrationSetsByNamespace lists the values of resource_provider_registrations that include each namespace.
// It covers only the namespaces that the rules query.
var registrationSetsByNamespace = map[string][]string{
	"Microsoft.Compute":              {"core", "extended", "legacy", "all"},
	"Microsoft.ManagedIdentity":      {"core", "extended", "legacy", "all"},
	"Microsoft.Network":              {"core", "extended", "legacy", "all"},
	"Microsoft.ContainerInstance":    {"extended", "legacy", "all"},
	"Microsoft.ContainerRegistry":    {"extended", "legacy", "all"},
	"Microsoft.ContainerService":     {"extended", "legacy", "all"},
	"Microsoft.KeyVault":             {"extended", "legacy", "all"},
	"Microsoft.OperationalInsights":  {"extended", "legacy", "all"},
	"Microsoft.OperationsManagement": {"extended", "legacy", "all"},
	"Microsoft.PolicyInsights":       {"legacy", "all"},
	"Microsoft.Monitor":              {"all"},
}

// resolveSetName applies the environment variables and the defaults of the provider version to s.SetName.
func (s RegistrationSettings) resolveSetName() string {
	setName := strings.ToLower(cmp.Or(s.SetName, os.Getenv("ARM_RESOURCE_PROVIDER_REGISTRATIONS")))
	switch {
	case s.ProviderMajorVersion >= 5:
		return cmp.Or(setName, "none")
	case parseBool(cmp.Or(s.SkipRegistration, os.Getenv("ARM_SKIP_PROVIDER_REGISTRATION"))):
		return "none"
	case s.ProviderMajorVersion == 4:
		return cmp.Or(setName, "legacy")
	}
	return "legacy"
}

// RegistersAtStartup reports whether azurerm registers namespace before it manages any resource.
func (s RegistrationSettings) RegistersAtStartup(namespace string) bool {
	matchesNamespace := func(other string) bool { return strings.EqualFold(other, namespace) }
	return slices.Contains(registrationSetsByNamespace[namespace], s.resolveSetName()) ||
		slices.ContainsFunc(s.AdditionalNamespaces, matchesNamespace)
}

// MayRegisterOnDemand reports whether some of azurerm's API clients register a namespace after a request fails
// because the namespace is not registered.
func (s RegistrationSettings) MayRegisterOnDemand() bool {
	return s.ProviderMajorVersion < 4 && s.resolveSetName() != "none"
}

// RegistrationState is the state of a resource provider or feature, such as Registered or NotRegistered.
// Like the provider, its methods ignore case.
type RegistrationState string

// IsRegistered reports whether the registration is complete.
func (s RegistrationState) IsRegistered() bool { return strings.EqualFold(string(s), "Registered") }

// IsRegistering reports whether the registration is in progress.
func (s RegistrationState) IsRegistering() bool { return strings.EqualFold(string(s), "Registering") }

// GetProviderState returns a query for the registration state of the resource provider namespace.
func (c *Client) GetProviderState(namespace string) live.Query[RegistrationState] {
	const permission = "Microsoft.Resources/subscriptions/providers/read"
	path := c.buildProviderPath(namespace) + "?api-version=2022-09-01"
	return c.newQuery(path, "the registration of "+namespace, permission, c.fetchRegistrationState)
}

// GetFeatureState returns a query for the registration state of featureName in the resource provider namespace.
func (c *Client) GetFeatureState(namespace, featureName string) live.Query[RegistrationState] {
	const permission = "Microsoft.Features/providers/features/read"
	path := c.buildProviderPath("Microsoft.Features") +
		"/providers/" + namespace + "/features/" + featureName + "?api-version=2021-07-01"
	return c.newQuery(path, "the feature "+featureName, permission, c.fetchRegistrationState)
}

func (c *Client) fetchRegistrationState(ctx context.Context, path string) (RegistrationState, error) {
	response, err := c.getJSON[struct {
		RegistrationState RegistrationState                 // Set for resource providers.
		Properties        struct{ State RegistrationState } // Set for features.
	}](ctx, path)
	state := cmp.Or(response.RegistrationState, response.Properties.State)
	if err != nil || state == "" {
		return "", cmp.Or(err, live.ErrInvalidResponse)
	}
	return state, nil
}
