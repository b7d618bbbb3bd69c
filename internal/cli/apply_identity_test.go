package cli_test

import (
	"bytes"
	"cmp"
	"crypto/tls"
	"encoding/pem"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/mattn/go-shellwords"

	"willapply/internal/cli"
	"willapply/internal/explain"
	"willapply/internal/explain/runlog"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakegke"
)

// identityFixture is a copy of examples/workload-identity, whose fake GKE cluster has a real API server.
type identityFixture struct {
	*gkeFixture
	cluster *testutil.Cluster
}

// identityRemoval is one way to remove identities while the cluster's label changes.
type identityRemoval struct {
	files     map[string]string
	keptNames []string
	apply     func(f identityFixture, cycleLog []byte)
}

// TestIdentitiesAreRemoved runs examples/workload-identity with the real google and kubernetes providers.
// WILLAPPLY_RUNS repeats each removal.
func TestIdentitiesAreRemoved(t *testing.T) {
	const labelChange = "team = \"billing\"\n"
	fewerIdentities := map[string]string{"change.auto.tfvars": labelChange + `identities = ["billing"]`}
	noModuleCall := map[string]string{"change.auto.tfvars": labelChange, "identities.tf": ""}
	removalsByEngine := map[testutil.Engine][]identityRemoval{
		testutil.Terraform: {{files: fewerIdentities, keptNames: []string{"billing"}, apply: identityFixture.applyStages}},
		testutil.OpenTofu: {
			{files: noModuleCall, apply: identityFixture.applyStages},
			{files: fewerIdentities, keptNames: []string{"billing"}, apply: identityFixture.runExplainedCommands},
		},
	}
	runCount, _ := strconv.Atoi(cmp.Or(os.Getenv("WILLAPPLY_RUNS"), "1"))
	// The provider sleeps after it creates a service account, so the subtests run concurrently regardless of -parallel.
	var subtests sync.WaitGroup
	defer subtests.Wait()
	for engine, removals := range removalsByEngine {
		cloud := fakegke.New()
		project := fakegke.NewProject("1004")
		cloud.Projects["example-project"] = project
		f := identityFixture{gkeFixture: &gkeFixture{engine: engine, project: project, server: fakecloud.Start(t, cloud)}}
		subtests.Go(func() {
			t.Run(string(engine), func(t *testing.T) {
				f.copyExample(t, "workload-identity")
				f.startCluster(cloud)
				f.Run("init")
				original := map[string]string{"change.auto.tfvars": "", "identities.tf": f.readFile("identities.tf")}
				for _, removal := range slices.Repeat(removals, runCount) {
					testutil.WriteFiles(t, f.Dir, original)
					f.Run("apply", "-auto-approve")
					f.testRemoval(removal)
				}
			})
		})
	}
}

// startCluster starts an API server, and makes it the endpoint of the clusters in cloud.
func (f *identityFixture) startCluster(cloud *fakegke.Cloud) {
	f.cluster = testutil.StartCluster(f.t)
	f.AddProvider("kubernetes", "2.38.0", testutil.FindProvider(f.t, "kubernetes", "2.38.0"))
	f.Env = append(f.Env, "GOOGLE_OAUTH_ACCESS_TOKEN="+f.cluster.Token)
	f.server.AllowWrites = true
	cloud.IdentityByToken[f.cluster.Token] = fakegke.CallerEmail
	cloud.Endpoint = strings.TrimPrefix(f.cluster.URL, "https://")

	dialer := tls.Dialer{Config: &tls.Config{InsecureSkipVerify: true}} // The certificate is self-signed.
	connection, err := dialer.DialContext(f.t.Context(), "tcp", cloud.Endpoint)
	if err != nil {
		f.t.Fatal(err)
	}
	defer func() { _ = connection.Close() }()
	chain := connection.(*tls.Conn).ConnectionState().PeerCertificates
	cloud.CACertificate = pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: chain[len(chain)-1].Raw})
}

func (f identityFixture) testRemoval(removal identityRemoval) {
	const settingsPath = "/api/v1/namespaces/default/configmaps/settings"
	f.runCommand(cli.Passed, []string{"No errors found."}, "check")
	priorSettings, _ := f.cluster.Get(f.t, settingsPath)

	testutil.WriteFiles(f.t, f.Dir, removal.files)
	expectedOutput := []string{
		"warning[dependency-cycle]", "module.cluster.google_container_cluster.this is updated", "1 warning",
	}
	f.runCommand(cli.Passed, expectedOutput, "check")
	removal.apply(f, f.planUntilCycle())

	for _, name := range []string{"billing", "mail", "search", "shop"} {
		_, inCluster := f.cluster.Get(f.t, "/api/v1/namespaces/default/serviceaccounts/"+name)
		inProject := f.project.ServiceAccounts["main-"+name+"@example-project.iam.gserviceaccount.com"] != nil
		if expected := slices.Contains(removal.keptNames, name); inCluster != expected || inProject != expected {
			f.t.Errorf("%s is in the cluster: %t, and in the project: %t; expected %t", name, inCluster, inProject, expected)
		}
	}
	if settings, _ := f.cluster.Get(f.t, settingsPath); len(settings) == 0 || !bytes.Equal(priorSettings, settings) {
		f.t.Errorf("the config map changed from %s to %s", priorSettings, settings)
	}
	labels, _ := f.project.Clusters[fakegke.Region+"/main"].Fields["resourceLabels"].(map[string]string)
	if createCount := f.server.CountCalls()["clusters.create"]; labels["team"] != "billing" || createCount != 1 {
		f.t.Errorf("the cluster has the labels %v after %d creations, expected team=billing and 1", labels, createCount)
	}
}

// planUntilCycle plans until the engine chooses an order with a cycle, and returns the engine's output.
func (f identityFixture) planUntilCycle() []byte {
	const maxPlanCount = 50
	for range maxPlanCount {
		stdout, stderr, _ := f.TryRun("plan", "-no-color", "-refresh=false")
		if bytes.Contains(stderr, []byte("Cycle:")) {
			return append(stdout, stderr...)
		}
	}
	f.t.Fatalf("the plain engine reported no cycle in %d plans", maxPlanCount)
	return nil
}

func (f identityFixture) applyStages([]byte) {
	f.runCommand(cli.Passed, []string{"It takes 2 stages", "A new plan has no changes"}, "apply", "--auto-approve")
}

// runExplainedCommands runs the commands that explain prints for cycleLog.
func (f identityFixture) runExplainedCommands(cycleLog []byte) {
	log, err := runlog.Read(bytes.NewReader(cycleLog))
	if err != nil {
		f.t.Fatal(err)
	}
	remedy := explain.DiagnoseLog(log)[0].Remedy
	for line := range strings.Lines(remedy) {
		if words, _ := shellwords.Parse(line); len(words) > 0 && words[0] == "tofu" {
			f.Run(append(words[1:], "-auto-approve")...)
		}
	}
	if _, _, isConverged := f.TryRun("plan", "-detailed-exitcode"); !isConverged {
		f.t.Errorf("these commands did not apply the change:\n%s", remedy)
	}
}
