package check_test

import (
	"fmt"
	"testing"

	"willapply/internal/testutil"
)

// TestRegionDataSourcesAgreeWithProvider compares the data sources that the evaluator derives from the region
// with the real provider's plan.
func TestRegionDataSourcesAgreeWithProvider(t *testing.T) {
	t.Parallel()
	const format = `
provider "aws" {
  region                      = %q
  access_key                  = "none"
  secret_key                  = "none"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_requesting_account_id  = true
}
data "aws_partition" "current" {}
data "aws_region" "current" {}
output "partition" {
  value = [data.aws_partition.current.id, data.aws_partition.current.partition, data.aws_partition.current.dns_suffix]
}
output "region" {
  value = [data.aws_region.current.id, data.aws_region.current.name, data.aws_region.current.region]
}
`
	const expectedCount = 6
	workspace := testutil.Terraform.NewWorkspace(t, buildMain(`provider "aws" {}`))
	workspace.AddProvider("aws", "6.46.0", testutil.FindProvider(t, "aws", "6.46.0"))
	workspace.Run("init")
	for _, region := range []string{"eu-west-1", "cn-north-1", "us-gov-west-1"} {
		testutil.WriteFiles(t, workspace.Dir, buildMain(fmt.Sprintf(format, region)))
		workspace.Run("plan", "-out=plan")
		actualCount := comparePlan(t, workspace.Dir, workspace.Run("show", "-json", "plan"))
		if actualCount != expectedCount {
			t.Errorf("%s: compared %d values, expected %d", region, actualCount, expectedCount)
		}
	}
}
