package infer

import (
	"slices"

	"willapply/internal/schema"
)

// Fragments of regular expressions. sampler.buildConstraint interprets the named groups.
const (
	numberFragment = `-?\d+(?:\.\d+)?`
	minGroup       = `(?P<min>` + numberFragment + `)`
	maxGroup       = `(?P<max>` + numberFragment + `)`
	quotedGroup    = `(?P<quoted>"(?:[^"\\]|\\.)*")`
)

// messagePattern maps one validator's error message to a constraint.
// The named groups of expression supply the fields that template leaves unset.
type messagePattern struct {
	expression prefilteredRegexp
	template   schema.Constraint
}

func mapToConstraint(template schema.Constraint, expressions ...string) (patterns []messagePattern) {
	for _, expression := range expressions {
		patterns = append(patterns, messagePattern{expression: compilePrefiltered(expression), template: template})
	}
	return patterns
}

func mapToKind(kind schema.ConstraintKind, expressions ...string) []messagePattern {
	return mapToConstraint(schema.Constraint{Kind: kind}, expressions...)
}

func mapToRegexp(valuePattern, expression string) []messagePattern {
	return mapToConstraint(schema.Constraint{Kind: schema.Matches, Pattern: valuePattern}, expression)
}

func mapToFormat(formatName, expression string) []messagePattern {
	return mapToConstraint(schema.Constraint{Kind: schema.HasFormat, Pattern: formatName}, expression)
}

