package providers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// maxSegment represents the highest minor or patch version of a series, whose real number is unknown offline.
const maxSegment = 9999

// findHighestVersion returns the highest version that could satisfy constraints, or nil if no version can.
// Without an upper bound, the result is the last version of newestMajor, or of a later major version
// if constraints require that.
func findHighestVersion(constraints version.Constraints, newestMajor int) *version.Version {
	candidates := [][3]int{{newestMajor, maxSegment, maxSegment}}
	for _, constraint := range constraints {
		bound, err := version.NewVersion(strings.TrimLeft(constraint.String(), "<>=!~ "))
		if err != nil {
			continue
		}
		if bound.Prerelease() != "" && constraints.Check(bound) {
			return bound.Core()
		}
		candidates = append(candidates, listVersionsNear(bound)...)
	}
	slices.SortFunc(candidates, func(a, b [3]int) int {
		// Major versions that may not exist yet sort last.
		if (a[0] > newestMajor) != (b[0] > newestMajor) {
			return a[0] - b[0]
		}
		return slices.Compare(b[:], a[:])
	})
	for _, segments := range candidates {
		if slices.Min(segments[:]) >= 0 && constraints.Check(newVersion(segments)) {
			return newVersion(segments)
		}
	}
	return nil
}

// listVersionsNear returns the segments of the highest versions that some operator with the operand bound allows.
// A version with a negative segment is invalid.
func listVersionsNear(bound *version.Version) [][3]int {
	segments := bound.Segments()
	major := segments[0]
	minor := segments[1]
	patch := segments[2]
	return [][3]int{
		{major, maxSegment, maxSegment},
		{major, minor, maxSegment},
		{major, minor, patch},
		{major, minor, patch - 1},
		{major, minor - 1, maxSegment},
		{major - 1, maxSegment, maxSegment},
	}
}

// IsSatisfiable reports whether any version satisfies all constraints.
func IsSatisfiable(constraints version.Constraints) bool {
	return findHighestVersion(constraints, 0) != nil
}

// newVersion returns the version with the given segments, which must not be negative.
func newVersion(segments [3]int) *version.Version {
	return must(version.NewVersion(fmt.Sprintf("%d.%d.%d", segments[0], segments[1], segments[2])))
}

func isSameMinor(a, b *version.Version) bool { return slices.Equal(a.Segments()[:2], b.Segments()[:2]) }

func getMajor(v *version.Version) int { return v.Segments()[0] }
