package eks

import (
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/live"
	"willapply/internal/live/aws"
	"willapply/internal/regexcache"
)

// quota is a regional limit in Service Quotas.
type quota struct {
	serviceCode, quotaCode string
	// unit is the plural noun for what the quota counts.
	unit string
}

// resourceQuotas maps a resource type to the quota on the number of its objects.
var resourceQuotas = map[string]quota{
	clusterType: {"eks", "L-1194D53C", "clusters"},
	vpcType:     {"vpc", "L-F678F1CE", "VPCs"},
	"aws_eip":   {"ec2", "L-0263D0A3", "elastic IP addresses"},
}

// instanceFamilies lists the groups of instance types that share a vCPU quota.
// prefixPattern matches the letters that precede the generation number in an instance type.
var instanceFamilies = []struct{ prefixPattern, name, onDemandQuotaCode, spotQuotaCode string }{
	{"[acdhimrtz]|im|is", "standard", "L-1216C47A", "L-34B43A08"},
	{"g|gr|vt", "G and VT", "L-DB2E81BA", "L-3819A6DF"},
	{"p", "P", "L-417A185B", "L-7212CCBC"},
	{"f", "F", "L-74FC7D96", "L-88CF9481"},
	{"x", "X", "L-7295265B", "L-E3A00192"},
	{"inf", "Inf", "L-1945791B", "L-B5D1601B"},
	{"trn", "Trn", "L-2C3B7624", "L-6B0D517C"},
	{"dl", "DL", "L-6E869C2A", "L-85EED4F7"},
}

// findVCPUQuota returns the vCPU quota of instanceType, or the zero quota if instanceFamilies has no match.
func findVCPUQuota(instanceType string, isSpot bool) quota {
	for _, family := range instanceFamilies {
		if !regexcache.MustCompile(`^(` + family.prefixPattern + `)\d`).MatchString(instanceType) {
			continue
		}
		if isSpot {
			return quota{"ec2", family.spotQuotaCode, "vCPUs of " + family.name + " Spot instances"}
		}
		return quota{"ec2", family.onDemandQuotaCode, "vCPUs of " + family.name + " On-Demand instances"}
	}
	return quota{}
}

// quotaUsage is the amount of a quota that the run adds, up to and including the current resource.
type quotaUsage struct {
	identity     aws.Identity
	limit, added int
}

// addUsage adds amount to the running total of q in the account and the region of resource.
// ok is false if the limit or the identity is not available.
func (q quota) addUsage(resource query.Object, amount int) (usage quotaUsage, ok bool) {
	type quotaScope struct {
		aws.Identity
		quota
	}
	id := aws.QuotaID{ServiceCode: q.serviceCode, QuotaCode: q.quotaCode}
	limit, hasLimit := queryAccountWith(resource, aws.Client.GetQuota, id)
	identity, hasIdentity := queryAccount(resource, aws.Client.GetIdentity)
	totals := resource.RuleState[quotaScope, int]()
	scope := quotaScope{identity, q}
	totals[scope] += amount
	return quotaUsage{identity: identity, limit: limit, added: totals[scope]}, hasLimit && hasIdentity
}

// formatSummary returns the summary of a finding for usage, of which the account already consumes usedAmount.
func (q quota) formatSummary(usage quotaUsage, usedAmount int) string {
	return fmt.Sprintf("the region allows %d %s (quota %s of %s), %d are in use, and the run adds %d up to here",
		usage.limit, q.unit, q.quotaCode, q.serviceCode, usedAmount, usage.added)
}

var liveQuotaRules = []query.Rule{
	resourceQuotaRule,
	vcpuQuotaRule,
}

var resourceQuotaRule = query.Rule{
	Name:          "eks-quota",
	ResourceTypes: []string{clusterType, vpcType, "aws_eip"},
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement:   "A region has quotas of clusters, VPCs and elastic IP addresses.",
	Remedy:        "Remove some, or ask for more with aws service-quotas request-service-quota-increase.",
	SourceURL:     userGuideURL + "service-quotas.html",
	ErrorMessages: []string{"ResourceLimitExceededException", "VpcLimitExceeded", "AddressLimitExceeded"},
	Run:           checkResourceQuota,
}

func checkResourceQuota(resource query.Object) {
	usesAmazonPool := resource.IsUnset("address", "customer_owned_ipv4_pool", "ipam_pool_id").IsTrue &&
		resource.Get("public_ipv4_pool").WithDefault("amazon").Is("amazon").IsTrue
	if !resource.IsAdded() || !usesAmazonPool {
		return
	}
	resourceQuota := resourceQuotas[resource.Type()]
	usage, hasLimit := resourceQuota.addUsage(resource, 1)
	existingCount, hasCount := countExistingObjects(resource, usage.identity)
	condition := ""
	if resource.Destroys(resource.Type()) {
		condition = "those that the run destroys do not make room in time"
	}
	isFirstOverLimit := usage.added == max(usage.limit-existingCount, 0)+1
	resource.ReportWarningIf(condition, resourceQuota.formatSummary(usage, existingCount),
		query.NewCondition(hasLimit && hasCount && isFirstOverLimit, resource.AsValue()))
}

