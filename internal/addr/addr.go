// Package addr defines the addresses of configuration objects and parses references to them.
package addr

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// Resource is the address of a resource, data or ephemeral block, relative to its module.
type Resource struct {
	Kind       schema.Kind
	Type, Name string
}

func (r Resource) String() string {
	if r.Kind == schema.Managed {
		return r.Type + "." + r.Name
	}
	return string(r.Kind) + "." + r.Type + "." + r.Name
}

// Schema returns the name under which a provider defines the schema of the resource type.
func (r Resource) Schema() schema.Name { return schema.Name{Kind: r.Kind, Type: r.Type} }

// Key is an instance key in address syntax: [0], ["a"], or empty for a block without count or for_each.
type Key string

// AnyKey represents every instance of a block whose count or for_each is unknown.
const AnyKey Key = "[*]"

// IntKey returns the key of the instance whose count.index is index.
func IntKey(index int) Key { return Key("[" + strconv.Itoa(index) + "]") }

// StringKey returns the key of the instance whose each.key is name, with HCL's escape sequences.
func StringKey(name string) Key {
	mayNeedEscaping := func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune(`"\{`, r) }
	if strings.ContainsFunc(name, mayNeedEscaping) {
		return Key("[" + string(hclwrite.TokensForValue(cty.StringVal(name)).Bytes()) + "]")
	}
	return Key(`["` + name + `"]`)
}

// Module is the address of a module instance, such as module.a["x"].module.b. It is empty for the root module.
type Module string

// Child returns the address of the instance key of the module call name in m.
func (m Module) Child(name string, key Key) Module {
	return Module(m.Join("module." + name + string(key)))
}

// Join returns the absolute form of relativeAddress, which is relative to m.
func (m Module) Join(relativeAddress string) string {
	if m == "" {
		return relativeAddress
	}
	return string(m) + "." + relativeAddress
}
