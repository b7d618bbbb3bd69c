package runlog_test

import (
	"slices"
	"testing"

	"willapply/internal/explain/runlog"
)

func TestAddressComponents(t *testing.T) {
	tests := []struct{ address, expectedBlock, expectedType, expectedProvider string }{
		{address: `module.a["x.y"].aws_eip.b[0]`, expectedBlock: "aws_eip.b", expectedType: "aws_eip"},
		{address: "aws_eip.b.1", expectedBlock: "aws_eip.b", expectedType: "aws_eip"},
		{address: "data.aws_vpc.a", expectedBlock: "data.aws_vpc.a", expectedType: "data.aws_vpc"},
		{address: "local.c", expectedBlock: "local.c"},
		{address: "provider.aws", expectedBlock: "provider.aws", expectedProvider: "aws"},
		{
			address:          `module.a.provider["example.com/d/helm"].e`,
			expectedBlock:    `provider["example.com/d/helm"].e`,
			expectedProvider: "helm",
		},
	}
	for _, test := range tests {
		t.Run(test.address, func(t *testing.T) {
			if actual := runlog.ExtractBlockAddress(test.address); actual != test.expectedBlock {
				t.Errorf("block address = %q, expected %q", actual, test.expectedBlock)
			}
			if actual := runlog.ExtractResourceType(test.address); actual != test.expectedType {
				t.Errorf("resource type = %q, expected %q", actual, test.expectedType)
			}
			if actual := (runlog.Node{Address: test.address}).ProviderName(); actual != test.expectedProvider {
				t.Errorf("provider name = %q, expected %q", actual, test.expectedProvider)
			}
		})
	}
}

func TestParseCycleReturnsNodes(t *testing.T) {
	cycleError := runlog.Error{Message: `Cycle: module.a["x, y"].aws_eip.b[0] (destroy deposed 1a2b), local.c
(expand), module.a.provider["example.com/d/helm"].e, provider.aws`}
	expected := []runlog.Node{
		{Address: `module.a["x, y"].aws_eip.b[0]`, IsDestroyed: true},
		{Address: "local.c"},
		{Address: `module.a.provider["example.com/d/helm"].e`},
		{Address: "provider.aws"},
	}
	if actual := cycleError.ParseCycle(); !slices.Equal(actual, expected) {
		t.Errorf("nodes = %v, expected %v", actual, expected)
	}
}
