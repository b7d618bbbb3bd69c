// Package fakeeks implements the subset of STS, IAM, EC2, EKS and Service Quotas that the live EKS rules call.
package fakeeks

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"

	"willapply/internal/testutil/fakecloud"
)

// The default identity, and the credentials that the server accepts. An access key ID is AccessKeyPrefix followed by
// an account ID. All access keys share SecretKey, and all role sessions share SessionToken.
const (
	AccountID        = "123456789012"
	Region           = "us-east-1"
	AccessKeyPrefix  = "AKIA"
	SecretKey        = "secret-of-every-key"
	SessionToken     = "token-of-every-session"
	WebIdentityToken = "token-of-the-web-identity"
	sessionKeyPrefix = "ASIA"
)

// API is the state of the fake cloud. All accounts and regions share the same objects.
type API struct {
	// Roles is keyed by lowercase role name.
	Roles      map[string]Role
	PolicyARNs []string

	VPCs          []VPC
	Subnets       []Subnet
	InstanceTypes map[string]InstanceType
	Instances     []Instance
	// ElasticIPPools contains the address pool of each Elastic IP address.
	ElasticIPPools []string

	// VersionStatuses maps a Kubernetes version to its support status.
	VersionStatuses map[string]string
	// Addons maps an add-on name and an add-on version to the compatible Kubernetes versions.
	Addons   map[string]map[string][]string
	Clusters map[string]Cluster

	// AppliedQuotas and DefaultQuotas map a quota code to its value.
	AppliedQuotas, DefaultQuotas map[string]int

	// PageSize is the maximum number of items in a response.
	PageSize int
	// RequestLog contains "ACTION ACCOUNT REGION" for each authenticated request.
	RequestLog []string
	// AssumeRoleRequests contains the parameters of each request that assumed a role.
	AssumeRoleRequests []url.Values
}

// New returns an account with two VPCs, a role for each EKS resource type, and a cluster named "old".
func New() *API {
	const policyPrefix = "arn:aws:iam::aws:policy/"
	zones := []string{Region + "a", Region + "b", Region + "e"}
	return &API{
		Roles: map[string]Role{
			"cluster": NewRole("eks.amazonaws.com", policyPrefix+"AmazonEKSClusterPolicy"),
			"nodes": NewRole("ec2.amazonaws.com",
				policyPrefix+"AmazonEKS_CNI_Policy",
				policyPrefix+"AmazonEKSWorkerNodePolicy",
				policyPrefix+"AmazonEC2ContainerRegistryReadOnly"),
			"fargate": NewRole("eks-fargate-pods.amazonaws.com", policyPrefix+"AmazonEKSFargatePodExecutionRolePolicy"),
			"bare":    NewRole("eks.amazonaws.com"),
		},
		PolicyARNs: []string{
			policyPrefix + "AmazonEKSClusterPolicy",
			policyPrefix + "AmazonEKSWorkerNodePolicy",
			"arn:aws:iam::" + AccountID + ":policy/team",
		},
		VPCs: []VPC{
			{ID: "vpc-main", NameTag: "main", OwnerID: AccountID, CIDRBlocks: []string{"10.0.0.0/16", "10.1.0.0/16"}},
			{ID: "vpc-default", OwnerID: AccountID, CIDRBlocks: []string{"172.31.0.0/16"}, IsDefault: true},
		},
		Subnets: []Subnet{
			{"subnet-a", "private", "vpc-main", "10.0.1.0/24", zones[0], "use1-az1", 250},
			{"subnet-b", "private", "vpc-main", "10.0.2.0/24", zones[1], "use1-az2", 250},
			{"subnet-e", "edge", "vpc-main", "10.0.3.0/24", zones[2], "use1-az3", 250},
			{"subnet-full", "full", "vpc-main", "10.0.4.0/28", zones[0], "use1-az1", 3},
			{"subnet-default", "default", "vpc-default", "172.31.0.0/20", zones[1], "use1-az2", 4000},
		},
		InstanceTypes: map[string]InstanceType{
			"t3.medium":  {VCPUCount: 2, Zones: zones},
			"m5.large":   {VCPUCount: 2, Zones: zones},
			"m7i.xlarge": {VCPUCount: 4, Zones: zones[:1]},
			"g5.xlarge":  {VCPUCount: 4, Zones: zones},
		},
		Instances: []Instance{
			{Type: "m5.large", State: "running"},
			{Type: "m5.large", State: "stopped"},
			{Type: "m7i.xlarge", State: "running", Lifecycle: "spot"},
		},
		ElasticIPPools: []string{"amazon", "amazon", "amazon", "amazon", "ipv4pool-ec2-custom"},
		VersionStatuses: map[string]string{
			"1.32": "UNSUPPORTED", "1.33": "EXTENDED_SUPPORT", "1.34": "STANDARD_SUPPORT", "1.35": "STANDARD_SUPPORT",
		},
		Addons: map[string]map[string][]string{
			"vpc-cni": {"v1.19.0-eksbuild.1": {"1.33"}, "v1.20.4-eksbuild.2": {"1.33", "1.34"}},
		},
		Clusters: map[string]Cluster{
			"old": {Version: "1.34", VPCID: "vpc-main", NodeGroups: []string{"batch", "system"}},
		},
		AppliedQuotas: map[string]int{
			"L-F678F1CE": 5,  // VPCs
			"L-0263D0A3": 5,  // Elastic IP addresses
			"L-1216C47A": 32, // standard On-Demand vCPUs
			"L-34B43A08": 32, // standard Spot vCPUs
			"L-DB2E81BA": 0,  // G and VT On-Demand vCPUs
		},
		DefaultQuotas: map[string]int{"L-1194D53C": 100}, // EKS clusters
		PageSize:      100,
	}
}

