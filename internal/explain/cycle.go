package explain

import (
	"fmt"
	"slices"

	"willapply/internal/cloudmeta"
	"willapply/internal/diag"
	"willapply/internal/explain/runlog"
	"willapply/internal/explain/signature"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/textfmt"
)

// cycleNodes groups the addresses in a cycle error by node kind. The engine does not list them in dependency order.
type cycleNodes struct {
	providers []string
	// clusters are the cluster resources. Each also occurs in resources or otherDestroys.
	clusters []string
	// inClusterDestroys are the destroyed Kubernetes objects and Helm releases.
	inClusterDestroys []string
	otherDestroys     []string
	resources         []string
	// values are the remaining nodes, such as variables, locals and outputs.
	values []string
}

func classifyNodes(nodes []runlog.Node) cycleNodes {
	var cycle cycleNodes
	seen := map[runlog.Node]bool{}
	for _, node := range nodes {
		if seen[node] {
			continue
		}
		seen[node] = true
		resourceType := runlog.ExtractResourceType(node.Address)
		switch {
		case node.ProviderName() != "":
			cycle.providers = append(cycle.providers, node.Address)
		case resourceType == "":
			cycle.values = append(cycle.values, node.Address)
		case node.IsDestroyed && isInCluster(node.Address):
			cycle.inClusterDestroys = append(cycle.inClusterDestroys, node.Address)
		case node.IsDestroyed:
			cycle.otherDestroys = append(cycle.otherDestroys, node.Address)
		default:
			cycle.resources = append(cycle.resources, node.Address)
		}
		if cloudmeta.Types[resourceType].Role == cloudmeta.Cluster && !slices.Contains(cycle.clusters, node.Address) {
			cycle.clusters = append(cycle.clusters, node.Address)
		}
	}
	return cycle
}

func isInCluster(address string) bool {
	return kubernetes.IsInCluster(extractProviderName(runlog.ExtractResourceType(address)))
}

// formatAddresses lists the first three addresses, followed by the count of the remaining addresses.
func formatAddresses(addresses []string) string {
	const maxCount = 3
	if len(addresses) > maxCount {
		addresses = append(addresses[:maxCount:maxCount], fmt.Sprint(len(addresses)-maxCount, " more"))
	}
	return textfmt.FormatList(addresses, "and")
}

func diagnoseCycle(logError runlog.Error, nodes []runlog.Node, log *runlog.Log) Diagnosis {
	cycle := classifyNodes(nodes)
	destroyed := slices.Concat(cycle.inClusterDestroys, cycle.otherDestroys)
	retained := slices.Concat(cycle.resources, cycle.values)
	diagnosis := Diagnosis{Error: logError}
	switch {
	case len(cycle.inClusterDestroys) > 0 && len(cycle.providers) > 0:
		diagnosis.Signature = cycle.describeClusterChange(log)
		diagnosis.InferredCycle = cycle.inferClusterChangeEdges()
	case len(destroyed) > 0:
		diagnosis.Signature = describeDestroyCycle(destroyed)
	case len(cycle.providers) > 0:
		diagnosis.Signature = describeProviderCycle(cycle.providers, retained)
	default:
		diagnosis.Signature = describeReferenceCycle(retained)
	}
	diagnosis.Rules = []diag.Rule{diag.DependencyCycle}
	if addresses := slices.Concat(destroyed, retained); len(addresses) > 0 {
		diagnosis.Address = addresses[0]
	}
	return diagnosis
}

func describeDestroyCycle(destroyed []string) signature.Signature {
	return signature.Signature{
		Name: "cycle-of-destroys",
		Cause: fmt.Sprintf("The destroy order of %s conflicts with the other planned changes. "+
			"The state records the dependencies of each resource, and create_before_destroy reverses the order "+
			"for a resource and all of its dependencies.", formatAddresses(destroyed)),
		Remedy: "Run `willapply apply`, which searches for a staged apply. Alternatively, apply twice: first remove " +
			"the references to the destroyed resources, then remove or replace the resources. " +
			"Set create_before_destroy on all resources in the cycle or on none.",
	}
}

