package gke_test

import (
	"fmt"
	"strings"

	"willapply/internal/testutil/fakecloud/fakegke"
)

const (
	keyRingID         = "projects/shop-prod/locations/europe-west1/keyRings/gke"
	existingClusterID = "projects/shop-prod/locations/europe-west1/clusters/old"
	existingPoolID    = existingClusterID + "/nodePools/web"
	adminEmail        = "admin@shop-host.iam.gserviceaccount.com"
)

// Arguments and nested blocks.
const (
	impersonateAdmin = `impersonate_service_account = "` + adminEmail + `"`
	dependsOnService = "depends_on = [google_project_service.gke]"
	n2NodeConfig     = `node_config { machine_type = "n2-standard-4" }`
	localSubnet      = "network = \"apps\"\nsubnetwork = \"nodes\""
	sharedSubnet     = `network = "projects/shop-host/global/networks/shared"
		subnetwork = "projects/shop-host/regions/europe-west1/subnetworks/shop"`
	existingClusterRanges = localSubnet + "\n" + `ip_allocation_policy { cluster_ipv4_cidr_block = "10.64.0.0/14" }`
)

var (
	// completeCluster uses a Shared VPC, a KMS key, a version and a machine type, so all live rules send requests.
	completeCluster = formatCluster(sharedSubnet, `min_master_version = "1.34"`, n2NodeConfig,
		formatEncryption(`"`+keyRingID+`/cryptoKeys/secrets"`))
	newServiceAccount = formatResource("service_account", "nodes", `account_id = "fresh-nodes"`)
	newKey            = formatResource("kms_crypto_key", "new", `name = "new"`, `key_ring = "`+keyRingID+`"`)
	hostBinding       = formatResource("project_iam_member", "host", `project = "shop-host"`,
		`role = "roles/container.hostServiceAgentUser"`, `member = "`+fakegke.GKEAgent+`"`)
	existingClusterState = formatState("container_cluster", "old", `"id": "`+existingClusterID+`", "name": "old",
		"location": "europe-west1", "initial_node_count": 1, "network": "apps", "subnetwork": "nodes",
		"min_master_version": "1.33", "ip_allocation_policy": [{"cluster_ipv4_cidr_block": "10.64.0.0/14"}]`)
)

func formatBlock(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func formatProvider(lines ...string) string { return formatBlock(`provider "google"`, lines...) }

func formatBillingProvider(billingProject string) string {
	return formatProvider(fmt.Sprintf("billing_project = %q", billingProject), "user_project_override = true")
}

// formatResource returns a resource block whose type is typeSuffix with the prefix google_.
func formatResource(typeSuffix, name string, lines ...string) string {
	return formatBlock(fmt.Sprintf("resource %q %q", "google_"+typeSuffix, name), lines...)
}

func formatService(project string) string {
	return formatResource("project_service", "gke",
		`service = "container.googleapis.com"`, fmt.Sprintf("project = %q", project))
}

func formatNetwork(name string, lines ...string) string {
	return formatResource("compute_network", name, append(lines, fmt.Sprintf("name = %q", name))...)
}

func formatSubnet(name, network, cidr string) string {
	arguments := fmt.Sprintf("name = %q\nnetwork = %q\nip_cidr_range = %q", name, network, cidr)
	return formatResource("compute_subnetwork", name, arguments)
}

func formatCluster(lines ...string) string {
	return formatResource("container_cluster", "main", append(lines, `name = "main"`, "initial_node_count = 1")...)
}

// formatNewClusterPool returns a pool of the cluster that formatCluster declares.
func formatNewClusterPool(lines ...string) string {
	lines = append(lines, `name = "a"`, "cluster = google_container_cluster.main.id", "node_count = 1")
	return formatResource("container_node_pool", "a", lines...)
}

// formatExistingCluster returns a resource for the cluster that exists in the fake cloud.
func formatExistingCluster(lines ...string) string {
	lines = append(lines, `name = "old"`, `location = "europe-west1"`, "initial_node_count = 1")
	return formatResource("container_cluster", "old", lines...)
}

// formatPool returns a pool of the cluster that exists in the fake cloud.
func formatPool(name string, nodeCount int, lines ...string) string {
	arguments := fmt.Sprintf("name = %q\ncluster = \"old\"\nnode_count = %d", name, nodeCount)
	return formatResource("container_node_pool", name, append(lines, arguments)...)
}

func formatNodeConfig(lines ...string) string { return formatBlock("node_config", lines...) }

func formatEncryption(keyExpression string) string {
	return formatBlock("database_encryption", `state = "ENCRYPTED"`, "key_name = "+keyExpression)
}

// formatState returns a state with one resource. attributes contains the members of a JSON object.
func formatState(typeSuffix, name, attributes string) string {
	return fmt.Sprintf(`{"version": 4, "resources": [{"mode": "managed", "type": "google_%s", "name": %q,
		"provider": "provider[\"registry.terraform.io/hashicorp/google\"]", "instances": [{"attributes": {%s}}]}]}`,
		typeSuffix, name, attributes)
}

// setupFunc modifies the fake cloud before a check. project is fakegke.MainProject.
type setupFunc func(cloud *fakegke.Cloud, project *fakegke.Project)

func disableService(projectID, shortName string) setupFunc {
	return func(cloud *fakegke.Cloud, _ *fakegke.Project) {
		cloud.Projects[projectID].DisableService(shortName + ".googleapis.com")
	}
}

func denyPermissions(permissions ...string) setupFunc {
	return func(_ *fakegke.Cloud, project *fakegke.Project) { project.DeniedPermissions = permissions }
}

func setQuota(metric string, limit, usage float64) setupFunc {
	return func(_ *fakegke.Cloud, project *fakegke.Project) {
		project.Quotas[metric] = fakegke.Quota{Limit: limit, Usage: usage}
	}
}

// addReservation exhausts the N2 CPU quota and reserves two VMs per zone, of which inUseCount exist.
func addReservation(inUseCount int) setupFunc {
	return func(_ *fakegke.Cloud, project *fakegke.Project) {
		project.Quotas["N2_CPUS"] = fakegke.Quota{Limit: 24, Usage: 24}
		project.Reservations = []fakegke.Reservation{{MachineType: "n2-standard-4", Count: 2, InUseCount: inUseCount}}
	}
}

func clearHostPolicy(cloud *fakegke.Cloud, _ *fakegke.Project) {
	cloud.Projects[fakegke.HostProject].Policy = nil
}
