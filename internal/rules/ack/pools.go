package ack

import (
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/schema"
)

var poolRules = []query.Rule{
	poolSizesRule,
	poolListsRule,
	instanceTypeRule,
	imageArchitectureRule,
	imageEndOfLifeRule,
	diskSizeRule,
	diskCategoryRule,
	passwordRule,
	billingRule,
	hardeningRule,
	nodeLabelsRule,
	nodeNameModeRule,
	nodeRoleRule,
}

const (
	// armInstancePattern matches the Arm instance families: a y after the generation, or the Ampere families.
	armInstancePattern = `^ecs\.([gcr]\d+y|[gc]6r)\.`
	// essdOnlyInstancePattern matches the enhanced sixth generation and later generations.
	essdOnlyInstancePattern = `^ecs\.[gcr](6e|[7-9][a-z]*)\.`

	smallNodeCondition = "your account has not been allowed small nodes"
)

func isAutoscaled(pool query.Object) query.Condition {
	return query.All(pool.Has("scaling_config"), pool.Get("scaling_config.enable").WithDefault("true").Is("true"))
}

// skipAutoMode returns a run function that calls checkPool only for pools without auto mode.
// In auto mode, ACK ignores the arguments for images, disks, billing, logins and node names.
func skipAutoMode(checkPool func(query.Object)) func(query.Object) {
	return func(pool query.Object) {
		if pool.IsUnset("auto_mode.enabled").IsTrue {
			checkPool(pool)
		}
	}
}

// getInitialSize returns the argument that sets the initial node count of pool.
func getInitialSize(pool query.Object) query.Value {
	if isAutoscaled(pool).IsTrue {
		return pool.Get("scaling_config.min_size")
	}
	return pool.Get("desired_size", "node_count")
}

// countInitialNodes returns the total initial node count of the pools of cluster, and one size argument per pool.
func countInitialNodes(cluster query.Object) (nodeCount int, poolSizes query.Values) {
	pools, _ := cluster.ListReferrers(poolType, "cluster_id")
	for _, pool := range pools {
		size := getInitialSize(pool)
		nodeCount += size.AsInt()
		poolSizes = append(poolSizes, size)
	}
	return nodeCount, poolSizes
}

var poolSizesRule = query.Rule{
	Name:          "ack-pool-sizes",
	ResourceTypes: poolTypes,
	Requirement:   "A pool that scales itself has no desired size, and its minimum is not above its maximum.",
	Remedy:        "Leave desired_size out, and put the bounds in order.",
	SourceURL:     poolAPIURL,
	ErrorMessages: []string{"InvalidDesiredSizeOrCount"},
	Run:           checkPoolSizes,
}

func checkPoolSizes(pool query.Object) {
	minSize := pool.Get("scaling_config.min_size")
	maxSize := pool.Get("scaling_config.max_size")
	pool.ReportErrorIf("the pool scales itself, and has a desired size", pool.Has("desired_size"), isAutoscaled(pool))
	pool.ReportErrorIf("min_size $1 is above max_size $2", minSize.IsGreaterThan(maxSize), isAutoscaled(pool))
}

var poolListsRule = query.Rule{
	Name:          "ack-pool-lists",
	ResourceTypes: poolTypes,
	Requirement:   "A pool has at most 8 vSwitches and 10 instance types.",
	Remedy:        "Split it.",
	SourceURL:     poolAPIURL,
	Run:           checkPoolListLengths,
}

func checkPoolListLengths(pool query.Object) {
	for key, maxLength := range map[schema.Key]int{"vswitch_ids": 8, "instance_types": 10} {
		list := pool.Get(key)
		pool.ReportErrorIf("$0 has too many elements", query.NewCondition(len(list.Elements()) > maxLength, list))
	}
}

var instanceTypeRule = query.Rule{
	Name:          "ack-instance-type",
	ResourceTypes: poolTypes,
	Requirement: "ACK runs on no burstable, shared or supercomputing instances, and on those under four vCPUs only " +
		"by request.",
	Remedy:    "Take a type such as ecs.g7.xlarge.",
	SourceURL: userGuideURL + "select-ecs-instances-to-create-the-master-and-worker-nodes-of-an-ack-cluster",
	Run:       checkInstanceTypes,
}

