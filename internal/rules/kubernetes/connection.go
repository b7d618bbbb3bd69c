package kubernetes

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/change"
	"willapply/internal/cloudmeta"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/graph"
	"willapply/internal/provenance"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// findHostExpr returns the expression that sets the API server address of provider.
// The helm provider nests host in a kubernetes block, or in a kubernetes object from version 3.
func findHostExpr(provider *eval.Instance) (eval.ScopedExpr, bool) {
	hostStep := eval.NewNameStep("host")
	for _, path := range []eval.Path{{hostStep}, {eval.NewNameStep("kubernetes"), hostStep}} {
		arg, remainingPath := provider.FindArgAt(path)
		if arg == nil {
			continue
		}
		_, isObject := arg.Expr.(*hclsyntax.ObjectConsExpr)
		if len(remainingPath) > 0 && isObject && arg.RawValue.Type().HasAttribute("host") {
			// The first step is the object constructor, and the second is its host item.
			steps := provenance.TraceOrigin(arg.Select(remainingPath...)).Steps
			return steps[min(1, len(steps)-1)].ScopedExpr, true
		}
		return arg.ScopedExpr, len(remainingPath) == 0
	}
	return eval.ScopedExpr{}, false
}

// diagnoseUnknownHost returns a finding, without summary and address, that explains why the host of provider
// is unknown during the plan. It returns false if the plan may know the host.
func diagnoseUnknownHost(pass *analysis.Pass, provider *eval.Instance) (diag.Finding, bool) {
	hostExpr, ok := findHostExpr(provider)
	if !ok || hostExpr.Value().IsKnown() {
		return diag.Finding{}, false
	}
	finding := diag.Finding{
		Rule:    UnreachableCluster,
		FailsAt: diag.Plan,
		Range:   hostExpr.Range(),
		Label:   "unknown while planning",
	}
	causes, knownPhase := provenance.FindCauses(hostExpr)
	var cause provenance.Cause
	if knownPhase == provenance.DuringPlan {
		index := slices.IndexFunc(causes, func(cause provenance.Cause) bool { return cause.UncertainInstance != nil })
		if index < 0 {
			return diag.Finding{}, false
		}
		cause = causes[index]
		cause.CreatedInstance = cause.UncertainInstance
		finding = finding.WithCondition(cause.UncertainInstance.Address() + " changes as predicted, which --plan can confirm")
	} else {
		cause = causes[0]
	}
	cluster := cause.CreatedInstance
	if cluster == nil {
		return diag.Finding{}, false
	}

	pass.RedactSecrets()
	origin := diag.Note{Range: cause.Origin().Range(), Text: cause.Explanation}
	finding.Trace = append([]diag.Note{origin}, cause.BuildStepNotes()...)
	finding.Remedy = fmt.Sprintf("Apply the configuration in two stages:\n%[1]s apply %[2]s\n%[1]s apply",
		pass.Engine.Product, textfmt.QuoteShellWord("-target="+cluster.Resource.Address()))
	finding.Prerequisites = []string{cluster.Resource.Address()}
	return pass.AssumeNewObject(finding, cluster.Address()), true
}

// checkManifest reports a kubernetes_manifest whose cluster does not exist yet.
// The provider queries the API server to plan that resource type.
func checkManifest(pass *analysis.Pass, instance *eval.Instance) {
	resource := instance.Resource
	if resource.Config.Type != "kubernetes_manifest" || resource.Config.Kind != schema.Managed {
		return
	}
	provider := resource.FindProviderInstance()
	if provider == nil {
		return
	}
	finding, isUnknown := diagnoseUnknownHost(pass, provider)
	if !isUnknown {
		return
	}
	finding.Trace = append(finding.Trace, diag.Note{Range: finding.Range, Text: "the host of " + provider.Address()})
	finding.Range = instance.Range
	finding.Label = ""
	finding.Address = instance.Address()
	finding.Summary = "kubernetes_manifest must reach the cluster while planning, " +
		"and the provider's host is unknown until apply"
	finding.Remedy += "\nOr use a typed resource or helm_release, which need no cluster to plan."
	pass.Report(finding.WithCondition(instance.Condition))
}

