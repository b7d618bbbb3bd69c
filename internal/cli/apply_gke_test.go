package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakegke"
)

const (
	poolModulePath   = "modules/pool/main.tf"
	containerService = "container.googleapis.com"
)

// gkeFixture is a copy of an example with a separate fake cloud and environment.
type gkeFixture struct {
	*testutil.Workspace
	t       *testing.T
	engine  testutil.Engine
	project *fakegke.Project
	// server fails the test on any write request until AllowWrites is set.
	server *fakecloud.Server
}

// TestReversedTableApplies fixes and applies the example with the real google provider.
func TestReversedTableApplies(t *testing.T) {
	tests := []struct {
		name string
		run  func(*gkeFixture)
	}{
		{name: "after a failed apply", run: testFixAfterFailedApply},
		{name: "in an empty project", run: testApplyInEmptyProject},
	}
	// The provider sleeps for 10 s after it creates a service account,
	// so all subtests run concurrently regardless of -parallel.
	var subtests sync.WaitGroup
	defer subtests.Wait()
	for _, engine := range testutil.Engines {
		for _, test := range tests {
			cloud := fakegke.New()
			project := fakegke.NewProject("1004")
			cloud.Projects["example-project"] = project
			fixture := &gkeFixture{engine: engine, project: project, server: fakecloud.Start(t, cloud)}
			subtests.Go(func() {
				t.Run(string(engine)+" "+test.name, func(t *testing.T) {
					fixture.copyExample(t, "reversed-table")
					fixture.Run("init")
					test.run(fixture)
				})
			})
		}
	}
}

func testFixAfterFailedApply(f *gkeFixture) {
	f.Run("plan", "-out=saved")
	f.server.AllowWrites = true
	_, stderr, ok := f.TryRun("apply", "-no-color", "saved")
	message := strings.Join(strings.Fields(string(stderr)), " ")
	isModeError := strings.Contains(message, "workload_metadata_config.0.mode to be one of") &&
		strings.Contains(message, "got EXPOSE")
	if ok || !isModeError {
		f.t.Fatalf("expected the engine's apply to reject the mode EXPOSE:\n%s", stderr)
	}
	if pools := f.getPools(); len(pools) > 0 {
		f.t.Fatalf("pools after the failed apply = %v, expected none", pools)
	}
	f.runFix()
	f.runApply()
}

// testApplyInEmptyProject sets node_metadata to the legacy name of the mode, in a project with the GKE API disabled.
func testApplyInEmptyProject(f *gkeFixture) {
	expectedOutput := []string{"error[invalid-value]", poolModulePath + ":11", "Nothing was changed."}
	f.runCommand(cli.Failed, expectedOutput, "apply", "--auto-approve")
	f.replaceInMainFile(`node_metadata = "GCE_METADATA"`, `node_metadata = "EXPOSE"`)
	f.runFix()

	// By default, the provider delays each of its three Service Usage requests by 3 s.
	f.replaceInMainFile(`provider "google" {`, `provider "google" {`+"\n"+`batching { send_after = "1ms" }`)
	f.project.DisableService(containerService)
	expectedOutput = []string{containerService + " is not enabled", "Nothing was granted.", "Nothing was changed."}
	f.runCommand(cli.Failed, expectedOutput, "apply", "--auto-approve")

	f.server.AllowWrites = true
	f.runApply("--grant")
	if !strings.Contains(f.readFile("willapply-bootstrap/google/terraform.tfstate"), containerService) {
		f.t.Errorf("the bootstrap state does not contain %s", containerService)
	}
	if strings.Contains(f.readFile("terraform.tfstate"), "google_project_service") {
		f.t.Error("the state of the root module contains a google_project_service")
	}
}

