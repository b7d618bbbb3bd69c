package kubernetes

import (
	"fmt"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/schema"
)

// nodeDependentTypes lists the resource types whose deletion often waits for a controller or a hook on a node.
var nodeDependentTypes = []string{
	"helm_release", "kubernetes_namespace", "kubernetes_ingress", "kubernetes_persistent_volume_claim",
	"kubernetes_manifest", "kubectl_manifest",
}

// checkStrandedObjects reports in-cluster objects that may be destroyed after the last node pool or access grant.
func checkStrandedObjects(pass *analysis.Pass) {
	for _, role := range []cloudmeta.Role{cloudmeta.Pool, cloudmeta.Access} {
		deletions, areAllDeleted := listDeletions(pass, role)
		if len(deletions) == 0 || !areAllDeleted {
			continue
		}
		for _, objectChange := range pass.ListChanges() {
			if isStranded(objectChange, deletions, role) {
				pass.Report(newStrandedFinding(pass, objectChange, deletions[0], role))
			}
		}
	}
}

// listDeletions returns the planned deletions of managed resources with role.
// areAllDeleted is false if a resource with role has any other action.
func listDeletions(pass *analysis.Pass, role cloudmeta.Role) (deletions []*change.Change, areAllDeleted bool) {
	areAllDeleted = true
	for _, planned := range pass.ListChanges() {
		if cloudmeta.Types[planned.Resource.Type].Role != role || planned.Resource.Kind != schema.Managed {
			continue
		}
		if planned.Action == change.Delete {
			deletions = append(deletions, planned)
		} else {
			areAllDeleted = false
		}
	}
	return deletions, areAllDeleted
}

// isStranded reports whether objectChange deletes an in-cluster object that requires a resource with role,
// and the state records no dependency of that object on any of deletions.
func isStranded(objectChange *change.Change, deletions []*change.Change, role cloudmeta.Role) bool {
	if objectChange.Action != change.Delete || !IsInCluster(objectChange.Object.Provider.Source.Name) {
		return false
	}
	unversionedType := strings.TrimSuffix(objectChange.Resource.Type, "_v1")
	if role == cloudmeta.Pool && !slices.Contains(nodeDependentTypes, unversionedType) {
		return false
	}
	return !slices.ContainsFunc(deletions, func(deletion *change.Change) bool {
		return slices.Contains(objectChange.Object.Dependencies, deletion.BlockAddress())
	})
}

func newStrandedFinding(pass *analysis.Pass, object, prerequisite *change.Change, role cloudmeta.Role) diag.Finding {
	roleName := "node pool"
	condition := "deleting an object waits for a controller or hook that runs on a node"
	if role == cloudmeta.Access {
		roleName = "access grant"
		condition = "the provider authenticates to the cluster through this access grant"
	}
	finding := diag.Finding{
		Rule:    StrandedObject,
		FailsAt: diag.Destroy,
		Address: object.String(),
		Summary: fmt.Sprintf("objects in the cluster may outlive %s, the last %s", prerequisite, roleName),
		Detail: fmt.Sprintf("The state records no dependency of the objects on the %s, "+
			"so both are destroyed in parallel.", roleName),
		Remedy: fmt.Sprintf("Destroy the objects first with %s apply -destroy -target=..., "+
			"or apply a depends_on before removing the %s.", pass.Engine.Product, roleName),
	}
	if resource := pass.Tree.FindResource(prerequisite.Target); resource != nil {
		finding.Range = resource.Range
	}
	return finding.WithCondition(condition)
}
