package gke_test

import (
	"testing"

	"willapply/internal/testutil/fakecloud/fakegke"
)

func TestLiveAvailability(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:     "removed version",
			config:   formatCluster(`min_master_version = "1.32"`),
			expected: []substrings{{"error[gke-version-not-offered]", "1.33, 1.34, 1.35 and 1.36"}},
		},
		{
			name:     "prefix that is not an alias",
			config:   formatCluster(`min_master_version = "1.34.4-gke.20"`),
			expected: []substrings{{"error[gke-version-not-offered]"}},
		},
		{
			name:   "version alias",
			config: formatCluster(`min_master_version = "1.34.4"`, `release_channel { channel = "REGULAR" }`),
		},
		{
			name: "patch version of another channel",
			config: formatCluster(`min_master_version = "1.34.4-gke.200"`,
				`release_channel { channel = "STABLE" }`),
			expected: []substrings{{"warning[gke-version-not-offered]", "does not list"}},
		},
		{
			name:     "minor version of another channel",
			config:   formatCluster(`min_master_version = "1.36"`, `release_channel { channel = "STABLE" }`),
			expected: []substrings{{"error[gke-version-not-offered]", "it has versions of 1.33 and 1.34"}},
		},
		{
			name:     "unavailable pool version",
			config:   formatPool("new", 1, `version = "1.33.1-gke.1"`),
			expected: []substrings{{"error[gke-version-not-offered]"}},
		},
		{
			name:     "unavailable upgrade",
			config:   formatExistingCluster(existingClusterRanges, `min_master_version = "1.34.9"`),
			state:    existingClusterState,
			expected: []substrings{{"error[gke-version-not-offered]"}},
		},
		{
			name:   "version below the running version",
			config: formatExistingCluster(existingClusterRanges, `min_master_version = "1.30"`),
			state:  existingClusterState,
		},
		{
			name: "machine type in the pool's zones",
			config: formatPool("new", 1, `node_locations = ["europe-west1-b"]`,
				formatNodeConfig(`machine_type = "t2a-standard-4"`)),
		},
		{
			name:     "machine type missing in a zone of the cluster",
			config:   formatPool("new", 1, formatNodeConfig(`machine_type = "t2a-standard-4"`)),
			expected: []substrings{{"error[gke-machine-not-offered]", "in europe-west1-c\n"}},
		},
		{
			name:   "machine type missing in a zone that GKE may select",
			config: formatCluster(n2NodeConfig),
			setup: func(cloud *fakegke.Cloud, _ *fakegke.Project) {
				cloud.MachineTypesByZone["europe-west1-a"] = nil
			},
			expected: []substrings{{"warning[gke-machine-not-offered]", "europe-west1-a"}},
		},
	})
}

