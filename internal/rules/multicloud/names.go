package multicloud

import (
	"maps"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
	"willapply/internal/schema"
)

// nameKeys lists the arguments that contain a user-defined resource name.
var nameKeys = []schema.Key{
	"name", "name_prefix", "account_id", "dns_prefix", "node_group_name", "node_group_name_prefix", "node_pool_name",
	"role_name", "bucket", "metadata.name",
}

// forEachPartialName returns a run function that calls check for each name that is not fully known,
// once for each lexical constraint that the provider has on that name.
func forEachPartialName(check func(query.Object, query.Value, schema.Constraint)) func(query.Object) {
	return func(resource query.Object) {
		for _, key := range nameKeys {
			name := resource.Get(key)
			for _, constraint := range name.ProviderConstraints() {
				if name.AsString() == "" && constraint.IsLexical() {
					check(resource, name, constraint)
				}
			}
		}
	}
}

var generatedNameRule = query.Rule{
	Name:          "generated-name",
	ResourceTypes: []string{"*"},
	Requirement:   "A provider checks a name with a generated part only during the apply.",
	Remedy:        "Change or shorten the rest of the name.",
	SourceURL:     "https://github.com/hashicorp/terraform-provider-random/blob/main/docs/resources/id.md",
	ErrorMessages: []string{"doesn't match regexp", "expected length of"},
	Run:           forEachPartialName(checkGeneratedName),
}

func checkGeneratedName(resource query.Object, name query.Value, constraint schema.Constraint) {
	resource.ReportErrorIf("$1 cannot become a valid $0, which is "+query.EscapePlaceholders(constraint.String()),
		name.ViolatesPredicate(constraint.Accepts))
}

var randomUppercaseRule = query.Rule{
	Name:          "random-capitals",
	ResourceTypes: []string{"*"},
	Requirement:   "random_string makes capitals unless it is told not to, and this name takes none.",
	Remedy:        "Set upper = false and special = false on the random_string.",
	SourceURL:     "https://github.com/hashicorp/terraform-provider-random/blob/main/docs/resources/string.md",
	OnlyIf:        "a capital is drawn, which is likely",
	IsCreateOnly:  true,
	Run:           forEachPartialName(checkRandomUppercase),
}

func checkRandomUppercase(resource query.Object, name query.Value, constraint schema.Constraint) {
	resource.ReportErrorIf("the random part of $1 may hold capitals", name.MayViolatePredicate(constraint.Accepts))
}

var duplicateNameRule = query.Rule{
	Name:          "name-taken",
	ResourceTypes: slices.Sorted(maps.Keys(cloudmeta.Types)),
	IsCreateOnly:  true,
	Requirement:   "Clusters, pools, networks and identities each need a name of their own.",
	Remedy:        "Put the instance's key into the name, or rename one of them.",
	SourceURL:     "https://github.com/googleapis/googleapis/blob/master/google/container/v1/cluster_service.proto",
	ErrorMessages: []string{
		"alreadyExists",
		"EntityAlreadyExists",
		"ResourceInUseException",
		"needs to be imported into the State",
	},
	Run: checkDuplicateName,
}

func checkDuplicateName(resource query.Object) {
	metadata := cloudmeta.Types[resource.Type()]
	if metadata.Name == "" {
		return
	}
	scope := query.Values{resource.NewLiteral(resource.Type())}
	for _, key := range metadata.Scope {
		scope = append(scope, resource.Get(key))
	}
	name := resource.Get(metadata.Name)
	resource.ReportErrorIf("the name $1 is given twice", resource.HasDuplicateName(name, scope...))
}
