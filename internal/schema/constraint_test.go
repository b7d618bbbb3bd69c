package schema

import (
	"strings"
	"testing"
)

func TestConstraintAcceptsAndDescribesValues(t *testing.T) {
	tests := []struct {
		constraint         Constraint
		description        string
		accepted, rejected string
	}{
		{
			constraint:  Constraint{Kind: OneOf, Values: []string{"A", "b c"}},
			description: `A, "b c"`,
			accepted:    "A",
			rejected:    "a",
		},
		{
			constraint:  Constraint{Kind: OneOf, Values: []string{"A"}, IgnoresCase: true},
			description: "A",
			accepted:    "a",
			rejected:    "b",
		},
		{
			constraint:  Constraint{Kind: OneOf, Values: []string{"B"}, AllowsEmpty: true},
			description: "B",
			accepted:    "",
			rejected:    "b",
		},
		{
			constraint:  Constraint{Kind: NoneOf, Values: []string{""}},
			description: `any value except ""`,
			accepted:    "a",
			rejected:    "",
		},
		{
			constraint:  Constraint{Kind: Range, Min: new(1.0), Max: new(5.0)},
			description: "a number from 1 to 5",
			accepted:    "5",
			rejected:    "5.5",
		},
		{
			constraint:  Constraint{Kind: Range, Min: new(0.0), IsMinExclusive: true},
			description: "a number greater than 0",
			accepted:    "0.1",
			rejected:    "0",
		},
		{
			constraint:  Constraint{Kind: Length, Max: new(2.0)},
			description: "a length of at most 2",
			accepted:    "éé",
			rejected:    "abc",
		},
		{
			constraint:  Constraint{Kind: Length, Min: new(2.0)},
			description: "a length of at least 2",
			accepted:    "é",
			rejected:    "a",
		},
		{
			constraint:  Constraint{Kind: PrefixLength, Max: new(8.0)},
			description: "a CIDR range with a prefix of at most /8",
			accepted:    "::/8",
			rejected:    "::/9",
		},
		{
			constraint:  Constraint{Kind: TimeLayout, Pattern: "2006-01-02_15:04"},
			description: "a time such as 2027-01-31_15:04",
			accepted:    "2030-12-01_00:00",
			rejected:    "2030-12-01T00:00:00Z",
		},
		{
			constraint:  Constraint{Kind: Within, Values: []string{"10.0.0.0/8"}},
			description: "a range within 10.0.0.0/8",
			accepted:    "10.1.0.0/16",
			rejected:    "::/0",
		},
		{
			constraint:  Constraint{Kind: Matches, Pattern: "^a"},
			description: "a string that matches ^a",
			accepted:    "ab",
			rejected:    "ba",
		},
		{
			constraint:  Constraint{Kind: Matches, Pattern: `^(?:[a-z0-9]([-a-z0-9]*[a-z0-9])?)$`},
			description: DNSLabel.Description,
			accepted:    "a-b",
			rejected:    "a-",
		},
		{
			constraint:  Constraint{Kind: Matches, Pattern: `^(?:(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])?)$`},
			description: LabelValue.Description,
			accepted:    "A_b",
			rejected:    "_",
		},
		{
			constraint:  Constraint{Kind: DoesNotMatch, Pattern: "^[0-9]"},
			description: "a string that does not start with digits",
			accepted:    "a1",
			rejected:    "1a",
		},
		{
			constraint:  Constraint{Kind: DoesNotMatch, Pattern: "[-]$"},
			description: "a string that does not end with '-'",
			accepted:    "-a",
			rejected:    "a-",
		},
		{
			constraint:  Constraint{Kind: DoesNotMatch, Pattern: "[A-Z_]"},
			description: "a string without uppercase letters, '_'",
			accepted:    "a",
			rejected:    "a_",
		},
		{
			constraint:  Constraint{Kind: DoesNotMatch, Pattern: "[^a-z-]"},
			description: "only lowercase letters, '-'",
			accepted:    "a-",
			rejected:    "a1",
		},
		{
			constraint: Constraint{Kind: AnyOf, Alternatives: []Constraint{
				{Kind: HasFormat, Pattern: "ip"},
				{Kind: Length, Max: new(1.0)},
			}},
			description: "an IP address, or a length of at most 1",
			accepted:    "a",
			rejected:    "ab",
		},
	}
	for _, test := range tests {
		t.Run(test.description, func(t *testing.T) {
			if actual := test.constraint.String(); actual != test.description {
				t.Errorf("String() = %q, expected %q", actual, test.description)
			}
			assertAcceptsOnly(t, test.constraint.Accepts, test.accepted, test.rejected)
		})
	}
}

