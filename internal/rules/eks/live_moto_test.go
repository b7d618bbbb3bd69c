package eks_test

import (
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"willapply/internal/check"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeeks"
)

// postToMoto sends body to a service of the Moto server at requestURL, and returns the response body.
func postToMoto(t *testing.T, requestURL, service, body string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, requestURL, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	// Moto selects the service by the credential scope, and does not verify the signature.
	request.Header.Set("Authorization", "AWS4-HMAC-SHA256 Credential=test/20260101/us-east-1/"+service+
		"/aws4_request, SignedHeaders=host, Signature=0")
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if service == "eks" {
		request.Header.Set("Content-Type", "application/json")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	responseBody, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("POST %s: %v: %s", body, err, responseBody)
	}
	return string(responseBody)
}

// TestLiveEKSOnMoto runs the client against Moto, an implementation of the AWS APIs that is independent of fakeeks.
func TestLiveEKSOnMoto(t *testing.T) {
	motoURL := testutil.StartMoto(t)
	t.Setenv("HOME", t.TempDir())
	t.Setenv("AWS_ENDPOINT_URL", motoURL)
	t.Setenv("AWS_REGION", "us-east-1")
	t.Setenv("AWS_ACCESS_KEY_ID", "test")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "test")

	createEC2Object := func(idPrefix, form string) string {
		return regexp.MustCompile(idPrefix + `-[0-9a-f]{8,}`).FindString(postToMoto(t, motoURL+"/", "ec2", form))
	}
	vpcID := createEC2Object("vpc", "Action=CreateVpc&CidrBlock=10.0.0.0/16")
	subnetForm := "Action=CreateSubnet&AvailabilityZone=us-east-1a&VpcId=" + vpcID
	largeSubnetID := createEC2Object("subnet", subnetForm+"&CidrBlock=10.0.1.0/24")
	smallSubnetID := createEC2Object("subnet", subnetForm+"&CidrBlock=10.0.2.0/28")
	trustPolicy := url.QueryEscape(fakeeks.NewRole("eks.amazonaws.com").TrustPolicy)
	postToMoto(t, motoURL+"/", "iam", "Action=CreateRole&RoleName=nodes&AssumeRolePolicyDocument="+trustPolicy)
	postToMoto(t, motoURL+"/clusters", "eks",
		`{"name": "main", "roleArn": "arn:aws:iam::123456789012:role/nodes", "resourcesVpcConfig": {}}`)

	config := editBaseConfig(
		`["subnet-b", "subnet-a"]`, `["subnet-b"]`,
		`["subnet-a"]`, `["subnet-0123456789abcdef0"]`,
		"desired_size = 2", "desired_size = 12",
		`"m5.large"`, `"m5.large", "m5.lage"`,
		"vpc_config {", `kubernetes_network_config { service_ipv4_cidr = "10.0.16.0/20" }`+"\nvpc_config {")
	config = strings.NewReplacer("subnet-a", largeSubnetID, "subnet-b", smallSubnetID).Replace(config)
	config += "provider \"aws\" {\nassume_role { role_arn = \"arn:aws:iam::123456789012:role/deploy\" }\n}"

	result := checkLive(t, config, func(options *check.Options) { options.Account.Timeout = 2 * time.Minute })

	assertAccounts(t, result, "AWS account 123456789012 in us-east-1")
	assertResults(t, result,
		`"main" is taken`, `no role.*role/cluster`, `no policy.*team`, `no cluster "old"`,
		`no subnet "subnet-0123456789abcdef0"`, `"m5.lage" is not offered`,
		`overlaps the VPC's 10.0.0.0/16`, `eks-one-zone`, `12 nodes do not fit into subnets with 11 addresses`,
		`does not trust ec2`, `does not trust ec2`,
		`lacks AmazonEKSWorkerNode`, `lacks AmazonEKSWorkerNode`,
		`lacks AmazonEC2Container`, `lacks AmazonEC2Container`,
		// Moto does not implement these actions, or returns an error for them.
		`^unchecked.*DescribeClusterVersions`, `^unchecked.*DescribeAddonVersions`, `^unchecked.*ListNodegroups`,
		`^unchecked.*quotas of eks`, `^unchecked.*quotas of ec2`)
}
