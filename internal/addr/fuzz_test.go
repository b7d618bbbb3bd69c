package addr_test

import (
	"reflect"
	"testing"

	"willapply/internal/addr"
)

func FuzzTargetRoundTrip(f *testing.F) {
	f.Add(`module.a["b\n$${c}"].module.d[0].data.e_f.g["é"]`)
	f.Add("module.a")
	f.Add("ephemeral.a_b.c[1]")
	f.Add("resource.a_b.c")
	f.Fuzz(func(t *testing.T, address string) {
		expected, ok := addr.ParseTargetString(address)
		if !ok {
			return
		}
		actual, _ := addr.ParseTargetString(expected.String())
		if !reflect.DeepEqual(actual, expected) {
			t.Errorf("ParseTargetString(%q) = %#v, expected %#v", expected, actual, expected)
		}
	})
}
