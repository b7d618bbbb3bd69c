package eks_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/rules/eks"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeeks"
	"willapply/internal/testutil/ruletest"
)

func TestLiveRules(t *testing.T) {
	fakeeks.New().Start(t)
	ruletest.RunArchives(t, "testdata/live/*.txtar", ruletest.WithLive)
}

func TestOfflineExamplesStillFailInLiveMode(t *testing.T) {
	fakeeks.New().Start(t)
	for _, rule := range eks.Rules.Rules {
		if rule.IsLive {
			continue
		}
		t.Run(string(rule.Name), func(t *testing.T) {
			findings := checkLive(t, eks.Rules.ReadExample(rule)).Findings
			if !slices.ContainsFunc(findings, func(finding diag.Finding) bool { return finding.Rule == rule.Name }) {
				t.Errorf("findings = %v, expected a finding of %s", findings, rule.Name)
			}
		})
	}
}

func TestLiveRulesWithAccountVariants(t *testing.T) {
	const (
		clusterQuota  = "L-1194D53C"
		vpcQuota      = "L-F678F1CE"
		onDemandQuota = "L-1216C47A"
		spotQuota     = "L-34B43A08"

		clusterRole    = `"arn:aws:iam::123456789012:role/cluster"`
		clusterSubnets = `["subnet-a", "subnet-b"]`
		nodeSubnets    = `["subnet-b", "subnet-a"]`
		newRole        = `resource "aws_iam_role" "new" {
		  name               = "new"
		  assume_role_policy = jsonencode({ Statement = [
		    { Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "eks.amazonaws.com" } }
		  ] })
		}`
		attachment = `resource "aws_iam_role_policy_attachment" "bare" {
		  role       = "bare"
		  policy_arn = "arn:aws:iam::aws:policy/AmazonEKSClusterPolicy"
		}`
		dataSources = `data "aws_vpc" "main" { tags = { Name = "main" } }
		data "aws_subnets" "all" {
		  filter {
		    name   = "vpc-id"
		    values = [data.aws_vpc.main.id]
		  }
		}
		data "aws_subnet" "one" { cidr_block = "10.0.1.0/24" }
		`
	)
	setTrustStatement := func(statement string) func(*fakeeks.API) {
		return func(api *fakeeks.API) {
			role := api.Roles["cluster"]
			role.TrustPolicy = `{"Statement": ` + statement + `}`
			api.Roles["cluster"] = role
		}
	}
	setQuota := func(code string, value int) func(*fakeeks.API) {
		return func(api *fakeeks.API) { api.AppliedQuotas[code] = value }
	}
	tests := []struct {
		name, config, state string
		modifyAccount       func(*fakeeks.API)
		expected            []string
	}{
		{
			name:     "missing role with a path",
			config:   editBaseConfig("role/cluster", "role/team/missing"),
			expected: []string{`^error\[account-prerequisite\] the account has no role`},
		},
		{
			name: "missing role with an ARN from data sources",
			config: editBaseConfig(
				clusterRole,
				`"arn:${data.aws_partition.p.partition}:iam::${data.aws_caller_identity.me.account_id}:role/missing"`,
			) +
				`data "aws_caller_identity" "me" {}` +
				"\n" +
				`data "aws_partition" "p" {}`,
			expected: []string{`^error.*no role`},
		},
		{
			name: "role created by a dependency",
			config: editBaseConfig(
				clusterRole,
				`"arn:aws:iam::123456789012:role/new"`+"\ndepends_on = [aws_iam_role.new]",
			) +
				newRole,
		},
		{
			name:     "role created without a dependency",
			config:   editBaseConfig("role/cluster", "role/new") + newRole,
			expected: []string{`^warning.*no role.*before aws_iam_role.new is created`},
		},
		{
			name: "role from a data source",
			config: editBaseConfig(clusterRole, "data.aws_iam_role.r.arn") +
				`data "aws_iam_role" "r" { name = "bare" }`,
			expected: []string{`^warning.*lacks AmazonEKSClusterPolicy`},
		},
		{
			name: "data source without role",
			config: editBaseConfig(clusterRole, "data.aws_iam_role.r.arn") +
				`data "aws_iam_role" "r" { name = "missing" }`,
			expected: []string{`^error\[eks-look-up-fails\].* 0 matches.*at plan`},
		},
		{
			name:   "trusted service in a list",
			config: baseConfig,
			modifyAccount: setTrustStatement(
				`{"Effect": "Allow", "Principal": {"Service": ["ec2.amazonaws.com", "eks.amazonaws.com"]}}`,
			),
		},
		{
			name:          "wildcard principal",
			config:        baseConfig,
			modifyAccount: setTrustStatement(`[{"Effect": "Allow", "Principal": "*"}]`),
		},
		{
			name:          "Deny statement for the service",
			config:        baseConfig,
			modifyAccount: setTrustStatement(`[{"Effect": "Deny", "Principal": {"Service": "eks.amazonaws.com"}}]`),
			expected:      []string{`^error.*does not trust eks.amazonaws.com`},
		},
		{
			name:          "malformed trust policy",
			config:        baseConfig,
			modifyAccount: setTrustStatement(`[`),
			expected:      []string{`^unchecked.*IAM roles.*could not be read`},
		},
		{
			name: "policy attached by a dependency",
			config: editBaseConfig(
				clusterRole,
				`"arn:aws:iam::123456789012:role/bare"`+"\ndepends_on = [aws_iam_role_policy_attachment.bare]",
			) +
				attachment,
		},
		{
			name:     "policy attached without a dependency",
			config:   editBaseConfig("role/cluster", "role/bare") + attachment,
			expected: []string{`^warning.*from aws_iam_role_policy_attachment.bare, which is not awaited`},
		},
		{
			name:   "role with an inline policy",
			config: baseConfig,
			modifyAccount: func(api *fakeeks.API) {
				role := fakeeks.NewRole("eks.amazonaws.com")
				role.InlinePolicyNames = []string{"custom"}
				api.Roles["cluster"] = role
			},
			expected: []string{`^unchecked.*permissions of AmazonEKSClusterPolicy`},
		},
		{
			name:     "missing customer managed policy",
			config:   editBaseConfig("policy/team", "policy/missing"),
			expected: []string{`^error\[eks-policy-missing\]`},
		},
		{
			name: "customer managed policy created by a dependency",
			config: editBaseConfig(`policy/team"`, `policy/new"`+"\ndepends_on = [aws_iam_policy.new]") +
				`resource "aws_iam_policy" "new" {
		  name   = "new"
		  policy = jsonencode({ Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "*" }] })
		}`,
		},
		{
			name:     "existing subnets in one zone",
			config:   editBaseConfig(clusterSubnets, `["subnet-a", "subnet-full"]`),
			expected: []string{`^error\[eks-one-zone\].*use1-az1 \(in the account\)`, `^warning.*3 addresses free`},
		},
		{
			name:     "existing subnet in an unsupported zone",
			config:   editBaseConfig(clusterSubnets, `["subnet-a", "subnet-e"]`),
			expected: []string{`^error\[eks-zone-without-control-plane\]`},
		},
		{
			name:     "existing subnets in different VPCs",
			config:   editBaseConfig(nodeSubnets, `["subnet-default"]`),
			expected: []string{`^error\[eks-other-vpc\].*vpc-default`},
		},
		{
			name: "service range overlaps the existing VPC",
			config: editBaseConfig(
				"vpc_config {",
				`kubernetes_network_config { service_ipv4_cidr = "10.1.0.0/20" }`+"\nvpc_config {",
			),
			expected: []string{`^error\[eks-service-range-in-vpc\].*10.1.0.0/16`},
		},
		{
			name: "existing subnets without IPv6 ranges",
			config: editBaseConfig(
				"vpc_config {",
				`kubernetes_network_config { ip_family = "ipv6" }`+"\nvpc_config {",
			),
			expected: []string{
				`^error\[eks-ipv6-subnets\].*cluster.main`,
				`^error\[eks-ipv6-subnets\].*node_group.main`,
			},
		},
		{
			name: "new subnet outside the VPC of a data source",
			config: editBaseConfig(clusterSubnets, `[data.aws_subnet.one.id, aws_subnet.new.id]`) +
				dataSources +
				`resource "aws_subnet" "new" {
		  vpc_id     = data.aws_vpc.main.id
		  cidr_block = "10.99.0.0/24"
		}`,
			expected: []string{`^error\[subnet-outside-network\]`},
		},
		{
			name: "VPC in state",
			config: editBaseConfig(clusterSubnets, `["subnet-b", aws_subnet.new.id]`, "10.9.0.0/16", "10.0.0.0/16") +
				`resource "aws_subnet" "new" {
			  vpc_id     = aws_vpc.extra.id
			  cidr_block = "10.0.9.0/24"
			}`,
			state: formatState("aws_vpc", "extra", `"id": "vpc-main", "cidr_block": "10.0.0.0/16"`),
		},
		{
			name:     "VPC missing",
			config:   `resource "aws_security_group" "a" { vpc_id = "vpc-missing" }`,
			expected: []string{`^error.*no VPC "vpc-missing"`},
		},
		{
			name:     "subnets from aws_subnets",
			config:   editBaseConfig(clusterSubnets, "data.aws_subnets.all.ids") + dataSources,
			expected: []string{`^error.*a subnet in use1-az3`, `^warning.*3 addresses free`},
		},
		{
			name:     "more nodes than free addresses",
			config:   editBaseConfig(nodeSubnets, `["subnet-full"]`, "desired_size = 2", "desired_size = 4"),
			expected: []string{`^error.*4 nodes do not fit`},
		},
		{
			name:   "as many nodes as free addresses",
			config: editBaseConfig(nodeSubnets, `["subnet-full"]`, "desired_size = 2", "desired_size = 3"),
		},
		{
			name:     "instance type offered in one of two zones",
			config:   editBaseConfig("m5.large", "m7i.xlarge"),
			expected: []string{`^warning.*not offered in us-east-1b`},
		},
		{
			name:     "instance type offered in no selected zone",
			config:   editBaseConfig("m5.large", "m7i.xlarge", nodeSubnets, `["subnet-b"]`),
			expected: []string{`^error.*not offered in us-east-1b`},
		},
		{
			name:     "instance type not offered in the region",
			config:   editBaseConfig("m5.large", "m5.lage"),
			expected: []string{`^error.*not offered in the region`, `^unchecked.*no vCPU count`},
		},
		{
			name:     "unknown instance type",
			config:   editBaseConfig(`"m5.large"`, "var.type") + `variable "type" {}`,
			expected: []string{`^unchecked.*var.type`, `^unchecked.*an instance type is unknown`},
		},
		{
			name:     "one of two instance types offered",
			config:   editBaseConfig(`"m5.large"`, `"m5.lage", "m5.large"`),
			expected: []string{`^warning.*not offered in the region`},
		},
		{
			name:   "unsupported Kubernetes version",
			config: editBaseConfig(`"1.34"`, `"1.32"`),
			expected: []string{
				`^error.*only 1.33, 1.34 and 1.35`,
				`^error.*does not offer "vpc-cni" for Kubernetes "1.32"`,
			},
		},
		{
			name:     "add-on unknown",
			config:   editBaseConfig(`"vpc-cni"`, `"vpc-cnj"`),
			expected: []string{`^error.*no add-on "vpc-cnj"`},
		},
		{
			name:     "nodes in another VPC",
			config:   editBaseConfig(`["subnet-a"]`, `["subnet-default"]`),
			expected: []string{`^error.*in vpc-default, and the cluster in vpc-main`},
		},
		{
			name:     "node version newer than the existing cluster",
			config:   editBaseConfig(`node_group_name = "more"`, `version = "1.35"`),
			expected: []string{`^error.*their cluster is 1.34`},
		},
		{
			name:     "node group name in use",
			config:   editBaseConfig(`node_group_name = "more"`, `node_group_name = "system"`),
			expected: []string{`^error\[eks-name-exists\]`},
		},
		{
			name:     "role name in use with different case",
			config:   strings.Replace(roleConfig, `= "nodes"`, `= "Nodes"`, 1),
			expected: []string{`^error\[eks-name-exists\]`},
		},
		{
			name:   "role in state",
			config: roleConfig,
			state:  formatState("aws_iam_role", "nodes", `"id": "nodes", "name": "nodes"`),
		},
		{
			name:     "role name in use by a removed resource",
			config:   roleConfig,
			state:    formatState("aws_iam_role", "previous", `"id": "nodes", "name": "nodes"`),
			expected: []string{`^warning\[missing-move\]`},
		},
		{
			name:   "role imported",
			config: roleConfig + "import {\nto = aws_iam_role.nodes\nid = \"nodes\"\n}",
		},
		{
			name:          "clusters at the limit",
			config:        baseConfig,
			modifyAccount: setQuota(clusterQuota, 1),
			expected:      []string{`^error.*allows 1 clusters`},
		},
		{
			name:          "VPCs at the limit",
			config:        baseConfig,
			modifyAccount: setQuota(vpcQuota, 2),
			expected:      []string{`^error.*allows 2 VPCs`},
		},
		{
			name:   "shared VPC",
			config: baseConfig,
			modifyAccount: func(api *fakeeks.API) {
				api.AppliedQuotas[vpcQuota] = 2
				api.VPCs[0].OwnerID = "210987654321"
			},
		},
		{
			name:          "VPC replaced",
			config:        baseConfig,
			modifyAccount: setQuota(vpcQuota, 2),
			state:         formatState("aws_vpc", "extra", `"id": "vpc-x", "cidr_block": "10.8.0.0/16"`),
		},
		{
			name:          "VPC destroyed in the same run",
			config:        baseConfig,
			modifyAccount: setQuota(vpcQuota, 2),
			state:         formatState("aws_vpc", "previous", `"id": "vpc-x"`),
			expected:      []string{`^warning.*allows 2 VPCs`},
		},
		{
			name:          "vCPU usage equal to the quota",
			config:        baseConfig,
			modifyAccount: setQuota(onDemandQuota, 8),
		},
		{
			name:          "vCPU quota exceeded with running instances",
			config:        baseConfig,
			modifyAccount: setQuota(onDemandQuota, 7),
			expected:      []string{`^warning.*2 are in use, and the run adds 6`},
		},
		{
			name:          "Spot vCPU quota exceeded",
			config:        editBaseConfig("instance_types ", "capacity_type = \"SPOT\"\ninstance_types "),
			modifyAccount: setQuota(spotQuota, 3),
			expected:      []string{`^error.*standard Spot.*4 are in use, and the run adds 4`},
		},
		{
			name:          "quota unknown",
			config:        baseConfig,
			modifyAccount: func(api *fakeeks.API) { clear(api.DefaultQuotas) },
			expected:      []string{`^unchecked.*quotas of eks.*NoSuchResourceException`},
		},
		{
			name: "paginated responses",
			config: editBaseConfig(
				`name     = "main"`,
				`name = "zeta"`,
				`node_group_name = "more"`,
				`node_group_name = "system"`,
			),
			modifyAccount: func(api *fakeeks.API) {
				api.PageSize = 1
				api.Clusters["zeta"] = fakeeks.Cluster{}
				api.AppliedQuotas[vpcQuota] = 2
			},
			expected: []string{`"zeta" is taken`, `"system" is taken`, `2 VPCs.*2 are in use`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			api := fakeeks.New()
			if test.modifyAccount != nil {
				test.modifyAccount(api)
			}
			api.Start(t)
			result := checkLive(t, test.config, func(options *check.Options) {
				if test.state != "" {
					stateDirectory := testutil.WriteTempFiles(t, map[string]string{"state": test.state})
					options.StatePath = filepath.Join(stateDirectory, "state")
				}
			})
			assertResults(t, result, test.expected...)
		})
	}
}

