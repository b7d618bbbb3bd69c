package ack_test

import (
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"willapply/internal/check"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeack"
	"willapply/internal/testutil/ruletest"
)

const (
	// fullConfigQueryCount is the number of unchecked items for fullConfig if every API call fails.
	fullConfigQueryCount = 12

	stsEndpointBlock = `endpoints { sts = "HOST" }`
	assumeRoleBlock  = `assume_role { role_arn = "acs:ram::2222:role/deploy" }`
)

func TestEachCallIsMadeOnceAndDocumented(t *testing.T) {
	server := fakeack.Start(t)
	config := fullConfig + formatCluster("second", `version = "1.36.2-aliyun.1"`) +
		formatPool("second", `key_name = "ops"`)
	offline := ruletest.Check(t, map[string]string{"main.tf": config})
	if len(server.CountCalls()) > 0 || len(offline.Accounts) > 0 {
		t.Fatalf("an offline check made the calls %v to the accounts %v", server.CountCalls(), offline.Accounts)
	}

	checkLive(t, server, config)
	expected := map[string]int{
		"cs:DescribeClustersV1":                1,
		"cs:DescribeKubernetesVersionMetadata": 1,
		"cs:DescribeUserQuota":                 1,
		"ecs:DescribeAvailableResource":        1,
		"ecs:DescribeInstanceTypes":            1,
		"ecs:DescribeKeyPairs":                 1,
		"ram:GetRole":                          13,
		"ram:ListPoliciesForRole":              11,
		"sts:GetCallerIdentity":                1,
		"vpc:DescribeVSwitches":                2,
		"vpc:DescribeVpcs":                     1,
		"vpc:DescribeZones":                    1,
	}
	if actual := server.CountCalls(); !maps.Equal(actual, expected) {
		t.Errorf("CountCalls() = %v, expected %v", actual, expected)
	}
	const documentationPath = "../../../docs/accounts/ack.md"
	documentation, err := os.ReadFile(documentationPath)
	if err != nil {
		t.Fatal(err)
	}
	for action := range expected {
		if !strings.Contains(string(documentation), action) {
			t.Errorf("%s does not list %s", documentationPath, action)
		}
	}
}

func TestFailedCallsAreReportedAsUnchecked(t *testing.T) {
	tests := []struct {
		name           string
		fault          fakecloud.Fault
		timeout        time.Duration
		expectedReason string
	}{
		{name: "access denied", fault: fakecloud.Deny, timeout: time.Minute, expectedReason: "denied"},
		{name: "expired token", fault: fakecloud.Expire, timeout: time.Minute, expectedReason: "expired"},
		{name: "throttling", fault: fakecloud.ThrottleAlways, timeout: time.Minute, expectedReason: "throttled"},
		{name: "timeout", fault: fakecloud.Hang, timeout: 500 * time.Millisecond, expectedReason: "in time"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := fakeack.Start(t)
			server.Faults["*"] = test.fault
			result := checkLive(t, server, fullConfig, func(options *check.Options) { options.Account.Timeout = test.timeout })

			assertFindings(t, result.Findings)
			assertMatches(t, result.Unchecked, slices.Repeat([]string{test.expectedReason}, fullConfigQueryCount)...)
			if !strings.Contains(fmt.Sprint(result.Unchecked), "ram:GetRole") {
				t.Errorf("unchecked items = %v, expected the permission ram:GetRole", result.Unchecked)
			}
		})
	}
}

func TestFailedCallDoesNotSuppressOtherFindings(t *testing.T) {
	server := fakeack.Start(t)
	delete(server.Roles, auditRole)
	server.Faults["ram:GetRole"] = fakecloud.Throttle
	server.Faults["ram:ListPoliciesForRole"] = fakecloud.Deny

	result := checkLive(t, server, fullConfig)
	assertFindings(t, result.Findings, "^error.*"+auditRole)
	assertMatches(t, result.Unchecked, "denied.*ram:ListPoliciesForRole")
}

