package azapi

import (
	"slices"
	"strconv"

	"github.com/hashicorp/go-version"

	"willapply/internal/config"
	"willapply/internal/providers"
	"willapply/internal/providers/azuretypes"
)

// release is the embedded azapi release that describes the selected one. Its Version is nil if none does.
type release struct {
	azuretypes.Release
	// isOutdated is true if the lock file or the constraints require a later release than the newest embedded one.
	isOutdated bool
	// isOutdatedMajor is true if that release has a later major version.
	isOutdatedMajor bool
}

// selectRelease returns the locked release, or else the newest one that the constraints allow.
func selectRelease(provider *providers.Resolved) release {
	constraints := config.JoinConstraints(provider.Constraints)
	if provider.IsLockCurrent() {
		constraints = parseConstraint(provider.Lock.Version.Core().String())
	}
	releases := azuretypes.ListReleases()
	for _, candidate := range slices.Backward(releases) {
		if constraints.Check(candidate.Version) {
			return release{Release: candidate}
		}
	}
	newest := releases[len(releases)-1]
	allows := func(operator string, bound string) bool {
		return providers.IsSatisfiable(slices.Concat(constraints, parseConstraint(operator+bound)))
	}
	if !allows(">", newest.Version.String()) {
		return release{}
	}
	major := strconv.Itoa(newest.Version.Segments()[0])
	return release{Release: newest, isOutdated: true, isOutdatedMajor: !allows("~>", major+".0")}
}

func parseConstraint(constraint string) version.Constraints {
	return version.MustConstraints(version.NewConstraint(constraint))
}

func (r release) String() string { return "azapi " + r.Version.String() }

// acceptsJSONBody reports whether a body can be a JSON string.
func (r release) acceptsJSONBody() bool { return r.Version.Segments()[0] < 2 }

// validatesConfiguration reports whether the release validates the known parts of a configured body, as 2.4 and later
// do. Earlier releases validate the JSON encoding of a planned body when all of it is known.
func (r release) validatesConfiguration() bool {
	return slices.Compare(r.Version.Segments(), []int{2, 4}) >= 0
}
