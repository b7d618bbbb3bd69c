package limit

import (
	"math"
	"math/big"

	"github.com/zclconf/go-cty/cty"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// getNumberPrefix returns the longest prefix of content that HCL or JSON could lex as a number.
func getNumberPrefix[T string | []byte](content T) T {
	for i := range len(content) {
		switch c := content[i]; {
		case isDigit(c), c == '.', c|0x20 == 'e':
		case (c == '-' || c == '+') && (i == 0 || content[i-1]|0x20 == 'e'):
		default:
			return content[:i]
		}
	}
	return content
}

// IsLongNumber reports whether content is a number whose length or exponent exceeds MaxDigits. Such a number is slow
// to parse or to format.
func IsLongNumber[T string | []byte](content T) bool {
	if len(getNumberPrefix(content)) < len(content) {
		return false
	}
	exponent := 0
	inExponent := false
	for i := range len(content) {
		if c := content[i]; c|0x20 == 'e' {
			inExponent = true
		} else if inExponent && isDigit(c) {
			exponent = min(exponent*10+int(c-'0'), MaxDigits+1)
		}
	}
	return len(content) > MaxDigits || exponent > MaxDigits
}

// estimateDigits approximates the count of digits before the decimal point of number, or of leading zeros after it.
func estimateDigits(number *big.Float) float64 {
	return math.Floor(math.Abs(float64(number.MantExp(nil)-1)) * math.Ln2 / math.Ln10)
}

// MakesLongNumber reports whether converting value to target would parse a string for which IsLongNumber is true.
func MakesLongNumber(value cty.Value, target cty.Type) bool {
	mayContainNumber := target == cty.Number || target.IsObjectType() ||
		target.IsCollectionType() && target.ElementType() != cty.String
	if !mayContainNumber {
		return false
	}
	value, _ = value.Unmark()
	if !value.IsKnown() || value.IsNull() {
		return false
	}
	if !value.CanIterateElements() {
		return target == cty.Number && value.Type() == cty.String && IsLongNumber(value.AsString())
	}
	if value.Type().Equals(target) {
		return false
	}
	for key, element := range value.Elements() {
		switch {
		case target.IsCollectionType() && MakesLongNumber(element, target.ElementType()):
			return true
		case target.IsObjectType() && !value.Type().IsSetType() && key.Type() == cty.String &&
			target.HasAttribute(key.AsString()) && MakesLongNumber(element, target.AttributeType(key.AsString())):
			return true
		}
	}
	return false
}
