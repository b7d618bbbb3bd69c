package gke

import (
	"strings"
	"testing"

	"willapply/internal/analysis/query"
)

func TestMayBeWorkloadMember(t *testing.T) {
	tests := []struct {
		name string
		// suffix follows the workload pool. Each * is an unknown part.
		suffix   string
		expected bool
	}{
		{name: "namespace and name", suffix: "[web/api.v1]", expected: true},
		{name: "no namespace", suffix: "[api]", expected: false},
		{name: "empty name", suffix: "[web/]", expected: false},
		{name: "dot in the namespace", suffix: "[web.v1/api]", expected: false},
		{name: "no closing bracket", suffix: "[web/api", expected: false},
		{name: "unknown suffix", suffix: "*", expected: true},
		{name: "slash in one of two unknown parts", suffix: "[*-*]", expected: true},
		{name: "brackets in different unknown parts", suffix: "*-*-*", expected: true},
		{name: "empty unknown part", suffix: "[web/api]*", expected: true},
		{name: "two known slashes", suffix: "[*/*/*]", expected: false},
		{name: "invalid character between unknown parts", suffix: "[*:*]", expected: false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			member := "serviceAccount:shop.svc.id.goog" + strings.ReplaceAll(test.suffix, "*", query.StringWildcard)
			if actual := mayBeWorkloadMember(member); actual != test.expected {
				t.Errorf("mayBeWorkloadMember(%q) = %v, expected %v", member, actual, test.expected)
			}
		})
	}
}
