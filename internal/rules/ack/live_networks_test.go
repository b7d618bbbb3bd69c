package ack_test

import (
	"testing"

	"willapply/internal/testutil/fakecloud/fakeack"
)

// addLargeVPC adds a VPC that overlaps the service_cidr of formatCluster.
func addLargeVPC(account *fakeack.Account) {
	account.VPCs = append(account.VPCs,
		fakeack.VPC{ID: "vpc-z", Name: "large", CIDR: "172.16.0.0/12", Tags: map[string]string{"team": "a b"}})
	account.VSwitches = append(account.VSwitches,
		fakeack.VSwitch{ID: "vsw-y", Name: "large-j", VPCID: "vpc-z", Zone: "cn-hangzhou-j", CIDR: "172.16.0.0/24"},
		fakeack.VSwitch{ID: "vsw-z", Name: "large-k", VPCID: "vpc-z", Zone: "cn-hangzhou-k", CIDR: "172.16.1.0/24"})
}

func TestNetworkExistence(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:     "missing VPC",
			config:   formatVSwitch(`"vpc-missing"`, "10.0.9.0/24"),
			expected: []string{`^error.*no VPC "vpc-missing"`},
		},
		{
			name:     "vSwitch in another region",
			config:   formatBlock(`provider "alicloud"`, `region = "eu-central-1"`) + formatCluster("main"),
			expected: []string{`^error.*no vSwitch "vsw-a" in eu-central-1`},
		},
		{
			name: "missing zone",
			config: formatBlock(`resource "alicloud_vswitch" "main"`,
				`vpc_id = "vpc-a"`, `cidr_block = "10.0.9.0/24"`, `zone_id = "cn-hangzhou-z"`),
			expected: []string{`^error\[ack-zone-offered\].*"cn-hangzhou-z", but cn-hangzhou-j and cn-hangzhou-k`},
		},
		{
			name:   "range of a replaced vSwitch",
			config: formatVSwitch(`"vpc-a"`, "10.0.2.0/24") + formatTaintedState("alicloud_vswitch", `{"id": "vsw-b"}`),
		},
	})
}

func TestOfflineRulesUseRemoteNetworks(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:     "service range inside the VPC",
			setup:    addLargeVPC,
			config:   formatCluster("main", `vswitch_ids = ["vsw-z"]`),
			expected: []string{`^error\[ack-range-in-vpc\].*172.16.0.0/12 \(in the account\)`},
		},
		{
			name:     "vSwitches in two VPCs",
			setup:    addLargeVPC,
			config:   formatPool("a", `vswitch_ids = ["vsw-a", "vsw-z"]`),
			expected: []string{`^error\[ack-other-vpc\]`},
		},
		{
			name:     "pod vSwitch in another zone",
			config:   formatCluster("main", terwayAddon, `pod_vswitch_ids = ["vsw-b"]`),
			expected: []string{`^error\[ack-pod-vswitch-zone\]`},
		},
		{
			name: "equal pod ranges in one VPC",
			config: formatCluster("main") + formatCluster("copy", "new_nat_gateway = false") +
				formatPool("a", "cluster_id = "+clusterType+".copy.id"),
			expected: []string{`^error\[ack-pod-ranges-overlap\]`},
		},
		{
			name:     "dual stack in a VPC without IPv6",
			config:   formatCluster("main", terwayAddon, `pod_vswitch_ids = ["vsw-a"]`, `ip_stack = "dual"`),
			expected: []string{`^error\[ack-dual-stack\]`},
		},
		{
			name:     "vSwitch outside the VPC",
			config:   formatVSwitch(`"vpc-a"`, "10.9.0.0/24"),
			expected: []string{`^error\[subnet-outside-network\]`},
		},
		{
			name:   "vSwitch in a secondary range",
			setup:  func(account *fakeack.Account) { account.VPCs[0].SecondaryCIDRs = []string{"10.9.0.0/16"} },
			config: formatVSwitch(`"vpc-a"`, "10.9.0.0/24"),
		},
	})
}

func TestNetworkDataSources(t *testing.T) {
	const vswitchesHeader = `data "alicloud_vswitches" "main"`
	taggedVPCs := formatBlock(`data "alicloud_vpcs" "main"`, `tags = { team = "a b" }`)
	runLiveCases(t, []liveCase{
		{
			name:  "chained data sources",
			setup: addLargeVPC,
			config: taggedVPCs +
				formatBlock(vswitchesHeader, "vpc_id = data.alicloud_vpcs.main.ids[0]", `name_regex = "-k$"`) +
				formatCluster("main", "vswitch_ids = data.alicloud_vswitches.main.ids"),
			expected: []string{`^error\[ack-range-in-vpc\]`},
		},
		{
			name:  "element selected by index",
			setup: addLargeVPC,
			config: formatBlock(vswitchesHeader) +
				formatCluster("main", "vswitch_ids = [data.alicloud_vswitches.main.vswitches.3.id]"),
			expected: []string{`^error\[ack-range-in-vpc\]`},
		},
		{
			name:  "data source and vSwitch resolve to the same VPC",
			setup: addLargeVPC,
			config: taggedVPCs + formatBlock(`resource "alicloud_nat_gateway" "main"`,
				"vpc_id = data.alicloud_vpcs.main.vpcs[0].id", `vswitch_id = "vsw-z"`, `nat_type = "Enhanced"`),
		},
		{
			name:     "overlap with an existing vSwitch",
			setup:    addLargeVPC,
			config:   taggedVPCs + formatVSwitch("data.alicloud_vpcs.main.ids.0", "172.16.1.0/25"),
			expected: []string{`^error\[ack-vswitch-range-taken\].*vsw-z`},
		},
		{
			name:  "unknown filter",
			setup: addLargeVPC,
			config: formatBlock(`variable "name"`) + formatBlock(vswitchesHeader, "name_regex = var.name") +
				formatCluster("main", "vswitch_ids = [data.alicloud_vswitches.main.ids[3]]"),
			allowsUnchecked: true,
		},
	})
}
