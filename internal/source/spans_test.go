package source

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSpansAgreeWithBitmap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	generateSpan := func() span {
		start := random.IntN(50)
		return span{start, start + random.IntN(8)}
	}
	for range 200 {
		var actual spans
		var bitmap [60]bool
		for range 12 {
			added := generateSpan()
			actual = actual.insertSpan(added)
			for offset := added.start; offset < added.end; offset++ {
				bitmap[offset] = true
			}

			queried := generateSpan()
			bits := bitmap[queried.start:queried.end]
			if expected := slices.Contains(bits, true); actual.overlapsSpan(queried) != expected {
				t.Fatalf("%v.overlapsSpan(%v) is not %t", actual, queried, expected)
			}
			if expected := len(bits) > 0 && !slices.Contains(bits, false); actual.containsSpan(queried) != expected {
				t.Fatalf("%v.containsSpan(%v) is not %t", actual, queried, expected)
			}
		}
	}
}
