package addr_test

import (
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
)

func TestParseTargetString(t *testing.T) {
	tests := []struct {
		name, address, expectedBlock string
		isModule, hasInstanceKey     bool
	}{
		{name: "resource", address: "a_b.c", expectedBlock: "a_b.c"},
		{name: "data source instance", address: "data.a_b.c[1]", expectedBlock: "data.a_b.c", hasInstanceKey: true},
		{name: "escaped key", address: `a_b.c["\"$${d}\n"]`, expectedBlock: "a_b.c", hasInstanceKey: true},
		{name: "nested module", address: `module.m["k"].module.n[0].a_b.c`, expectedBlock: "module.m.module.n.a_b.c"},
		{name: "module instance", address: "module.m[0]", expectedBlock: "module.m", isModule: true, hasInstanceKey: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, ok := addr.ParseTargetString(test.address)
			if !ok || actual.String() != test.address || actual.BlockAddress() != test.expectedBlock {
				t.Fatalf("ParseTargetString(%q) = %s (block %s), %v", test.address, actual, actual.BlockAddress(), ok)
			}
			if actual.IsModule() != test.isModule || actual.HasInstanceKey() != test.hasInstanceKey {
				t.Errorf("IsModule() = %v, HasInstanceKey() = %v; expected %v, %v",
					actual.IsModule(), actual.HasInstanceKey(), test.isModule, test.hasInstanceKey)
			}
		})
	}
}

func TestParseTargetStringRejectsOtherExpressions(t *testing.T) {
	for _, address := range []string{"", "a_b", "a_b.c.id", "a_b.c[0][1]", "var.a", "module", "module.m[0][1]", "a b"} {
		t.Run(address, func(t *testing.T) {
			if actual, ok := addr.ParseTargetString(address); ok {
				t.Errorf("ParseTargetString(%q) = %#v, expected a failure", address, actual)
			}
		})
	}
}

func TestParseRef(t *testing.T) {
	tests := []struct {
		reference                   string
		expectedKind                addr.RefKind
		expectedName, expectedError string
		expectedRestLength          int
	}{
		{reference: "var.a.b[0]", expectedKind: addr.VariableRef, expectedName: "a", expectedRestLength: 2},
		{reference: "local.a", expectedKind: addr.LocalRef, expectedName: "a"},
		{reference: "module.a.b", expectedKind: addr.CallRef, expectedName: "a", expectedRestLength: 1},
		{reference: "tofu.workspace", expectedKind: addr.EngineRef, expectedName: "workspace"},
		{reference: "self.id", expectedKind: addr.SelfRef, expectedRestLength: 1},
		{reference: "resource.a_b.c", expectedKind: addr.ResourceRef, expectedName: "a_b.c"},
		{reference: "data.a_b.c.id", expectedKind: addr.ResourceRef, expectedName: "data.a_b.c", expectedRestLength: 1},
		{reference: `var["a"]`, expectedError: `"var" must be followed by a name, as in var.NAME`},
		{reference: "data.a_b", expectedError: `"data" must be followed by a type and a name, as in data.TYPE.NAME`},
		{reference: "prod", expectedError: "prod is neither a reference nor a quoted string"},
	}
	for _, test := range tests {
		t.Run(test.reference, func(t *testing.T) {
			traversal, _ := hclsyntax.ParseTraversalAbs([]byte(test.reference), "", hcl.InitialPos)
			ref, err := addr.ParseRef(traversal)
			if err != nil {
				if err.Error() != test.expectedError {
					t.Errorf("error = %q, expected %q", err, test.expectedError)
				}
				return
			}
			name := ref.Name
			if ref.Kind == addr.ResourceRef {
				name = ref.Resource.String()
			}
			if ref.Kind != test.expectedKind || name != test.expectedName || len(ref.Rest) != test.expectedRestLength {
				t.Errorf("ParseRef() = %+v, expected %+v", ref, test)
			}
		})
	}
}

func TestParseProvider(t *testing.T) {
	tests := []struct {
		name, source string
		expected     addr.Provider
	}{
		{name: "implied namespace", source: "null", expected: addr.Provider{Namespace: "hashicorp", Name: "null"}},
		{name: "built-in provider", source: "terraform", expected: addr.BuiltIn},
		{name: "upper case", source: "Acme/DNS", expected: addr.Provider{Namespace: "acme", Name: "dns"}},
		{name: "default host", source: "registry.opentofu.org/a/b", expected: addr.Provider{Namespace: "a", Name: "b"}},
		{
			name:     "other host",
			source:   "example.com/a/b",
			expected: addr.Provider{Host: "example.com", Namespace: "a", Name: "b"},
		},
		{name: "empty segment", source: "a/"},
		{name: "four segments", source: "a/b/c/d"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, ok := addr.ParseProvider(test.source)
			if actual != test.expected || ok != (test.expected != addr.Provider{}) {
				t.Errorf("ParseProvider(%q) = %#v, %v; expected %#v", test.source, actual, ok, test.expected)
			}
		})
	}
}
