package multicloud

import (
	"maps"
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/schema"
)

// lookupNameKeys lists the data sources that fail if the object does not exist.
// Each value is the name argument of both the data source and the resource of the same type.
var lookupNameKeys = map[string]schema.Key{
	"data.aws_eks_cluster":                "name",
	"data.aws_iam_role":                   "name",
	"data.azurerm_kubernetes_cluster":     "name",
	"data.azurerm_resource_group":         "name",
	"data.azurerm_user_assigned_identity": "name",
	"data.azurerm_virtual_network":        "name",
	"data.google_compute_network":         "name",
	"data.google_container_cluster":       "name",
}

// scopeKeys lists the arguments that distinguish objects with the same name.
var scopeKeys = []schema.Key{"project", "location", "region", "resource_group_name"}

var lookupBeforeCreateRule = query.Rule{
	Name:          "lookup-before-create",
	ResourceTypes: slices.Sorted(maps.Keys(lookupNameKeys)),
	FailsAt:       diag.Plan,
	Requirement:   "A data source whose arguments are known is read while planning, before anything is created.",
	Remedy:        "Read the resource's own attributes, or give the data source a depends_on.",
	SourceURL:     "https://opentofu.org/docs/language/data-sources/",
	ErrorMessages: []string{"couldn't find resource", "was not found"},
	Run:           checkLookupOrder,
}

func checkLookupOrder(dataSource query.Object) {
	nameKey := lookupNameKeys[dataSource.Type()]
	name := dataSource.Get(nameKey)
	resourceType := strings.TrimPrefix(dataSource.Type(), "data.")
	for _, resource := range dataSource.FindByName(name.AsString(), nameKey, resourceType) {
		isInOtherScope := slices.ContainsFunc(scopeKeys, func(key schema.Key) bool {
			return dataSource.Get(key).DiffersFrom(resource.Get(key)).IsTrue
		})
		failsIfMissing := resourceType != "google_container_cluster" || dataSource.HasProviderVersion(">= 5")
		if !isInOtherScope && failsIfMissing && dataSource.IsReadWhilePlanning() {
			dataSource.ReportErrorIf("$1 is looked up before $2 creates it",
				query.NewCondition(true, name, resource.AsValue()), resource.WillBeCreated())
		}
	}
}