func checkInstanceTypes(pool query.Object) {
	for _, instanceType := range pool.Get("instance_types").Elements() {
		if pool.ReportErrorIf("ACK does not support $1", instanceType.Matches(`^ecs\.(t5|t6|c6t|g6t|scc\w*)[-.]`)) {
			continue
		}
		pool.ReportWarningIf(smallNodeCondition, "$1 has one vCPU", instanceType.Matches(`\.(nano|tiny|small)$`))
	}
}

var imageArchitectureRule = query.Rule{
	Name:          "ack-image-architecture",
	ResourceTypes: poolTypes,
	OnlyIf:        "the image is not replaced by one that fits",
	Requirement:   "Arm instances need an image type that ends in Arm64, and the others one that does not.",
	Remedy:        "Choose an image and instance types of one architecture.",
	SourceURL:     userGuideURL + "check-the-scalability-of-a-node-pool",
	Run:           skipAutoMode(checkImageArchitecture),
}

func checkImageArchitecture(pool query.Object) {
	imageType := pool.Get("image_type")
	for _, instanceType := range pool.Get("instance_types").Elements() {
		isMismatch := instanceType.Matches(armInstancePattern).IsTrue != imageType.Matches("(?i)arm").IsTrue
		pool.ReportErrorIf("the instance type $1 does not fit the image $2",
			instanceType.Matches(`^ecs\.`), imageType.IsNot("Custom"),
			query.NewCondition(isMismatch), pool.IsUnset("image_id"))
	}
}

var imageEndOfLifeRule = query.Rule{
	Name:          "ack-image-ended",
	ResourceTypes: poolTypes,
	IsCreateOnly:  true,
	Requirement: "CentOS and Alibaba Cloud Linux 2 ended with Kubernetes 1.28, Docker with 1.22, and images with " +
		"cgroup v1 with 1.34.",
	Remedy:        `Use image_type = "AliyunLinux3ContainerOptimized" and containerd.`,
	SourceURL:     "https://www.alibabacloud.com/help/doc-detail/3021327.html",
	ErrorMessages: []string{"CgroupV1NotSupport", "does not support cgroup v2"},
	Run:           skipAutoMode(checkImageEndOfLife),
}

func checkImageEndOfLife(pool query.Object) {
	version := findCluster(pool).Get("version")
	// A cluster without a version argument gets the latest Kubernetes version.
	isNewerThan := func(minor float64) query.Condition {
		return query.Any(query.NewCondition(version.AsMinorVersion() > minor, version), version.IsAbsent())
	}
	hasRetiredImage := query.All(pool.Is("image_type", "CentOS", "AliyunLinux"), isNewerThan(28), pool.IsUnset("image_id"))
	hasRetiredRuntime := query.All(pool.Is("runtime_name", "docker"), isNewerThan(22))
	pool.ReportErrorIf("$1 is not for the cluster's version of Kubernetes",
		query.Any(hasRetiredImage, hasRetiredRuntime))

	requiresCgroupV2 := query.NewCondition(version.AsMinorVersion() > 34, version)
	pool.ReportErrorIf("$1 has cgroup v1, which Kubernetes $2 does not take",
		pool.Is("image_type", "AliyunLinux3"), requiresCgroupV2, pool.IsUnset("image_id"))
}

var diskSizeRule = query.Rule{
	Name:          "ack-disk-size",
	ResourceTypes: poolTypes,
	Requirement: "A system disk has 20 to 2048 GiB. A cloud_auto disk or a PL0 ESSD may be smaller if the " +
		"image fits. An ESSD has at least 461 GiB at PL2, and 1261 GiB at PL3.",
	Remedy:    "Set the disk size within those bounds.",
	SourceURL: poolDocsURL,
	Run:       skipAutoMode(checkDiskSizes),
}

