package cli_test

import (
	"strings"
	"testing"
	"time"

	"willapply/internal/analysis/query"
	"willapply/internal/cli"
	"willapply/internal/rules/ack"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeack"
)

const ackAuditRole = "AliyunCSKubernetesAuditRole"

const ackClusterConfig = `
resource "alicloud_vpc" "main" { cidr_block = "10.1.0.0/16" }
resource "alicloud_vswitch" "main" {
  vpc_id     = alicloud_vpc.main.id
  cidr_block = "10.1.1.0/24"
  zone_id    = "cn-hangzhou-j"
}
resource "alicloud_nat_gateway" "main" {
  vpc_id     = alicloud_vpc.main.id
  vswitch_id = alicloud_vswitch.main.id
  nat_type   = "Enhanced"
}
resource "alicloud_eip_address" "main" {}
resource "alicloud_eip_association" "main" {
  allocation_id = alicloud_eip_address.main.id
  instance_id   = alicloud_nat_gateway.main.id
}
resource "alicloud_snat_entry" "main" {
  snat_table_id     = alicloud_nat_gateway.main.snat_table_ids
  source_vswitch_id = alicloud_vswitch.main.id
  snat_ip           = alicloud_eip_address.main.ip_address
}
resource "alicloud_cs_managed_kubernetes" "main" {
  name            = "shop"
  vswitch_ids     = [alicloud_vswitch.main.id]
  new_nat_gateway = false
  pod_cidr        = "172.20.0.0/16"
  service_cidr    = "172.21.0.0/20"
}
`

// ackLegacyClusterConfig is ackClusterConfig in the syntax of Terraform 0.11.
const ackLegacyClusterConfig = `
variable "ranges" {
  type    = "list"
  default = ["10.1.1.0/24"]
}
variable "create_nat" { default = "true" }
resource "alicloud_vpc" "main" { cidr_block = "10.1.0.0/16" }
resource "alicloud_vswitch" "main" {
  count             = "${length(var.ranges)}"
  vpc_id            = "${alicloud_vpc.main.id}"
  cidr_block        = "${element(var.ranges, count.index)}"
  availability_zone = "cn-hangzhou-j"
}
resource "alicloud_nat_gateway" "main" {
  count  = "${var.create_nat == true ? 1 : 0}"
  vpc_id = "${alicloud_vpc.main.id}"
}
resource "alicloud_eip" "main" {}
resource "alicloud_eip_association" "main" {
  allocation_id = "${alicloud_eip.main.id}"
  instance_id   = "${alicloud_nat_gateway.main.id}"
}
resource "alicloud_snat_entry" "main" {
  snat_table_id     = "${alicloud_nat_gateway.main.snat_table_ids}"
  source_vswitch_id = "${element(alicloud_vswitch.main.*.id, count.index)}"
  snat_ip           = "${alicloud_eip.main.ip_address}"
}
resource "alicloud_cs_managed_kubernetes" "main" {
  name                  = "shop"
  vswitch_ids           = ["${alicloud_vswitch.main.*.id}"]
  new_nat_gateway       = false
  worker_instance_types = ["ecs.g7.xlarge"]
  worker_numbers        = [2]
  pod_cidr              = "172.20.0.0/16"
  service_cidr          = "172.21.0.0/20"
}
`

func TestACKLiveExamples(t *testing.T) {
	server := fakeack.Start(t)
	delete(server.Roles, "AliyunCSManagedCostRole")
	server.Clusters = []fakeack.Cluster{
		fakeack.NewCluster("c1", "staging", "ack.standard"),
		fakeack.NewCluster("c2", "test", "ack.standard"),
	}
	for _, rule := range ack.Rules.Rules {
		// Only one example expects the NAT gateway role to be missing; the clusters of the others require the role.
		server.Roles["AliyunServiceRoleForNatgw"] = fakeack.NewRole("nat.aliyuncs.com")
		if rule.Name == "ack-linked-roles" {
			delete(server.Roles, "AliyunServiceRoleForNatgw")
		}
		singleRuleSet := ack.Rules
		singleRuleSet.Rules = []query.Rule{rule}
		verifyExamples(t, singleRuleSet, true)
	}
}

func TestACKCheckFailsUntilAuditRoleExists(t *testing.T) {
	const missingRolePattern = `^error\[account-prerequisite\] the account lacks the service role ` + ackAuditRole
	server := fakeack.Start(t)
	auditRole := server.Roles[ackAuditRole]
	delete(server.Roles, ackAuditRole)
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": ackClusterConfig})

	withoutRole := runJSONCheck(t, dir, "--live")
	assertElementsMatch(t, withoutRole.Findings, missingRolePattern)
	assertElementsMatch(t, withoutRole.Unchecked)
	assertElementsMatch(t, withoutRole.Accounts, "^Alibaba Cloud account 1111 in cn-hangzhou$")
	if withoutRole.status != cli.Failed {
		t.Errorf("exit status without the role = %d, expected %d", withoutRole.status, cli.Failed)
	}

	legacyDir := testutil.WriteTempFiles(t, map[string]string{"main.tf": ackLegacyClusterConfig})
	legacyFindings := runJSONCheck(t, legacyDir, "--live").Findings
	if len(legacyFindings) < 2 || legacyFindings[len(legacyFindings)-1].Rule != "terraform-0.11" {
		t.Fatalf("findings = %v, expected the missing role followed by terraform-0.11", legacyFindings)
	}
	assertElementsMatch(t, legacyFindings[:1], missingRolePattern)

	server.Roles[ackAuditRole] = auditRole
	withRole := runJSONCheck(t, dir, "--live", "--fail-on=unchecked")
	assertElementsMatch(t, withRole.Findings)
	if withRole.status != cli.Passed {
		t.Errorf("exit status with the role = %d, expected %d: %v", withRole.status, cli.Passed, withRole.Unchecked)
	}
}

// BenchmarkACKPreflight measures a live check with 100 ms of latency per call.
// The check assumes a role and resolves a VPC through a vSwitch ID.
func BenchmarkACKPreflight(b *testing.B) {
	server := fakeack.Start(b)
	server.Delay = 100 * time.Millisecond
	dir := testutil.WriteTempFiles(b, map[string]string{"main.tf": `
provider "alicloud" {
  assume_role { role_arn = "acs:ram::2222:role/deploy" }
  endpoints { sts = "` + server.Host() + `" }
}
resource "alicloud_cs_managed_kubernetes" "main" {
  name         = "shop"
  version      = "1.35.7-aliyun.1"
  vswitch_ids  = ["vsw-a"]
  service_cidr = "172.21.0.0/20"
  pod_cidr     = "192.168.64.0/20"
}
resource "alicloud_cs_kubernetes_node_pool" "main" {
  node_pool_name = "main"
  cluster_id     = alicloud_cs_managed_kubernetes.main.id
  vswitch_ids    = ["vsw-a"]
  instance_types = ["ecs.g7.xlarge"]
  desired_size   = 2
  key_name       = "ops"
}
`})
	args := []string{"check", dir, "--live", "--fail-on=unchecked", "--engine", string(testutil.Terraform)}
	for b.Loop() {
		var output strings.Builder
		if cli.Main(b.Context(), args, &output, &output) != cli.Passed {
			b.Fatal(output.String())
		}
	}
}
