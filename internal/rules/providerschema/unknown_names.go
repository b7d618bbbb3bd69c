package providerschema

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/providers"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// QualifyUnknownName completes a finding about a field that is missing at key from the schema name, or about the
// type itself if key is empty. It adds the provider version, a remedy and, for a snapshot, any condition.
// If the snapshots cannot determine whether the name exists, it reports an unchecked item and returns false.
func QualifyUnknownName(
	pass *analysis.Pass, finding diag.Finding, provider *providers.Resolved, name schema.Name, key schema.Key,
) (diag.Finding, bool) {
	finding, class := describeUnknownName(finding, provider, name, key)
	if provider.IsInstalled() {
		return finding, true
	}
	if provider.IsSupersetOfSnapshot() {
		class = addition
	}
	// A field that the schema marks as removed may have been removed in any release.
	isMarkedRemoved := key != "" && provider.Schema(name).Fields.Lookup(key) != nil
	return rejection{
		schemaName:   name,
		class:        class,
		isStructural: !isMarkedRemoved,
		isRelaxed:    provider.FindRelaxations(name).AddsName(key),
		rejects:      func(other *schema.Resource) bool { return !hasName(other, key) },
	}.qualify(pass, provider, finding)
}

// describeUnknownName adds the provider version and a remedy to finding, and classifies the name.
func describeUnknownName(
	finding diag.Finding, provider *providers.Resolved, name schema.Name, key schema.Key,
) (diag.Finding, rejectionClass) {
	older, newer := findNearestSnapshot(provider, func(s *providers.Snapshot) bool { return hasName(s.Schema(name), key) })
	typoTarget, relocatedKey := findSimilarNames(provider, name, key)
	successor := cloudmeta.FindSuccessor(name.Type, key)

	displayName := cmp.Or(key.Name(), name.Type)
	finding.Summary += " in " + provider.String()
	const upgradeRemedy = "Raise the provider's version constraint, and run init -upgrade."
	addingRelease := provider.FindAdditions(name)[key.Name()]
	switch {
	case addingRelease != nil && newer == provider.Snapshot:
		finding.Remedy = fmt.Sprintf("%s needs %s %s or later. %s",
			displayName, provider.Source.Name, addingRelease, upgradeRemedy)
	case newer != nil:
		finding.Remedy = fmt.Sprintf("%s has %s. %s", newer, displayName, upgradeRemedy)
	case older != nil:
		finding.Detail = fmt.Sprintf("%s had %s.", older, displayName)
		finding.Remedy = "See the provider's upgrade guide for the replacement."
	case relocatedKey != "":
		finding.Remedy = fmt.Sprintf("Did you mean %s?", relocatedKey)
	}
	if typoTarget != "" {
		finding.Remedy = strings.TrimSpace(fmt.Sprintf("Did you mean %q? %s", typoTarget, finding.Remedy))
	}
	finding.Remedy = cmp.Or(successor, finding.Remedy)

	switch {
	case newer != nil:
		return finding, addition
	case older != nil, successor != "", typoTarget != "" && strings.EqualFold(typoTarget, displayName):
		return finding, permanent
	case typoTarget != "", relocatedKey != "":
		return finding, typo
	}
	return finding, addition
}

// hasName reports whether resource is not nil and, unless key is empty, has a field at key that is not removed.
func hasName(resource *schema.Resource, key schema.Key) bool {
	if resource == nil || key == "" {
		return resource != nil
	}
	field := resource.Fields.Lookup(key)
	return field != nil && !field.Is(schema.Removed)
}

// findNearestSnapshot returns as newer the first matching snapshot from the selected one onward.
// If there is none, it returns as older the last matching snapshot before the selected one.
func findNearestSnapshot(
	provider *providers.Resolved, matches func(*providers.Snapshot) bool,
) (older, newer *providers.Snapshot) {
	selectedIndex := slices.Index(provider.Snapshots, provider.Snapshot)
	if selectedIndex < 0 {
		return nil, nil
	}
	if offset := slices.IndexFunc(provider.Snapshots[selectedIndex:], matches); offset >= 0 {
		return nil, provider.Snapshots[selectedIndex+offset]
	}
	for _, snapshot := range slices.Backward(provider.Snapshots[:selectedIndex]) {
		if matches(snapshot) {
			return snapshot, nil
		}
	}
	return nil, nil
}

// findSimilarNames returns a sibling of key with a similar spelling, and a field with the same name one nesting level
// above or below key. If key is empty, it returns a similar type name. Either result may be empty.
func findSimilarNames(
	provider *providers.Resolved, name schema.Name, key schema.Key,
) (typoTarget string, relocatedKey schema.Key) {
	if key == "" {
		return findSimilarType(provider, name), ""
	}
	rootFields := provider.Schema(name).Fields
	siblings := rootFields
	if key.Parent() != "" {
		siblings = rootFields.Lookup(key.Parent()).Fields
	}
	var siblingNames []string
	candidateKeys := []schema.Key{key.Parent().Parent().Child(key.Name())}
	for _, sibling := range siblings {
		if !sibling.Is(schema.Removed) {
			siblingNames = append(siblingNames, sibling.Name)
			candidateKeys = append(candidateKeys, key.Parent().Child(sibling.Name).Child(key.Name()))
		}
	}
	isOtherField := func(candidate schema.Key) bool { return candidate != key && rootFields.Lookup(candidate) != nil }
	// Single-word names, such as "enabled", occur in unrelated blocks.
	if index := slices.IndexFunc(candidateKeys, isOtherField); index >= 0 && strings.Contains(key.Name(), "_") {
		relocatedKey = candidateKeys[index]
	}
	return textfmt.FindTypoTarget(key.Name(), slices.Values(siblingNames)), relocatedKey
}

func findSimilarType(provider *providers.Resolved, name schema.Name) string {
	if provider.Snapshot == nil {
		return ""
	}
	var typeNames []string
	for _, other := range provider.Snapshot.Names() {
		// Later versions often add the plural of an existing type.
		mayBeNewPlural := provider.VersionMatch != providers.Exact && other.Type+"s" == name.Type
		if other.Kind == name.Kind && !mayBeNewPlural {
			typeNames = append(typeNames, other.Type)
		}
	}
	return textfmt.FindTypoTarget(name.Type, slices.Values(typeNames))
}
