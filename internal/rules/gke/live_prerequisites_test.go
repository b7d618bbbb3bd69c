package gke_test

import (
	"strings"
	"testing"

	"willapply/internal/testutil/fakecloud/fakegke"
)

func TestLiveServices(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "enabled APIs and all prerequisites",
			config: completeCluster,
		},
		{
			name:   "disabled API",
			config: formatCluster(),
			setup:  disableService(fakegke.MainProject, "container"),
			expected: []substrings{
				{prerequisiteError, "gcloud services enable container.googleapis.com --project=shop-prod"},
				{"unchecked", "SERVICE_DISABLED"},
			},
		},
		{
			name:     "API enabled by a dependency",
			config:   formatService(fakegke.MainProject) + formatCluster(dependsOnService),
			setup:    disableService(fakegke.MainProject, "container"),
			expected: []substrings{{"unchecked", "SERVICE_DISABLED"}},
		},
		{
			name:     "API enabled without a dependency",
			config:   formatService(fakegke.MainProject) + formatCluster(),
			setup:    disableService(fakegke.MainProject, "container"),
			expected: []substrings{{"warning[gke-api-not-awaited]"}, {"unchecked", "SERVICE_DISABLED"}},
		},
		{
			name:     "API enabled in another project",
			config:   formatService(fakegke.HostProject) + formatCluster(dependsOnService),
			setup:    disableService(fakegke.MainProject, "container"),
			expected: []substrings{{prerequisiteError}, {"unchecked", "SERVICE_DISABLED"}},
		},
		{
			name:     "one finding for two resources",
			config:   formatNetwork("a") + formatNetwork("b"),
			setup:    disableService(fakegke.MainProject, "compute"),
			expected: []substrings{{prerequisiteError, "compute.googleapis.com"}, {"unchecked", "SERVICE_DISABLED"}},
		},
		{
			name:   "API disabled in the quota project",
			config: formatBillingProvider(fakegke.ProjectWithoutGKE) + formatCluster(),
			expected: []substrings{
				{prerequisiteError, "the quota project shop-bare", "--project=shop-bare"},
				{"unchecked", "SERVICE_DISABLED"},
			},
		},
		{
			name:   "API enabled in the quota project",
			config: formatBillingProvider(fakegke.HostProject) + formatCluster(),
		},
		{
			name:   "billing_project without user_project_override",
			config: formatProvider(`billing_project = "shop-bare"`) + formatCluster(),
		},
		{
			name:   "Compute Engine ignores the quota project",
			config: formatBillingProvider(fakegke.HostProject) + formatNetwork("a"),
			setup:  disableService(fakegke.HostProject, "compute"),
		},
		{
			name:   "API disabled in the caller's project",
			config: formatCluster(),
			setup: func(cloud *fakegke.Cloud, _ *fakegke.Project) {
				cloud.DefaultQuotaProject = fakegke.ProjectWithoutGKE
			},
			expected: []substrings{
				{prerequisiteWarning, "the caller's own project 1003"},
				{"unchecked", "SERVICE_DISABLED"},
			},
		},
		{
			name:   "IAM disabled",
			config: newServiceAccount,
			setup:  disableService(fakegke.MainProject, "iam"),
			expected: []substrings{
				{prerequisiteError, "iam.googleapis.com is not enabled in the project shop-prod"},
				{"unchecked", "SERVICE_DISABLED"},
			},
		},
		{
			name:   "IAM billed to another project",
			config: formatBillingProvider(fakegke.HostProject) + newServiceAccount,
			setup:  disableService(fakegke.MainProject, "iam"),
		},
		{
			name:   "quota project denied",
			config: formatBillingProvider(fakegke.MainProject) + formatCluster(),
			setup:  denyPermissions("serviceusage.services.use"),
			expected: []substrings{
				{prerequisiteWarning, "serviceusage.services.use on the quota project shop-prod"},
				{"unchecked", "USER_PROJECT_DENIED"},
			},
		},
		{
			name: "new project",
			config: formatResource("project", "new", `name = "fresh"`, `project_id = "shop-fresh"`) +
				formatCluster("project = google_project.new.project_id"),
			expected: []substrings{{"unchecked", "until the apply creates it"}},
		},
		{
			name: "project from a data source",
			config: formatBlock(`data "google_project" "this"`) +
				formatCluster("project = data.google_project.this.project_id", `min_master_version = "1.31"`),
			expected: []substrings{{"error[gke-version-not-offered]"}},
		},
	})
}

