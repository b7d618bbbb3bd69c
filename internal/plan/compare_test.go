package plan

import (
	"fmt"
	"slices"
	"testing"
)

// parseChange parses the "change" object of one entry of resource_changes.
func parseChange(t *testing.T, members string) *Change {
	t.Helper()
	const format = `{"format_version": "1.2", "resource_changes": [{"address": "a.b", "change": {%s}}]}`
	p, err := Parse(fmt.Appendf(nil, format, members))
	if err != nil {
		t.Fatal(err)
	}
	return &p.Changes[0]
}

func TestFindDifferences(t *testing.T) {
	const create, update = `"actions":["create"],`, `"actions":["update"],`
	tests := []struct {
		name, reference, actual string
		expected                []string
	}{
		{
			name:      "equal values",
			reference: create + `"after":{"size":200,"tags":{"a":"b"}}`,
			actual:    create + `"after":{"size":200,"tags":{"a":"b"}}`,
		},
		{
			name:      "different nested value",
			reference: create + `"after":{"disk":[{"size":200,"type":"ssd"}]}`,
			actual:    create + `"after":{"disk":[{"size":1,"type":"ssd"}]}`,
			expected:  []string{"disk[0].size"},
		},
		{
			name:      "integers that differ beyond float64 precision",
			reference: create + `"after":{"id":9007199254740992}`,
			actual:    create + `"after":{"id":9007199254740993}`,
			expected:  []string{"id"},
		},
		{
			name:      "added and removed keys",
			reference: create + `"after":{"tags":{"a":"1"}}`,
			actual:    create + `"after":{"tags":{"b":"1"}}`,
			expected:  []string{"tags.a", "tags.b"},
		},
		{
			name:      "unknown value becomes known",
			reference: create + `"after":{},"after_unknown":{"name":true}`,
			actual:    create + `"after":{"name":"x"}`,
		},
		{
			name:      "known value becomes unknown",
			reference: create + `"after":{"name":"x"}`,
			actual:    create + `"after":{},"after_unknown":{"name":true}`,
			expected:  []string{"name"},
		},
		{
			name:      "null and an empty collection",
			reference: create + `"after":{"tags":null,"rules":[]}`,
			actual:    create + `"after":{"tags":{},"rules":null}`,
		},
		{
			name:      "set is reordered when an element becomes known",
			reference: create + `"after":{"ids":["m",null]},"after_unknown":{"ids":[false,true]}`,
			actual:    create + `"after":{"ids":["a","m"]}`,
		},
		{
			name:      "set loses a known element",
			reference: create + `"after":{"ids":["m",null]},"after_unknown":{"ids":[false,true]}`,
			actual:    create + `"after":{"ids":["a"]}`,
			expected:  []string{"ids"},
		},
		{
			name:      "known list is reordered",
			reference: create + `"after":{"ids":["a","b"]}`,
			actual:    create + `"after":{"ids":["b","a"]}`,
			expected:  []string{"ids[0]", "ids[1]"},
		},
		{
			name:      "refresh changes a value that neither update writes",
			reference: update + `"before":{"etag":"1","size":1},"after":{"etag":"1","size":2}`,
			actual:    update + `"before":{"etag":"2","size":1},"after":{"etag":"2","size":2}`,
		},
		{
			name:      "update writes a value that the reference leaves unchanged",
			reference: update + `"before":{"tier":"a","size":1},"after":{"tier":"a","size":2}`,
			actual:    update + `"before":{"tier":"a","size":1},"after":{"tier":"b","size":2}`,
			expected:  []string{"tier"},
		},
		{
			name:      "replacement writes every value",
			reference: `"actions":["delete","create"],"before":{"size":1},"after":{"size":1}`,
			actual:    `"actions":["delete","create"],"before":{"size":2},"after":{"size":2}`,
			expected:  []string{"size"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := parseChange(t, test.actual).FindDifferences(parseChange(t, test.reference))
			if !slices.Equal(actual, test.expected) {
				t.Errorf("FindDifferences = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestHasSamePriorObject(t *testing.T) {
	reference := parseChange(t, `"before":{"id":"dev","size":1}`)
	if !parseChange(t, `"before":{"id":"dev","size":2}`).HasSamePriorObject(reference) {
		t.Error("changes with equal ids act on different objects")
	}
	if parseChange(t, `"before":{"id":"prod","size":1}`).HasSamePriorObject(reference) {
		t.Error("changes with different ids act on the same object")
	}
}
