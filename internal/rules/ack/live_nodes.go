package ack

import (
	"fmt"
	"slices"

	"willapply/internal/analysis/query"
	"willapply/internal/live/alibaba"
	"willapply/internal/textfmt"
)

var liveNodeRules = []query.Rule{instanceAvailabilityRule, instanceSizeRule, keyPairRule}

const ecsAPIURL = "https://github.com/AlibabaCloudDocs/ecs/blob/master/intl.en-US/API%20Reference/"

var keyPairKind = objectKind{
	resourceTypes: []string{"alicloud_ecs_key_pair", "alicloud_key_pair"},
	getName:       func(keyPair query.Object) query.Value { return keyPair.Get("key_pair_name", "key_name") },
	isRegional:    true,
}

// listKnownInstanceTypes returns the known elements of instance_types, and whether every element is known.
func listKnownInstanceTypes(pool query.Object) (known query.Values, isComplete bool) {
	elements := pool.Get("instance_types").Elements()
	known = slices.DeleteFunc(slices.Clone(elements), func(element query.Value) bool { return element.AsString() == "" })
	return known, len(known) == len(elements)
}

var instanceAvailabilityRule = query.Rule{
	Name:          "ack-instance-offered",
	ResourceTypes: poolTypes,
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "A pool needs an instance type that is on sale in its zones, for its way of paying.",
	Remedy:        "Choose other types or zones. The data source alicloud_instance_types lists those of a zone.",
	SourceURL:     ecsAPIURL + "Regions/DescribeAvailableResource.md",
	ErrorMessages: []string{"InstanceTypeNoStock"},
	Run:           checkInstanceAvailability,
}

// poolAvailability is the stock of the instance types of a node pool.
// The types are alternatives, so each stock level is the maximum over all types.
type poolAvailability struct {
	instanceTypes query.Values
	// zones is nil if a zone of the pool is unknown. The stock levels then cover the entire region.
	zones       []string
	stockByZone map[string]alibaba.Stock
	maxStock    alibaba.Stock
	// unofferedTypes are the instance types that no zone of the pool offers.
	unofferedTypes query.Values
	// isComplete is false if an instance type is unknown, or if its query is pending or failed.
	isComplete bool
}

func checkInstanceAvailability(pool query.Object) {
	instanceTypes, isComplete := listKnownInstanceTypes(pool)
	chargeType := pool.Get("instance_charge_type").WithDefault("PostPaid").AsString()
	spotStrategy := pool.Get("spot_strategy").WithDefault("NoSpot").AsString()
	if len(instanceTypes) == 0 || chargeType == "" || spotStrategy == "" {
		return
	}
	client, ok := connectAccountIfNew(pool)
	if !ok {
		return
	}
	availability := poolAvailability{
		instanceTypes: instanceTypes,
		stockByZone:   map[string]alibaba.Stock{},
		isComplete:    isComplete,
	}
	location := client.Region()
	if zones, areKnown := getNodeVSwitchIDs(pool).CollectFromReferenced(vswitchType, "zone_id"); areKnown {
		availability.zones = slices.Compact(slices.Sorted(slices.Values(zones.AsStrings())))
		location = query.EscapePlaceholders(textfmt.FormatList(availability.zones, "or"))
	}
	for _, instanceType := range instanceTypes {
		stockByZone, ok := pool.FetchResult(client.GetStockByZone(instanceType.AsString(), chargeType, spotStrategy))
		if !ok {
			availability.isComplete = false
			continue
		}
		availability.addStock(instanceType, stockByZone)
	}
	availability.reportShortages(pool, location)
}

func (a *poolAvailability) addStock(instanceType query.Value, stockByZone map[string]alibaba.Stock) {
	isOffered := false
	for zone, stock := range stockByZone {
		if a.zones == nil || slices.Contains(a.zones, zone) {
			a.stockByZone[zone] = max(a.stockByZone[zone], stock)
			a.maxStock = max(a.maxStock, stock)
			isOffered = true
		}
	}
	if !isOffered {
		a.unofferedTypes = append(a.unofferedTypes, instanceType)
	}
}

