package infer

import (
	"strings"
	"time"
)

const (
	// plainName satisfies most naming rules, and is neither valid hexadecimal nor valid base64.
	plainName = "wxyzst"
	// specialCharacters violates most naming rules.
	specialCharacters = "Zq !_?\\{é"
	// maxSampleLength is the length of the string that tests whether a field has a maximum length.
	maxSampleLength = 5000
)

var (
	longSample = strings.Repeat("x", maxSampleLength)
	sampleTime = time.Date(2027, time.January, 2, 15, 4, 5, 0, time.UTC)
)

// structuredValues are the samples that a field is most likely to accept next to its enum values.
var structuredValues = []string{
	"1", "*", "10.0.0.0/16", "https://example.com/a", "12345678-1234-4234-8234-123456789012",
	"arn:aws:iam::123456789012:role/wxyzst", "projects/wxyzst/locations/us-east1/things/wxyzst",
	"/subscriptions/12345678-1234-4234-8234-123456789012/resourceGroups/wxyzst",
}

// commonValues are samples in other formats that arguments often use. Each accepted
// sample disproves every constraint that would reject it.
var commonValues = []string{
	"x", "xy", "xyz", "Wxyzst", "WXYZST", "wxy-zst", "wxy_zst", "wxy.zst", "wxy zst", "wxy/zst", "1wxyzst",
	"-wxyzst", "wxyzst-", "wxyzst1",
	strings.Repeat("x", 40), strings.Repeat("x", 300), strings.Repeat("wxyzstuv.", 12) + "com/name",
	"0", "80", "-1", "1.5", "true", "$web", "$Default", "50%", "123456789012", "/14",
	"10.0.0.1", "10.0.0.0/28", "fd00::/56", "2027-01-02T15:04:05Z", "03:00", "90s", "PT1H", "{}", `{"a":1}`, "YWJj",
	"user@example.com", "user:user@example.com", "example.com", "example.com/name", "/path/", "alias/wxyzst",
	"arn:aws:kms:us-east-1:123456789012:key/12345678-1234-4234-8234-123456789012",
}

// structuredNames contain characters that a name may have only in a certain position or in pairs.
var structuredNames = []string{
	"@", ".", "/", "*.example.com", "example.com.", "_wxyzst._tcp", "${wxyzst}", "{{wxyzst}}", "wxy(zst)", "wxy[0]",
	"wxy:zst:1", "wxyzst:$LATEST", "$default", "wxyzst.fifo", "wxy%20zst",
}

var cidrSamples = []string{
	"10.0.0.0/8", "10.0.0.0/24", "10.0.0.1/24", "10.0.0.1/32", "0.0.0.0/0", "10.0.0.0/33", "300.0.0.0/8",
	"fd00::/64", "fd00::1/64", "10.0.0.1", "fd00::1", "10.0.0.1-10.0.0.9",
}

// formatSamples contains boundary values for the keys of schema.StringFormats.
var formatSamples = map[string][]string{
	"not-blank":    {" ", "\t", " x "},
	"no-space":     {"a b", " a", "a "},
	"integer":      {"7", "+7", "1e3", "0x1f", "7.0", "7%", "200-202", "1,2", "1:2", "1000-2000"},
	"boolean":      {"false", "True", "t", "yes", "on"},
	"ip":           cidrSamples,
	"ipv4":         cidrSamples,
	"cidr":         cidrSamples,
	"ipv4-cidr":    cidrSamples,
	"ipv6-cidr":    cidrSamples,
	"cidr-network": cidrSamples,
	"ipv4-or-cidr": cidrSamples,
	"rfc3339": {
		"2027-01-02T15:04:05+08:00", "2027-01-02T15:04:05.123Z", "2027-01-02", "2027-01-02T15:04:05",
		"2027-01-02T15:04Z", "2027-01-02 15:04:05", "2027-01-02T15:04:05+0800", "1798902245",
	},
	"time-of-day":  {"23:59", "3:00", "24:00", "03:60", "03:00:00", "03-00", "0300"},
	"duration":     {"1h30m", "3.5s", "-5s", "1d", "P1D", "30", "0", "00:05:00"},
	"iso-duration": {"P1D", "PT1H30M", "P1Y2M3DT4H5M6S", "1h", "pt1h"},
	"json":         {"[]", `"a"`, "{", "a: 1", "null"},
	"base64":       {"YQ==", "YQ", "-_-_"},
	"uuid": {
		"12345678-ABCD-4234-8234-123456789012", "12345678123442348234123456789012",
		"{12345678-1234-4234-8234-123456789012}",
	},
	"url": {
		"http://example.com", "ftp://example.com", "example.com/a", "file:///a", "s3://bucket/key",
		"https://wxyzst.vault.azure.net/keys/a/0123", "https://wxyzst.vault.azure.net/secrets/a/0123",
	},
	"arn": {
		"arn:aws:s3:::bucket", "arn:aws:iam::aws:policy/wxyzst", "arn:aws:iam", "aws:iam::123456789012:root",
	},
	"private-cidr": {
		"10.1.0.0/20", "172.16.0.0/20", "192.168.0.0/20", "100.64.0.0/20", "198.18.0.0/20", "100.64.0.0/14",
		"172.32.0.0/14", "240.0.0.0/14",
	},
	"iam-member": {
		"allUsers", "allAuthenticatedUsers", "projectOwners", "projectReaders", "projectWriters",
		"group:a@example.com", "user:",
	},
	"semver":      {"1.2.3", "v1.2.3", "v1.2.3-build.1", "1.2", "v1.2", "latest"},
	"v-semver":    {"1.2.3", "v1.2.3"},
	"json-object": {" {}", "[]"},
	"octal":       {"0644", "644", "0", "0o644"},
	"port":        {"http", "HTTP", "8080"},
	"quantity":    {"500m", "2Gi", "1e3", "0.5", "2GB", "2 Gi"},
	"qualified-name": {
		"example.com/Name_1", "Example.com/name", "a/b/c", "/a", "a/", strings.Repeat("x", 63),
		strings.Repeat("x", 64),
	},
}
