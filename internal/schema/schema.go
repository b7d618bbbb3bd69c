// Package schema describes what a provider accepts: the fields of each resource type and the constraints on their
// values. The JSON tags define the snapshot format.
package schema

import "slices"

// Kind is the type of top-level block that a schema describes.
type Kind string

// The value of each Kind is the keyword of its block.
const (
	Managed   Kind = "resource"
	Data      Kind = "data"
	Ephemeral Kind = "ephemeral"
	Provider  Kind = "provider"
)

// Name identifies one schema of a provider. Type is empty for the provider configuration.
type Name struct {
	Kind Kind
	Type string
}

func (n Name) String() string { return string(n.Kind) + "." + n.Type }

// Resource is the schema of a resource type, a data source or a provider configuration.
type Resource struct {
	Fields Fields  `json:"f,omitempty"`
	Groups []Group `json:"g,omitempty"`
	// UsesSDK is true if the type is implemented with the plugin SDK. The SDK rejects a null element in any list,
	// and skips the validation of a top-level field that is partly unknown.
	UsesSDK bool `json:"sdk,omitempty"`
}

// HasReplacementFlags reports whether inference determined which fields force a replacement. r may be nil.
func (r *Resource) HasReplacementFlags() bool {
	return r != nil && slices.ContainsFunc(r.Fields, func(f *Field) bool { return f.Is(ForcesNew) })
}

// GroupKind is the relation between the fields of a Group.
type GroupKind string

// The relations that providers declare.
const (
	AtMostOne    GroupKind = "at-most-one"
	AtLeastOne   GroupKind = "at-least-one"
	RequiredWith GroupKind = "needs" // if the first key is set, all other keys must be set
)

// Group relates fields that exclude or require each other.
type Group struct {
	Kind GroupKind `json:"k"`
	// Keys are resolved through the first block of each list.
	Keys []Key `json:"f"`
	// ParentBlock, if not empty, restricts an AtLeastOne group to configurations that contain this block.
	ParentBlock Key `json:"in,omitempty"`
}
