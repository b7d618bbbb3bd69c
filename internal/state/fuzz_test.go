package state_test

import (
	"strings"
	"testing"

	"willapply/internal/state"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"version": 4, "resources": [{"module": "module.a[0]", "mode": "managed", "type": "a_b", "name": "c",
		"provider": "module.a.provider[\"b/a\"].d",
		"instances": [{"index_key": "e", "status": "tainted", "deposed": "1", "dependencies": ["a_b.d"],
			"attributes": {"f": [{"g": "SECRET"}]}}]}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		objects, err := state.Parse([]byte(content))
		if err != nil && strings.Contains(err.Error(), "SECRET") && !strings.Contains(err.Error(), "address") {
			t.Errorf("the error %q contains an attribute value", err)
		}
		for _, object := range objects {
			object.Attributes.LookupString("f.g") // must not panic
			if object.String() == "" || object.IsModule() {
				t.Errorf("%+v has no resource address", object)
			}
		}
	})
}
