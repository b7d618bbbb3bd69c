package plan_test

import (
	"testing"

	"willapply/internal/plan"
)

func FuzzParse(f *testing.F) {
	f.Add(`{"format_version": "1.2", "variables": {"a": {"value": 1}}, "output_changes": {"a": {"actions": ["no-op"]}},
		"resource_changes": [{"address": "module.a[0].a_b.c", "previous_address": "a_b.c",
			"change": {"actions": ["delete", "create"], "importing": {}, "replace_paths": [["a", 0, "b"]]}}],
		"prior_state": {"values": {"root_module": {"child_modules": [
			{"resources": [{"address": "a_b.c", "provider_name": "b/a", "values": {"a": 1}}]}]}}}}`)
	f.Add(`{"format_version": "1.2", "resource_changes": [{"address": "module.a"}]}`)
	f.Fuzz(func(t *testing.T, content string) {
		parsed, err := plan.Parse([]byte(content))
		if err != nil {
			return
		}
		for _, change := range parsed.Changes {
			if change.IsModule() {
				t.Errorf("change %v has no resource address", change.Target)
			}
		}
		for _, object := range parsed.Prior {
			object.Attributes.LookupString("a.b") // must not panic
			if object.IsModule() {
				t.Errorf("prior object %v has no resource address", object.Target)
			}
		}
	})
}
