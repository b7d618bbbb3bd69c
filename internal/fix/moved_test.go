package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/diag"
)

const defaultProvider = `provider["registry.terraform.io/hashicorp/aws"]`

func formatState(resourceType, provider, attributes string) string {
	return fmt.Sprintf(`{"version": 4, "resources": [{"mode": "managed", "type": %q, "name": "old", "provider": %q,
		"instances": [{"attributes": %s}]}]}`, resourceType, provider, attributes)
}

func TestMovedRequiresSameRemoteObject(t *testing.T) {
	const queue = `resource "aws_sqs_queue" "new" { name = "orders"; %s }`
	const record = `resource "aws_route53_record" "new" { name = "example.com"; ttl = 60; records = ["a"]; %s }`
	const queueAttributes = `{"name": "orders", "region": "us-east-1", "fifo_queue": false, "delay_seconds": 0}`
	const recordAttributes = `{"name": "example.com", "zone_id": "ZOLD", "type": "TXT"}`
	tests := []struct {
		name, block, arguments, otherBlocks, provider string
		expectsMoved                                  bool
	}{
		{name: "same queue", block: queue, expectsMoved: true},
		{name: "updatable argument differs", block: queue, arguments: "delay_seconds = 5", expectsMoved: true},
		{name: "argument that forces replacement differs", block: queue, arguments: "fifo_queue = true"},
		{name: "region differs", block: queue, arguments: `region = "eu-west-1"`},
		{name: "provider's region differs", block: queue, otherBlocks: `provider "aws" { region = "eu-west-1" }`},
		{name: "alias differs", block: queue, provider: defaultProvider + ".us"},
		{name: "provider's module differs", block: queue, provider: "module.a." + defaultProvider},
		{
			name:         "same alias",
			block:        queue,
			arguments:    "provider = aws.us",
			otherBlocks:  `provider "aws" { alias = "us"; region = "us-east-1" }`,
			provider:     defaultProvider + ".us",
			expectsMoved: true,
		},
		{name: "two resources match", block: queue, otherBlocks: `resource "aws_sqs_queue" "b" { name = "orders" }`},
		{name: "same record", block: record, arguments: `zone_id = "ZOLD"; type = "TXT"`, expectsMoved: true},
		{name: "zone differs", block: record, arguments: `zone_id = "ZNEW"; type = "TXT"`},
		{name: "record type differs", block: record, arguments: `zone_id = "ZOLD"; type = "SPF"`},
		{
			name:        "zone is unknown",
			block:       record,
			arguments:   `zone_id = var.a; type = "TXT"`,
			otherBlocks: `variable "a" {}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			provider := cmp.Or(test.provider, defaultProvider)
			state := formatState("aws_sqs_queue", provider, queueAttributes)
			if test.block == record {
				state = formatState("aws_route53_record", provider, recordAttributes)
			}
			directory := createRepository(t, map[string]string{
				"main.tf":           expandBlocks(fmt.Sprintf(test.block, test.arguments) + "\n" + test.otherBlocks),
				"terraform.tfstate": state,
			})
			result, _ := planFixes(t, directory, defaultEngine)
			isMissingMove := func(finding diag.Finding) bool { return finding.Rule == "missing-move" }
			if !slices.ContainsFunc(result.Before.Findings, isMissingMove) {
				t.Fatalf("findings = %v, expected missing-move", result.Before.Findings)
			}
			hasMoved := len(result.Changes) == 1 && strings.Contains(string(result.Changes[0].New), "moved {")
			if hasMoved != test.expectsMoved {
				t.Errorf("moved = %t, expected %t; rejections: %s", hasMoved, test.expectsMoved, listReasons(result))
			}
		})
	}
}

func TestMovedIsRejectedInCalledModule(t *testing.T) {
	repository := createRepository(t, map[string]string{
		"queue/main.tf":           `resource "aws_sqs_queue" "new" { name = "orders" }`,
		"queue/terraform.tfstate": formatState("aws_sqs_queue", defaultProvider, `{"name": "orders"}`),
		"prod/main.tf":            `module "queue" { source = "../queue" }`,
	})
	result, _ := planFixes(t, repository+"/queue", defaultEngine)
	assertOutcome(t, result, "the moved block would also apply in root module ../prod")
}
