package infer

import (
	"fmt"
	"net"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"willapply/internal/schema"
)

// newCIDRValidator returns a validation function that requires a CIDR range in each element of split(value).
func newCIDRValidator(message string, split func(string) []string) func(string) []string {
	return newValidator(message, func(value string) bool {
		return !slices.ContainsFunc(split(value), func(element string) bool {
			_, _, err := net.ParseCIDR(element)
			return err != nil
		})
	})
}

// newResourceIDValidator returns a validation function for pattern whose message shows exampleID and notes.
func newResourceIDValidator(pattern, exampleID, notes string) func(string) []string {
	message := "Expected a Thing ID that matched:\n\n> " + exampleID + "\n\n" + notes
	return newValidator(message, regexp.MustCompile("^"+pattern+"$").MatchString)
}

func validateSKU(value string) (messages []string) {
	tier, capacity, _ := strings.Cut(value, "-")
	if tier != "Small" && tier != "Large" {
		messages = append(messages, `expected the tier to be one of ["Small" "Large"], got `+value)
	}
	if capacity != "4" && capacity != "8" {
		messages = append(messages, "the capacity is invalid")
	}
	return messages
}

func validateTierAndSize(value string) []string {
	tier, size, _ := strings.Cut(value, "-")
	validateTier := newValidator(`expected the tier to be one of ["Large"], got x`, isOneOf("Large"))
	validateSize := newValidator(`expected the size to be one of ["Eight"], got x`, isOneOf("Eight"))
	return append(validateTier(tier), validateSize(size)...)
}

func validatePortRange(value string) []string {
	first, last, isRange := strings.Cut(value, "-")
	if !isRange {
		return []string{"expected a range"}
	}
	for _, port := range []string{first, last} {
		if _, err := strconv.Atoi(port); err != nil {
			return []string{err.Error()}
		}
	}
	return newValidator("the range is too small", isOneOf("100-900"))(value)
}

func validateBudgetTime(value string) []string {
	if _, err := time.Parse("2006-01-02_15:04", value); err != nil {
		return []string{err.Error()}
	}
	return nil
}

// validateKeywordOrARN accepts two keywords, and the ARNs of a service that no sample has.
func validateKeywordOrARN(value string) []string {
	if strings.HasPrefix(value, "arn:") {
		return newValidator("wrong service", regexp.MustCompile(`^arn:aws:sqs:`).MatchString)(value)
	}
	return newValidator(`expected a to be one of ["none" "default"], got x`, isOneOf("none", "default"))(value)
}

