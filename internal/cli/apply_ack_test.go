package cli_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/creack/pty"

	"willapply/internal/cli"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeack"
)

const (
	ackBootstrapDir = "willapply-bootstrap/alicloud"
	ackManagedRole  = "AliyunCSManagedKubernetesRole"
)

// ackCredentialsOverride sets the credentials in the provider block, so that the bootstrap module must receive them.
// It is valid in both Terraform 0.11 and later syntax.
const ackCredentialsOverride = `
provider "alicloud" {
  access_key = "${var.first}"
  secret_key = "${var.second}"
}
`

// ackInventory counts the objects in an account.
type ackInventory struct{ vpcs, vswitches, natGateways, eips, snatEntries, clusters int }

var (
	ackNetworkInventory = ackInventory{vpcs: 1, vswitches: 1, natGateways: 1, eips: 1, snatEntries: 1}
	ackFullInventory    = ackInventory{vpcs: 1, vswitches: 1, natGateways: 1, eips: 1, snatEntries: 1, clusters: 1}
)

// ackFixture is a copy of an example, with an account that has no networks and no audit role.
type ackFixture struct {
	*testutil.Workspace
	server     *fakeack.Server
	t          *testing.T
	enginePath string
}

func newACKFixture(t *testing.T, engine testutil.Engine, providerPath, exampleDir string) ackFixture {
	config, err := os.ReadFile(filepath.Join("../../examples", exampleDir, "main.tf"))
	if err != nil {
		t.Fatal(err)
	}
	workspace := engine.NewWorkspace(t, map[string]string{
		"main.tf":          string(config),
		"keys_override.tf": ackCredentialsOverride,
		"keys.tf":          "variable \"first\" {}\nvariable \"second\" {}\n",
	})
	server := fakeack.Start(t)
	server.AllowWrites = true
	server.VPCs = nil
	server.VSwitches = nil
	delete(server.Roles, ackAuditRole)

	workspace.AddAlicloudProvider("1.270.0", providerPath)
	for _, entry := range workspace.Env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	t.Setenv("ALIBABA_CLOUD_ACCESS_KEY_ID", "")
	t.Setenv("ALIBABA_CLOUD_ACCESS_KEY_SECRET", "")
	t.Setenv("TF_VAR_first", server.AccessKey)
	t.Setenv("TF_VAR_second", server.SecretKey)
	workspace.Env = os.Environ()
	return ackFixture{Workspace: workspace, server: server, t: t, enginePath: engine.Path(t)}
}

// assertCommand runs a willapply command and asserts its exit status and substrings of its output.
// It also asserts that neither the output nor any file contains the credentials.
func (f ackFixture) assertCommand(command string, expectedStatus cli.Status, expectedSubstrings ...string) {
	f.t.Helper()
	output, status := runWillapply(f.t, append(strings.Fields(command), f.Dir, "--engine", f.enginePath)...)
	isMissing := func(substring string) bool { return !strings.Contains(output, substring) }
	if status != expectedStatus || slices.ContainsFunc(expectedSubstrings, isMissing) {
		f.t.Fatalf("%s: exit status %v, expected %v and %q\n%s", command, status, expectedStatus, expectedSubstrings, output)
	}
	contents := f.readFiles()
	contents["the output"] = output
	for name, content := range contents {
		if strings.Contains(content, f.server.SecretKey) || strings.Contains(content, f.server.AccessKey) {
			f.t.Errorf("%s: %s contains credentials:\n%s", command, name, content)
		}
	}
}

// readFiles returns the content of each regular file in the workspace by relative path.
func (f ackFixture) readFiles() map[string]string {
	contents := map[string]string{}
	root := os.DirFS(f.Dir)
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := fs.ReadFile(root, name)
		contents[name] = string(content)
		return err
	})
	if err != nil {
		f.t.Fatal(err)
	}
	return contents
}

// assertAccount asserts the objects in the account, and whether the audit role exists with its policy.
func (f ackFixture) assertAccount(expected ackInventory, expectsAuditRole bool) {
	f.t.Helper()
	account := f.server.Account
	actual := ackInventory{
		vpcs:        len(account.VPCs),
		vswitches:   len(account.VSwitches),
		natGateways: len(account.NATGateways),
		eips:        len(account.EIPs),
		snatEntries: len(account.SNATEntries),
		clusters:    len(account.Clusters),
	}
	if actual != expected {
		f.t.Fatalf("inventory = %+v, expected %+v", actual, expected)
	}
	role := account.Roles[ackAuditRole]
	if (role != nil) != expectsAuditRole || expectsAuditRole && len(role.Policies) != 1 {
		f.t.Fatalf("audit role = %v, expected existence = %t", role, expectsAuditRole)
	}
}

