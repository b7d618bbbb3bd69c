package gke

import (
	"strings"
	"time"

	"willapply/internal/analysis/query"
)

var nodeRules = []query.Rule{
	nodeLabelsRule,
	networkTagRule,
	reservedMetadataRule,
	dockerImageRule,
	imageFeaturesRule,
	machineTooSmallRule,
	gpuMachineRule,
	diskMachineRule,
	spotAndPreemptibleRule,
	kubeletBoundsRule,
}

const defaultMachineType = "e2-medium"

var nodeLabelsRule = query.Rule{
	Name:          "gke-node-labels",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "The labels and taints of nodes have the form that Kubernetes gives them, and the prefixes " +
		"kubernetes.io and k8s.io are reserved.",
	Remedy:    "Use a prefix of your own, and only letters, digits, '-', '_' and '.'.",
	SourceURL: clusterAPIURL,
	ErrorMessages: []string{
		"Applying kubernetes label is not allowed",
		"node_config.labels",
		"must not be manually specified",
	},
	Run: forEachNodeConfig(checkLabelsAndTaints),
}

func checkLabelsAndTaints(nodeConfig query.Object) {
	labels := nodeConfig.Get("labels").KnownEntries()
	nodeConfig.ReportMalformedEntries("label", labels, query.LabelKey, query.LabelValue)
	nodeConfig.ReportMalformedEntries("taint", nodeConfig.ListBlockEntries("taint"), query.LabelKey, query.LabelValue)
	for _, label := range labels {
		nodeConfig.ReportErrorIf("the label $1 is reserved", label.Key.IsReservedLabel())
	}
}

var networkTagRule = query.Rule{
	Name:          "gke-network-tag",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "A network tag holds at most 63 lower-case letters, digits and dashes, and starts with a " +
		"letter.",
	Remedy:    "Put dashes for the other characters.",
	SourceURL: clusterAPIURL,
	Run:       forEachNodeConfig(checkNetworkTags),
}

func checkNetworkTags(nodeConfig query.Object) {
	for _, tag := range nodeConfig.Get("tags").Elements() {
		nodeConfig.ReportErrorIf("$1 is not a valid network tag", tag.ViolatesFormat(query.RFC1035))
	}
}

var reservedMetadataKeys = []string{
	"cluster-location", "cluster-name", "cluster-uid", "configure-sh", "containerd-configure-sh", "enable-os-login",
	"gci-ensure-gke-docker", "gci-metrics-enabled", "gci-update-strategy", "instance-template", "kube-env",
	"startup-script", "user-data", "disable-address-manager", "windows-startup-script-ps1", "common-psm1",
	"k8s-node-setup-psm1", "install-ssh-psm1", "user-profile-psm1",
}

var reservedMetadataRule = query.Rule{
	Name:          "gke-reserved-metadata",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "GKE keeps some keys of a node's metadata for itself, startup-script and user-data among them.",
	Remedy:        "Set up nodes with a DaemonSet.",
	SourceURL:     clusterAPIURL,
	Run:           forEachNodeConfig(checkMetadataKeys),
}

func checkMetadataKeys(nodeConfig query.Object) {
	keyFormat := query.StringFormat{Pattern: `[-\w]+`, MaxLength: 127}
	for _, entry := range nodeConfig.Get("metadata").KnownEntries() {
		nodeConfig.ReportErrorIf("$1 cannot be a key of a node's metadata",
			query.Any(entry.Key.Is(reservedMetadataKeys...), entry.Key.ViolatesFormat(keyFormat)))
	}
}

var dockerImageRule = query.Rule{
	Name:          "gke-docker-image",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "The images with Docker ended with Kubernetes 1.23.",
	Remedy:        "Add _CONTAINERD to the image type.",
	SourceURL:     "https://github.com/rancher/gke-operator/issues/120",
	ErrorMessages: []string{"node images based on Docker container runtimes is not supported"},
	IsCreateOnly:  true,
	Run:           forEachNodeConfig(checkContainerRuntime),
}

