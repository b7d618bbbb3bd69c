package ack_test

import (
	"testing"

	"willapply/internal/testutil/fakecloud/fakeack"
)

const terwayAddon = `addons { name = "terway-eniip" }`

func TestInstanceTypes(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:            "only type is not offered",
			config:          formatPool("a", "desired_size = 1", `instance_types = ["ecs.g77.xlarge"]`),
			expected:        []string{`^error\[ack-instance-offered\]`},
			allowsUnchecked: true,
		},
		{
			name:            "one of two types is not offered",
			config:          formatPool("a", "desired_size = 1", `instance_types = ["ecs.g77.xlarge", "ecs.g7.xlarge"]`),
			expected:        []string{`^warning.*g77.xlarge" is not offered in cn-hangzhou-j`},
			allowsUnchecked: true,
		},
		{
			name:     "type is offered in one of two zones",
			config:   formatPool("a", `vswitch_ids = ["vsw-a", "vsw-b"]`, `instance_types = ["ecs.g8y.xlarge"]`),
			expected: []string{`^warning.*in stock in cn-hangzhou-j .*must have nodes`},
		},
		{
			name: "type is out of stock",
			setup: func(account *fakeack.Account) {
				account.InstanceTypes[0].StatusByZone["cn-hangzhou-j"] = "SoldOut"
			},
			config:   formatPool("a", "desired_size = 1"),
			expected: []string{`^warning.*still so at the apply`},
		},
		{
			name: "type is too small for Terway",
			config: formatCluster("main", terwayAddon, `pod_vswitch_ids = ["vsw-a"]`) +
				formatPool("a", clusterReference, `instance_types = ["ecs.g6.large"]`),
			expected: []string{`only 2 vCPUs`, `only 6 addresses`},
		},
	})
}

func TestKeyPairs(t *testing.T) {
	keyPair := formatBlock(`resource "alicloud_ecs_key_pair" "main"`, `key_pair_name = "nodes"`)
	runLiveCases(t, []liveCase{
		{
			name:     "wildcard is not expanded",
			config:   formatPool("a", `key_name = "o*"`),
			expected: []string{`^error\[ack-key-pair\]`},
		},
		{
			name:   "pool references the new key pair",
			config: keyPair + formatPool("a", "key_name = alicloud_ecs_key_pair.main.key_pair_name"),
		},
		{
			name:     "pool has no dependency on the new key pair",
			config:   keyPair + formatPool("a", `key_name = "nodes"`),
			expected: []string{`^warning.*does not wait for alicloud_ecs_key_pair.main`},
		},
	})
}