// assertBootstrapState asserts that the bootstrap module's state contains exactly roleNames and their attachments.
func (f ackFixture) assertBootstrapState(roleNames ...string) {
	f.t.Helper()
	var state struct{ Resources []struct{ Type, Name string } }
	if err := json.Unmarshal([]byte(f.readFiles()[ackBootstrapDir+"/terraform.tfstate"]), &state); err != nil {
		f.t.Fatal(err)
	}
	var patterns []string
	for _, resourceType := range []string{"alicloud_ram_role", "alicloud_ram_role_policy_attachment"} {
		for _, roleName := range roleNames {
			patterns = append(patterns, fmt.Sprintf("^{%s %s}$", resourceType, roleName))
		}
	}
	assertElementsMatch(f.t, state.Resources, patterns...)
}

// setTerminalInput replaces standard input with a pseudoterminal that provides lines.
func (f ackFixture) setTerminalInput(lines ...string) {
	controller, terminal, err := pty.Open()
	if err != nil {
		f.t.Fatal(err)
	}
	originalStdin := os.Stdin
	os.Stdin = terminal
	f.t.Cleanup(func() {
		os.Stdin = originalStdin
		_ = controller.Close()
		_ = terminal.Close()
	})
	if _, err := controller.WriteString(strings.Join(lines, "\n") + "\n"); err != nil {
		f.t.Fatal(err)
	}
}

// runBootstrapCommand runs the engine's apply or destroy command in the bootstrap module.
func (f ackFixture) runBootstrapCommand(command string) {
	f.Run("-chdir="+ackBootstrapDir, command, "-auto-approve",
		"-var=access_key="+f.server.AccessKey, "-var=secret_key="+f.server.SecretKey)
}

// TestACKMissingRole runs the workflows of examples/missing-role with each engine.
func TestACKMissingRole(t *testing.T) {
	for _, engine := range testutil.Engines {
		engine.Path(t) // Skips the test before the provider is built if the engine is unavailable.
	}
	providerPath := testutil.BuildACKProvider(t)
	t.Setenv("WILLAPPLY_CACHE_DIR", t.TempDir())
	tests := []struct {
		name       string
		exampleDir string
		verify     func(ackFixture)
	}{
		{name: "engine apply", exampleDir: "missing-role", verify: ackFixture.verifyPartialApply},
		{name: "grant flag", exampleDir: "missing-role", verify: ackFixture.verifyGrantFlag},
		{name: "grant prompt", exampleDir: "missing-role", verify: ackFixture.verifyGrantPrompt},
		{name: "bootstrap module", exampleDir: "missing-role", verify: ackFixture.verifyBootstrapModule},
		{name: "syntax upgrade", exampleDir: "missing-role/terraform-0.11", verify: ackFixture.verifySyntaxUpgrade},
	}
	for _, engine := range testutil.Engines {
		for _, test := range tests {
			t.Run(string(engine)+"/"+test.name, func(t *testing.T) {
				test.verify(newACKFixture(t, engine, providerPath, test.exampleDir))
			})
		}
	}
}

func (f ackFixture) verifyPartialApply() {
	f.Run("init")
	assertElementsMatch(f.t, f.CollectErrors("apply", "-auto-approve"), "CreateCluster.*ErrKubernetesAuditRoleNotAttach")
	f.assertAccount(ackNetworkInventory, false)
}

