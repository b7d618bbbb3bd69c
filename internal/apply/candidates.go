package apply

import (
	"slices"

	"willapply/internal/change"
	"willapply/internal/rules/kubernetes"
)

const (
	clusterCleanupTitle = "Destroy Kubernetes objects before the cluster changes"
	prerequisiteTitle   = "Apply the cluster before the objects that need it to be planned"
	finalTitle          = "Apply the remaining changes"
)

// isRemoved reports whether c destroys the current object of an instance that the configuration no longer has.
func isRemoved(c *change.Change) bool { return c.Action == change.Delete && c.Deposed == "" }

// listRemainingAddresses returns the addresses of the remaining changes that satisfy predicate.
func (s *search) listRemainingAddresses(predicate func(*change.Change) bool) []string {
	var addresses []string
	for _, c := range s.remaining {
		if predicate(c) {
			addresses = append(addresses, c.String())
		}
	}
	slices.Sort(addresses)
	return slices.Compact(addresses)
}

// newClusterCleanupStage returns the stage that destroys the removed Kubernetes objects, or nil if there are none.
func (s *search) newClusterCleanupStage() *stage {
	targets := s.listRemainingAddresses(func(c *change.Change) bool {
		return isRemoved(c) && kubernetes.IsInCluster(c.Object.Provider.Source.Name)
	})
	if len(targets) == 0 {
		return nil
	}
	return &stage{title: clusterCleanupTitle, mode: destroyMode, targets: targets}
}

// newMoveStage returns the stage that records the remaining moves, or nil if there are none. Other stages need it,
// because the engine rejects a targeted plan that excludes the old or the new address of a moved object.
// It is targeted itself, since Terraform cannot apply a refresh-only plan that only removes an output value.
func (s *search) newMoveStage() *stage {
	var targets []string
	pending := s.listUnscheduledActions()
	for _, a := range pending.listSorted() {
		if a.verb == verbMove {
			targets = append(targets, pending[a].MovedFrom, pending[a].String())
		}
	}
	if len(targets) == 0 {
		return nil
	}
	return &stage{title: "Record the moves in the state", mode: refreshOnlyMode, targets: targets}
}

// newPrerequisiteStage returns the stage that applies the clusters which other objects need in order to be planned.
func (s *search) newPrerequisiteStage() *stage {
	return &stage{
		title:            prerequisiteTitle,
		targets:          listPrerequisites(s.result.Findings),
		replaceAddresses: s.full.replaceAddresses,
	}
}

// listCandidates returns the stages that may break cycle, from the least to the most destructive.
// A candidate covers all instances of a resource block that have the same action.
func (s *search) listCandidates(cycle []*change.Change) []*stage {
	preferred := []*stage{s.newClusterCleanupStage(), s.newMoveStage()}

	var targeted, lastResort []*stage
	isListed := map[action]bool{}
	for _, c := range cycle {
		group := action{convertToAction(c).verb, c.BlockAddress()}
		if group.verb == "" || isListed[group] {
			continue
		}
		isListed[group] = true
		targets := s.listRemainingAddresses(func(other *change.Change) bool {
			return other.Action == c.Action && other.BlockAddress() == group.address
		})
		if isRemoved(c) {
			preferred = append(preferred, &stage{title: "Destroy " + c.BlockAddress(), mode: destroyMode, targets: targets})
		}
		if c.Action == change.Replace {
			title := "Destroy " + c.BlockAddress() + ", which a later stage creates again"
			lastResort = append(lastResort, &stage{title: title, mode: destroyMode, targets: targets})
		}
		if !s.Destroy {
			title := "Apply " + c.BlockAddress() + " and its dependencies"
			targeted = append(targeted, &stage{title: title, targets: targets, replaceAddresses: s.full.replaceAddresses})
		}
	}
	if s.stages == nil && !s.Destroy && !s.SkipRefresh {
		unrefreshed := s.newFinalStage(s.approval.pending)
		unrefreshed.title = "Apply all changes with the dependencies that the state records"
		unrefreshed.skipsRefresh = true
		targeted = append(targeted, unrefreshed)
	}
	return slices.Concat(preferred, targeted, lastResort)
}