func checkContainerRuntime(nodeConfig query.Object) {
	nodeConfig.ReportErrorIf("the image type $1 runs Docker",
		nodeConfig.Is("image_type", "COS", "UBUNTU", "WINDOWS_LTSC", "WINDOWS_SAC"))
}

var imageFeaturesRule = query.Rule{
	Name:          "gke-image-features",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "The gVisor sandbox requires the image type COS_CONTAINERD, and secondary boot disks " +
		"require image streaming.",
	Remedy:    "Set image_type = \"COS_CONTAINERD\", or enable gcfs_config.",
	SourceURL: clusterDocsURL,
	Run:       forEachNodeConfig(checkImageFeatures),
}

func checkImageFeatures(nodeConfig query.Object) {
	usesGVisor := nodeConfig.Get("sandbox_config.type", "sandbox_config.sandbox_type").Is("GVISOR")
	nodeConfig.ReportErrorIf("the gVisor sandbox does not support the image type $1",
		nodeConfig.IsNot("image_type", "COS_CONTAINERD", "COS"), usesGVisor)
	nodeConfig.ReportWarningIf("GKE rejects a secondary boot disk that the nodes cannot use",
		"secondary_boot_disks is set, and gcfs_config is disabled",
		nodeConfig.Is("gcfs_config.enabled", "false"), nodeConfig.Has("secondary_boot_disks"))
}

var machineTooSmallRule = query.Rule{
	Name:          "gke-machine-too-small",
	ResourceTypes: clusterAndPoolTypes,
	IsCreateOnly:  true,
	Requirement:   "A node needs more memory than an f1-micro has, and a disk of 12 GB for its image.",
	Remedy:        "Take a larger one.",
	SourceURL:     "https://github.com/nkoson/gke-tutorial/issues/7",
	ErrorMessages: []string{
		"Node pools of f1-micro machines are not supported",
		"Disk cannot be smaller than the chosen image",
	},
	Run: forEachNodeConfig(checkMinNodeSize),
}

func checkMinNodeSize(nodeConfig query.Object) {
	nodeConfig.ReportErrorIf("$1 is too small for a node", nodeConfig.Is("machine_type", "f1-micro"))
	nodeConfig.ReportWarningIf("the image has not shrunk since 2025", "a disk of $1 GB is smaller than the image",
		nodeConfig.Is("disk_size_gb", "10", "11"))
}

// machineSeriesByGPU maps each accelerator type to the only machine series that supports it.
var machineSeriesByGPU = map[string]string{
	"nvidia-tesla-t4":   "n1",
	"nvidia-tesla-p4":   "n1",
	"nvidia-tesla-p100": "n1",
	"nvidia-tesla-v100": "n1",
	"nvidia-tesla-a100": "a2",
	"nvidia-a100-80gb":  "a2",
	"nvidia-l4":         "g2",
}

var gpuMachineRule = query.Rule{
	Name:          "gke-gpu-machine",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "T4, P4, P100 and V100 GPUs go with N1 machines, A100 with A2, and L4 with G2.",
	Remedy:        "Choose a machine type of that family.",
	SourceURL:     providerURL + "issues/8387",
	ErrorMessages: []string{
		"with GPUs; choose a different machine type",
		"features are not compatible for creating instance",
	},
	Run: forEachNodeConfig(checkGPUMachineSeries),
}

func checkGPUMachineSeries(nodeConfig query.Object) {
	for _, gpu := range nodeConfig.ListBlocks("guest_accelerator") {
		requiredSeries, ok := machineSeriesByGPU[gpu.Get("type").AsString()]
		if !ok {
			continue
		}
		machineType := nodeConfig.Get("machine_type").WithDefault(defaultMachineType)
		isOtherSeries := machineType.Satisfies(func(name string) bool {
			// A custom machine type without a series prefix is an N1.
			return !strings.HasPrefix(strings.Replace(name, "custom", "n1", 1), requiredSeries+"-")
		})
		nodeConfig.ReportErrorIf("a $1 machine takes no $2", isOtherSeries, gpu.Has("type"), gpu.Has("count"))
	}
}

