package ack_test

import (
	"fmt"
	"strconv"
	"testing"

	"willapply/internal/testutil/fakecloud/fakeack"
)

const autoscalingBlock = "scaling_config {\nmin_size = 1\nmax_size = 3\n}"

func TestServiceRolesByFeature(t *testing.T) {
	runLiveCases(t, []liveCase{
		{
			name:   "complete account",
			config: fullConfig,
		},
		{
			name:     "one finding for three clusters",
			setup:    withoutRoles(auditRole),
			config:   formatCluster("main") + formatCluster("second") + formatCluster("third"),
			expected: []string{`^error\[account-prerequisite\] .* lacks the service role AliyunCSKubernetesAuditRole`},
		},
		{
			name:     "finding at the resource that requires the role",
			setup:    withoutRoles("AliyunOOSLifecycleHook4CSRole"),
			config:   formatPool("a") + formatPool("b", autoscalingBlock),
			expected: []string{`^error.*AliyunOOSLifecycleHook4CSRole.*node_pool\.b`},
		},
		{
			name:     "role that only a component uses",
			setup:    withoutRoles("AliyunCSManagedNetworkRole"),
			config:   formatCluster("main"),
			expected: []string{`^warning.*AliyunCSManagedNetworkRole`},
		},
		{
			name:     "audit log disabled",
			setup:    withoutRoles(auditRole),
			config:   formatCluster("main", "audit_log_config { enabled = false }"),
			expected: []string{`^warning.*AliyunCSKubernetesAuditRole`},
		},
		{
			name: "roles of unused features",
			setup: withoutRoles("AliyunCSManagedSecurityRole", "AliyunCSManagedEdgeRole",
				"AliyunCSManagedAutoScalerRole", "AliyunCSManagedNlcRole", "AliyunCSServerlessKubernetesRole"),
			config: fullConfig,
		},
		{
			name:     "secret encryption",
			setup:    withoutRoles("AliyunCSManagedSecurityRole"),
			config:   formatCluster("main", `encryption_provider_key = "k"`),
			expected: []string{`^error.*SecurityRole`},
		},
		{
			name:     "Edge profile",
			setup:    withoutRoles("AliyunCSManagedEdgeRole"),
			config:   formatCluster("main", `profile = "Edge"`),
			expected: []string{`^error.*EdgeRole`},
		},
		{
			name:     "Serverless profile",
			setup:    withoutRoles("AliyunCSManagedKubernetesRole", "AliyunCSServerlessKubernetesRole"),
			config:   formatCluster("main", `profile = "Serverless"`),
			expected: []string{`^warning.*ServerlessKubernetesRole`},
		},
		{
			name:     "autoscaled managed pool",
			setup:    withoutRoles("AliyunCSManagedAutoScalerRole", "AliyunCSManagedNlcRole"),
			config:   formatPool("a", autoscalingBlock, "management { enable = true }"),
			expected: []string{`^error.*AutoScalerRole`, `^warning.*NlcRole`},
		},
		{
			name:  "add-on resource",
			setup: withoutRoles("AliyunCSManagedAcrRole"),
			config: formatBlock(`resource "alicloud_cs_kubernetes_addon" "acr"`,
				`cluster_id = "c1"`, `name = "aliyun-acr-credential-helper"`),
			expected: []string{`^error.*AcrRole, for the add-on`},
		},
		{
			name:            "unread remote state",
			setup:           withoutRoles(auditRole),
			config:          formatBlock("terraform", `backend "oss" {}`) + formatCluster("main"),
			expected:        []string{`^warning.*AliyunCSKubernetesAuditRole.*\|.*state`},
			allowsUnchecked: true,
		},
		{
			name:     "missing service-linked roles",
			setup:    withoutRoles("AliyunServiceRoleForNatgw", "AliyunServiceRoleForAutoScaling"),
			config:   formatCluster("main") + formatPool("a") + formatPool("b"),
			expected: []string{`^warning.*ForNatgw`, `^warning.*ForAutoScaling`},
		},
		{
			name:   "cluster without a NAT gateway",
			setup:  withoutRoles("AliyunServiceRoleForNatgw"),
			config: formatCluster("main", "new_nat_gateway = false"),
		},
	})
}

func TestExistingServiceRoles(t *testing.T) {
	const defaultRole = "AliyunCSDefaultRole"
	runLiveCases(t, []liveCase{
		{
			name:     "role that trusts another service",
			setup:    withRole(defaultRole, fakeack.NewRole("ecs.aliyuncs.com", defaultRole+"Policy")),
			config:   formatCluster("main"),
			expected: []string{`^error.*does not trust cs.aliyuncs.com`},
		},
		{
			name:     "role without a policy",
			setup:    withRole(defaultRole, fakeack.NewRole("cs.aliyuncs.com")),
			config:   formatCluster("main"),
			expected: []string{`^error.*lacks its policy AliyunCSDefaultRolePolicy`},
		},
		{
			name:     "role with another policy",
			setup:    withRole(defaultRole, fakeack.NewRole("cs.aliyuncs.com", "AdministratorAccess")),
			config:   formatCluster("main"),
			expected: []string{`^warning.*other policies`},
		},
	})
}

