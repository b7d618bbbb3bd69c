package eks

import (
	"encoding/base64"
	"math"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/schema"
)

const (
	launchTemplateDocsURL = userGuideURL + "launch-templates.html"
	// defaultInstanceType applies to a node group with neither instance_types nor a launch template.
	defaultInstanceType = "t3.medium"
	// armInstancePattern matches Graviton instance types: a1, and families with "g" after the generation number.
	armInstancePattern = `^(a1|[a-z]+\d+g[a-z]*)\.`
	x86InstancePattern = `^[a-z]+[2-9]([a-fh-z][a-z]*)?(-flex)?\.`
)

// findLaunchTemplate returns the launch template of nodeGroup. The result is unresolved if nodeGroup
// pins a version of an existing template, because that version may differ from the configuration.
func findLaunchTemplate(nodeGroup query.Object) query.Object {
	reference := nodeGroup.Get("launch_template.id", "launch_template.name")
	template := reference.FindResource("aws_launch_template")
	if template.IsNew() || !nodeGroup.Get("launch_template.version").Matches(`^(\d+|\$Default)$`).IsTrue {
		return template
	}
	return reference.FindResource()
}

// mayUseCustomImage reports whether nodeGroup may have a launch template that sets image_id.
func mayUseCustomImage(nodeGroup query.Object) bool {
	return !nodeGroup.IsUnset("launch_template").IsTrue && !findLaunchTemplate(nodeGroup).IsUnset("image_id").IsTrue
}

// usesAmazonLinux is true if the ami_type of nodeGroup is Amazon Linux 2 or 2023, which is the default.
func usesAmazonLinux(nodeGroup query.Object) query.Condition {
	return nodeGroup.Get("ami_type").WithDefault("AL2023").Matches("^AL2")
}

// getNodeVersion returns the Kubernetes version of nodeGroup, which defaults to the version of its cluster.
func getNodeVersion(nodeGroup query.Object) query.Value {
	if version := nodeGroup.Get("version"); !version.IsAbsent().IsTrue {
		return version
	}
	return findCluster(nodeGroup).Get("version")
}

// isNodeVersionCertain is true if the nodes run the result of getNodeVersion.
// An existing node group without a version argument may run an older version than its cluster.
func isNodeVersionCertain(nodeGroup query.Object) query.Condition {
	return query.Any(nodeGroup.Has("version"), nodeGroup.WillBeCreated())
}

var nodeGroupRules = []query.Rule{
	scalingLimitsRule,
	nodeGroupNameRule,
	nodeLabelsRule,
	imageArchitectureRule,
	discontinuedImageRule,
	nodeVersionRule,
	diskSizeRule,
	templateConflictsRule,
	templateSettingsRule,
	templateSecurityGroupsRule,
	customImageRule,
	userDataRule,
	metadataTagsRule,
}

var scalingLimitsRule = query.Rule{
	Name:          "eks-pool-sizes",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "The desired size of a node group must lie between its minimum and its maximum.",
	Remedy:        "Put the three in order.",
	SourceURL:     "https://github.com/sassoftware/viya4-iac-aws/issues/298",
	ErrorMessages: []string{"can't be greater than", "max-unavailable must be within the range"},
	Run:           checkScalingLimits,
}

func checkScalingLimits(nodeGroup query.Object) {
	checkScalingOrder(nodeGroup)
	nodeGroup.ReportWarningIf("EKS still refuses that, as it did in 2022", "max_unavailable $1 is above max_size $2",
		nodeGroup.Get("update_config.max_unavailable").IsGreaterThan(nodeGroup.Get("scaling_config.max_size")))
}

// checkScalingOrder reports the first violation of min_size <= desired_size <= max_size.
func checkScalingOrder(nodeGroup query.Object) {
	minSize := nodeGroup.Get("scaling_config.min_size")
	desiredSize := nodeGroup.Get("scaling_config.desired_size")
	maxSize := nodeGroup.Get("scaling_config.max_size")
	if nodeGroup.ReportErrorIf("min_size $1 is above desired_size $2", minSize.IsGreaterThan(desiredSize)) {
		return
	}
	if nodeGroup.ReportErrorIf("desired_size $1 is above max_size $2", desiredSize.IsGreaterThan(maxSize)) {
		return
	}
	nodeGroup.ReportErrorIf("min_size $1 is above max_size $2", minSize.IsGreaterThan(maxSize))
}

var nodeGroupNameRule = query.Rule{
	Name:          "eks-pool-name",
	ResourceTypes: []string{nodeGroupType, fargateProfileType},
	Requirement: "A node group or a Fargate profile is named with letters, digits, '-' and '_', and starts with a " +
		"letter or digit.",
	Remedy:        "Put dashes for the other characters.",
	SourceURL:     userGuideURL + "create-managed-node-group.html",
	ErrorMessages: []string{"name parameter contains invalid characters"},
	Run:           checkNodeGroupName,
}

