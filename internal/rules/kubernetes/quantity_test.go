package kubernetes

import (
	"cmp"
	"math"
	"testing"
)

func TestParseQuantity(t *testing.T) {
	tests := []struct {
		quantity string
		expected float64
	}{
		{quantity: "500m", expected: 500},
		{quantity: "0.1", expected: 100},
		{quantity: "2k", expected: 2_000_000},
		{quantity: "2Ki", expected: 2_048_000},
		{quantity: "1K", expected: math.NaN()},
		{quantity: "1GB", expected: math.NaN()},
		{quantity: "", expected: math.NaN()},
	}
	for _, test := range tests {
		t.Run(test.quantity, func(t *testing.T) {
			// cmp.Compare treats two NaNs as equal.
			if actual := parseQuantity(test.quantity); cmp.Compare(actual, test.expected) != 0 {
				t.Errorf("parseQuantity(%q) = %v, expected %v", test.quantity, actual, test.expected)
			}
		})
	}
}
