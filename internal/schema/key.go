package schema

import "strings"

// Key is the dotted path of a field without indexes, such as "node_config.machine_type".
// The empty key is the resource itself.
type Key string

// Child returns the key of the field with the given name inside k.
func (k Key) Child(name string) Key {
	if k == "" {
		return Key(name)
	}
	return k + "." + Key(name)
}

// Parent returns the key of the enclosing field, which is empty for a top-level field.
func (k Key) Parent() Key { return k[:max(strings.LastIndexByte(string(k), '.'), 0)] }

// Name returns the last segment of k.
func (k Key) Name() string { return string(k[strings.LastIndexByte(string(k), '.')+1:]) }

// Names returns the segments of k.
func (k Key) Names() []string { return strings.Split(string(k), ".") }

// IsWithin reports whether k equals outer or is nested in outer.
func (k Key) IsWithin(outer Key) bool {
	return outer == "" || k == outer || strings.HasPrefix(string(k), string(outer)+".")
}