func TestLivePermissions(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "unnamed caller cannot create a cluster",
			config: formatCluster(),
			setup:  denyPermissions("container.clusters.create"),
			expected: []substrings{
				{prerequisiteWarning, "the caller lacks container.clusters.create", "same identity"},
			},
		},
		{
			name:   "impersonated caller cannot create a pool",
			config: formatProvider(impersonateAdmin) + formatPool("new", 1),
			setup:  denyPermissions("container.clusters.update", "container.clusters.create"),
			expected: []substrings{
				{
					prerequisiteError,
					"lacks container.clusters.update on",
					"gcloud projects add-iam-policy-binding shop-prod --member=serviceAccount:admin@",
				},
			},
		},
		{
			name: "role granted by a dependency",
			config: formatResource("project_iam_member", "me",
				`project = "shop-prod"`, `role = "roles/container.admin"`, `member = "user:me@example.com"`) +
				formatCluster("depends_on = [google_project_iam_member.me]"),
			setup: denyPermissions("container.clusters.create"),
		},
		{
			name:     "caller cannot enable an API",
			config:   formatResource("project_service", "dns", `service = "dns.googleapis.com"`),
			setup:    denyPermissions("serviceusage.services.enable"),
			expected: []substrings{{prerequisiteWarning, "serviceusage.services.enable"}},
		},
		{
			name:   "API is already enabled",
			config: formatService(fakegke.MainProject),
			setup:  denyPermissions("serviceusage.services.enable"),
		},
	})
}

func TestLiveNodeServiceAccounts(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "deleted default account",
			config: formatCluster("remove_default_node_pool = true"),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				delete(project.ServiceAccounts, fakegke.DefaultAccountEmail)
			},
			expected: []substrings{{prerequisiteError, "1001-compute@developer.gserviceaccount.com does not exist"}},
		},
		{
			name:   "disabled account",
			config: formatCluster(),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				project.ServiceAccounts[fakegke.DefaultAccountEmail].IsDisabled = true
			},
			expected: []substrings{{prerequisiteWarning, "is disabled"}},
		},
		{
			name: "missing actAs",
			config: formatProvider(impersonateAdmin) +
				formatPool("new", 1, formatNodeConfig(`service_account = "`+fakegke.CallerEmail+`"`)),
			expected: []substrings{
				{
					prerequisiteError,
					"iam.serviceAccounts.actAs",
					"gcloud iam service-accounts add-iam-policy-binding shop-ci@",
				},
			},
		},
		{
			name: "account from a data source",
			config: formatBlock(`data "google_service_account" "ci"`, `account_id = "shop-ci"`) +
				formatCluster(formatNodeConfig("service_account = data.google_service_account.ci.email")),
			expected: []substrings{{prerequisiteWarning, "actAs on shop-ci@shop-prod"}},
		},
		{
			name: "new account",
			config: newServiceAccount +
				formatCluster(formatNodeConfig("service_account = google_service_account.nodes.email")),
		},
		{
			name: "new account without actAs",
			config: newServiceAccount +
				formatCluster(formatNodeConfig("service_account = google_service_account.nodes.email")),
			setup:    denyPermissions("iam.serviceAccounts.actAs"),
			expected: []substrings{{prerequisiteWarning, "on the new service accounts"}},
		},
		{
			name: "new account without a dependency",
			config: newServiceAccount +
				formatCluster(formatNodeConfig(`service_account = "fresh-nodes@shop-prod.iam.gserviceaccount.com"`)),
			expected: []substrings{{prerequisiteWarning, "before google_service_account.nodes"}},
		},
	})
}