func checkNodeGroupName(resource query.Object) {
	name := resource.Get("node_group_name", "node_group_name_prefix", "fargate_profile_name")
	resource.ReportErrorIf("$1 is not a valid name",
		name.ViolatesFormat(query.StringFormat{Pattern: `[A-Za-z0-9][-\w]*`}))
}

var nodeLabelsRule = query.Rule{
	Name:          "eks-node-labels",
	ResourceTypes: nodeGroupTypes,
	Requirement: "The labels and taints of nodes have the form that Kubernetes gives them. Labels under " +
		"kubernetes.io, k8s.io and eks.amazonaws.com are reserved.",
	Remedy:    "Use a prefix of your own, and only letters, digits, '-', '_' and '.'.",
	SourceURL: moduleRepositoryURL + "issues/3346",
	ErrorMessages: []string{
		"reserved prefixes",
		"field must consist of alphanumeric characters",
		"Instances failed to join the kubernetes cluster",
	},
	Run: checkNodeLabels,
}

func checkNodeLabels(nodeGroup query.Object) {
	labels := nodeGroup.Get("labels").KnownEntries()
	nodeGroup.ReportMalformedEntries("label", labels, query.LabelKey, query.LabelValue)
	nodeGroup.ReportMalformedEntries("taint", nodeGroup.ListBlockEntries("taint"), query.LabelKey, query.LabelValue)

	// EKS does not pass the labels to the kubelet of a custom image.
	kubeletReceivesLabels := query.NewCondition(!mayUseCustomImage(nodeGroup))
	for _, label := range labels {
		isRejectedByEKS := label.Key.Matches(`^(kubernetes\.io|k8s\.io|eks\.amazonaws\.com)/`)
		isRejectedByKubelet := query.All(label.Key.IsReservedLabel(), kubeletReceivesLabels)
		nodeGroup.ReportErrorIf("the label $1 is reserved", query.Any(isRejectedByEKS, isRejectedByKubelet))
	}
}

var imageArchitectureRule = query.Rule{
	Name:          "eks-image-architecture",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "Graviton instances need an Arm image, and the others one for x86, which is the default.",
	Remedy:        "Choose an ami_type and instance types of one architecture.",
	SourceURL:     "https://github.com/HHS/simpler-grants-gov/pull/12404",
	ErrorMessages: []string{"is not a valid instance type for requested amiType"},
	Run:           checkImageArchitecture,
}

func checkImageArchitecture(nodeGroup query.Object) {
	amiType := nodeGroup.Get("ami_type")
	if !mayUseCustomImage(nodeGroup) {
		amiType = amiType.WithDefault("AL2023_x86_64_STANDARD")
	}
	argument := nodeGroup.Get("instance_types")
	instanceTypes := append(argument.Elements(), findLaunchTemplate(nodeGroup).Get("instance_type"))
	if nodeGroup.IsUnset("instance_types", "launch_template").IsTrue {
		instanceTypes = query.Values{argument.WithDefault(defaultInstanceType)}
	}
	for _, instanceType := range instanceTypes {
		nodeGroup.ReportErrorIf("$1 is an Arm instance, and the image is $2",
			instanceType.Matches(armInstancePattern), amiType.Matches("x86_64"))
		nodeGroup.ReportErrorIf("$1 is an x86 instance, and the image is $2",
			instanceType.Matches(x86InstancePattern), amiType.Matches("ARM_64"))
	}
}

var discontinuedImageRule = query.Rule{
	Name:          "eks-image-ended",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "Amazon Linux 2 ended with Kubernetes 1.32.",
	Remedy:        "Use an AL2023 image. Its user data has another form.",
	SourceURL:     "https://github.com/aws/aws-cdk/issues/37012",
	ErrorMessages: []string{"is only supported for kubernetes versions 1.32 or earlier"},
	Run:           checkDiscontinuedImage,
}

func checkDiscontinuedImage(nodeGroup query.Object) {
	isAmazonLinux2 := nodeGroup.Get("ami_type").Matches("^AL2_")
	version := getNodeVersion(nodeGroup)
	isVersionCertain := isNodeVersionCertain(nodeGroup)
	nodeGroup.ReportErrorIf("there is no image $1 for Kubernetes $2",
		isAmazonLinux2, query.NewCondition(version.AsMinorVersion() > 32, version), isVersionCertain)
	nodeGroup.ReportErrorIf("there is no image $1 for the current Kubernetes, which the cluster gets",
		isAmazonLinux2, version.IsAbsent(), isVersionCertain)
}