// copyExample creates a workspace with the files of examples/name and the google provider.
func (f *gkeFixture) copyExample(t *testing.T, name string) {
	f.t = t
	f.Workspace = f.engine.NewWorkspace(t, nil)
	if err := os.CopyFS(f.Dir, os.DirFS("../../examples/"+name)); err != nil {
		t.Fatal(err)
	}
	f.AddProvider("google", "7.33.0", testutil.FindProvider(t, "google", "7.33.0"))
	f.Env = append(f.Env,
		"WORK="+f.Dir, // If WORK is set, TestMain does not modify the environment of a willapply subprocess.
		"WILLAPPLY_CACHE_DIR="+t.TempDir(),
		"SSL_CERT_FILE="+os.Getenv("SSL_CERT_FILE"),
		"GOOGLE_OAUTH_ACCESS_TOKEN="+fakegke.AccessToken)
	for variable, value := range fakegke.BuildEnvironment(f.server.URL) {
		f.Env = append(f.Env, variable+"="+value)
	}
}

// runCommand runs willapply in a subprocess and asserts its exit status and substrings of its output.
func (f *gkeFixture) runCommand(expectedStatus cli.Status, expectedOutput []string, args ...string) {
	f.t.Helper()
	cmd := exec.CommandContext(f.t.Context(), "willapply", append(args, "--engine", f.engine.Path(f.t))...)
	cmd.Dir = f.Dir
	cmd.Env = f.Env
	output, err := cmd.CombinedOutput()
	isMissing := func(substring string) bool { return !strings.Contains(string(output), substring) }
	if cmd.ProcessState.ExitCode() != int(expectedStatus) || slices.ContainsFunc(expectedOutput, isMissing) {
		f.t.Fatalf("willapply %s: %v, expected %v and %q:\n%s", args, err, expectedStatus, expectedOutput, output)
	}
}

// runFix runs willapply fix and asserts that it only swaps the key and the value of the reversed map entry.
func (f *gkeFixture) runFix() {
	f.t.Helper()
	originalMain := f.readFile("main.tf")
	originalModule := f.readFile(poolModulePath)
	f.runCommand(cli.Passed, nil, "fix")

	expected := strings.Replace(originalModule, `GCE_METADATA = "EXPOSE"`, `EXPOSE = "GCE_METADATA"`, 1)
	actual := f.readFile(poolModulePath)
	if actual == originalModule || actual != expected || f.readFile("main.tf") != originalMain {
		f.t.Fatalf("unexpected files after fix:\n%s\n%s", f.readFile("main.tf"), actual)
	}
}

// runApply runs willapply apply and asserts that the cluster has exactly one pool, with the mode GCE_METADATA.
func (f *gkeFixture) runApply(flags ...string) {
	f.t.Helper()
	args := append([]string{"apply", "--auto-approve"}, flags...)
	f.runCommand(cli.Passed, []string{"Done. A new plan has no changes."}, args...)
	pools := f.getPools()
	metadataConfig, _ := pools["general"].Config["workloadMetadataConfig"].(map[string]any)
	if len(pools) != 1 || metadataConfig["mode"] != "GCE_METADATA" {
		f.t.Errorf("pools = %v, expected only general with the mode GCE_METADATA", pools)
	}
}

// getPools returns the node pools of the cluster. It fails the test if the cluster does not exist.
func (f *gkeFixture) getPools() map[string]fakegke.Pool {
	f.t.Helper()
	cluster := f.project.Clusters[fakegke.Region+"/main"]
	if cluster == nil {
		f.t.Fatalf("the cluster does not exist after the requests %v", f.server.CountCalls())
	}
	return cluster.Pools
}

func (f *gkeFixture) replaceInMainFile(original, replacement string) {
	f.t.Helper()
	before, after, ok := strings.Cut(f.readFile("main.tf"), original)
	if !ok {
		f.t.Fatalf("main.tf does not contain %s", original)
	}
	testutil.WriteFiles(f.t, f.Dir, map[string]string{"main.tf": before + replacement + after})
}

func (f *gkeFixture) readFile(name string) string {
	f.t.Helper()
	content, err := os.ReadFile(filepath.Join(f.Dir, name))
	if err != nil {
		f.t.Fatal(err)
	}
	return string(content)
}