var diskMachineRule = query.Rule{
	Name:          "gke-disk-machine",
	ResourceTypes: clusterAndPoolTypes,
	Requirement:   "N4 and C4 machines take only Hyperdisk, C3 no pd-standard, and E2 no local SSD.",
	Remedy:        "Leave the disk type out, or change the machine type.",
	SourceURL:     "https://github.com/DataBiosphere/dsub/issues/301",
	ErrorMessages: []string{"disk type cannot be used by", "features are not compatible for creating instance"},
	Run:           forEachNodeConfig(checkDiskCompatibility),
}

func checkDiskCompatibility(nodeConfig query.Object) {
	diskType := nodeConfig.Get("disk_type")
	machineType := nodeConfig.Get("machine_type").WithDefault(defaultMachineType)
	isUnsupported := query.Any(
		query.All(diskType.Matches("^pd-"), machineType.Matches("^(n4d?|c4a?)-")),
		query.All(diskType.Is("pd-standard"), machineType.Matches("^c3-")))
	nodeConfig.ReportErrorIf("a $2 machine takes no $1 disk", isUnsupported)

	hasLocalSSD := query.Any(
		nodeConfig.Has("local_ssd_count"),
		nodeConfig.Has("ephemeral_storage_local_ssd_config.local_ssd_count"),
		nodeConfig.Has("local_nvme_ssd_block_config.local_ssd_count"))
	nodeConfig.ReportErrorIf("a $2 machine takes no local SSD", hasLocalSSD, machineType.Matches("^e2-"))
}

var spotAndPreemptibleRule = query.Rule{
	Name:          "gke-spot-and-preemptible",
	ResourceTypes: clusterAndPoolTypes,
	OnlyIf:        "GKE refuses the pair, for which we have no source of its own",
	Requirement:   "A node is a Spot VM or a preemptible one.",
	Remedy:        "Keep spot.",
	SourceURL:     clusterDocsURL,
	Run:           forEachNodeConfig(checkProvisioningModel),
}

func checkProvisioningModel(nodeConfig query.Object) {
	nodeConfig.ReportErrorIf("the nodes are both preemptible and spot",
		nodeConfig.Has("preemptible"), nodeConfig.Has("spot"))
}

var kubeletBoundsRule = query.Rule{
	Name:          "gke-kubelet-bounds",
	ResourceTypes: clusterAndPoolTypes,
	Requirement: "cpu_cfs_quota_period is from 1ms to 1s, pod_pids_limit from 1024 to 4194303, " +
		"container_log_max_files from 2 to 10, and the thresholds for images from 10 to 85, in order.",
	Remedy:    "Give it a value within those bounds.",
	SourceURL: clusterAPIURL,
	Run:       forEachNodeConfig(checkKubeletLimits),
}

func checkKubeletLimits(nodeConfig query.Object) {
	for _, kubelet := range nodeConfig.ListBlocks("kubelet_config") {
		lowThreshold := kubelet.Get("image_gc_low_threshold_percent")
		highThreshold := kubelet.Get("image_gc_high_threshold_percent")
		nodeConfig.ReportErrorIf("$1 is out of bounds for $0", query.Any(
			isSetOutside(kubelet.Get("pod_pids_limit"), 1024, 4194303),
			isSetOutside(kubelet.Get("container_log_max_files"), 2, 10),
			isSetOutside(lowThreshold, 10, 85),
			isSetOutside(highThreshold, 10, 85),
			query.All(lowThreshold.IsGreaterThan(highThreshold), highThreshold.IsSet()),
			kubelet.Get("cpu_cfs_quota_period").IsDurationOutside(time.Millisecond, time.Second),
		))
	}
}

// isSetOutside is true if value is outside [minValue, maxValue] and is not 0, which the provider treats as unset.
func isSetOutside(value query.Value, minValue, maxValue float64) query.Condition {
	return query.All(value.IsOutside(minValue, maxValue), value.IsSet())
}