var nodeVersionRule = query.Rule{
	Name:          "eks-pool-version",
	ResourceTypes: nodeGroupTypes,
	Requirement: "Nodes run their cluster's version or one of the three before it, and release_version is of that " +
		"version.",
	Remedy:    "Take the version from the cluster, and leave release_version out.",
	SourceURL: "https://github.com/eksctl-io/eksctl/issues/7976",
	ErrorMessages: []string{
		"supports the following Nodegroup Kubernetes versions",
		"is not valid for kubernetes version",
	},
	Run: checkNodeVersion,
}

func checkNodeVersion(nodeGroup query.Object) {
	cluster := findCluster(nodeGroup)
	nodeGroup.ReportErrorIf("the nodes ask for $1, and their cluster is $2",
		nodeGroup.Get("version").IsSkewedFrom(cluster.Get("version")), cluster.WillBeCreated())

	releaseVersion := nodeGroup.Get("release_version")
	nodeVersion := getNodeVersion(nodeGroup)
	// An unknown minor version is NaN, for which this comparison is false and != would be true.
	hasDifferentMinor := math.Abs(releaseVersion.AsMinorVersion()-nodeVersion.AsMinorVersion()) > 0
	nodeGroup.ReportErrorIf("the release $1 is not of Kubernetes $2",
		releaseVersion.Matches(`^1\.\d+\.\d+-\d{8}$`),
		query.NewCondition(hasDifferentMinor, nodeVersion),
		isNodeVersionCertain(nodeGroup))
}

var diskSizeRule = query.Rule{
	Name:          "eks-disk-too-small",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "The images of Amazon Linux need a root disk of 20 GiB.",
	Remedy:        "Raise disk_size.",
	SourceURL:     "https://github.com/cilium/cilium/pull/43051",
	ErrorMessages: []string{"is smaller than snapshot"},
	Run:           checkDiskSize,
}

func checkDiskSize(nodeGroup query.Object) {
	const minDiskGiB = 20
	nodeGroup.ReportErrorIf("a disk of $1 GiB is smaller than the image",
		nodeGroup.Get("disk_size").IsOutside(minDiskGiB, math.Inf(1)),
		nodeGroup.Has("disk_size"),
		usesAmazonLinux(nodeGroup),
		nodeGroup.IsUnset("launch_template"))
}

var templateConflictsRule = query.Rule{
	Name:          "eks-disk-beside-template",
	ResourceTypes: nodeGroupTypes,
	Requirement: "A node group with a launch template takes its disk and its remote access from there, and its " +
		"instance types from one of the two.",
	Remedy:    "Move the setting into the template.",
	SourceURL: launchTemplateDocsURL,
	ErrorMessages: []string{
		"Disk size must be specified within the launch template",
		"Remote access configuration cannot be specified with a launch template",
		"Cannot specify instance types in launch template and API",
	},
	Run: checkTemplateConflicts,
}

func checkTemplateConflicts(nodeGroup query.Object) {
	for _, key := range []schema.Key{"disk_size", "remote_access"} {
		nodeGroup.ReportErrorIf("$0 is set beside a launch template",
			nodeGroup.Has(key), nodeGroup.Has("launch_template"))
	}
	nodeGroup.ReportErrorIf("the node group and its template both name instance types",
		nodeGroup.Has("instance_types"), findLaunchTemplate(nodeGroup).Has("instance_type"))
}

var templateSettingsRule = query.Rule{
	Name:          "eks-template-setting",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "EKS itself decides the instance profile, subnet, market and shutdown of a group's nodes.",
	Remedy:        "Remove it from the template. The node group has node_role_arn, subnet_ids and capacity_type.",
	SourceURL:     launchTemplateDocsURL,
	ErrorMessages: []string{
		"should not specify an instance profile",
		"You must not specify a subnet in your launch template",
		"Instance market options are not supported with the launch template",
	},
	Run: checkTemplateSettings,
}

func checkTemplateSettings(nodeGroup query.Object) {
	template := findLaunchTemplate(nodeGroup)
	prohibitedSettings := []query.Condition{
		template.Has("iam_instance_profile.name", "iam_instance_profile.arn"),
		template.Has("network_interfaces.subnet_id"),
		template.Is("instance_market_options.market_type", "spot"),
		template.Has("instance_initiated_shutdown_behavior"),
		template.Has("hibernation_options.configured"),
	}
	for _, hasSetting := range prohibitedSettings {
		nodeGroup.ReportErrorIf("the launch template of a node group sets $0",
			hasSetting, nodeGroup.Has("launch_template"))
	}
}

