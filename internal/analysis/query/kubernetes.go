package query

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"willapply/internal/cloudmeta"
)

// maxNodeVersionLag is the number of minor versions by which a node may be older than its control plane.
const maxNodeVersionLag = 3

// AsMinorVersion returns the minor number of a Kubernetes version such as "v1.31.2", or NaN.
func (v Value) AsMinorVersion() float64 {
	var minor int
	if _, err := fmt.Sscanf(strings.TrimPrefix(v.AsString(), "v"), "1.%d", &minor); err != nil {
		return math.NaN()
	}
	return float64(minor)
}

// IsMinorBelow is true if v is a Kubernetes version older than 1.minor.
func (v Value) IsMinorBelow(minor int) Condition {
	return NewCondition(v.AsMinorVersion() < float64(minor), v)
}

// IsSkewedFrom is true if the node version v is newer than controlPlane, or more than three minor versions older.
func (v Value) IsSkewedFrom(controlPlane Value) Condition {
	lag := controlPlane.AsMinorVersion() - v.AsMinorVersion()
	return NewCondition(lag < 0 || lag > maxNodeVersionLag, v, controlPlane)
}

// IsReservedLabel is true if v is a node label key that only Kubernetes may set.
func (v Value) IsReservedLabel() Condition {
	return v.Matches(`^(kubernetes|k8s)\.io/|^node-role\.kubernetes\.io/`)
}

// ListKubernetesTypes returns the resource types of kinds, each without and with the suffix "_v1".
func ListKubernetesTypes(kinds ...string) []string {
	var types []string
	for _, kind := range kinds {
		typeName := cloudmeta.KubernetesTypePrefix + kind
		types = append(types, typeName, typeName+"_v1")
	}
	return types
}

// FindCluster returns the cluster of one of types that the host argument of the object's provider references.
func (o Object) FindCluster(types ...string) Object {
	return o.Provider().Get(cloudmeta.ClusterHostKey, cloudmeta.HelmClusterHostKey).FindReferencedResource(types...)
}

// HelmSetting is one chart value that a Helm release sets by its path.
type HelmSetting struct{ Name, Value, Type Value }

// ListHelmSettings returns the set and set_sensitive entries of a Helm release.
// They are blocks before version 3 of the provider, and lists of objects from version 3.
func (o Object) ListHelmSettings() []HelmSetting {
	var settings []HelmSetting
	for _, block := range o.ListBlocks("set", "set_sensitive") {
		setting := HelmSetting{Name: block.Get("name"), Value: block.Get("value"), Type: block.Get("type")}
		settings = append(settings, setting)
	}
	for _, element := range append(o.Get("set").Elements(), o.Get("set_sensitive").Elements()...) {
		setting := HelmSetting{Name: element.Get("name"), Value: element.Get("value"), Type: element.Get("type")}
		settings = append(settings, setting)
	}
	return settings
}

// ServiceAccountTypes lists the resource types that create Kubernetes service accounts.
var ServiceAccountTypes = slices.Clip(append(ListKubernetesTypes("service_account"), cloudmeta.HelmReleaseType))

// ServiceAccount is a Kubernetes service account that is bound to a cloud identity.
type ServiceAccount struct {
	Namespace, Name Value
	// Identity is the value of the annotation that names the cloud identity.
	Identity Value
	// Condition is the assumption under which a Helm chart creates the account. It is empty for other resources.
	Condition string
}

// TokenSubject returns the "sub" claim of the account's tokens.
func (a ServiceAccount) TokenSubject() PartialString {
	return "system:serviceaccount:" + a.Namespace.AsPartialString() + ":" + a.Name.AsPartialString()
}

// Values returns the values that the trace of a finding about the account includes.
func (a ServiceAccount) Values() Values { return Values{a.Namespace, a.Name, a.Identity} }

// ListServiceAccounts returns the service accounts with annotation that o creates.
// The type of o must be in ServiceAccountTypes.
func (o Object) ListServiceAccounts(annotation string) []ServiceAccount {
	var accounts []ServiceAccount
	for _, account := range o.listServiceAccountCandidates(annotation) {
		if account.Identity.arg == nil || account.Identity.isAbsent {
			continue
		}
		if account.Name.isAbsent {
			account.Name = Value{runner: o.runner} // the name is generated
		}
		accounts = append(accounts, account)
	}
	return accounts
}

// listServiceAccountCandidates is like ListServiceAccounts, but includes accounts whose Identity is absent or unknown.
func (o Object) listServiceAccountCandidates(annotation string) []ServiceAccount {
	if o.Type() == cloudmeta.HelmReleaseType {
		return o.listChartServiceAccounts(annotation)
	}
	return []ServiceAccount{{
		Namespace: o.Get("metadata.namespace").WithDefault("default"),
		Name:      o.Get("metadata.name"),
		Identity:  o.Get("metadata.annotations").Get(annotation),
	}}
}

// listChartServiceAccounts reads the chart values that conventionally configure a service account:
// PATH.annotations and PATH.name in the settings, and serviceAccount in a single values document.
func (o Object) listChartServiceAccounts(annotation string) []ServiceAccount {
	account := ServiceAccount{
		Namespace: o.Get("namespace").WithDefault("default"),
		Condition: "the chart creates the service account in the release's namespace",
	}
	settings := o.ListHelmSettings()
	annotationSuffix := ".annotations." + strings.ReplaceAll(annotation, ".", `\.`)
	var accounts []ServiceAccount
	for _, setting := range settings {
		if path, found := strings.CutSuffix(setting.Name.AsString(), annotationSuffix); found {
			account.Name = findHelmValue(settings, path+".name", Value{runner: o.runner})
			account.Identity = setting.Value
			accounts = append(accounts, account)
		}
	}
	if documents := o.Get("values").Elements(); len(documents) == 1 && documents[0].mayContain(annotation) {
		chartValues := documents[0].DecodeDocument().Get("serviceAccount")
		account.Name = findHelmValue(settings, "serviceAccount.name", chartValues.Get("name"))
		account.Identity = chartValues.Get("annotations", annotation)
		accounts = append(accounts, account)
	}
	return accounts
}

// findHelmValue returns the value of the first setting at path, or defaultValue.
func findHelmValue(settings []HelmSetting, path string, defaultValue Value) Value {
	for _, setting := range settings {
		if setting.Name.AsString() == path {
			return setting.Value
		}
	}
	return defaultValue
}

// mayContain returns false only if v is a known string without substring. Callers use it to avoid parsing.
func (v Value) mayContain(substring string) bool {
	content := v.AsString()
	return content == "" || strings.Contains(content, substring)
}