func (f ackFixture) verifyGrantFlag() {
	const grantCommand = "apply --auto-approve --grant"
	f.Run("init")
	filesBefore := f.readFiles()
	f.server.AllowWrites = false
	f.assertCommand("apply --auto-approve", cli.Failed,
		"lacks the service role "+ackAuditRole, "Nothing was granted", "Nothing was changed")

	// --grant changes nothing if another error stops the run.
	defaultRole := f.server.Roles["AliyunCSDefaultRole"]
	originalTrustPolicy := defaultRole.TrustPolicy
	defaultRole.TrustPolicy = fakeack.NewRole("ecs.aliyuncs.com").TrustPolicy
	f.assertCommand(grantCommand, cli.Failed, "other errors stop the run", "2 errors", "Nothing was changed")
	defaultRole.TrustPolicy = originalTrustPolicy
	f.assertAccount(ackInventory{}, false)
	if filesAfter := f.readFiles(); !maps.Equal(filesBefore, filesAfter) {
		f.t.Errorf("files changed without a grant: %v", slices.Sorted(maps.Keys(filesAfter)))
	}

	f.server.AllowWrites = true
	f.assertCommand(grantCommand, cli.Passed)
	f.assertAccount(ackFullInventory, true)
	f.assertBootstrapState(ackAuditRole)
	state := f.readFiles()["terraform.tfstate"]
	if !strings.Contains(state, f.server.Clusters[0].ID) || strings.Contains(state, "alicloud_ram_") {
		f.t.Errorf("expected the cluster and no RAM resources in the root module's state:\n%s", state)
	}

	f.assertCommand("destroy --auto-approve", cli.Passed)
	f.assertAccount(ackInventory{}, true)

	// A second grant fails between the role and its policy attachment, and the next run resumes the grant.
	delete(f.server.Roles, ackManagedRole)
	f.server.Faults["ram:AttachPolicyToRole"] = fakecloud.Deny
	f.assertCommand(grantCommand, cli.Failed, "The grant failed")
	f.assertAccount(ackInventory{}, true)
	clear(f.server.Faults)
	f.assertCommand(grantCommand, cli.Passed)
	f.assertAccount(ackFullInventory, true)
	f.assertBootstrapState(ackAuditRole, ackManagedRole)
}

func (f ackFixture) verifyGrantPrompt() {
	const (
		grantPrompt = "Apply that module? Only 'yes' approves"
		applyPrompt = "Apply this? Only 'yes' approves"
	)
	f.Run("init")
	f.setTerminalInput("y")
	f.assertCommand("apply", cli.Failed, grantPrompt, "Nothing was granted", "Nothing was changed")
	// These flags suppress the prompt, so the input has no effect.
	for _, flag := range []string{"--auto-approve", "--dry-run"} {
		f.setTerminalInput("yes")
		f.assertCommand("apply "+flag, cli.Failed, "Nothing was granted")
	}
	f.assertAccount(ackInventory{}, false)

	f.setTerminalInput("yes", "no")
	f.assertCommand("apply", cli.Failed, grantPrompt, applyPrompt, "Only the grant was made")
	f.assertAccount(ackInventory{}, true)
	f.assertBootstrapState(ackAuditRole)

	f.setTerminalInput("yes") // The role exists, so there is no grant prompt.
	f.assertCommand("apply", cli.Passed, applyPrompt)
	f.assertAccount(ackFullInventory, true)
}

func (f ackFixture) verifyBootstrapModule() {
	f.Run("init")
	f.server.AllowWrites = false
	f.assertCommand("fix --live", cli.Failed, ackBootstrapDir)
	firstRunFiles := f.readFiles()
	f.assertCommand("fix --live", cli.Failed)
	if !maps.Equal(firstRunFiles, f.readFiles()) {
		f.t.Error("the second run of fix changed the files")
	}

	f.server.AllowWrites = true
	f.Run("-chdir="+ackBootstrapDir, "init")
	f.runBootstrapCommand("apply")
	f.assertBootstrapState(ackAuditRole)

	delete(f.server.Roles, ackManagedRole)
	f.assertCommand("fix --live", cli.Failed, ackManagedRole)
	f.runBootstrapCommand("apply")
	f.assertBootstrapState(ackAuditRole, ackManagedRole)

	// Only destroying the bootstrap module revokes a grant.
	f.runBootstrapCommand("destroy")
	f.assertAccount(ackInventory{}, false)
}

func (f ackFixture) verifySyntaxUpgrade() {
	_, stderr, _ := f.TryRun("init", "-no-color")
	if !strings.Contains(string(stderr), "Invalid quoted type constraints") {
		f.t.Fatalf("expected the engine to reject the 0.11 syntax:\n%s", stderr)
	}
	const remedyPrefix = "Workers now go in an alicloud_cs_kubernetes_node_pool: set its "
	f.assertCommand("fix", cli.Failed,
		remedyPrefix+"instance_types", remedyPrefix+"desired_size", remedyPrefix+"system_disk_category")
	f.Run("init")
	var details []string
	for _, diagnostic := range f.Validate() {
		details = append(details, diagnostic.Detail)
	}
	slices.Sort(details)
	assertElementsMatch(f.t, details,
		`"worker_disk_category" is not expected`,
		`"worker_instance_types" is not expected`,
		`"worker_numbers" is not expected`)

	// An unsupported argument suppresses the other errors of its block, so those arguments are removed before the plan.
	lines := strings.SplitAfter(f.readFiles()["main.tf"], "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "worker_") })
	testutil.WriteFiles(f.t, f.Dir, map[string]string{"main.tf": strings.Join(lines, "")})
	assertElementsMatch(f.t, f.CollectErrors("plan"))
}
