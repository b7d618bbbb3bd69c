package kubernetes

import (
	"math"
	"strconv"
	"strings"

	"willapply/internal/analysis/query"
)

// quantityMultipliers maps the suffix of a Kubernetes quantity to its multiplier.
var quantityMultipliers = map[string]float64{
	"": 1, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12,
	"Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
}

// parseQuantity converts a quantity such as 500m or 2Gi to milli-units. It returns NaN for an unsupported format.
func parseQuantity(quantity string) float64 {
	digits := strings.TrimRight(quantity, "mkKMGTi")
	multiplier, ok := quantityMultipliers[quantity[len(digits):]]
	number, err := strconv.ParseFloat(digits, 64)
	if err != nil || !ok {
		return math.NaN()
	}
	return math.Round(number * multiplier * 1000)
}

// exceedsQuantity is true if requested and limit are known quantities and requested is greater.
func exceedsQuantity(requested, limit query.Value) query.Condition {
	return query.NewCondition(parseQuantity(requested.AsString()) > parseQuantity(limit.AsString()), requested, limit)
}
