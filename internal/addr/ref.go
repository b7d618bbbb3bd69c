package addr

import (
	"fmt"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/schema"
)

// RefKind identifies the type of object to which a reference refers.
type RefKind uint8

// The reference kinds, with the syntax of each.
const (
	ResourceRef RefKind = iota // TYPE.NAME, optionally prefixed with data, ephemeral or resource
	VariableRef                // var.NAME
	LocalRef                   // local.NAME
	CallRef                    // module.NAME
	CountRef                   // count.NAME
	EachRef                    // each.NAME
	PathRef                    // path.NAME
	EngineRef                  // terraform.NAME or tofu.NAME
	SelfRef                    // self
	ActionRef                  // action.NAME
)

// Ref is a traversal split into the referenced object and the steps that follow the object's address.
type Ref struct {
	Kind     RefKind
	Name     string   // empty for ResourceRef and SelfRef
	Resource Resource // set only for ResourceRef
	Rest     hcl.Traversal
}

// ParseRef parses an absolute traversal. It returns an error if traversal ends before the object's name.
func ParseRef(traversal hcl.Traversal) (Ref, error) {
	root := traversal.RootName()
	switch root {
	case "var":
		return parseNamedRef(VariableRef, traversal)
	case "local":
		return parseNamedRef(LocalRef, traversal)
	case "module":
		return parseNamedRef(CallRef, traversal)
	case "count":
		return parseNamedRef(CountRef, traversal)
	case "each":
		return parseNamedRef(EachRef, traversal)
	case "path":
		return parseNamedRef(PathRef, traversal)
	case "terraform", "tofu":
		return parseNamedRef(EngineRef, traversal)
	case "action":
		return parseNamedRef(ActionRef, traversal)
	case "self":
		return Ref{Kind: SelfRef, Rest: traversal[1:]}, nil
	case "data", "ephemeral", "resource":
		typeName, hasType := getAttributeName(traversal, 1)
		name, hasName := getAttributeName(traversal, 2)
		if !hasType || !hasName {
			return Ref{}, fmt.Errorf("%q must be followed by a type and a name, as in %s.TYPE.NAME", root, root)
		}
		return Ref{Resource: Resource{Kind: schema.Kind(root), Type: typeName, Name: name}, Rest: traversal[3:]}, nil
	}
	name, hasName := getAttributeName(traversal, 1)
	if !hasName {
		return Ref{}, fmt.Errorf("%s is neither a reference nor a quoted string", root)
	}
	return Ref{Resource: Resource{Kind: schema.Managed, Type: root, Name: name}, Rest: traversal[2:]}, nil
}

// parseNamedRef parses a traversal of the form KEYWORD.NAME.
func parseNamedRef(kind RefKind, traversal hcl.Traversal) (Ref, error) {
	name, hasName := getAttributeName(traversal, 1)
	if !hasName {
		return Ref{}, fmt.Errorf("%q must be followed by a name, as in %[1]s.NAME", traversal.RootName())
	}
	return Ref{Kind: kind, Name: name, Rest: traversal[2:]}, nil
}

// getAttributeName returns the name of traversal[index], or false if that step is absent or is not an attribute.
func getAttributeName(traversal hcl.Traversal, index int) (string, bool) {
	if index >= len(traversal) {
		return "", false
	}
	step, ok := traversal[index].(hcl.TraverseAttr)
	return step.Name, ok
}