// reportShortages reports unavailable instance types. location names the zones or the region in the messages.
func (a *poolAvailability) reportShortages(pool query.Object, location string) {
	emptyPoolCondition := ""
	if getInitialSize(pool).AsInt() == 0 {
		emptyPoolCondition = "ACK looks at the types of a pool that starts without nodes"
	}
	allTypes := query.NewCondition(true, a.instanceTypes...)
	if a.isComplete && a.maxStock == alibaba.NotOffered {
		pool.ReportWarningIf(emptyPoolCondition,
			"neither $1 nor any other type of the pool is offered in "+location, allTypes)
		return
	}
	if a.isComplete && a.maxStock == alibaba.OutOfStock {
		pool.ReportWarningIf(query.JoinConditions("that is still so at the apply", emptyPoolCondition),
			"no type of the pool is in stock in "+location, allTypes)
		return
	}
	for _, instanceType := range a.unofferedTypes {
		pool.ReportWarningIf("the pool's other types fail too, or ACK checks each",
			"$1 is not offered in "+location, query.NewCondition(true, instanceType))
	}
	for _, zone := range a.zones {
		if a.isComplete && a.stockByZone[zone] != alibaba.InStock {
			pool.ReportWarningIf("the pool must have nodes there",
				"no type of the pool is in stock in "+query.EscapePlaceholders(zone), allTypes)
		}
	}
}

var instanceSizeRule = query.Rule{
	Name:          "ack-instance-size",
	ResourceTypes: poolTypes,
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement: "A node has four vCPUs or more. With Terway, its further network interfaces hold more than 11 " +
		"addresses.",
	Remedy:        "Take a larger type, such as ecs.g7.xlarge.",
	SourceURL:     userGuideURL + "select-ecs-instances-to-create-the-master-and-worker-nodes-of-an-ack-cluster",
	ErrorMessages: []string{"InsufficientInstanceIP"},
	Run:           checkInstanceSize,
}

func checkInstanceSize(pool query.Object) {
	instanceTypes, _ := listKnownInstanceTypes(pool)
	if len(instanceTypes) == 0 {
		return
	}
	client, ok := connectAccountIfNew(pool)
	if !ok {
		return
	}
	hasTerway := hasAddon(findCluster(pool), "^terway-eniip$")
	for _, instanceType := range instanceTypes {
		spec, ok := pool.FetchResult(client.GetInstanceType(instanceType.AsString()))
		if ok && spec.CPUCount == 0 {
			pool.ReportUnchecked("the size of the instance type "+instanceType.String(), "ECS returned no vCPU count", "")
		}
		// instanceTypeRule reports types with one vCPU.
		if spec.CPUCount < 2 {
			continue
		}
		pool.ReportWarningIf(smallNodeCondition, fmt.Sprintf("$1 has only %d vCPUs", spec.CPUCount),
			query.NewCondition(spec.CPUCount < 4, instanceType))

		// Terway does not assign addresses of the primary network interface to pods.
		podAddressCount := (spec.InterfaceCount - 1) * spec.AddressesPerInterface
		pool.ReportWarningIf("ACK holds to that limit for the cluster's mode of Terway",
			fmt.Sprintf("$1 has only %d addresses for pods", podAddressCount),
			query.NewCondition(spec.AddressesPerInterface > 0 && podAddressCount <= 11, instanceType), hasTerway)
	}
}

var keyPairRule = query.Rule{
	Name:          "ack-key-pair",
	ResourceTypes: []string{poolType, dedicatedType, edgeType},
	IsCreateOnly:  true,
	IsLive:        true,
	Requirement:   "The key pair of nodes must be in their region.",
	Remedy:        "Name one that is, or create it with alicloud_ecs_key_pair.",
	SourceURL:     ecsAPIURL + "SSH%20key%20pairs/DescribeKeyPairs.md",
	Run:           checkKeyPair,
}

func checkKeyPair(resource query.Object) {
	name := resource.Get("key_name")
	if name.AsString() == "" {
		return
	}
	client, ok := connectAccountIfNew(resource)
	if !ok {
		return
	}
	exists, ok := client.lookupKeyPair(resource, name.AsString())
	if !ok || exists {
		return
	}
	creators := keyPairKind.findCreators(resource, client, name.AsString())
	if !creators.isEmpty() {
		creators.reportMissingDependency(resource, "its key pair")
		return
	}
	resource.ReportWarningIf(creators.formatCondition(),
		"the account has no key pair $1 in "+client.Region(), query.NewCondition(true, name))
}

// lookupKeyPair reports whether the region has a key pair with exactly this name.
// ok is false if the query is pending or failed.
func (c accountClient) lookupKeyPair(resource query.Object, name string) (exists, ok bool) {
	keyPairs, ok := resource.FetchResult(c.ListKeyPairs(name))
	return slices.Contains(keyPairs, alibaba.KeyPair{Name: name}), ok
}