func checkDiskSizes(pool query.Object) {
	size := pool.Get("system_disk_size")
	performanceLevel := pool.Get("system_disk_performance_level")
	category := pool.Get("system_disk_category")
	hasFixedMinimum := query.Any(
		pool.IsNot("system_disk_category", "cloud_essd", "cloud_auto"),
		query.All(category.Is("cloud_essd"), performanceLevel.Is("PL1")))
	condition := ""
	if size.IsLessThan(20).IsTrue && !hasFixedMinimum.IsTrue {
		condition = "the image is larger than the disk, or the disk is neither cloud_auto nor a PL0 ESSD"
	}
	pool.ReportWarningIf(condition, "system_disk_size $1 is outside the range from 20 to 2048",
		size.IsOutside(20, 2048), size.IsSet())
	checkESSDSize(pool, size, performanceLevel, category)
	for _, disk := range pool.ListBlocks("data_disks") {
		checkESSDSize(pool, disk.Get("size"), disk.Get("performance_level"), disk.Get("category"))
	}
}

// checkESSDSize reports an ESSD whose size in GiB is below the minimum for performanceLevel.
func checkESSDSize(pool query.Object, size, performanceLevel, category query.Value) {
	minSize := map[string]float64{"PL2": 461, "PL3": 1261}[performanceLevel.AsString()]
	pool.ReportErrorIf("a disk of $1 GiB is too small for the level $2",
		size.IsLessThan(minSize), performanceLevel.IsSet(), category.Is("cloud_essd"))
}

var diskCategoryRule = query.Rule{
	Name:          "ack-disk-category",
	ResourceTypes: poolTypes,
	OnlyIf:        "that family takes only ESSDs, as those that we know do",
	Requirement:   "The enhanced sixth generation of instances, and the later ones, take only ESSDs.",
	Remedy:        `Set system_disk_category = "cloud_essd".`,
	SourceURL:     userGuideURL + "check-the-scalability-of-a-node-pool",
	ErrorMessages: []string{"InvalidSystemDiskCategory.ValueNotSupported"},
	Run:           skipAutoMode(checkDiskCategory),
}

func checkDiskCategory(pool query.Object) {
	requiresESSD := pool.Get("instance_types").Elements().Any(func(instanceType query.Value) query.Condition {
		return instanceType.Matches(essdOnlyInstancePattern)
	})
	pool.ReportErrorIf("a $2 takes no $1 disk",
		pool.Is("system_disk_category", "cloud", "cloud_efficiency", "cloud_ssd"), requiresESSD)
}

var passwordRule = query.Rule{
	Name:          "ack-password",
	ResourceTypes: poolTypes,
	Requirement: "A node password has 8 to 30 characters from at least three of these classes: lowercase " +
		"letters, uppercase letters, digits and symbols. ContainerOS does not support a password.",
	Remedy:        "Set a stronger password, or use key_name.",
	SourceURL:     poolDocsURL,
	ErrorMessages: []string{"InvalidPassword"},
	Run:           skipAutoMode(checkPassword),
}

func checkPassword(pool query.Object) {
	password := pool.Get("password")
	if pool.ReportErrorIf("the password is too weak or too long", password.Satisfies(isInvalidPassword)) {
		return
	}
	pool.ReportWarningIf("ACK rejects the password instead of ignoring it", "ContainerOS does not support a password",
		password.IsSet(), pool.Is("image_type", "ContainerOS"))
}

func isInvalidPassword(password string) bool {
	return len(password) < 8 || len(password) > 30 || query.HasFewCharacterClasses(password)
}

var billingRule = query.Rule{
	Name:          "ack-billing",
	ResourceTypes: poolTypes,
	Requirement: "A PrePaid pool requires period. spot_strategy is NoSpot, SpotWithPriceLimit or " +
		"SpotAsPriceGo. A deployment set may not accept spot instances.",
	Remedy:    "Set period, correct spot_strategy, or remove deployment_set_id.",
	SourceURL: poolAPIURL,
	Run:       skipAutoMode(checkBilling),
}

