package kubernetes

import (
	"willapply/internal/analysis"
	"willapply/internal/diag"
)

// LifecycleRules describes the rules on the order of changes to a cluster and to the objects in it.
var LifecycleRules = []analysis.Rule{
	{
		Name: UnreachableCluster,
		Description: "A kubernetes, helm or kubectl provider whose host is unknown or destroyed while it has " +
			"objects to read or destroy; a `kubernetes_manifest` on a cluster that the same apply creates.",
		NeedsState: true,
	},
	{
		Name:        StrandedObject,
		Description: "In-cluster objects that may be destroyed after the last node pool or the last EKS access entry.",
		NeedsState:  true,
	},
}

// Analyzers lists the analyzers that report LifecycleRules.
var Analyzers = []*analysis.Analyzer{
	{
		Name:        "cluster-connections",
		Rules:       []diag.Rule{UnreachableCluster},
		RunInstance: checkManifest,
		RunFinal:    checkConnections,
	},
	{Name: "stranded-objects", Rules: []diag.Rule{StrandedObject}, RunFinal: checkStrandedObjects},
}