func TestProxyResponsesProduceNoFindings(t *testing.T) {
	for _, status := range []int{http.StatusOK, http.StatusNotFound} {
		t.Run(http.StatusText(status), func(t *testing.T) {
			server := fakeack.Start(t)
			proxy := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.WriteHeader(status)
				_, _ = io.WriteString(w, "{}")
			}))
			defer proxy.Close()
			fakeack.SetEndpoints(t, proxy.Listener.Addr().String())

			result := checkLive(t, server, fullConfig)
			assertFindings(t, result.Findings)
			assertMatches(t, result.Unchecked, slices.Repeat([]string{"could not be read|HTTP 404"}, fullConfigQueryCount)...)
		})
	}
}

func TestProviderBlockSelectsAccount(t *testing.T) {
	emptyKeys := "access_key = \"\"\nsecret_key = \"\""
	tests := []struct {
		name              string
		providerLines     []string
		expectedAccounts  []string
		expectedUnchecked []string
	}{
		{
			name:             "static keys",
			providerLines:    []string{`access_key = "key-of-2222"`, `secret_key = "secret-of-2222"`},
			expectedAccounts: []string{"2222 in cn-hangzhou"},
		},
		{
			name: "temporary keys",
			providerLines: []string{
				`access_key = "STS.key-of-2222"`,
				`secret_key = "temporary-secret-of-2222"`,
				`security_token = "token-secret-of-2222"`,
			},
			expectedAccounts: []string{"2222"},
		},
		{
			name:             "empty keys and a profile",
			providerLines:    []string{emptyKeys, `profile = "work"`},
			expectedAccounts: []string{"2222"},
		},
		{
			name:             "assume_role",
			providerLines:    []string{stsEndpointBlock, assumeRoleBlock},
			expectedAccounts: []string{"2222"},
		},
		{
			name: "assume_role_with_oidc",
			providerLines: []string{emptyKeys, stsEndpointBlock, formatBlock("assume_role_with_oidc",
				`role_arn = "acs:ram::2222:role/deploy"`, `oidc_provider_arn = "idp"`, `oidc_token = "secret-oidc-of-2222"`)},
			expectedAccounts: []string{"2222"},
		},
		{
			name:              "incorrect secret key",
			providerLines:     []string{`secret_key = "secret-of-none"`},
			expectedUnchecked: []string{"SignatureDoesNotMatch", "SignatureDoesNotMatch"},
		},
		{
			name:              "unknown argument",
			providerLines:     []string{"access_key = timestamp()"},
			expectedUnchecked: []string{"access_key"},
		},
	}
	const profiles = `{"profiles": [
  {"name": "work", "mode": "AK", "access_key_id": "key-of-2222", "access_key_secret": "secret-of-2222"}
]}`
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := fakeack.Start(t)
			testutil.WriteFiles(t, os.Getenv("HOME"), map[string]string{".aliyun/config.json": profiles})
			config := formatBlock(`provider "alicloud"`, test.providerLines...) + formatRole(`"app"`, "ecs.aliyuncs.com")

			result := checkLive(t, server, config)
			assertFindings(t, result.Findings)
			assertMatches(t, result.Accounts, test.expectedAccounts...)
			assertMatches(t, result.Unchecked, test.expectedUnchecked...)
		})
	}
}

func TestProviderAliasesReportOncePerAccount(t *testing.T) {
	server := fakeack.Start(t)
	delete(server.Roles, auditRole)
	delete(server.SecondAccount.Roles, auditRole)
	config := formatBlock(`provider "alicloud"`) +
		formatBlock(`provider "alicloud"`, `alias = "europe"`, `region = "eu-central-1"`) +
		formatBlock(`provider "alicloud"`, `alias = "other"`, assumeRoleBlock, stsEndpointBlock) +
		formatCluster("main") +
		formatCluster("europe", "provider = alicloud.europe", "vswitch_ids = null", `zone_ids = ["eu-central-1a"]`) +
		formatCluster("other", "provider = alicloud.other")

	result := checkLive(t, server, config)
	assertMatches(t, result.Accounts, "1111 in cn-hangzhou", "1111 in eu-central-1", "2222 in cn-hangzhou")
	assertFindings(t, result.Findings, auditRole+`.*kubernetes\.main`, auditRole+`.*kubernetes\.other`)
	if callCount := server.CountCalls()["sts:AssumeRole"]; callCount != 1 {
		t.Errorf("sts:AssumeRole was called %d times, expected 1", callCount)
	}
}
