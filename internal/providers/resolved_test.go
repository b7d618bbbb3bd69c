package providers

import (
	"testing"

	"github.com/hashicorp/go-version"

	"willapply/internal/addr"
	"willapply/internal/config"
)

// resolveProvider selects one of snapshots for the named provider. lock and constraint may be empty.
func resolveProvider(name string, snapshots []*Snapshot, lock, constraint string) *Resolved {
	provider := &Resolved{Source: addr.ImpliedProvider(name), Snapshots: snapshots}
	if lock != "" {
		provider.Lock.Version = must(version.NewVersion(lock))
	}
	if constraint != "" {
		provider.Constraints = []config.Constraint{{Constraints: must(version.NewConstraint(constraint))}}
	}
	provider.selectSnapshot()
	return provider
}

// formatVersion returns the version of s, or "" if s is nil.
func formatVersion(s *Snapshot) string {
	if s == nil {
		return ""
	}
	return s.Version.String()
}

func TestSelectSnapshot(t *testing.T) {
	// 5.100.0 is a final version, and the relaxation files reach 3.76.1 and 6.75.0.
	var snapshots []*Snapshot
	for _, snapshotVersion := range []string{"3.74.1", "5.100.0", "6.0.0", "6.46.0"} {
		snapshots = append(snapshots, &Snapshot{Name: "aws", Version: must(version.NewVersion(snapshotVersion))})
	}
	type selection struct {
		version, snapshot, adjacent string
		match                       VersionMatch
	}
	newest := selection{"6.75.0", "6.46.0", "", Admitted}
	tests := []struct {
		name, lock, constraint string
		expected               selection
	}{
		{"locked snapshot version", "6.46.0", "", selection{"6.46.0", "6.46.0", "", Exact}},
		{"locked within a major version", "6.20.0", "", selection{"6.20.0", "6.46.0", "6.0.0", Earlier}},
		{"locked early in a major version", "5.1.0", "", selection{"5.1.0", "5.100.0", "3.74.1", Earlier}},
		{"locked at end of a major version", "3.76.1", "", selection{"3.76.1", "3.74.1", "5.100.0", Later}},
		{"locked after newest snapshot", "6.61.0", "~> 6.0", selection{"6.61.0", "6.46.0", "", Later}},
		{"locked in a later major version", "7.0.0", "", selection{"7.0.0", "6.46.0", "", NewMajor}},
		{"locked before oldest snapshot", "3.5.0", "", selection{"3.5.0", "3.74.1", "", Earlier}},
		{"locked in a major version without snapshots", "4.20.0", "", selection{version: "4.20.0"}},
		{"lock that violates the constraint", "5.1.0", "~> 6.0", newest},
		{"no lock or constraint", "", "", newest},
		{"lower bound", "", ">= 4.0", newest},
		{"future upper bound", "", ">= 5, < 9", newest},
		{"lower bound after newest snapshot", "", "~> 6.50", selection{"6.75.0", "6.46.0", "", Later}},
		{"lower bound after known releases", "", "~> 6.80", selection{"6.9999.9999", "6.46.0", "", Later}},
		{"major version with a final snapshot", "", "~> 5.0", selection{"5.100.0", "5.100.0", "", Exact}},
		{"major version with later releases", "", "< 4", selection{"3.76.1", "3.74.1", "5.100.0", Admitted}},
		{"patch releases of a snapshot", "", "~> 6.0.0", selection{"6.0.0", "6.0.0", "", Exact}},
		{"minor upper bound", "", "< 6.30", selection{"6.29.9999", "6.46.0", "6.0.0", Earlier}},
		{"pinned version", "", "6.46.0", selection{"6.46.0", "6.46.0", "", Exact}},
		{"future lower bound", "", ">= 7.1", selection{"7.9999.9999", "6.46.0", "", NewMajor}},
		{"unsatisfiable constraint", "", "> 6, < 5", selection{}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			aws := resolveProvider("aws", snapshots, test.lock, test.constraint)
			actual := selection{"", formatVersion(aws.Snapshot), formatVersion(aws.AdjacentSnapshot), aws.VersionMatch}
			if aws.Version != nil {
				actual.version = aws.Version.String()
			}
			if actual != test.expected {
				t.Errorf("selected %+v, expected %+v", actual, test.expected)
			}
		})
	}
}

func TestSourceSelectsSnapshot(t *testing.T) {
	tests := []struct{ namespace, name, lock, expected string }{
		{"hashicorp", "google", "6.49.2", "google 6.49.2"},
		{"hashicorp", "google-beta", "6.49.2", "google 6.49.2"},
		{"hashicorp", "google-beta", "8.12.0", "google-beta 8.12.0"},
		{"hashicorp", "google-beta", "7.40.0", "google-beta 7.46.2"},
		{"azure", "azapi", "2.14.0", "azapi 2.14.0"},
		{"alekc", "kubectl", "2.1.3", "kubectl 2.1.3"},
		{"alekc", "kubectl", "1.19.0", ""},
		{"aliyun", "alicloud", "1.246.0", "alicloud 1.246.0"},
		{"aliyun", "google", "6.49.2", ""},
		{"example", "aws", "6.46.0", ""},
	}
	for _, test := range tests {
		t.Run(test.namespace+"/"+test.name+" "+test.lock, func(t *testing.T) {
			snapshots := findSnapshots(addr.Provider{Namespace: test.namespace, Name: test.name})
			actual := ""
			if selected := resolveProvider(test.name, snapshots, test.lock, "").Snapshot; selected != nil {
				actual = selected.String()
			}
			if actual != test.expected {
				t.Errorf("selected %q, expected %q", actual, test.expected)
			}
		})
	}
}
