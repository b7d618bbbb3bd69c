package schema

import (
	"encoding/base64"
	"encoding/json"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"willapply/internal/regexcache"
)

// StringFormat is a set of valid strings. Both provider constraints and cloud rules use it.
type StringFormat struct {
	// Description completes "the provider accepts ...". It is optional outside StringFormats.
	Description string
	// Pattern is a regular expression that must match the entire string.
	Pattern string
	// MaxLength is the maximum number of characters, or 0 for no limit.
	MaxLength int

	// predicate, if not nil, replaces Pattern.
	predicate func(string) bool
}

// Accepts reports whether value has the format.
func (f StringFormat) Accepts(value string) bool {
	if f.MaxLength > 0 && utf8.RuneCountInString(value) > f.MaxLength {
		return false
	}
	if f.predicate != nil {
		return f.predicate(value)
	}
	return regexcache.MustCompile(anchorPattern(f.Pattern)).MatchString(value)
}

// WithMaxLength returns a copy of f with a different MaxLength.
func (f StringFormat) WithMaxLength(maxLength int) StringFormat {
	f.MaxLength = maxLength
	return f
}

func anchorPattern(pattern string) string { return `^(?:` + pattern + `)$` }

// StringFormats contains the formats that a HasFormat constraint can name. Snapshots store the keys.
// Where a provider's validator cannot be reproduced exactly, the format accepts more than the provider does.
var StringFormats = map[string]StringFormat{
	"whole":     {Description: "an integer", predicate: hasNoDecimalPoint},
	"integer":   {Description: "an integer", Pattern: `[-+]?\d+`},
	"boolean":   {Description: "true or false", predicate: newParserPredicate(strconv.ParseBool)},
	"not-blank": {Description: "a string that is not blank", predicate: isNotBlank},
	"no-space":  {Description: "a string without spaces", predicate: hasNoSpace},
	"lowercase": {Description: "a string without uppercase letters", predicate: isLowercase},

	"ip":           {Description: "an IP address", predicate: isIPAddress},
	"ipv4":         {Description: "an IPv4 address", predicate: isIPv4Address},
	"cidr":         {Description: "a CIDR range, such as 10.0.0.0/16", predicate: isCIDR},
	"ipv4-cidr":    {Description: "an IPv4 CIDR range, such as 10.0.0.0/16", predicate: isIPv4CIDR},
	"ipv6-cidr":    {Description: "an IPv6 CIDR range, such as fd00::/56", predicate: isIPv6CIDR},
	"cidr-network": {Description: "a CIDR range without host bits", predicate: isNetworkCIDR},
	"ipv4-or-cidr": {
		Description: "an IPv4 address or CIDR range",
		Pattern:     `([0-9]{1,3}\.){3}[0-9]{1,3}(/([0-9]|[12][0-9]|3[0-2]))?`,
	},
	"private-cidr": {
		Description: "a private CIDR range",
		Pattern:     `(?s)(10|172\.(1[6-9]|2[0-9]|3[01])|192\.168)\..*`,
	},

	"rfc3339":      {Description: "a timestamp such as 2027-01-02T15:04:05Z", predicate: isTimestamp},
	"time-of-day":  {Description: "a time of day as HH:MM", predicate: isTimeOfDay},
	"duration":     {Description: "a duration such as 90s or 1h30m", predicate: newParserPredicate(time.ParseDuration)},
	"iso-duration": {Description: "an ISO 8601 duration such as PT1H30M", Pattern: `[-+]?P[-+0-9.,YMWDTHS]*`},

	"json":        {Description: "a JSON document", predicate: isJSON},
	"json-object": {Description: "a JSON object", Pattern: `(?s)\s*\{.*`},
	"base64":      {Description: "a base64 string", predicate: newParserPredicate(base64.StdEncoding.DecodeString)},
	"octal":       {Description: "an octal number such as 0644", Pattern: `0[0-7]*`},
	"semver":      {Description: "a version such as 1.2.3", Pattern: `(?s)v?\d+\.\d+\.\d+.*`},
	"v-semver":    {Description: "a version such as v1.2.3", Pattern: `(?s)v\d+\.\d+\.\d+.*`},

	"uuid": {Description: "a UUID", Pattern: `[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}`},
	"url":  {Description: "a URL with a host", predicate: isURLWithHost},
	"arn":  {Description: "an ARN", Pattern: `(?s)arn:([^:]*:){4}.*`},
	"path": {Description: "a resource ID that starts with /", Pattern: `(?s)(/|.*://).*`},
	"iam-member": {
		Description: "a member with a type prefix, such as serviceAccount:EMAIL",
		Pattern:     `(?s).*([^\n]:[^\n]|project(Owners|Readers|Writers)|all(Authenticated)?Users).*`,
	},

	"port": {Description: "a port number or a lowercase port name", Pattern: `[-+]?\d+|[a-z0-9-]{1,15}`},
	"quantity": {
		Description: "a Kubernetes quantity such as 500m or 2Gi",
		Pattern:     `[+-]?[0-9.]+[eEinumkKMGTP]*[-+]?[0-9]*|[-+eEinumkKMGTP][-+0-9i]*`,
	},
	"qualified-name": {
		Description: "a name of up to 63 letters, digits, '-', '_' and '.', after an optional DNS prefix and '/'",
		predicate:   isQualifiedName,
	},
}

// newParserPredicate returns a predicate that is true for the strings on which parse succeeds.
func newParserPredicate[T any](parse func(string) (T, error)) func(string) bool {
	return func(value string) bool {
		_, err := parse(value)
		return err == nil
	}
}

func hasNoDecimalPoint(value string) bool { return !strings.Contains(value, ".") }

func hasNoSpace(value string) bool { return !strings.Contains(value, " ") }

func isNotBlank(value string) bool { return strings.TrimSpace(value) != "" }

func isLowercase(value string) bool { return value == strings.ToLower(value) }

func isJSON(value string) bool { return json.Valid([]byte(value)) }

func isURLWithHost(value string) bool {
	parsed, err := url.Parse(value)
	return err == nil && parsed.Host != ""
}

func isTimestamp(value string) bool {
	_, err := time.Parse(time.RFC3339, value)
	return err == nil
}

func isTimeOfDay(value string) bool {
	const layout = "15:04"
	_, err := time.Parse(layout, value)
	return err == nil && len(value) == len(layout)
}

func isIPAddress(value string) bool { return net.ParseIP(value) != nil }

func isIPv4Address(value string) bool { return net.ParseIP(value).To4() != nil }

func isCIDR(value string) bool {
	_, ok := parsePrefixLength(value)
	return ok
}

func isIPv4CIDR(value string) bool {
	address, _, err := net.ParseCIDR(value)
	return err == nil && address.To4() != nil
}

func isIPv6CIDR(value string) bool { return isCIDR(value) && !isIPv4CIDR(value) }

func isNetworkCIDR(value string) bool {
	address, network, err := net.ParseCIDR(value)
	return err == nil && address.Equal(network.IP)
}

func parsePrefixLength(cidr string) (bits int, ok bool) {
	_, network, err := net.ParseCIDR(cidr)
	if err != nil {
		return 0, false
	}
	bits, _ = network.Mask.Size()
	return bits, true
}

// startsWithin reports whether the address part of value, an IP address or a CIDR range, is in the range outer.
func startsWithin(value, outer string) bool {
	address, _, _ := strings.Cut(value, "/")
	_, network, err := net.ParseCIDR(outer)
	return err == nil && network.Contains(net.ParseIP(address))
}