func describeProviderCycle(providers, addresses []string) signature.Signature {
	return signature.Signature{
		Name: "cycle-through-provider",
		Cause: fmt.Sprintf("The configuration of %s depends on resources that the same provider manages. "+
			"The cycle includes %s.", formatAddresses(providers), formatAddresses(addresses)),
		Remedy: "Configure the provider only from the cluster resource. Remove any depends_on that makes a data " +
			"source or module in the provider configuration depend on the provider's resources. " +
			"A staged apply cannot avoid this cycle.",
	}
}

func describeReferenceCycle(addresses []string) signature.Signature {
	return signature.Signature{
		Name: "cycle-of-references",
		Cause: fmt.Sprintf("The references between %s form a dependency cycle. "+
			"A depends_on in a module call applies to every object in the module.", formatAddresses(addresses)),
		Remedy: "Remove one reference or depends_on, or move the argument that closes the cycle into a separate " +
			"resource. `willapply check` shows the source line of each dependency. " +
			"A staged apply cannot avoid this cycle.",
	}
}

// formatCluster returns the address of the first cluster, or a generic description if the cycle has no cluster node.
func (c cycleNodes) formatCluster() string {
	if len(c.clusters) == 0 {
		return "the cluster"
	}
	return c.clusters[0]
}

// describeClusterChange describes the cycle caused by destroying in-cluster objects in a run that also changes their
// cluster. c.inClusterDestroys must not be empty.
func (c cycleNodes) describeClusterChange(log *runlog.Log) signature.Signature {
	// The error lists only one cycle. Any other planned in-cluster destroy would cause another, so it is targeted too.
	targets := slices.DeleteFunc(slices.Concat(c.inClusterDestroys, log.Removed), func(address string) bool {
		return !isInCluster(address)
	})
	slices.Sort(targets)
	engineCommand := getEngineCommand(log)
	destroyCommand := engineCommand + " destroy"
	for _, address := range slices.Compact(targets) {
		destroyCommand += " " + textfmt.QuoteShellWord("-target="+address)
	}
	return signature.Signature{
		Name: "cycle-leaving-a-changing-cluster",
		Cause: fmt.Sprintf("The same run destroys Kubernetes objects and changes their cluster. "+
			"Destroying %s requires the provider, the provider configuration depends on %s, "+
			"and the change to the cluster or its node pools depends on the destroy.",
			formatAddresses(c.inClusterDestroys), c.formatCluster()),
		Remedy: fmt.Sprintf("Run `willapply apply`, which applies the change in stages. "+
			"Alternatively, run these commands with the current configuration:\n%s\n%s apply\n"+
			"Add a -target for every other Kubernetes object to be destroyed. "+
			"Review the first plan, because it also destroys the dependents of the targets.",
			destroyCommand, engineCommand),
	}
}

// inferClusterChangeEdges returns the probable edges of the cycle that describeClusterChange describes.
// c.inClusterDestroys and c.providers must not be empty.
func (c cycleNodes) inferClusterChangeEdges() []diag.Edge {
	firstNode := c.inClusterDestroys[0] + " (destroy)"
	provider := c.providers[0]
	cluster := c.formatCluster()
	edges := []diag.Edge{
		{From: firstNode, To: provider, Reason: "inferred: destroying an object requires its provider"},
		{From: provider, To: cluster, Reason: "inferred: the provider's host and certificate come from the cluster"},
	}
	lastNode := cluster
	if len(c.otherDestroys) > 0 {
		lastNode = c.otherDestroys[0] + " (destroy)"
		edges = append(edges, diag.Edge{
			From:   cluster,
			To:     lastNode,
			Reason: "inferred: a change runs after the destroys of resources related to it in the state",
		})
	}
	return append(edges, diag.Edge{
		From:   lastNode,
		To:     firstNode,
		Reason: "inferred: the state records this resource as a dependency of the Kubernetes object",
	})
}