// Start serves the API until the test ends, and sets the environment variables that select its URL and credentials.
func (a *API) Start(t testing.TB) *fakecloud.Server {
	server := fakecloud.Start(t, a)
	t.Setenv("AWS_ENDPOINT_URL", server.URL)
	t.Setenv("AWS_REGION", Region)
	t.Setenv("AWS_ACCESS_KEY_ID", AccessKeyPrefix+AccountID)
	t.Setenv("AWS_SECRET_ACCESS_KEY", SecretKey)
	return server
}

// ClassifyRequest implements fakecloud.API.
func (a *API) ClassifyRequest(r *http.Request) (string, bool) {
	action := parseRequest(nil, r).action
	isReadOnly := slices.ContainsFunc([]string{"Get", "List", "Describe", "AssumeRole"}, func(prefix string) bool {
		return strings.HasPrefix(action, prefix)
	})
	return cmp.Or(action, r.Method+" "+r.URL.Path), isReadOnly
}

type errorResponse struct {
	status int
	code   string
}

// faultResponses maps a service to its responses for fakecloud.Deny, Expire and Throttle, in that order.
var faultResponses = map[string][3]errorResponse{
	"sts": {{403, "AccessDenied"}, {403, "ExpiredToken"}, {400, "Throttling"}},
	"iam": {{403, "AccessDenied"}, {403, "ExpiredToken"}, {400, "Throttling"}},
	"ec2": {{403, "UnauthorizedOperation"}, {400, "RequestExpired"}, {503, "RequestLimitExceeded"}},
	"eks": {{403, "AccessDeniedException"}, {403, "ExpiredTokenException"}, {429, "TooManyRequestsException"}},
	"servicequotas": {
		{400, "AccessDeniedException"}, {400, "ExpiredTokenException"}, {400, "TooManyRequestsException"},
	},
}

// WriteFault implements fakecloud.API.
func (a *API) WriteFault(w http.ResponseWriter, r *http.Request, fault fakecloud.Fault) {
	request := parseRequest(w, r)
	response := faultResponses[request.service][fault-fakecloud.Deny]
	request.writeError(response.status, response.code)
}

// ServeHTTP verifies the signature of r and dispatches r to the service in its credential scope.
func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	request := parseRequest(w, r)
	if !request.isAuthenticated() {
		request.writeError(http.StatusForbidden, "SignatureDoesNotMatch")
		return
	}
	a.RequestLog = append(a.RequestLog, request.action+" "+request.extractAccountID()+" "+request.region)
	handlers := map[string]func(apiRequest){
		"sts": a.serveSTS, "iam": a.serveIAM, "ec2": a.serveEC2, "eks": a.serveEKS, "servicequotas": a.serveQuotas,
	}
	handlers[request.service](request)
}

// selectPage returns the page of items that starts at token, and the token of the next page or "".
func selectPage[T any](items []T, token string, pageSize int) (page []T, nextToken string) {
	// The special characters detect a client that does not URL-encode the token.
	const tokenPrefix = "page+/="
	start, _ := strconv.Atoi(strings.TrimPrefix(token, tokenPrefix)) // An empty token yields 0.
	if end := start + pageSize; end < len(items) {
		return items[start:end], fmt.Sprint(tokenPrefix, end)
	}
	return append([]T{}, items[min(start, len(items)):]...), ""
}