func TestLiveQuotas(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:     "CPU quota exceeded",
			config:   formatCluster(n2NodeConfig),
			setup:    setQuota("N2_CPUS", 24, 13),
			expected: []substrings{{"error[gke-quota]", "need 12 of the quota N2_CPUS", "11 of 24"}},
		},
		{
			name:   "CPU quota reached exactly",
			config: formatCluster(n2NodeConfig),
			setup:  setQuota("N2_CPUS", 24, 12),
		},
		{
			name:     "unused reservation",
			config:   formatCluster(n2NodeConfig),
			setup:    addReservation(0),
			expected: []substrings{{"warning[gke-quota]", "do not consume a reservation"}},
		},
		{
			name:     "consumed reservation",
			config:   formatCluster(n2NodeConfig),
			setup:    addReservation(2),
			expected: []substrings{{"error[gke-quota]"}},
		},
		{
			name:   "no quota data",
			config: formatCluster(),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				clear(project.Quotas)
			},
			expected: []substrings{{"unchecked", "no quota data"}},
		},
		{
			name:   "no quota data for the machine series",
			config: formatCluster(n2NodeConfig),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				delete(project.Quotas, "N2_CPUS")
			},
			expected: []substrings{{"unchecked", "lists no quota for the machine series"}},
		},
		{
			name:     "unknown zones",
			config:   "variable \"zones\" {}\n" + formatPool("new", 1, "node_locations = var.zones"),
			expected: []substrings{{"unchecked", "zones of the nodes are unknown"}},
		},
		{
			name:     "custom machine type",
			config:   formatCluster(formatNodeConfig(`machine_type = "n2-custom-10-10240"`)),
			expected: []substrings{{"error[gke-quota]", "need 30"}},
		},
		{
			name:     "shared cores",
			config:   formatCluster(),
			setup:    setQuota("CPUS", 5, 0),
			expected: []substrings{{"warning[gke-quota]", "shared cores"}},
		},
		{
			name:     "Spot nodes with a preemptible quota",
			config:   formatCluster(formatNodeConfig(`machine_type = "n2-standard-4"`, "spot = true")),
			setup:    setQuota("PREEMPTIBLE_CPUS", 8, 0),
			expected: []substrings{{"error[gke-quota]", "PREEMPTIBLE_CPUS"}},
		},
		{
			name:   "Spot nodes without a preemptible quota",
			config: formatCluster(formatNodeConfig(`machine_type = "n2-standard-4"`, "spot = true")),
		},
		{
			name:     "series without a regional metric",
			config:   formatCluster(formatNodeConfig(`machine_type = "n4-standard-4"`)),
			expected: []substrings{{"unchecked", "the CPU quota"}},
		},
		{
			name:     "public nodes use addresses",
			config:   formatCluster(),
			setup:    setQuota("IN_USE_ADDRESSES", 8, 6),
			expected: []substrings{{"error[gke-quota]", "IN_USE_ADDRESSES"}},
		},
		{
			name:   "private nodes use no addresses",
			config: formatCluster("private_cluster_config { enable_private_nodes = true }"),
			setup:  setQuota("IN_USE_ADDRESSES", 8, 6),
		},
		{
			name:   "standard disks use no SSD quota",
			config: formatCluster(formatNodeConfig(`disk_type = "pd-standard"`)),
			setup:  setQuota("SSD_TOTAL_GB", 0, 0),
		},
		{
			name:     "usage is summed over pools",
			config:   formatPool("a", 2) + formatPool("b", 1),
			expected: []substrings{{"error[gke-quota]", "need 600 of the quota SSD_TOTAL_GB", "node_pool.b"}},
		},
		{
			name: "conditional pool is not summed",
			config: formatBlock(`variable "on"`, "type = bool") +
				formatPool("a", 2, "count = var.on ? 1 : 0") + formatPool("b", 1),
			expected: []substrings{{"unchecked"}},
		},
		{
			name:   "removed default pool is not summed",
			config: formatCluster("remove_default_node_pool = true") + formatNewClusterPool(),
		},
		{
			name:     "retained default pool is summed",
			config:   formatCluster() + formatNewClusterPool(),
			expected: []substrings{{"error[gke-quota]", "need 600"}},
		},
		{
			name:     "another pool is destroyed",
			config:   formatPool("a", 3),
			state:    formatState("container_node_pool", "web", `"id": "`+existingPoolID+`", "name": "web"`),
			expected: []substrings{{"warning[gke-quota]", "destroys"}},
		},
		{
			name:   "replaced pool",
			config: formatPool("web", 3, "max_pods_per_node = 32"),
			state: formatState("container_node_pool", "web",
				`"id": "`+existingPoolID+`", "name": "web", "cluster": "old", "max_pods_per_node": 64`),
			expected: []substrings{{"warning[replacement]"}},
		},
	})
}

