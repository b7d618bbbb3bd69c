// Package azuretypes contains the Azure API types against which the azapi provider validates a request body.
//
// The embedded archive has one JSON-encoded Namespace for each resource provider namespace, and ReleasesFile.
// Objects refer to each other by name, so an object that several API versions or azapi releases share is stored once.
package azuretypes

import (
	"encoding/json"
	"math/big"
)

// ReleasesFile is the archive member that lists the azapi releases, oldest first, separated by white space.
const ReleasesFile = "releases.txt"

// Namespace contains the types of one resource provider namespace, such as Microsoft.Network.
type Namespace struct {
	// Resources maps a lowercase resource type and an API version to its revisions, oldest first.
	Resources map[string]map[string][]Revision `json:"resources"`
	// Objects maps an object name to its distinct definitions.
	Objects map[string][]StoredObject `json:"objects"`
}

// Revision is the definition of a resource type and API version in consecutive azapi releases.
type Revision struct {
	// FirstRelease is an index into ReleasesFile. The revision lasts until the next one starts.
	FirstRelease int `json:"since"`
	// Body names the object of the request body. It is empty if the releases do not have the API version.
	Body string `json:"body,omitempty"`
	// SetIndex identifies the set of objects in which Body and the names that it refers to are resolved.
	SetIndex int `json:"set,omitempty"`
	// Scopes are the scopes in which the resource can exist. Zero is unspecified.
	Scopes Scope `json:"scopes,omitempty"`
}

// StoredObject is an encoded Object.
type StoredObject struct {
	// Sets has the bit Revision.SetIndex for each set that contains the object.
	Sets   *big.Int        `json:"sets"`
	Object json.RawMessage `json:"object"`
}

// Scope is a set of Azure Resource Manager scopes.
type Scope uint8

// The scopes.
const (
	Tenant Scope = 1 << iota
	ManagementGroup
	Subscription
	ResourceGroup
	Extension // any other resource
)

// Object is the type of a JSON object.
type Object struct {
	Properties map[string]Property `json:"properties,omitempty"`
	// Additional is the type of all other properties. If it is nil, there can be none.
	Additional *Type `json:"additional,omitempty"`
	// Discriminator, unless empty, is the property whose value is a key of Variants.
	Discriminator string `json:"discriminator,omitempty"`
	// Variants names the objects that define Discriminator and the properties that are not in Properties.
	Variants map[string]string `json:"variants,omitempty"`
}

// Property is one property of an Object. A read-only property has the zero Type.
type Property struct {
	Type
	IsRequired bool `json:"required,omitempty"`
	IsReadOnly bool `json:"readOnly,omitempty"`
}

// Type is the type of a JSON value.
type Type struct {
	Kind Kind `json:"kind,omitempty"`
	// ObjectName names the Object of an ObjectKind.
	ObjectName string `json:"name,omitempty"`
	// Element is the element type of an ArrayKind.
	Element *Type `json:"element,omitempty"`
	// Values enumerates the values of a StringKind. If IsExtensible is true, azapi accepts any other string too.
	Values       []string `json:"values,omitempty"`
	IsExtensible bool     `json:"extensible,omitempty"`
	// Min and Max bound a number, or the length of a string or array, inclusively. A nil bound is no limit.
	Min     *int64 `json:"min,omitempty"`
	Max     *int64 `json:"max,omitempty"`
	Pattern string `json:"pattern,omitempty"`
}

// Kind classifies a Type.
type Kind string

// The kinds. A boolean is an AnyKind, because azapi does not validate it.
const (
	AnyKind    Kind = ""
	StringKind Kind = "string"
	NumberKind Kind = "number"
	ArrayKind  Kind = "array"
	ObjectKind Kind = "object"
)
