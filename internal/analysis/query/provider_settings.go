package query

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hashicorp/go-version"

	"willapply/internal/schema"
)

// Provider returns the provider block of the object's resource. The result is unresolved if there is no block.
func (o Object) Provider() Object {
	if o.block != nil {
		if provider := o.block.Instance.Resource.FindProviderInstance(); provider != nil {
			return o.runner.newObject(provider)
		}
	}
	return Object{runner: o.runner}
}

// HasProviderVersion reports whether the selected version of the object's provider satisfies constraint.
// An empty constraint is always satisfied, and a malformed constraint panics.
func (o Object) HasProviderVersion(constraint string) bool {
	if constraint == "" {
		return true
	}
	selected := o.runner.Providers.Lookup(o.block.Instance.Resource.Provider).Version
	return selected != nil && version.MustConstraints(version.NewConstraint(constraint)).Check(selected.Core())
}

// computeProviderID returns a string that is equal for objects with the same provider configuration.
func (o Object) computeProviderID() string {
	resource := o.block.Instance.Resource
	resolved, _ := resource.Module.Tree.ResolveProvider(resource.Config.Provider.ProviderConfig)
	if resolved.Block != nil && o.Provider().block == nil {
		// The provider block has for_each and the selected instance is not known, so the ID must be unique.
		return o.Address()
	}
	return fmt.Sprintf("%p %s", resolved.Tree, resolved.ProviderConfig)
}

// mayShareProvider returns false only if o and other use different configurations of the same provider.
func (o Object) mayShareProvider(other Object) bool {
	isSameProvider := o.block.Instance.Resource.Provider == other.block.Instance.Resource.Provider
	return !isSameProvider || o.computeProviderID() == other.computeProviderID()
}

// ProviderSettings reads the arguments of a provider block and records whether any value read was unknown.
type ProviderSettings struct {
	resource Object
	block    Object
	// firstUnknownKey is shared with the settings of nested blocks.
	firstUnknownKey *schema.Key
}

// ProviderSettings returns the settings of the object's provider. Without a provider block, all settings are unset.
func (o Object) ProviderSettings() ProviderSettings {
	settings := ProviderSettings{resource: o, block: o.Provider(), firstUnknownKey: new(schema.Key)}
	resource := o.block.Instance.Resource
	resolved, _ := resource.Module.Tree.ResolveProvider(resource.Config.Provider.ProviderConfig)
	if resolved.Block != nil && !settings.block.IsResolved() {
		settings.recordUnknown("for_each")
	}
	return settings
}

func (s ProviderSettings) recordUnknown(key schema.Key) {
	*s.firstUnknownKey = cmp.Or(*s.firstUnknownKey, key)
}

// readValue returns the value at key or at one of its aliases, and records key if the value is partly unknown.
func (s ProviderSettings) readValue(key schema.Key, aliases ...schema.Key) Value {
	value := s.block.Get(key, aliases...)
	if s.block.IsResolved() && !value.isAbsent && (value.arg == nil || !value.rawValue().IsWhollyKnown()) {
		s.recordUnknown(key)
	}
	return value
}

// GetString returns the string at key or at one of its aliases, or "" if the setting is unset or unknown.
func (s ProviderSettings) GetString(key schema.Key, aliases ...schema.Key) string {
	return s.readValue(key, aliases...).AsString()
}

// GetStrings returns the elements of the list at key.
func (s ProviderSettings) GetStrings(key schema.Key) []string {
	return s.readValue(key).Elements().AsStrings()
}

// GetMap returns the entries of the map at key.
func (s ProviderSettings) GetMap(key schema.Key) map[string]string {
	result := map[string]string{}
	for _, entry := range s.readValue(key).KnownEntries() {
		result[entry.Key.AsString()] = entry.Value.AsString()
	}
	return result
}

// IsConfigured reports whether the provider block sets key, even to an empty value.
func (s ProviderSettings) IsConfigured(key schema.Key) bool {
	return s.block.IsResolved() && !s.block.Get(key).IsAbsent().IsTrue
}

// ListBlocks returns the settings of each nested block at key.
func (s ProviderSettings) ListBlocks(key schema.Key) []ProviderSettings {
	blocks, isComplete := s.block.LookupBlocks(key)
	if s.block.IsResolved() && !isComplete {
		s.recordUnknown(key)
	}
	var nested []ProviderSettings
	for _, block := range blocks {
		nested = append(nested, ProviderSettings{resource: s.resource, block: block, firstUnknownKey: s.firstUnknownKey})
	}
	return nested
}

// AreKnown reports whether every setting read so far is known.
// If not, the account cannot be identified, and AreKnown reports it as unchecked.
func (s ProviderSettings) AreKnown() bool {
	key := string(*s.firstUnknownKey)
	if key == "" {
		return true
	}
	name := strings.TrimPrefix(s.resource.block.Instance.Resource.Config.Provider.String(), "provider.")
	s.resource.ReportUnchecked("the account of the provider "+name, "the provider's "+key+" is not known",
		"Pass --var or --var-file for the variables that "+key+" depends on.")
	return false
}