func TestGrantCreatesMissingRole(t *testing.T) {
	fakeeks.New().Start(t)
	result := checkLive(t, editBaseConfig("role/cluster", "role/team/eks.main"))
	assertResults(t, result, "no role")

	grant := result.Findings[0].Grant
	if !strings.Contains(grant.Command, "create-role --role-name eks.main --path /team/ ") {
		t.Errorf("Command = %q, expected create-role with the role's name and path", grant.Command)
	}
	if !strings.Contains(grant.Terraform, "policy/AmazonEKSClusterPolicy") {
		t.Errorf("Terraform = %q, expected an attachment of AmazonEKSClusterPolicy", grant.Terraform)
	}
	assertResults(t, checkLive(t, grant.Terraform))
}

func TestGrantIsOmittedForSensitiveRoleName(t *testing.T) {
	fakeeks.New().Start(t)
	variable := "variable \"role\" {\nsensitive = true\n}"
	result := checkLive(t, editBaseConfig("role/cluster", "role/${var.role}")+variable, func(options *check.Options) {
		options.Environ = append(options.Environ, "TF_VAR_role=secret-of-the-user")
	})
	assertResults(t, result, "no role")
	if grant := result.Findings[0].Grant; grant != (diag.Grant{}) {
		t.Errorf("Grant = %v, expected an empty grant", grant)
	}
}