func TestDeclaredServiceRoles(t *testing.T) {
	const randomID = "resource \"random_id\" \"main\" { byte_length = 4 }\n"
	role := formatRole(strconv.Quote(auditRole), "cs.aliyuncs.com")
	attachment := formatBlock(`resource "alicloud_ram_role_policy_attachment" "main"`,
		"role_name = alicloud_ram_role.main.id", `policy_name = "`+auditRole+`Policy"`, `policy_type = "System"`)
	dependentCluster := formatCluster("main", "depends_on = [alicloud_ram_role_policy_attachment.main]")

	runLiveCases(t, []liveCase{
		{
			name:   "cluster that depends on the attachment",
			setup:  withoutRoles(auditRole),
			config: role + attachment + dependentCluster,
		},
		{
			name:     "clusters without a dependency",
			setup:    withoutRoles(auditRole),
			config:   role + attachment + formatCluster("main") + formatCluster("second"),
			expected: []string{`^warning.*does not wait for alicloud_ram_role_policy_attachment.main`},
		},
		{
			name:     "role without an attachment",
			setup:    withoutRoles(auditRole),
			config:   role + formatCluster("main", "depends_on = [alicloud_ram_role.main]"),
			expected: []string{`^warning.*lacks its policy`},
		},
		{
			name:     "role that trusts another service",
			setup:    withoutRoles(auditRole),
			config:   formatRole(strconv.Quote(auditRole), "oos.aliyuncs.com") + attachment + dependentCluster,
			expected: []string{`^warning.*trusts "oos.aliyuncs.com"`},
		},
		{
			name:     "role with an unknown name",
			setup:    withoutRoles(auditRole),
			config:   randomID + formatRole("random_id.main.hex", "cs.aliyuncs.com") + formatCluster("main"),
			expected: []string{`^warning.*not yet known creates it`},
		},
		{
			name:     "role with a different name prefix",
			setup:    withoutRoles(auditRole),
			config:   randomID + formatRole(`"app-${random_id.main.hex}"`, "cs.aliyuncs.com") + formatCluster("main"),
			expected: []string{`^error.*AliyunCSKubernetesAuditRole`},
		},
		{
			name:     "role that already exists",
			config:   role,
			expected: []string{`^error\[ack-name-in-account\].*has the role`},
		},
	})
}

func TestGrantFixesServiceRole(t *testing.T) {
	tests := []struct {
		name              string
		providerVersion   string
		existingRole      *fakeack.Role
		expectedTerraform string
		expectedCommand   string
	}{
		{
			name:            "missing role",
			providerVersion: "1.270.0",
			expectedTerraform: `(?s)^resource "alicloud_ram_role" .*\n  role_name .*assume_role_policy_document ` +
				`.*attachment.*depends_on`,
			expectedCommand: `^aliyun ram CreateRole .*"cs.aliyuncs.com".* &&\n` +
				`aliyun ram AttachPolicyToRole .*RolePolicy --PolicyType System$`,
		},
		{
			name:              "missing role with a provider before 1.252.0",
			providerVersion:   "1.246.0",
			expectedTerraform: `(?s)^resource "alicloud_ram_role" .*\n  name .*\n  document `,
			expectedCommand:   `CreateRole`,
		},
		{
			name:              "missing policy",
			providerVersion:   "1.270.0",
			existingRole:      fakeack.NewRole("cs.aliyuncs.com"),
			expectedTerraform: `^resource "alicloud_ram_role_policy_attachment" [^\[]*$`,
			expectedCommand:   `^aliyun ram AttachPolicyToRole .*$`,
		},
		{
			name:              "incorrect trust policy",
			providerVersion:   "1.270.0",
			existingRole:      fakeack.NewRole("ecs.aliyuncs.com", auditRole+"Policy"),
			expectedTerraform: `^$`,
			expectedCommand:   `^aliyun ram UpdateRole .*$`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := fakeack.Start(t)
			server.Roles[auditRole] = test.existingRole
			requirement := fmt.Sprintf(`alicloud = { source = "aliyun/alicloud", version = %q }`, test.providerVersion)
			terraformBlock := formatBlock("terraform", formatBlock("required_providers", requirement))

			findings := checkLive(t, server, terraformBlock+formatCluster("main")).Findings
			if len(findings) != 1 {
				t.Fatalf("findings = %v, expected exactly one", findings)
			}
			grant := findings[0].Grant
			assertMatches(t, []string{grant.Terraform, grant.Command}, test.expectedTerraform, test.expectedCommand)
			if grant.Terraform == "" {
				return
			}
			cluster := formatCluster("main", "depends_on = [alicloud_ram_role_policy_attachment."+auditRole+"]")
			assertFindings(t, checkLive(t, server, terraformBlock+grant.Terraform+cluster).Findings)
		})
	}
}
