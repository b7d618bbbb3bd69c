package eks_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"willapply/internal/check"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeeks"
)

// expectedCallCounts maps each action to the number of distinct queries for baseConfig.
var expectedCallCounts = map[string]int{
	"GetCallerIdentity":             1,
	"GetRole":                       2,
	"ListAttachedRolePolicies":      2,
	"ListRolePolicies":              2,
	"GetPolicy":                     1,
	"DescribeSubnets":               2,
	"DescribeVpcs":                  2,
	"DescribeInstanceTypeOfferings": 2,
	"DescribeInstanceTypes":         2,
	"DescribeInstances":             1,
	"DescribeAddresses":             1,
	"DescribeClusterVersions":       1,
	"DescribeAddonVersions":         1,
	"ListClusters":                  1,
	"DescribeCluster":               1,
	"ListNodegroups":                1,
	"GetServiceQuota":               4,
	"GetAWSDefaultServiceQuota":     1,
}

func TestQueriesAreDeduplicated(t *testing.T) {
	server := fakeeks.New().Start(t)
	result := checkLive(t, baseConfig)
	assertResults(t, result)
	assertAccounts(t, result, "AWS account 123456789012 in us-east-1")
	if actual := server.CountCalls(); !maps.Equal(actual, expectedCallCounts) {
		t.Errorf("CountCalls() = %v, expected %v", actual, expectedCallCounts)
	}
}

func TestDocumentedPolicyAllowsEveryAction(t *testing.T) {
	const pagePath = "../../../docs/accounts/eks.md"
	page, err := os.ReadFile(pagePath)
	if err != nil {
		t.Fatal(err)
	}
	for action := range expectedCallCounts {
		// GetCallerIdentity requires no permission.
		if action != "GetCallerIdentity" && !strings.Contains(string(page), ":"+action+`"`) {
			t.Errorf("the IAM policy in %s does not allow %s", pagePath, action)
		}
	}
}

func TestAPIErrorsAreReportedAsUnchecked(t *testing.T) {
	// The configuration has one finding per service.
	config := editBaseConfig("role/cluster", "role/missing", `["subnet-a"]`, `["subnet-missing"]`,
		`"vpc-cni"`, `"missing"`, `"nat" {}`, `"nat" { count = 2 }`)
	permissions := []string{
		"iam:GetRole", "ec2:DescribeSubnets", "eks:DescribeAddonVersions", "servicequotas:GetServiceQuota",
	}
	const shortTimeout = 700 * time.Millisecond
	tests := []struct {
		name    string
		fault   fakecloud.Fault
		timeout time.Duration
		// expectedReason is empty if the queries succeed.
		expectedReason string
	}{
		{name: "no fault", fault: fakecloud.None, timeout: time.Minute},
		{name: "transient throttling", fault: fakecloud.Throttle, timeout: time.Minute},
		{name: "access denied", fault: fakecloud.Deny, timeout: time.Minute, expectedReason: "was denied"},
		{name: "expired credentials", fault: fakecloud.Expire, timeout: time.Minute, expectedReason: "have expired"},
		{name: "no response", fault: fakecloud.Hang, timeout: shortTimeout, expectedReason: "in time"},
		{
			name:           "persistent throttling",
			fault:          fakecloud.ThrottleAlways,
			timeout:        shortTimeout,
			expectedReason: "was throttled|in time",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := fakeeks.New().Start(t)
			for _, permission := range permissions {
				_, action, _ := strings.Cut(permission, ":")
				server.Faults[action] = test.fault
			}
			result := checkLive(t, config, func(options *check.Options) { options.Account.Timeout = test.timeout })
			if test.expectedReason == "" {
				assertResults(t, result, "no role", "no subnet", "no add-on", "5 elastic IP")
				return
			}
			actual := formatResults(result)
			for _, permission := range permissions {
				pattern := regexp.MustCompile(`^unchecked.*(` + test.expectedReason + `).*` + permission)
				if len(result.Findings) > 0 || !slices.ContainsFunc(actual, pattern.MatchString) {
					t.Errorf("results = %q, expected no findings and a match for %q", actual, pattern)
				}
			}
		})
	}
}

func TestNonAWSResponsesAreReportedAsUnchecked(t *testing.T) {
	const expectedUncheckedCount = 17 // Each kind of query yields one unchecked item.
	for _, status := range []int{http.StatusOK, http.StatusNotFound} {
		for _, body := range []string{"<html>Sign in</html>", "{}"} {
			t.Run(fmt.Sprint(status, " ", body), func(t *testing.T) {
				fakeeks.New().Start(t)
				server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
					http.Error(w, body, status)
				}))
				t.Cleanup(server.Close)
				for _, service := range []string{"IAM", "EC2", "EKS", "SERVICE_QUOTAS"} {
					t.Setenv("AWS_ENDPOINT_URL_"+service, server.URL)
				}
				patterns := slices.Repeat([]string{"^unchecked"}, expectedUncheckedCount)
				assertResults(t, checkLive(t, baseConfig), patterns...)
			})
		}
	}
}