// countExistingObjects returns the number of objects with the type of resource that count toward its quota.
// VPCs of other accounts, service-managed addresses and addresses outside Amazon's pool do not count.
func countExistingObjects(resource query.Object, identity aws.Identity) (count int, ok bool) {
	switch resource.Type() {
	case clusterType:
		names, ok := queryAccount(resource, aws.Client.ListClusters)
		return len(names), ok
	case vpcType:
		vpcs, ok := queryAccount(resource, func(client aws.Client) live.Query[[]aws.VPC] { return client.ListVPCs() })
		for _, vpc := range vpcs {
			if identity.AccountID == "" || vpc.OwnerID == identity.AccountID {
				count++
			}
		}
		return count, ok
	}
	addresses, ok := queryAccount(resource, aws.Client.ListElasticIPs)
	for _, address := range addresses {
		if address.ManagedBy == "" && (address.Pool == "" || address.Pool == "amazon") {
			count++
		}
	}
	return count, ok
}

var vcpuQuotaRule = query.Rule{
	Name:          "eks-vcpu-quota",
	ResourceTypes: nodeGroupTypes,
	IsLive:        true,
	IsCreateOnly:  true,
	Requirement: "A region has a quota of vCPUs for each family of instances, on demand and as Spot. That for " +
		"GPUs may be 0.",
	Remedy: "Start with fewer or smaller nodes, or ask for more with aws service-quotas " +
		"request-service-quota-increase.",
	SourceURL:     "https://docs.aws.amazon.com/AWSEC2/latest/UserGuide/ec2-on-demand-instances.html",
	ErrorMessages: []string{"VcpuLimitExceeded", "MaxSpotInstanceCountExceeded"},
	Run:           checkVCPUQuota,
}

func checkVCPUQuota(nodeGroup query.Object) {
	desiredSize := nodeGroup.Get("scaling_config.desired_size")
	capacityType := nodeGroup.Get("capacity_type").WithDefault("ON_DEMAND")
	if !nodeGroup.IsAdded() || desiredSize.IsUnset().IsTrue || capacityType.IsNot("ON_DEMAND", "SPOT").IsTrue {
		return
	}
	instanceTypes := listInstanceTypes(nodeGroup)
	typeNames := instanceTypes.AsStrings()
	if len(typeNames) == 0 || slices.Contains(append(typeNames, desiredSize.AsString(), capacityType.AsString()), "") {
		nodeGroup.ReportUnchecked("the vCPU quota of "+nodeGroup.Address(),
			"desired_size, capacity_type or an instance type is unknown", "")
		return
	}
	isSpot := capacityType.Is("SPOT").IsTrue
	vcpuQuota := findVCPUQuota(typeNames[0], isSpot)
	hasDifferentQuota := func(name string) bool { return findVCPUQuota(name, isSpot) != vcpuQuota }
	if vcpuQuota == (quota{}) || slices.ContainsFunc(typeNames, hasDifferentQuota) {
		nodeGroup.ReportUnchecked("the vCPU quota of "+nodeGroup.Address(),
			"the instance types do not share one known vCPU quota", "")
		return
	}

	requiredVCPUs := fetchMinVCPUCount(nodeGroup, typeNames) * desiredSize.AsInt()
	usage, hasLimit := vcpuQuota.addUsage(nodeGroup, requiredVCPUs)
	instances, hasInstances := queryAccount(nodeGroup, aws.Client.ListRunningInstances)
	usedVCPUs := vcpuQuota.countUsedVCPUs(instances)

	mayUseReservedCapacity := !nodeGroup.IsUnset("launch_template").IsTrue &&
		!findLaunchTemplate(nodeGroup).IsUnset("capacity_reservation_specification", "placement").IsTrue
	condition := ""
	if usage.added <= usage.limit || mayUseReservedCapacity {
		condition = "the running instances stay, and no reserved capacity takes the nodes"
	}
	exceedsLimit := hasLimit && hasInstances && requiredVCPUs > 0 && usedVCPUs+usage.added > usage.limit
	nodeGroup.ReportWarningIf(condition, vcpuQuota.formatSummary(usage, usedVCPUs),
		query.NewCondition(exceedsLimit, desiredSize, instanceTypes[0]))
}

// fetchMinVCPUCount returns the smallest vCPU count among the typeNames that exist in the region.
// It returns 0 if none exists or a query has no result.
func fetchMinVCPUCount(nodeGroup query.Object, typeNames []string) int {
	var vcpuCounts []int
	isComplete := true
	for _, name := range typeNames {
		// The loop continues after a pending query, so that all queries start in the same round.
		matches, ok := queryAccountWith(nodeGroup, aws.Client.FindInstanceType, name)
		isComplete = isComplete && ok
		if len(matches) > 0 {
			vcpuCounts = append(vcpuCounts, matches[0].VCPUCount)
		}
	}
	if !isComplete {
		return 0
	}
	if len(vcpuCounts) == 0 || slices.Contains(vcpuCounts, 0) {
		nodeGroup.ReportUnchecked("the vCPU quota of "+nodeGroup.Address(),
			"EC2 returned no vCPU count for the instance types", "")
		return 0
	}
	return slices.Min(vcpuCounts)
}

// countUsedVCPUs returns the total vCPU count of the instances that count toward q.
func (q quota) countUsedVCPUs(instances []aws.Instance) int {
	total := 0
	for _, instance := range instances {
		isSpot := instance.Lifecycle == "spot"
		isOnDemand := instance.Lifecycle == ""
		if (isOnDemand || isSpot) && instance.Tenancy != "host" && findVCPUQuota(instance.Type, isSpot) == q {
			total += instance.CoreCount * instance.ThreadsPerCore
		}
	}
	return total
}