func TestStringFormats(t *testing.T) {
	tests := []struct{ name, accepted, rejected string }{
		{name: "whole", accepted: "10", rejected: "1.5"},
		{name: "integer", accepted: "-1", rejected: "a"},
		{name: "boolean", accepted: "true", rejected: "yes"},
		{name: "not-blank", accepted: " a", rejected: " \t"},
		{name: "no-space", accepted: "a", rejected: "a b"},
		{name: "lowercase", accepted: "a-1", rejected: "aB"},
		{name: "ip", accepted: "::1", rejected: "10.0.0"},
		{name: "ipv4", accepted: "10.0.0.1", rejected: "::1"},
		{name: "cidr", accepted: "10.0.0.1/8", rejected: "10.0.0.1"},
		{name: "ipv4-cidr", accepted: "10.0.0.0/8", rejected: "fd00::/56"},
		{name: "ipv6-cidr", accepted: "fd00::/56", rejected: "10.0.0.0/8"},
		{name: "cidr-network", accepted: "10.0.0.0/8", rejected: "10.0.0.1/8"},
		{name: "ipv4-or-cidr", accepted: "10.0.0.1", rejected: "10.0.0.0/33"},
		{name: "private-cidr", accepted: "172.31.0.0/16", rejected: "172.32.0.0/16"},
		{name: "rfc3339", accepted: "2027-01-02T15:04:05Z", rejected: "2027-01-02"},
		{name: "time-of-day", accepted: "03:00", rejected: "3:00"},
		{name: "duration", accepted: "1h30m", rejected: "90"},
		{name: "iso-duration", accepted: "PT1H", rejected: "1h"},
		{name: "json", accepted: "[]", rejected: "{"},
		{name: "json-object", accepted: "\n{\n}", rejected: "[{}]"},
		{name: "base64", accepted: "YQ==", rejected: "YQ"},
		{name: "octal", accepted: "0644", rejected: "644"},
		{name: "semver", accepted: "1.2.3-rc1", rejected: "1.2"},
		{name: "v-semver", accepted: "v1.2.3-eksbuild.1", rejected: "1.2.3"},
		{name: "uuid", accepted: "00000000-0000-0000-0000-00000000000A", rejected: "0-0-0-0-0"},
		{name: "url", accepted: "https://example.com", rejected: "example.com"},
		{name: "arn", accepted: "arn:aws:iam::1:role/a", rejected: "arn:aws:iam"},
		{name: "path", accepted: "https://example.com/a", rejected: "a/b"},
		{name: "iam-member", accepted: "user:a@example.com", rejected: "a@example.com"},
		{name: "port", accepted: "http-alt", rejected: "HTTP"},
		{name: "quantity", accepted: "2Gi", rejected: "2GB"},
		{name: "qualified-name", accepted: "Example.com/" + strings.Repeat("A", 63), rejected: strings.Repeat("a", 64)},
	}
	if len(tests) != len(StringFormats) {
		t.Errorf("the table has %d cases for %d formats", len(tests), len(StringFormats))
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assertAcceptsOnly(t, StringFormats[test.name].Accepts, test.accepted, test.rejected)
		})
	}
}

func TestKubernetesFormats(t *testing.T) {
	tests := []struct {
		name               string
		format             StringFormat
		accepted, rejected string
	}{
		{name: "label length", format: DNSLabel, accepted: strings.Repeat("a", 63), rejected: strings.Repeat("a", 64)},
		{name: "other length", format: DNSLabel.WithMaxLength(2), accepted: "ab", rejected: "abc"},
		{name: "subdomain", format: DNSSubdomain, accepted: "a.b", rejected: "a..b"},
		{name: "leading letter", format: RFC1035Label, accepted: "a1", rejected: "1a"},
		{name: "empty label value", format: LabelValue, accepted: "", rejected: "a b"},
		{name: "label key prefix", format: LabelKey, accepted: "example.com/A_b", rejected: "Example.com/a"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { assertAcceptsOnly(t, test.format.Accepts, test.accepted, test.rejected) })
	}
}

func assertAcceptsOnly(t *testing.T, accepts func(string) bool, accepted, rejected string) {
	t.Helper()
	if !accepts(accepted) {
		t.Errorf("Accepts(%q) = false, expected true", accepted)
	}
	if accepts(rejected) {
		t.Errorf("Accepts(%q) = true, expected false", rejected)
	}
}