func checkBilling(pool query.Object) {
	pool.ReportErrorIf("a prepaid pool has no period",
		pool.Is("instance_charge_type", "PrePaid"), pool.IsUnset("period"))

	strategy := pool.Get("spot_strategy")
	isInvalid := strategy.IsNot("NoSpot", "SpotWithPriceLimit", "SpotAsPriceGo")
	if pool.ReportErrorIf("$1 is not a spot strategy", isInvalid) {
		return
	}
	pool.ReportWarningIf("ECS rejects spot instances in a deployment set", "deployment_set_id is set with $2",
		pool.Has("deployment_set_id"), strategy.IsNot("NoSpot"))
}

var hardeningRule = query.Rule{
	Name:          "ack-hardening-twice",
	ResourceTypes: poolTypes,
	Requirement:   "A node is hardened by one of the two standards.",
	Remedy:        "Keep one of them.",
	SourceURL:     poolDocsURL,
	Run:           skipAutoMode(checkHardening),
}

func checkHardening(pool query.Object) {
	pool.ReportErrorIf("the pool has both kinds of hardening",
		pool.Has("soc_enabled"), pool.Has("security_hardening_os", "cis_enabled"))
}

var nodeLabelsRule = query.Rule{
	Name:          "ack-node-labels",
	ResourceTypes: poolTypes,
	Requirement: "The labels and taints of nodes have the form that Kubernetes gives them, and the prefixes " +
		"kubernetes.io and k8s.io are reserved.",
	Remedy:    "Use a prefix of your own, and an effect such as NoSchedule.",
	SourceURL: poolAPIURL,
	Run:       checkLabelsAndTaints,
}

func checkLabelsAndTaints(pool query.Object) {
	labels := pool.ListBlockEntries("labels")
	pool.ReportMalformedEntries("label", labels, query.LabelKey, query.LabelValue)
	pool.ReportMalformedEntries("taint", pool.ListBlockEntries("taints"), query.LabelKey, query.LabelValue)
	for _, taint := range pool.ListBlocks("taints") {
		pool.ReportErrorIf("$1 is not the effect of a taint",
			taint.IsNot("effect", "NoSchedule", "PreferNoSchedule", "NoExecute"))
	}
	for _, label := range labels {
		pool.ReportWarningIf("the API refuses that, as the console does",
			"the label $1 is reserved", label.Key.IsReservedLabel())
	}
}

var nodeNameModeRule = query.Rule{
	Name:          "ack-node-name-mode",
	ResourceTypes: poolTypes,
	Requirement:   "Custom names of nodes are given as customized,PREFIX,ip,SUFFIX.",
	Remedy:        "Write it so.",
	SourceURL:     poolAPIURL,
	Run:           skipAutoMode(checkNodeNameMode),
}

func checkNodeNameMode(pool query.Object) {
	pool.ReportErrorIf("$1 is not a mode for naming nodes", pool.Get("node_name_mode").Satisfies(isInvalidCustomMode))
}

// isInvalidCustomMode reports whether mode has several fields but does not have the format of a custom node name.
func isInvalidCustomMode(mode string) bool {
	customFormat := query.StringFormat{Pattern: `customized,[^,]*,(ip|\d+),[^,]*`}
	return strings.Contains(mode, ",") && !customFormat.Accepts(mode)
}

var nodeRoleRule = query.Rule{
	Name:          "ack-node-role",
	ResourceTypes: poolTypes,
	Requirement:   "The RAM role of nodes trusts ecs.aliyuncs.com.",
	Remedy:        "Name that service in the role's trust policy.",
	SourceURL:     poolAPIURL,
	Run:           skipAutoMode(checkNodeRole),
}

func checkNodeRole(pool query.Object) {
	roleName := pool.Get("ram_role_name")
	trustPolicy := getTrustPolicy(roleName.FindResource(roleType))
	pool.ReportErrorIf("the role trusts $1, and not ECS",
		trustPolicy.DoesNotTrust("ecs.aliyuncs.com"), query.NewCondition(true, roleName))
}
