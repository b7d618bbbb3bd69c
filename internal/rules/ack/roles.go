package ack

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/cloudmeta"
)

// roleConsumerTypes are the resource types that can require service roles.
var roleConsumerTypes = slices.Concat(allClusterTypes, []string{poolType, addonType})

// roleDependency is the dependency of a resource on a service role.
type roleDependency struct {
	cloudmeta.ServiceRole
	// feature is a feature constant of package cloudmeta or the name of an add-on.
	feature string
	// usesFeature contains the values that enable feature.
	usesFeature query.Condition
	// isRequired is true if ACK is known to reject the resource when the role is missing.
	isRequired bool
}

// describeFeature formats the feature for a message. Feature constants contain a space; add-on names do not.
func (d roleDependency) describeFeature() string {
	if strings.Contains(d.feature, " ") {
		return d.feature
	}
	return "the add-on " + d.feature
}

// listRoleDependencies returns the service roles that resource depends on. Its type must be in roleConsumerTypes.
func listRoleDependencies(resource query.Object) []roleDependency {
	var dependencies []roleDependency
	features := collectFeatures(resource)
	for _, role := range cloudmeta.ACKRoles {
		roleFeatures := slices.Concat(role.RequiredBy, role.UsedBy)
		index := slices.IndexFunc(roleFeatures, func(name string) bool { return features[name].IsTrue })
		if index < 0 {
			continue
		}
		dependencies = append(dependencies, roleDependency{
			ServiceRole: role,
			feature:     roleFeatures[index],
			usesFeature: features[roleFeatures[index]],
			isRequired:  index < len(role.RequiredBy),
		})
	}
	return dependencies
}

// getProfile returns the profile that the provider sends for cluster, or "" if the profile is unknown.
func getProfile(cluster query.Object) string {
	switch cluster.Type() {
	case edgeType:
		return "Edge"
	case serverlessType:
		return "Serverless"
	case dedicatedType:
		return "Default"
	}
	return cluster.Get("profile").WithDefault("Default").AsString()
}

// featuresByProfile has an entry for each cluster profile whose service roles are documented.
var featuresByProfile = map[string][]string{
	"Default":    {cloudmeta.Managed},
	"Edge":       {cloudmeta.Edge},
	"Serverless": {cloudmeta.Serverless},
	"Lingjun":    {cloudmeta.Managed, cloudmeta.Lingjun},
}

// collectFeatures maps feature and add-on names to the condition under which resource uses them.
func collectFeatures(resource query.Object) map[string]query.Condition {
	isDeclared := query.NewCondition(true, resource.AsValue())
	switch {
	case resource.Type() == dedicatedType:
		return map[string]query.Condition{cloudmeta.Dedicated: isDeclared}
	case resource.FollowReference("cluster_id", dedicatedType).IsResolved():
		// The ACK documentation lists no component roles for dedicated clusters.
		isPool := query.NewCondition(resource.Type() == poolType, resource.AsValue())
		return map[string]query.Condition{cloudmeta.AnyPool: isPool}
	case resource.Type() == addonType:
		return map[string]query.Condition{resource.Get("name").AsString(): resource.Has("name")}
	case resource.Type() == poolType:
		return map[string]query.Condition{
			cloudmeta.AnyPool:     isDeclared,
			cloudmeta.Autoscaling: isAutoscaled(resource),
			cloudmeta.DesiredSize: resource.Has("desired_size"),
			cloudmeta.Management:  resource.Has("management.enable"),
		}
	}
	return collectClusterFeatures(resource)
}

func collectClusterFeatures(cluster query.Object) map[string]query.Condition {
	features := map[string]query.Condition{cloudmeta.Encryption: cluster.Has("encryption_provider_key")}
	for _, feature := range featuresByProfile[getProfile(cluster)] {
		features[feature] = query.NewCondition(true, cluster.AsValue())
	}
	if cluster.Get("audit_log_config.enabled").WithDefault("true").Is("true").IsTrue {
		features[cloudmeta.Audit] = features[cloudmeta.Managed]
	}
	for _, addon := range cluster.ListBlocks("addons") {
		if addon.IsUnset("disabled").IsTrue {
			features[addon.Get("name").AsString()] = addon.Has("name")
		}
	}
	return features
}
