// Package signature matches error messages against the patterns of known errors, and provides a cause and a remedy
// for each.
package signature

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/regexcache"
)

// Retry indicates whether rerunning the failed command without changes can succeed.
type Retry uint8

// The values of Retry.
const (
	RetryNever Retry = iota // the error is permanent
	RetryMaybe              // some causes of the error are transient
	RetryLater              // the error is transient
)

// String returns the value of the "retry" field in JSON output.
func (r Retry) String() string { return [...]string{"no", "maybe", "yes"}[r] }

// Signature describes a known error.
//
// Patterns are case-insensitive. Their input is the error message, the source excerpt and " with ADDRESS", in that
// order, with each whitespace sequence collapsed to one space. The excerpt and the address may be absent.
type Signature struct {
	Name string
	// Patterns are regular expressions that must all match.
	Patterns []string
	// CapturePatterns are optional regular expressions that only supply named capture groups.
	CapturePatterns []string
	// Cause and Remedy may reference a capture group as {name}, or as {name|default} if the group is optional.
	Cause, Remedy string
	Retry         Retry
	// IsFallback marks a signature that identifies only an error class. Every specific signature takes precedence.
	IsFallback bool
	// Rules are the check rules that locate the cause in the configuration.
	Rules []diag.Rule
	// SourceURL is the public page that documents the error.
	SourceURL string
	// Sample is an example input. A test asserts that it matches this signature and supplies every placeholder.
	Sample string
}

// Table is the list of signatures for one cloud or tool, in order of precedence.
type Table struct {
	Title      string
	Signatures []Signature
}

// Tables contains all signatures, in order of precedence.
var Tables = []Table{
	{Title: "ACK", Signatures: ackSignatures},
	{Title: "AKS", Signatures: aksSignatures},
	{Title: "EKS", Signatures: eksSignatures},
	{Title: "GKE", Signatures: gkeSignatures},
	{Title: "Kubernetes and Helm", Signatures: kubeSignatures},
	{Title: "The engine", Signatures: engineSignatures},
}

// Match returns the first specific signature that matches message, or else the first matching fallback signature.
// The placeholders in the result's Cause and Remedy are expanded.
func Match(message string) (best Signature, found bool) {
	lowercaseMessage := strings.ToLower(message)
	isMismatch := func(pattern string) bool { return !matchesPattern(pattern, message, lowercaseMessage) }
	for _, table := range Tables {
		for _, candidate := range table.Signatures {
			if found && candidate.IsFallback || slices.ContainsFunc(candidate.Patterns, isMismatch) {
				continue
			}
			best = candidate.expandPlaceholders(message)
			found = true
			if !candidate.IsFallback {
				return best, true
			}
		}
	}
	return best, found
}

const placeholderPattern = `\{(\w+)(?:\|([^}]*))?\}`

// expandPlaceholders returns a copy of s whose placeholders are replaced with the values captured from message.
func (s Signature) expandPlaceholders(message string) Signature {
	groups := s.captureGroups(message)
	expandPlaceholder := func(placeholder string) string {
		name, defaultValue, _ := strings.Cut(placeholder[1:len(placeholder)-1], "|")
		return cmp.Or(groups[name], defaultValue)
	}
	placeholderRegexp := regexcache.MustCompile(placeholderPattern)
	s.Cause = placeholderRegexp.ReplaceAllStringFunc(s.Cause, expandPlaceholder)
	s.Remedy = placeholderRegexp.ReplaceAllStringFunc(s.Remedy, expandPlaceholder)
	return s
}

// captureGroups maps each group name to the first non-empty substring of message that the group captures.
func (s Signature) captureGroups(message string) map[string]string {
	groups := map[string]string{}
	for _, pattern := range slices.Concat(s.Patterns, s.CapturePatterns) {
		compiled := compileCaseInsensitive(pattern)
		for i, submatch := range compiled.FindStringSubmatch(message) {
			name := compiled.SubexpNames()[i]
			groups[name] = cmp.Or(groups[name], submatch)
		}
	}
	return groups
}

func compileCaseInsensitive(pattern string) *regexp.Regexp {
	return regexcache.MustCompile("(?i)" + pattern)
}
