package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"willapply/internal/regexcache"
)

// NotASCII matches every non-ASCII character when it appears inside a character class.
const NotASCII = `[:^ascii:]`

// String describes the accepted values as a noun phrase that completes "the provider accepts ...".
func (c Constraint) String() string {
	switch c.Kind {
	case OneOf:
		return formatValues(c.Values)
	case NoneOf:
		return "any value except " + formatValues(c.Values)
	case Range:
		return "a number " + c.formatBounds("")
	case Length:
		return "a length " + c.formatBounds("")
	case PrefixLength:
		return "a CIDR range with a prefix " + c.formatBounds("/")
	case Within:
		return "a range within " + formatValues(c.Values)
	case Matches:
		return describeRequiredPattern(c.Pattern)
	case DoesNotMatch:
		return describeForbiddenPattern(c.Pattern)
	case HasFormat:
		return StringFormats[c.Pattern].Description
	case TimeLayout:
		return "a time such as " + time.Date(2027, time.January, 31, 15, 4, 5, 0, time.UTC).Format(c.Pattern)
	}
	descriptions := make([]string, len(c.Alternatives))
	for i, alternative := range c.Alternatives {
		descriptions[i] = alternative.String()
	}
	return strings.Join(descriptions, ", or ")
}

// describeRequiredPattern prefers the description of a Kubernetes name format to the regular expression.
func describeRequiredPattern(pattern string) string {
	for _, format := range []StringFormat{DNSSubdomain, DNSLabel, LabelValue} {
		if pattern == anchorPattern(format.Pattern) {
			return format.Description
		}
	}
	return "a string that matches " + pattern
}

// describeForbiddenPattern lists characters if pattern is one character class with optional anchors,
// which is the form that constraint inference produces. Any other pattern is shown as is.
func describeForbiddenPattern(pattern string) string {
	match := regexcache.MustCompile(`^(\^?)\[(.+)\](\$?)$`).FindStringSubmatch(pattern)
	if match == nil {
		return "a string that does not match " + pattern
	}
	const sampleCharacters = " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~A0a"
	var allowed, rejected []string
	for _, character := range slices.Backward([]rune(sampleCharacters)) {
		if regexcache.MustCompile(pattern).MatchString(string(character)) {
			rejected = append(rejected, describeCharacter(character))
		} else {
			allowed = append(allowed, describeCharacter(character))
		}
	}
	switch {
	case match[1] != "":
		return "a string that does not start with " + strings.Join(rejected, ", ")
	case match[3] != "":
		return "a string that does not end with " + strings.Join(rejected, ", ")
	case len(rejected) < len(allowed):
		return "a string without " + strings.Join(rejected, ", ")
	}
	return "only " + strings.Join(allowed, ", ")
}

// describeCharacter quotes character, or names the class that 'a', 'A', '0' or ' ' represents.
func describeCharacter(character rune) string {
	switch character {
	case 'a':
		return "lowercase letters"
	case 'A':
		return "uppercase letters"
	case '0':
		return "digits"
	case ' ':
		return "spaces"
	}
	return "'" + string(character) + "'"
}

// formatBounds describes Min and Max, with prefix before each number.
func (c Constraint) formatBounds(prefix string) string {
	formatBound := func(bound *float64) string { return prefix + strconv.FormatFloat(*bound, 'f', -1, 64) }
	switch {
	case c.IsMinExclusive:
		return "greater than " + formatBound(c.Min)
	case c.Max == nil:
		return "of at least " + formatBound(c.Min)
	case c.Min == nil:
		return "of at most " + formatBound(c.Max)
	case *c.Min == *c.Max:
		return "of exactly " + formatBound(c.Min)
	}
	return "from " + formatBound(c.Min) + " to " + formatBound(c.Max)
}

// formatValues joins values with commas. It quotes ambiguous values and truncates a long list.
func formatValues(values []string) string {
	const maxListed = 24
	listed := make([]string, 0, maxListed)
	for _, value := range values[:min(len(values), maxListed)] {
		if value == "" || strings.ContainsAny(value, " ,") {
			value = strconv.Quote(value)
		}
		listed = append(listed, value)
	}
	if len(values) > maxListed {
		return fmt.Sprintf("%s and %d more", strings.Join(listed, ", "), len(values)-maxListed)
	}
	return strings.Join(listed, ", ")
}
