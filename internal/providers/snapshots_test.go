package providers

import (
	"regexp"
	"testing"

	"willapply/internal/schema"
)

func TestSnapshotsAreWithinSizeLimit(t *testing.T) {
	const maxBytes = 10_000_000
	var totalBytes int64
	for _, entry := range must(snapshotFiles.ReadDir(snapshotDirectory)) {
		totalBytes += must(entry.Info()).Size()
	}
	if totalBytes > maxBytes {
		t.Errorf("the snapshots have %d bytes, expected at most %d", totalBytes, maxBytes)
	}
}

func TestSnapshotsDecodeToValidConstraints(t *testing.T) {
	validator := constraintValidator{T: t, compiledPatterns: map[string]bool{}}
	for _, snapshots := range ListEmbedded() {
		for _, snapshot := range snapshots {
			if snapshot.Schema(schema.Name{Kind: schema.Provider}) == nil {
				t.Errorf("%s has no schema for the provider block", snapshot)
			}
			for _, name := range snapshot.Names() {
				validator.validateFields(snapshot.Schema(name).Fields)
			}
		}
	}
}

// constraintValidator fails its test for a constraint that cannot be evaluated or formatted.
type constraintValidator struct {
	*testing.T
	compiledPatterns map[string]bool
}

func (v constraintValidator) validateFields(fields schema.Fields) {
	for _, field := range fields {
		v.validateConstraints(field.Constraints)
		v.validateConstraints(field.KeyConstraints)
		v.validateFields(field.Fields)
	}
}

func (v constraintValidator) validateConstraints(constraints []schema.Constraint) {
	for _, constraint := range constraints {
		if !v.compiledPatterns[constraint.Pattern] {
			if _, err := regexp.Compile(constraint.Pattern); err != nil {
				v.Fatalf("%+v has an invalid pattern: %v", constraint, err)
			}
			v.compiledPatterns[constraint.Pattern] = true
		}
		if constraint.Kind == schema.HasFormat && schema.StringFormats[constraint.Pattern].Description == "" {
			v.Fatalf("%+v has an unknown string format", constraint)
		}
		if constraint.String() == "" {
			v.Fatalf("%+v has no description", constraint)
		}
		v.validateConstraints(constraint.Alternatives)
	}
}

func TestMetadataMatchesSnapshots(t *testing.T) {
	for _, metadata := range loadMetadata().Providers {
		t.Run(metadata.Name, func(t *testing.T) {
			snapshots := ListEmbedded()[metadata.Name]
			for namespace := range metadata.Namespaces {
				if _, isPublisher := metadata.findPublishedVersions(namespace); !isPublisher {
					t.Errorf("%s does not publish the provider", namespace)
				}
			}
			if metadata.OfflineSettings.IsNull() {
				return
			}
			fields := snapshots[len(snapshots)-1].Schema(schema.Name{Kind: schema.Provider}).Fields
			for name, value := range FindOfflineSettings(metadata.Name) {
				if field := fields.Get(name); field == nil || field.Type() != value.Type() {
					t.Errorf("the provider has no argument %q of type %s", name, value.Type().FriendlyName())
				}
			}
		})
	}
}
