package cloudmeta

import "slices"

// StringPart is one segment of a string attribute that a provider computes.
// Exactly one of Literal, Argument and RandomLength is set.
type StringPart struct {
	// Literal is a constant segment.
	Literal string

	// Argument names the argument whose value is the segment.
	Argument string
	// IsEmptyIfUnset is true if an unset Argument adds nothing. Otherwise an unset Argument adds an unknown string.
	IsEmptyIfUnset bool

	// RandomLength is a number of unknown lowercase letters or digits.
	RandomLength int
	// RepeatArgument, if not empty, names an integer argument by which RandomLength is multiplied.
	RepeatArgument string
	// UppercaseArgument, if not empty, names a boolean argument that allows uppercase letters and defaults to true.
	UppercaseArgument string
}

var randomStringParts = []StringPart{{RandomLength: 1, RepeatArgument: "length", UppercaseArgument: "upper"}}

var serviceAccountEmailParts = []StringPart{
	{Argument: "account_id"}, {Literal: "@"}, {Argument: "project"}, {Literal: ".iam.gserviceaccount.com"},
}

// ComputedStrings maps "TYPE.ATTRIBUTE" or "data.TYPE.ATTRIBUTE" to the segments of that computed attribute.
var ComputedStrings = map[string][]StringPart{
	"random_string.result": randomStringParts,
	"random_string.id":     randomStringParts,
	"random_id.hex": {
		{Argument: "prefix", IsEmptyIfUnset: true},
		{RandomLength: 2, RepeatArgument: "byte_length"},
	},
	"data.aws_caller_identity.account_id": {{RandomLength: 12}},
	"google_service_account.email":        serviceAccountEmailParts,
	"google_service_account.member": slices.Concat(
		[]StringPart{{Literal: "serviceAccount:"}}, serviceAccountEmailParts),
}