func TestLiveNetworks(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "deleted default network",
			config: formatCluster(),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				delete(project.Networks, "default")
			},
			expected: []substrings{{"error[gke-network-not-found]", "networks/default"}},
		},
		{
			name: "subnet created by a dependency",
			config: formatSubnet("new", "apps", "10.1.0.0/22") +
				formatCluster(`network = "apps"`, `subnetwork = "new"`, "depends_on = [google_compute_subnetwork.new]"),
		},
		{
			name: "existing secondary ranges",
			config: formatCluster(localSubnet, formatBlock("ip_allocation_policy",
				`cluster_secondary_range_name = "pods"`, `services_secondary_range_name = "services"`)),
		},
		{
			name:     "missing secondary range",
			config:   formatCluster(localSubnet, `ip_allocation_policy { cluster_secondary_range_name = "pod" }`),
			expected: []substrings{{"error[gke-missing-secondary-range]"}},
		},
		{
			name: "overlap with an existing range",
			config: formatCluster(localSubnet,
				`ip_allocation_policy { cluster_ipv4_cidr_block = "10.4.0.0/16" }`),
			expected: []substrings{{"error[gke-ranges-overlap]", "10.4.0.0/14 (in the account)"}},
		},
		{
			name:   "range that GKE added for the same cluster",
			config: formatExistingCluster(existingClusterRanges, `min_master_version = "1.34"`),
			state:  existingClusterState,
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				project.Subnets["europe-west1/nodes"].SecondaryRanges["gke-old-pods-1a2b"] = "10.64.0.0/14"
			},
		},
		{
			name:     "subnet in another network",
			config:   formatCluster(`network = "default"`, `subnetwork = "nodes"`),
			expected: []substrings{{"error[gke-subnet-elsewhere]", "another network"}},
		},
		{
			name:     "network not set",
			config:   formatCluster(`subnetwork = "nodes"`),
			expected: []substrings{{"error[gke-subnet-elsewhere]", "names no network"}},
		},
		{
			name:     "subnetwork not set",
			config:   formatCluster(`network = "apps"`),
			expected: []substrings{{"error[gke-subnet-missing]"}},
		},
		{
			name:     "overlap with auto mode subnets",
			config:   formatSubnet("new", "default", "10.200.0.0/22"),
			expected: []substrings{{"error[gke-subnet-in-automatic-range]"}},
		},
		{
			name: "subnet from a data source",
			config: formatBlock(`data "google_compute_subnetwork" "us"`, `name = "us"`, `region = "us-east1"`) +
				formatCluster(`location = "europe-west1"`, `network = "apps"`,
					"subnetwork = data.google_compute_subnetwork.us.self_link"),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				project.Subnets["us-east1/us"] = &fakegke.Subnet{Network: "apps", PrimaryRange: "10.2.0.0/22"}
			},
			expected: []substrings{{"error[gke-subnet-elsewhere]", "us-east1 (in the account)"}},
		},
		{
			name: "same subnet name in two regions",
			config: formatCluster(localSubnet) + formatResource("container_cluster", "us",
				localSubnet, `name = "us"`, `location = "us-east1"`, "enable_autopilot = true"),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				project.Subnets["us-east1/nodes"] = &fakegke.Subnet{Network: "apps", PrimaryRange: "10.2.0.0/22"}
			},
			expected: []substrings{{"unchecked", "resolves to another project or region"}},
		},
	})
}

func TestLiveNameConflicts(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "cluster",
			config: formatExistingCluster(),
			expected: []substrings{
				{"error[gke-name-taken]", "projects/shop-prod/locations/europe-west1/clusters/old"},
			},
		},
		{
			name:     "node pool",
			config:   formatPool("web", 1, formatNodeConfig("disk_size_gb = 20")),
			expected: []substrings{{"error[gke-name-taken]", "nodePools/web"}},
		},
		{
			name:     "network",
			config:   formatNetwork("apps"),
			expected: []substrings{{"error[gke-name-taken]"}},
		},
		{
			name:     "subnet",
			config:   formatSubnet("nodes", "apps", "10.1.0.0/22"),
			expected: []substrings{{"error[gke-name-taken]"}},
		},
		{
			name: "imported cluster",
			config: formatExistingCluster() +
				formatBlock("import", "to = google_container_cluster.old", `id = "`+existingClusterID+`"`),
		},
		{
			name: "create_ignore_already_exists",
			config: formatResource("service_account", "ci",
				`account_id = "shop-ci"`, "create_ignore_already_exists = true"),
		},
		{
			name:   "network in the state",
			config: formatNetwork("apps", `description = "new"`),
			state: formatState("compute_network", "apps",
				`"id": "projects/shop-prod/global/networks/apps", "name": "apps", "description": "old"`),
		},
	})
}