// messagePatterns are tried in order. A message may also contain the rejected value.
var messagePatterns = slices.Concat(
	mapToKind(schema.OneOf,
		`(?s)to be one of \[(?P<list>.*?)\], got`,
		`(?s)must be one of: \[(?P<list>.*?)\], got`,
		`Valid Values: \[(?P<list>.*)\]`,
		`must contain a valid (?:string|int) value should be in array \[\]\w+\{(?P<list>.*?)\}, got`),
	mapToKind(schema.NoneOf,
		`to not be any of \[(?P<list>.*?)\], got`,
		`must be none of: \[(?P<list>.*?)\], got`),
	mapToKind(schema.Matches,
		`to match regular expression `+quotedGroup,
		`doesn't match regexp `+quotedGroup,
		`doesn't comply with restrictions \(`+quotedGroup+`\)`,
		`must match regular expression '(?P<raw>.*)', got`,
		`regex used for validation is '(?P<unanchored>.*)'\)`),
	mapToKind(schema.DoesNotMatch, `to not match regular expression `+quotedGroup),
	mapToKind(schema.PrefixLength, `between `+minGroup+` and `+maxGroup+` significant bits`),
	mapToKind(schema.Length,
		`length of .* to be in the range \(`+minGroup+` - `+maxGroup+`\)`,
		`length must be between `+minGroup+` and `+maxGroup,
		`(?:key|value) lengths should be in the range \(`+minGroup+` - `+maxGroup+`\)`,
		`length must be at most `+maxGroup,
		`length must be at least `+minGroup,
		`(?i)(?:cannot|can't|may not|must not) (?:be (?:longer|greater|more) than|exceed) `+maxGroup+` char`,
		`must be no more than `+maxGroup+` (?:char|bytes)`,
		`(?i)(?:cannot|can't) be (?:less|shorter|fewer) than `+minGroup+` char`),
	mapToKind(schema.Range,
		`to be in the range \(`+minGroup+` - `+maxGroup+`\)`,
		`to be at least \(`+minGroup+`\)`,
		`to be at most \(`+maxGroup+`\)`,
		`value must be between `+minGroup+` and `+maxGroup,
		`value must be at least `+minGroup,
		`value must be at most `+maxGroup,
		`must be (?:greater than|larger than) or equal to `+minGroup,
		`cannot be lower than `+minGroup,
		`must be a minimum of `+minGroup,
		`cannot be higher than `+maxGroup,
		`must be between `+minGroup+` and `+maxGroup+`, inclusive`),
	mapToConstraint(schema.Constraint{Kind: schema.OneOf, Values: []string{""}}, `to be an empty string`),
	mapToConstraint(schema.Constraint{Kind: schema.NoneOf, Values: []string{""}}, `to not be an empty string(, got|$)`),
	mapToConstraint(schema.Constraint{Kind: schema.NoneOf, Values: []string{"0"}}, `must not be zero, got`),
	mapToConstraint(schema.Constraint{Kind: schema.Range, IsMinExclusive: true},
		`(?:to be|must be) greater than \(?`+minGroup+`\)?(?:, got|$)`),
	mapToConstraint(schema.Constraint{Kind: schema.Range, Min: new(1.0), Max: new(65535.0)},
		`to be a valid port number, got`),
	mapToConstraint(schema.Constraint{Kind: schema.Range, Min: new(0.0), Max: new(65535.0)},
		`to be a valid port number or 0, got`),
	mapToKind(schema.Within, `must be within (?P<ranges>\d[^)]*)`),
	mapToRegexp(`^\d{12}$`, `AWS Account ID \(exactly 12 digits\)|must be a 12-digit AWS account ID`),
	mapToRegexp(`(?i)^https:`, `to have a url with schema of: "https", got`),
	mapToRegexp(`(?i)^https?:`, `to have a url with schema of: "http,https", got`),
	mapToRegexp(`^/(.*/)?$`, `must begin and end with a slash`),
	mapToFormat("not-blank", `to not be an empty string or whitespace|must not consist of whitespaces only`),
	mapToFormat("whole", `(?i)must be a whole number|Value .*1\.5.* is not an integer`),
	mapToFormat("cidr-network",
		`(?i)to contain a valid network (?:Value|CIDR)|is not a valid (?:IPv[46] )?CIDR block; did you mean`),
	mapToFormat("ipv4-cidr", `is not a valid IPv4 CIDR block`),
	mapToFormat("ipv6-cidr", `is not a valid IPv6 CIDR block`),
	mapToFormat("ipv4-or-cidr", `must start with IPV4 address and/or slash`),
	mapToFormat("cidr", `invalid CIDR address|to be a valid (?:CIDR|IPv4) Value|must contain a valid CIDR`),
	mapToFormat("ipv4", `to contain a valid IPv4 address|is not a valid IPv4 address`),
	mapToFormat("ip", `to contain a valid IP(?:v6 address)?, got|is not a valid IP address`),
	mapToFormat("rfc3339", `valid RFC3339 (?:date|string)|as "2006-01-02T15:04:05(?:\.9+)?Z07:00"`),
	mapToKind(schema.TimeLayout, `(?s)parsing time .*? as "(?P<raw>[^"]+)": cannot parse`),
	mapToFormat("duration",
		`time: (?:invalid duration|unknown unit|missing unit)|^Invalid Attribute Value Time Duration`),
	mapToFormat("json", `contains an invalid JSON|not valid JSON string format|Could not unmarshal policy data`),
	mapToFormat("base64", `to be a base64 string|illegal base64 data|must be base64-encoded`),
	mapToFormat("uuid", `to be a valid UUID`),
	mapToFormat("url", `to have a host, got|to be a valid url, got|url to not be empty`),
	mapToFormat("arn", `is an invalid ARN: arn: |cannot be parsed as an ARN`),
	mapToFormat("quantity", `quantities must match the regular expression|unable to parse quantity's suffix`),
	mapToFormat("integer", `cannot parse '.*' as int|strconv\.(?:Atoi|ParseInt): parsing`),
	mapToFormat("boolean", `cannot parse '.*' as boolean|to be one of '', 'true', or 'false'`),
	mapToFormat("json-object", `invalid JSON policy: (?:contains a JSON|not a JSON object)`),
	mapToFormat("path", `invalid URI for request|number of path segments is not divisible by 2`),
)