var templateSecurityGroupsRule = query.Rule{
	Name:          "eks-template-groups-twice",
	ResourceTypes: nodeGroupTypes,
	Requirement:   "A launch template with a network interface has its security groups in that interface.",
	Remedy:        "Move them to network_interfaces.security_groups.",
	SourceURL:     launchTemplateDocsURL,
	ErrorMessages: []string{"When a network interface is provided, the security groups must be a part of it"},
	Run:           checkTemplateSecurityGroups,
}

func checkTemplateSecurityGroups(nodeGroup query.Object) {
	template := findLaunchTemplate(nodeGroup)
	nodeGroup.ReportErrorIf("the launch template has security groups in two places",
		template.Has("vpc_security_group_ids"), template.Has("network_interfaces.security_groups"))
}

var customImageRule = query.Rule{
	Name:          "eks-own-image",
	ResourceTypes: nodeGroupTypes,
	Requirement: "A node group whose template names an image takes no version, no release and no ami_type but " +
		"CUSTOM, and CUSTOM needs such a template.",
	Remedy:        "Set it to null.",
	SourceURL:     launchTemplateDocsURL,
	ErrorMessages: []string{"when specifying an image id", "Launch template details can't be null for Custom ami type"},
	Run:           checkCustomImage,
}

func checkCustomImage(nodeGroup query.Object) {
	conflictingSettings := []query.Condition{
		nodeGroup.IsNot("ami_type", "CUSTOM"),
		nodeGroup.Has("version"),
		nodeGroup.Has("release_version"),
	}
	hasCustomImage := findLaunchTemplate(nodeGroup).Has("image_id")
	for _, hasSetting := range conflictingSettings {
		nodeGroup.ReportErrorIf("$0 is set beside the template's own image", hasSetting, hasCustomImage)
	}
	nodeGroup.ReportErrorIf("a custom image needs a launch template",
		nodeGroup.Is("ami_type", "CUSTOM"), nodeGroup.IsUnset("launch_template"))
}

var userDataRule = query.Rule{
	Name:          "eks-user-data",
	ResourceTypes: nodeGroupTypes,
	Requirement: "User data is in base64. For Amazon's own Linux images it is a MIME multipart archive, not " +
		"compressed, into which EKS merges its part. An image of your own must join the cluster by itself.",
	Remedy:        "Make it with the data source cloudinit_config, with gzip = false.",
	SourceURL:     launchTemplateDocsURL,
	ErrorMessages: []string{"User data was not in the MIME multipart format", "Invalid BASE64 encoding of user data"},
	Run:           checkUserData,
}

func checkUserData(nodeGroup query.Object) {
	template := findLaunchTemplate(nodeGroup)
	userData := template.Get("user_data")
	if nodeGroup.ReportErrorIf("the user data is not in base64", userData.AlwaysMatches(`[^-\w+/=\s]`)) {
		return
	}
	isMergedByEKS := query.All(template.IsUnset("image_id"), usesAmazonLinux(nodeGroup))
	isScript := strings.HasPrefix(strings.TrimSpace(decodeUserData(userData)), "#")
	nodeGroup.ReportErrorIf("the user data is not a MIME multipart archive",
		query.NewCondition(isScript, userData), isMergedByEKS)

	cloudInit := userData.FindResource("data.cloudinit_config", "cloudinit_config")
	nodeGroup.ReportErrorIf("the user data is compressed",
		cloudInit.Get("gzip").WithDefault("true").Is("true"), isMergedByEKS)
	nodeGroup.ReportWarningIf("the image does not join by itself",
		"the template has an image of its own, and no user data", template.Has("image_id"), userData.IsUnset())
}

// decodeUserData returns the known part of the base64-decoded userData. Invalid base64 truncates the result.
func decodeUserData(userData query.Value) string {
	if argument, ok := userData.FindCallArgument("base64encode"); ok {
		return string(argument.AsPartialString())
	}
	decoded, _ := base64.StdEncoding.DecodeString(userData.AsString())
	return string(decoded)
}

var metadataTagsRule = query.Rule{
	Name:          "eks-metadata-tags",
	ResourceTypes: nodeGroupTypes,
	OnlyIf:        "EC2 still refuses that, as it did in 2025",
	Requirement:   "With tags in the instance metadata, no tag's key may hold a slash, and EKS adds some that do.",
	Remedy:        "Leave instance_metadata_tags off.",
	SourceURL:     moduleRepositoryURL + "issues/1785",
	ErrorMessages: []string{"is not a valid tag key. Tag keys must match pattern"},
	Run:           checkMetadataTags,
}

func checkMetadataTags(nodeGroup query.Object) {
	nodeGroup.ReportErrorIf("the nodes' tags are in their metadata",
		findLaunchTemplate(nodeGroup).Is("metadata_options.instance_metadata_tags", "enabled"))
}