func TestInferredConstraintsAcceptValidValues(t *testing.T) {
	const groupID = "/subscriptions/1/resourceGroups/group"
	tests := []struct {
		name     string
		key      schema.Key
		validate func(string) []string
		// The constraints must accept valid, which is not a sample. They must reject invalid, if it is set.
		valid, invalid string
	}{
		{name: "choices for one part", validate: validateSKU, valid: "Large-8"},
		{name: "choices for each part", validate: validateTierAndSize, valid: "Large-Eight"},
		{name: "format of one part", validate: validatePortRange, valid: "100-900"},
		{name: "choices for one form", validate: validateKeywordOrARN, valid: "arn:aws:sqs:us-east-1:1:queue"},
		{name: "time layout", validate: validateBudgetTime, valid: "2030-05-06_07:08", invalid: "2030-05-06T07:08:00Z"},
		{
			name: "choices with an optional suffix",
			validate: newValidator(`expected a to be one of ["GP" "BC"], got x`,
				regexp.MustCompile(`^(GP|BC)(_\d+)?$`).MatchString),
			valid: "BC_16",
		},
		{
			name: "choice that consists of other choices",
			validate: newValidator("expected a to be one of [Read Write List Write Read], got x",
				isOneOf("Read", "Write", "List", "Write Read")),
			valid: "Write Read",
		},
		{
			name: "comma-separated values in a format",
			validate: newCIDRValidator("must contain a valid CIDR", func(value string) []string {
				return strings.Split(value, ",")
			}),
			valid: "10.1.0.0/16,10.2.0.0/16",
		},
		{
			name: "keyword next to a format",
			validate: newCIDRValidator(`must contain a valid CIDR or "Internet"`, func(value string) []string {
				return slices.DeleteFunc([]string{value}, isOneOf("Internet"))
			}),
			valid: "Internet",
		},
		{
			name: "pattern for the trimmed value",
			validate: newValidator(`to match regular expression "^i-[0-9]{8}$"`, func(value string) bool {
				return regexp.MustCompile(`^i-[0-9]{8}$`).MatchString(strings.TrimSpace(value))
			}),
			valid: "i-12345678\n",
		},
		{
			name:     "pattern for the entire value",
			validate: newValidator(`to match regular expression "^i-[0-9]{8}$"`, regexp.MustCompile(`^i-\d{8}$`).MatchString),
			valid:    "i-12345678",
			invalid:  "i-1",
		},
		{
			name: "length of each segment",
			validate: newValidator("cannot be longer than 10 characters",
				regexp.MustCompile(`^[a-z]{1,10}(\.[a-z]{1,10})*$`).MatchString),
			valid: "abcdefghij.abcdefghij",
		},
		{
			name:     "character that a name may have only in pairs",
			key:      "name",
			validate: newValidator("invalid", regexp.MustCompile(`^([a-z]+|\$\{[a-z]+\})$`).MatchString),
			valid:    "${stage}",
		},
		{
			name: "message that mentions permitted uppercase letters",
			validate: newValidator("needs 10 to 20 digits, uppercase letters and lowercase letters",
				regexp.MustCompile(`^[0-9A-Za-z]{10,20}$`).MatchString),
			valid: "Abcde12345",
		},
		{
			name: "one of two required prefixes",
			validate: newValidator(`must start with "sg-". It can also be "self" or "default"`, func(value string) bool {
				return strings.HasPrefix(value, "sg-") || value == "default"
			}),
			valid: "default",
		},
		{
			name:     "resource ID",
			validate: newResourceIDValidator(groupID+"/providers/P/things/[^/]+", groupID+"/providers/P/things/a", ""),
			valid:    groupID + "/providers/P/things/b",
			invalid:  groupID,
		},
		{
			name:     "resource ID with any scope",
			validate: newResourceIDValidator("/.+/providers/P/locks/[^/]+", groupID+"/providers/P/locks/a", ""),
			valid:    "/subscriptions/1/providers/P/locks/b",
		},
		{
			name: "resource ID with choices for a key",
			validate: newResourceIDValidator(groupID+"/(A|MX)/[^/]+", groupID+"/A/a",
				`this should be a Constant with one of the following values ["A", "MX"]`),
			valid: groupID + "/MX/b",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if messages := test.validate(test.valid); len(messages) > 0 {
				t.Fatalf("the validator rejects %q: %q", test.valid, messages)
			}
			constraints := newSampler(test.key, test.validate).inferStringConstraints()
			if slices.ContainsFunc(constraints, newViolationTest(test.valid)) {
				t.Errorf("%q reject %q", constraints, test.valid)
			}
			if test.invalid != "" && !slices.ContainsFunc(constraints, newViolationTest(test.invalid)) {
				t.Errorf("%q accept %q", constraints, test.invalid)
			}
		})
	}
}

func TestGenerateMatches(t *testing.T) {
	for _, pattern := range []string{`^arn:aws[\w-]*:iam::\d{12}:.+$`, `^(ab|cd)-[^a-z]{2,3}(x)?$`, `^[.,]+$`} {
		for _, match := range generateMatches(pattern) {
			if !regexp.MustCompile(pattern).MatchString(match) {
				t.Errorf("%q does not match %s", match, pattern)
			}
		}
	}
}

func TestPrefilteredRegexpAgreesWithRegexp(t *testing.T) {
	texts := []string{"", "a", "Must Be 12", "must be 12", "cannot exceed 3", "xyyz"}
	for _, pattern := range []string{`(?i)must be (\d+)`, `Must|cannot (exceed)?`, `x(long)*y+z`, `(long text)?a`} {
		expression := compilePrefiltered(pattern)
		for _, text := range texts {
			actual := fmt.Sprint(expression.findSubmatch(text, strings.ToLower(text)))
			if expected := fmt.Sprint(expression.FindStringSubmatch(text)); actual != expected {
				t.Errorf("%s in %q = %s, expected %s", pattern, text, actual, expected)
			}
		}
	}
}