func TestLiveSharedVPC(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "project not attached",
			config: formatCluster(sharedSubnet),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				project.SharedVPCHost = ""
			},
			expected: []substrings{{prerequisiteError, "associated-projects add shop-prod --host-project=shop-host"}},
		},
		{
			name:     "GKE disabled in the host project",
			config:   formatCluster(sharedSubnet),
			setup:    disableService(fakegke.HostProject, "container"),
			expected: []substrings{{prerequisiteWarning, "the Shared VPC host shop-host"}},
		},
		{
			name:     "missing host role",
			config:   formatCluster(sharedSubnet),
			setup:    clearHostPolicy,
			expected: []substrings{{prerequisiteWarning, "--role=roles/container.hostServiceAgentUser"}},
		},
		{
			name: "owner role lacks the host permission",
			config: strings.Replace(hostBinding, "container.hostServiceAgentUser", "owner", 1) +
				formatCluster(sharedSubnet, "depends_on = [google_project_iam_member.host]"),
			setup:    clearHostPolicy,
			expected: []substrings{{prerequisiteWarning, "--role=roles/container.hostServiceAgentUser"}},
		},
		{
			name:   "host role granted by a dependency",
			config: hostBinding + formatCluster(sharedSubnet, "depends_on = [google_project_iam_member.host]"),
			setup:  clearHostPolicy,
		},
		{
			name:     "host role granted without a dependency",
			config:   hostBinding + formatCluster(sharedSubnet),
			setup:    clearHostPolicy,
			expected: []substrings{{prerequisiteWarning, "before google_project_iam_member.host"}},
		},
		{
			name:   "missing subnet roles",
			config: formatCluster(sharedSubnet),
			setup: func(cloud *fakegke.Cloud, _ *fakegke.Project) {
				cloud.Projects[fakegke.HostProject].Subnets["europe-west1/shop"].Policy = nil
			},
			expected: []substrings{
				{"@container-engine-robot.iam.gserviceaccount.com lacks roles/compute.networkUser"},
				{"@cloudservices.gserviceaccount.com lacks", "subnets add-iam-policy-binding shop"},
			},
		},
		{
			name:   "subnet role inherited from the host project",
			config: formatCluster(strings.ReplaceAll(sharedSubnet, "subnetworks/shop", "subnetworks/finance")),
			setup: func(cloud *fakegke.Cloud, _ *fakegke.Project) {
				cloud.Projects[fakegke.HostProject].Policy["roles/compute.networkUser"] = []string{fakegke.GKEAgent}
			},
		},
	})
}

func TestLiveKeyRoles(t *testing.T) {
	runLiveTests(t, []liveTest{
		{
			name:   "disk key with the role",
			config: formatPool("new", 1, formatNodeConfig(`boot_disk_kms_key = "`+keyRingID+`/cryptoKeys/disks"`)),
		},
		{
			name: "disk key without the role",
			config: formatPool("new", 1,
				formatNodeConfig(`boot_disk_kms_key = "`+keyRingID+`/cryptoKeys/secrets"`)),
			expected: []substrings{
				{"@compute-system.iam.gserviceaccount.com lacks", "kms keys add-iam-policy-binding secrets"},
			},
		},
		{
			name:     "new key without the role",
			config:   newKey + formatCluster(formatEncryption("google_kms_crypto_key.new.id")),
			expected: []substrings{{prerequisiteWarning, "cryptoKeys/new"}},
		},
		{
			name:   "new key with the role on its ring",
			config: newKey + formatCluster(formatEncryption("google_kms_crypto_key.new.id")),
			setup: func(_ *fakegke.Cloud, project *fakegke.Project) {
				project.KeyPolicies["europe-west1/gke"] = project.KeyPolicies["europe-west1/gke/secrets"]
			},
		},
	})
}
