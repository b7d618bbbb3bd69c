package schema

import "github.com/hashicorp/go-version"

// Row is a constraint on one resource type that its fields cannot express: if When is true, Require must be true.
type Row struct {
	// Name is unique among the rows of a resource type. It is empty for a row that was inferred from a provider.
	Name string `json:"name,omitempty"`
	// Block, if not empty, applies the row to each nested block at this key instead of to the resource.
	Block Key `json:"block,omitempty"`
	// When is nil if the row has no condition.
	When    *Predicate `json:"when,omitempty"`
	Require Predicate  `json:"require"`
	// Versions is a version constraint on the provider. If it is empty, the row applies to all versions.
	Versions  string    `json:"versions,omitempty"`
	Operation Operation `json:"operation"`
	// FollowsWrite is true if the rejection can follow an API write, which no probe gets past.
	FollowsWrite bool `json:"after_write,omitempty"`

	// Message is the summary of a finding. ${KEY} expands to the value at KEY, relative to Block.
	Message string `json:"message"`
	Remedy  string `json:"remedy"`
	// ErrorText is a part of the error with which a violation is rejected.
	ErrorText string `json:"error,omitempty"`
	SourceURL string `json:"source,omitempty"`
}

// Operation is the provider call that enforces a Row.
type Operation string

// The value of each Operation is its spelling in a row file.
const (
	OnPlan   Operation = "plan"
	OnApply  Operation = "apply" // both OnCreate and OnUpdate
	OnCreate Operation = "create"
	OnUpdate Operation = "update"
)

// BuildViolation returns the predicate that is true if r is violated. Its first operand negates r.Require.
func (r *Row) BuildViolation() Predicate {
	if r.When == nil {
		return r.Require.Negate()
	}
	return Combine(And, r.Require.Negate(), *r.When)
}

// AppliesTo reports whether r.Versions, which must be valid, admits providerVersion.
func (r *Row) AppliesTo(providerVersion *version.Version) bool {
	return r.Versions == "" || version.MustConstraints(version.NewConstraint(r.Versions)).Check(providerVersion)
}
