package change_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"willapply/internal/change"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// inferChange returns the change of an x_y with the given body, from an object with the JSON members recorded.
func inferChange(t *testing.T, body, recorded string) *change.Change {
	t.Helper()
	root := "variable \"unknown\" {}\nresource \"x_y\" \"a\" {\n" + body + "\n}"
	_, changes := computeChanges(t, root, []*state.Object{newObject("x_y.a", recorded)}, nil)
	return changes[0]
}

func TestCompareWithState(t *testing.T) {
	const ignoresKey = `lifecycle { ignore_changes = [tags["a"]] }`
	const noVaults = "dynamic \"vault\" {\nfor_each = []\ncontent {}\n}"
	const twoRules = "rule { port = 2 }\nrule { port = 1 }"
	const twoIngresses = "ingress { port = 2 }\ningress { port = 1 }"
	tests := []struct{ name, body, recorded, expected string }{
		{"unspecified enum", `name = "MODE_UNSPECIFIED"`, `"name": ""`, "no-op"},
		{"unspecified enum and null", `name = "MODE_UNSPECIFIED"`, `"name": null`, "no-op"},
		{"enum reset to unspecified", `name = "MODE_UNSPECIFIED"`, `"name": "FAST"`, "replace name"},
		{"implicit default", `ip_version = "IPV4"`, `"ip_version": ""`, "no-op"},
		{"first value", `name = "a"`, `"name": ""`, "replace name"},
		{"zero and empty string", `label = 0`, `"label": ""`, "no-op"},
		{"empty list and null", `zones = []`, `"zones": null`, "no-op"},
		{"omitted argument with a possible default", ``, `"name": "a"`, "no-op"},
		{"omitted list", ``, `"zones": ["a"]`, "update zones"},
		{"emptied list", `zones = []`, `"zones": ["a"]`, "update zones"},
		{"duplicate element", `zones = ["a", "a", ""]`, `"zones": ["a"]`, "no-op"},
		{"unknown element", `zones = [var.unknown, "a"]`, `"zones": ["a", "b"]`, "no-op"},
		{"unknown element of a shorter list", `zones = [var.unknown]`, `"zones": ["a", "b"]`, "update zones"},
		{"removed map key", `tags = { a = 1 }`, `"tags": {"a": "1", "b": "2"}`, "update tags"},
		{"map key of the cloud", `tags = { a = 1 }`, `"tags": {"a": "1", "goog-gke-node": "2"}`, "no-op"},
		{"omitted map with a key of the cloud", ``, `"tags": {"goog-gke-node": "2"}`, "no-op"},
		{"ignored map key", "tags = { a = 1, b = 1 }\n" + ignoresKey, `"tags": {"a": "2", "b": "1"}`, "no-op"},
		{"key beside an ignored one", "tags = { b = 2 }\n" + ignoresKey, `"tags": {"b": "1"}`, "update tags"},
		{"omitted map with an ignored key", ignoresKey, `"tags": {"a": "1"}`, "no-op"},
		{"omitted block that may be computed", ``, `"rule": [{"port": 1}]`, "no-op"},
		{"added block with zero values", `disk { kind = false }`, `"disk": []`, "no-op"},
		{"added empty block", `rule {}`, `"rule": []`, "update rule"},
		{"added block that replaces", `disk { kind = "ssd" }`, `"disk": []`, "replace disk.kind"},
		{"reordered blocks", twoRules, `"rule": [{"port": 1}, {"port": 2}]`, "no-op"},
		{"one block fewer", `rule { port = 1 }`, `"rule": [{"port": 1}, {"port": 2}]`, "update rule"},
		{"equal set", twoIngresses, `"ingress": [{"port": 1}, {"port": 2}]`, "no-op"},
		{"changed set", twoIngresses, `"ingress": [{"port": 1}, {"port": 3}]`, "update ingress"},

		{"suppressed transition", `mode = "fast"`, `"mode": ""`, "no-op"},
		{"transition in place", `mode = "safe"`, `"mode": "slow"`, "update mode"},
		{"unrecorded transition", `mode = "slow"`, `"mode": "safe"`, "replace mode"},
		{"lower number", `size = 5`, `"size": 8`, "replace size"},
		{"higher number", `size = 9`, `"size": 8`, "update size"},
		{"recorded default", ``, `"mode": "fast", "size": 10`, "no-op"},
		{"reset to a default that replaces", ``, `"mode": "slow"`, "replace mode"},
		{"reset to a higher default", `size = null`, `"size": 8`, "update size"},
		{"removed block that replaces", ``, `"vault": [{"kind": "a"}]`, "replace vault"},
		{"dynamic block without elements", noVaults, `"vault": [{"kind": "a"}]`, "replace vault"},
		{"omitted block with zero values", ``, `"vault": [{"kind": ""}]`, "no-op"},
		{"omitted block with an unspecified enum", ``, `"vault": [{"kind": "KIND_UNSPECIFIED"}]`, "no-op"},
		{"block added in place", `vault { kind = "a" }`, `"vault": []`, "update vault"},
		{"omitted computed argument", ``, `"version": "1"`, "no-op"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := formatChange(inferChange(t, test.body, test.recorded)); actual != test.expected {
				t.Errorf("change = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestNormalizedValuesDoNotReplace(t *testing.T) {
	const compute = "https://www.googleapis.com/compute/"
	tests := []struct{ configured, equivalent, different string }{
		{"West Europe", "westeurope", "northeurope"},
		{"key\n", "key", "other"},
		{"example.com.", "example.com", "example.org"},
		{"https://issuer.example/a", "issuer.example/a", "issuer.example/b"},
		{"all", "-1", "tcp"},
		{"80", "80-80", "80-81"},
		{"3:00", "03:00", "04:00"},
		{"2030-01-01T01:00:00+01:00", "2030-01-01T00:00:00Z", "2030-01-01T01:00:00Z"},
		{"5m", "300s", "5s"},
		{"0.5", "500m", "0.50"},
		{"1024Mi", "1Gi", "1G"},
		{"2001:DB8:0::/32", "2001:db8::/32", "2001:db8::/48"},
		{"/14", "10.4.0.0/14", "10.4.0.0/20"},
		{"latest", "1.35.2-gke.300", "stable"},
		{"#!/bin/sh", strings.Repeat("0a", 20), "#!/bin/bash"},
		{"logging-write", "https://www.googleapis.com/auth/logging.write", "monitoring"},
		{"debian-cloud/debian-12", compute + "v1/projects/debian-cloud/global/images/debian-12-v1", "debian-11"},
		{compute + "beta/projects/p/global/networks/n", compute + "v1/projects/p/global/networks/n", "projects/q/n"},
		{"projects/shop/secrets/s", "projects/1001/secrets/s", "projects/1001/secrets/t"},
		{"rings/r/keys/k", "rings/r/keys/k/cryptoKeyVersions/1", "rings/r/keys/l/cryptoKeyVersions/1"},
		{"topic", "arn:aws:sns:us-east-1:1:topic", "arn:aws:sns:us-east-1:1:other"},
		{
			`{"Statement": [{"Sid": "", "Action": ["b", "a"], "Principal": {"AWS": ["1"]}}]}`,
			`{"Statement":{"Action":["a","b"],"Principal":{"AWS":"arn:aws:iam::1:root"}}}`,
			`{"Statement":{"Action":["a"],"Principal":{"AWS":"arn:aws:iam::1:root"}}}`,
		},
	}
	for _, test := range tests {
		t.Run(test.configured, func(t *testing.T) {
			for recorded, expected := range map[string]string{test.equivalent: "no-op", test.different: "replace name"} {
				c := inferChange(t, "name = "+strconv.Quote(test.configured), fmt.Sprintf(`"name": %q`, recorded))
				if actual := formatChange(c); actual != expected {
					t.Errorf("change from %q = %q, expected %q", recorded, actual, expected)
				}
			}
		})
	}
}

func TestDiffers(t *testing.T) {
	tests := []struct {
		name, body, recorded string
		key                  schema.Key
		expected             bool
	}{
		{"changed", `label = "b"`, `"label": "a"`, "label", true},
		{"equal", "label = \"a\"\nzones = [1]", `"label": "a", "zones": []`, "label", false},
		{"unknown", `label = var.unknown`, `"label": "a"`, "label", false},
		{"ignored", "label = \"b\"\nlifecycle { ignore_changes = [label] }", `"label": "a"`, "label", false},
		{"removed", ``, `"size": 8`, "size", true},
		{"removed list", ``, `"zones": ["a"]`, "zones", true},
		{"removed and ignored", `lifecycle { ignore_changes = [size] }`, `"size": 8`, "size", false},
		{"omitted with a possible default", ``, `"label": "a"`, "label", false},
		{"omitted and computed", ``, `"version": "1"`, "version", false},
		{"omitted with its default", ``, `"size": 10`, "size", false},
		{"omitted and zero", ``, `"label": false`, "label", false},
		{"nested argument", `rule { port = 2 }`, `"rule": [{"port": 1}]`, "rule.port", true},
		{"block with a changed argument", `rule { port = 2 }`, `"rule": [{"port": 1}]`, "rule", true},
		{"argument of an added block", `rule { port = 2 }`, `"rule": []`, "rule.port", true},
		{"omitted block that may be computed", ``, `"rule": [{"port": 1}]`, "rule", false},
		{"removed block", ``, `"vault": [{"kind": "a"}]`, "vault", true},
		{"argument of a removed block", ``, `"vault": [{"kind": "a"}]`, "vault.kind", true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := inferChange(t, test.body, test.recorded).Differs(test.key); actual != test.expected {
				t.Errorf("Differs(%q) = %v, expected %v", test.key, actual, test.expected)
			}
		})
	}
}
