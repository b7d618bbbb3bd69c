package providers

import (
	_ "embed"
	"slices"
	"sync"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/gohcl"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

//go:embed snapshots/metadata.hcl
var metadataSource []byte

// metadataFile is the content of snapshots/metadata.hcl.
type metadataFile struct {
	// Namespaces are the registry namespaces of the providers that do not list their own.
	Namespaces []string           `hcl:"namespaces"`
	Providers  []providerMetadata `hcl:"provider,block"`
}

// providerMetadata contains the facts about one provider that its snapshots do not record.
type providerMetadata struct {
	Name string `hcl:"name,label"`
	// Namespaces maps each registry namespace that publishes the provider to a version constraint.
	// The constraint selects the snapshots that describe the provider of that namespace.
	Namespaces map[string]string `hcl:"namespaces,optional"`
	// Supersets are other providers that have all fields of this provider.
	// They use its snapshots for the versions of which they have none.
	Supersets []string `hcl:"supersets,optional"`
	// FinalVersions are the snapshot versions that are the last minor release of their major version.
	FinalVersions []string `hcl:"final_versions,optional"`
	// OfflineSettings is a provider configuration with placeholder credentials that permits planning offline.
	OfflineSettings cty.Value `hcl:"offline_settings,optional"`
}

var loadMetadata = sync.OnceValue(func() *metadataFile {
	var metadata metadataFile
	file, diags := hclsyntax.ParseConfig(metadataSource, "metadata.hcl", hcl.InitialPos)
	diags = diags.Extend(gohcl.DecodeBody(file.Body, nil, &metadata))
	if diags.HasErrors() {
		panic(diags)
	}
	return &metadata
})

// findMetadata returns the metadata of the snapshots that describe the named provider.
// Only Name is set for a provider that metadata.hcl does not list.
func findMetadata(providerName string) providerMetadata {
	for _, metadata := range loadMetadata().Providers {
		if metadata.Name == providerName || slices.Contains(metadata.Supersets, providerName) {
			return metadata
		}
	}
	return providerMetadata{Name: providerName}
}

// findPublishedVersions returns the constraint on the snapshots that describe the provider of namespace.
func (m providerMetadata) findPublishedVersions(namespace string) (versions version.Constraints, isPublisher bool) {
	if m.Namespaces == nil {
		return nil, slices.Contains(loadMetadata().Namespaces, namespace)
	}
	constraint, isPublisher := m.Namespaces[namespace]
	if !isPublisher {
		return nil, false
	}
	return must(version.NewConstraint(constraint)), true
}

// FindOfflineSettings returns the provider arguments with which the named provider can plan without an account,
// or nil if there are none.
func FindOfflineSettings(providerName string) map[string]cty.Value {
	settings := findMetadata(providerName).OfflineSettings
	if settings.IsNull() {
		return nil
	}
	return settings.AsValueMap()
}
