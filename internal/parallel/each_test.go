package parallel_test

import (
	"slices"
	"testing"

	"willapply/internal/parallel"
)

func TestForEachProcessesEachItemOnce(t *testing.T) {
	for _, itemCount := range []int{0, 1, 100} {
		callCounts := make([]int, itemCount)
		var indexes []int
		for index := range itemCount {
			indexes = append(indexes, index)
		}
		parallel.ForEach(indexes, func(index int) { callCounts[index]++ })
		if !slices.Equal(callCounts, slices.Repeat([]int{1}, itemCount)) {
			t.Errorf("call counts = %v, expected 1 for each of %d items", callCounts, itemCount)
		}
	}
}