// checkConnections reports providers that must refresh or destroy objects and have no host during the plan.
// Such a provider connects to localhost.
func checkConnections(pass *analysis.Pass) {
	var providerConfigs []config.ResolvedProvider
	changesByProvider := map[config.ResolvedProvider][]*change.Change{}
	for _, planned := range pass.ListChanges() {
		isRefreshed := planned.Object != nil && planned.Resource.Kind == schema.Managed && planned.Action != change.Forget
		if !isRefreshed || !IsInCluster(planned.Object.Provider.Source.Name) {
			continue
		}
		providerConfig, ok := graph.FindProviderConfig(pass.Tree, planned.Object)
		if !ok {
			continue
		}
		if changesByProvider[providerConfig] == nil {
			providerConfigs = append(providerConfigs, providerConfig)
		}
		changesByProvider[providerConfig] = append(changesByProvider[providerConfig], planned)
	}

	for _, providerConfig := range providerConfigs {
		changes := changesByProvider[providerConfig]
		finding, ok := diagnoseConnection(pass, providerConfig, changes)
		if !ok {
			continue
		}
		finding.Detail = `The provider falls back to localhost: "dial tcp 127.0.0.1:80: connect: connection refused".`
		note := fmt.Sprintf("the provider has %s in state, such as %s",
			textfmt.FormatCount(len(changes), "object"), changes[0])
		finding.Trace = append(finding.Trace, diag.Note{Text: note})
		pass.Report(finding)
	}
}

// diagnoseConnection returns a finding if the host of providerConfig is missing, empty or unknown during the plan.
// changes contains the provider's objects in the state and must not be empty.
func diagnoseConnection(
	pass *analysis.Pass, providerConfig config.ResolvedProvider, changes []*change.Change,
) (diag.Finding, bool) {
	address := addr.Module(providerConfig.Tree.Address()).Join("provider." + providerConfig.String())
	areAllDeleted := !slices.ContainsFunc(changes, func(planned *change.Change) bool {
		return planned.Action != change.Delete
	})
	provider := pass.Eval.FindProviderInstance(providerConfig)
	if provider == nil {
		dependedOnCluster := slices.ContainsFunc(changes[0].Object.Dependencies, cloudmeta.IsCluster)
		return newMissingHostFinding(address), providerConfig.Block == nil && areAllDeleted && dependedOnCluster
	}

	if hostExpr, ok := findHostExpr(provider); ok && hostExpr.Value().IsKnown() {
		host, _ := eval.AsString(hostExpr.Value())
		isHostEmpty := strings.TrimPrefix(host, "https://") == ""
		hasKubeconfig := provider.Arg("config_path") != nil || provider.FindArg("kubernetes.config_path") != nil
		finding := newMissingHostFinding(address)
		finding.Range = hostExpr.Range()
		return finding, areAllDeleted && isHostEmpty && !hasKubeconfig
	}

	finding, isUnknown := diagnoseUnknownHost(pass, provider)
	finding.Address = address
	finding.Summary = address + " must read its objects while planning, and its host is unknown until apply"
	if pass.Changes.HasPlan() {
		// The saved plan succeeded, so it skipped the refresh or used a host from the environment.
		finding = finding.WithCondition("a plan refreshes the objects, and the environment does not specify the cluster")
	}
	return finding, isUnknown
}

func newMissingHostFinding(providerAddress string) diag.Finding {
	return diag.Finding{
		Rule:    UnreachableCluster,
		FailsAt: diag.Plan,
		Address: providerAddress,
		Summary: providerAddress + " no longer has a host, and still has objects to destroy",
		Remedy:  "Destroy the objects in a separate apply, before removing the provider configuration or the cluster.",
	}.WithCondition("the environment does not specify the cluster")
}
