package signature

import (
	"strings"
	"testing"

	"willapply/internal/regexcache"
	"willapply/internal/rules"
)

func listSignatures() []Signature {
	var signatures []Signature
	for _, table := range Tables {
		signatures = append(signatures, table.Signatures...)
	}
	return signatures
}

func TestSignaturesHaveValidMetadata(t *testing.T) {
	seenNames := map[string]bool{}
	for _, signature := range listSignatures() {
		t.Run(signature.Name, func(t *testing.T) {
			if seenNames[signature.Name] {
				t.Error("Name is not unique")
			}
			seenNames[signature.Name] = true
			if len(signature.Patterns) == 0 || signature.Cause == "" || signature.Remedy == "" {
				t.Error("Patterns, Cause or Remedy is empty")
			}
			if !strings.HasPrefix(signature.SourceURL, "https://") {
				t.Errorf("SourceURL = %q, expected an HTTPS URL", signature.SourceURL)
			}
			for _, ruleName := range signature.Rules {
				if rules.Lookup(ruleName) == nil {
					t.Errorf("Rules contains the undefined rule %q", ruleName)
				}
			}
		})
	}
}

func TestSampleMatchesItsSignature(t *testing.T) {
	const maxDescriptionLength = 800
	for _, signature := range listSignatures() {
		t.Run(signature.Name, func(t *testing.T) {
			actual, _ := Match(signature.Sample)
			if actual.Name != signature.Name {
				t.Fatalf("Match(Sample) = %q, expected %q", actual.Name, signature.Name)
			}
			if length := len(actual.Cause + actual.Remedy); length > maxDescriptionLength {
				t.Errorf("Cause and Remedy have %d bytes, expected at most %d", length, maxDescriptionLength)
			}
			assertPlaceholdersResolve(t, signature)
		})
	}
}

// assertPlaceholdersResolve asserts that the sample supplies every placeholder, and that every placeholder without a
// default value references a group of a required pattern.
func assertPlaceholdersResolve(t *testing.T, signature Signature) {
	t.Helper()
	groups := signature.captureGroups(signature.Sample)
	requiredPatterns := strings.Join(signature.Patterns, "")
	templates := signature.Cause + signature.Remedy
	for _, match := range regexcache.MustCompile(placeholderPattern).FindAllStringSubmatch(templates, -1) {
		placeholder := match[0]
		groupName := match[1]
		if groups[groupName] == "" {
			t.Errorf("Sample has no value for placeholder %s", placeholder)
		}
		if !strings.Contains(placeholder, "|") && !strings.Contains(requiredPatterns, "<"+groupName+">") {
			t.Errorf("optional placeholder %s has no default value", placeholder)
		}
	}
}

func TestUnknownErrorMatchesNoSignature(t *testing.T) {
	tests := []struct{ name, message string }{
		{name: "empty", message: ""},
		{name: "generic message", message: "something went wrong"},
		{name: "exit status", message: "exit status 1"},
		{
			name:    "unknown provider",
			message: "creating widget: unexpected status 400 (400 Bad Request) with example_widget.this",
		},
		{
			name:    "Google bad request",
			message: "googleapi: Error 400: the widget is too round, badRequest with google_container_cluster.this",
		},
		{
			name: "AWS invalid parameter",
			message: "creating EKS Cluster (a): InvalidParameterException: the widget is too round " +
				"with aws_eks_cluster.this",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual, found := Match(test.message); found {
				t.Errorf("Match(%q) = %q, expected no match", test.message, actual.Name)
			}
		})
	}
}

func TestExpandPlaceholders(t *testing.T) {
	signature := Signature{
		Patterns:        []string{`role (?P<role>\w+)`},
		CapturePatterns: []string{`project (?P<project>\w+)`, `alias (?P<role>\w+)`},
		Cause:           "{role} in {project|the project}",
		Remedy:          "{role} in {project|the project}",
	}
	tests := []struct{ name, message, expected string }{
		{name: "all groups", message: "ROLE Admin, project demo", expected: "Admin in demo"},
		{name: "default value", message: "role admin", expected: "admin in the project"},
		{name: "first pattern takes precedence", message: "alias root, role admin", expected: "admin in the project"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := signature.expandPlaceholders(test.message)
			if actual.Cause != test.expected || actual.Remedy != test.expected {
				t.Errorf("Cause = %q, Remedy = %q, expected %q", actual.Cause, actual.Remedy, test.expected)
			}
		})
	}
}
