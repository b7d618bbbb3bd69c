package schema

import "strings"

// These patterns are spelled as in the errors of Kubernetes, so that describeRequiredPattern recognizes the
// constraints inferred from those errors.
const (
	dnsLabelPattern     = `[a-z0-9]([-a-z0-9]*[a-z0-9])?`
	dnsSubdomainPattern = dnsLabelPattern + `(\.` + dnsLabelPattern + `)*`
	alphanumericClass   = `[A-Za-z0-9]`
	labelCharacterClass = `[-A-Za-z0-9_.]`
)

// The formats of Kubernetes names and labels.
var (
	// DNSLabel is an RFC 1123 label.
	DNSLabel = StringFormat{
		Description: "lowercase letters, digits and '-', with a letter or digit at each end",
		Pattern:     dnsLabelPattern,
		MaxLength:   63,
	}
	// DNSSubdomain is one or more RFC 1123 labels, separated by dots.
	DNSSubdomain = StringFormat{
		Description: "lowercase letters, digits, '-' and '.', with a letter or digit at each end",
		Pattern:     dnsSubdomainPattern,
		MaxLength:   253,
	}
	// RFC1035Label is a DNSLabel that starts with a letter.
	RFC1035Label = StringFormat{Pattern: `[a-z]([-a-z0-9]*[a-z0-9])?`, MaxLength: 63}
	// LabelValue is the value of a label or taint. It may be empty.
	LabelValue = StringFormat{
		Description: "letters, digits, '-', '_' and '.', with a letter or digit at each end",
		Pattern:     `((` + alphanumericClass + labelCharacterClass + `*)?` + alphanumericClass + `)?`,
		MaxLength:   63,
	}
	// LabelKey is the key of a label or taint: an optional DNSSubdomain and "/", then a name of 1 to 63 characters.
	LabelKey = StringFormat{
		Pattern: `(` + dnsSubdomainPattern + `/)?` +
			`(` + alphanumericClass + labelCharacterClass + `{0,61})?` + alphanumericClass,
		MaxLength: 253 + len("/") + 63,
	}
)

// isQualifiedName reports whether value is a LabelKey, ignoring the case of its prefix as annotation keys do.
func isQualifiedName(value string) bool {
	if prefix, _, found := strings.Cut(value, "/"); found && len(prefix) > DNSSubdomain.MaxLength {
		return false
	}
	return LabelKey.Accepts(strings.ToLower(value))
}
