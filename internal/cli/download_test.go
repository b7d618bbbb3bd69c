package cli_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// downloadRootTemplate takes the version constraint of the registry module and the URL of the git module.
const downloadRootTemplate = `
terraform {
  backend "gcs" {}
}
module "registry" {
  source  = "modules.example.org/acme/pool/google"
  version = %q
}
module "git" { source = "%s?ref=v1.0.0" }
`

// createModuleRepository returns the source URL of a git repository with the tags v1.0.0 and v2.0.0.
// Each version has one error, whose message contains the version number.
func createModuleRepository(t *testing.T) string {
	dir := t.TempDir()
	runGit(t, dir, "init")
	for _, version := range []string{"1.0.0", "2.0.0"} {
		testutil.WriteFiles(t, dir, map[string]string{"main.tf": fmt.Sprintf("locals { a = {}[%q] }\n", version)})
		runGit(t, dir, "add", ".")
		runGit(t, dir, "commit", "-m", version)
		runGit(t, dir, "tag", "v"+version)
	}
	return "git::file://" + filepath.ToSlash(dir)
}

// startModuleRegistry serves the versions in gitURL. It returns the path of a CLI configuration file
// that maps modules.example.org to the server.
func startModuleRegistry(t *testing.T, gitURL string) string {
	mux := http.NewServeMux()
	mux.HandleFunc("/acme/pool/google/versions", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"modules":[{"versions":[{"version":"1.0.0"},{"version":"2.0.0"}]}]}`)
	})
	mux.HandleFunc("/acme/pool/google/{version}/download", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Terraform-Get", gitURL+"?ref=v"+r.PathValue("version"))
		w.WriteHeader(http.StatusNoContent)
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	config := fmt.Sprintf("host \"modules.example.org\" {\n  services = { \"modules.v1\" = %q }\n}\n", server.URL+"/")
	return filepath.Join(testutil.WriteTempFiles(t, map[string]string{"rc": config}), "rc")
}

func TestDownloadCachesAndVerifiesModules(t *testing.T) {
	gitURL := createModuleRepository(t)
	t.Setenv("TF_CLI_CONFIG_FILE", startModuleRegistry(t, gitURL))
	t.Setenv("HTTPS_PROXY", "http://127.0.0.1:0")
	for _, engine := range testutil.Engines {
		t.Run(string(engine), func(t *testing.T) { testModuleDownload(t, engine.Path(t), gitURL) })
	}
}

func testModuleDownload(t *testing.T, enginePath, gitURL string) {
	const (
		gitFinding   = "module.git.local.a 1.0.0"
		bothFindings = gitFinding + ", module.registry.local.a 1.0.0"
	)
	cacheDirectory := t.TempDir()
	t.Setenv("WILLAPPLY_CACHE_DIR", cacheDirectory)
	dir := t.TempDir()
	setConstraint := func(constraint string) {
		testutil.WriteFiles(t, dir, map[string]string{"main.tf": fmt.Sprintf(downloadRootTemplate, constraint, gitURL)})
	}
	assertCheck := func(expectedStatus cli.Status, expectedFindings string, flags ...string) {
		t.Helper()
		result := runJSONCheck(t, dir, append(flags, "--engine", enginePath)...)
		var actual []string
		for _, finding := range result.Findings {
			version := strings.Split(finding.Summary, `"`)[1]
			actual = append(actual, finding.Address+" "+version)
		}
		slices.Sort(actual)
		if result.status != expectedStatus || strings.Join(actual, ", ") != expectedFindings {
			t.Fatalf("%v with %q, expected %v with %q\n%+v",
				result.status, actual, expectedStatus, expectedFindings, result.Unchecked)
		}
	}

	setConstraint("~> 1.0")
	assertCheck(cli.CouldNotRun, "")
	assertCheck(cli.Failed, bothFindings, "--download")
	assertCheck(cli.Failed, bothFindings)

	corruptions := []func(path string) error{
		os.Remove,
		func(path string) error { return os.WriteFile(path, []byte("locals { a = {}[\"9.9.9\"] }\n"), 0o600) },
		func(path string) error { return os.WriteFile(filepath.Join(path, "..", "new.tf"), nil, 0o600) },
	}
	for _, corruptModule := range corruptions {
		cachedPaths, _ := filepath.Glob(filepath.Join(cacheDirectory, "modules/*/modules/git/main.tf"))
		if len(cachedPaths) != 1 {
			t.Fatalf("cached files = %q, expected one", cachedPaths)
		}
		if err := corruptModule(cachedPaths[0]); err != nil {
			t.Fatal(err)
		}
		assertCheck(cli.CouldNotRun, "")
		assertCheck(cli.Failed, bothFindings, "--download")
	}

	setConstraint("~> 2.0")
	assertCheck(cli.Failed, gitFinding)
	assertCheck(cli.Failed, gitFinding+", module.registry.local.a 2.0.0", "--download")
	setConstraint("~> 3.0")
	assertCheck(cli.Failed, gitFinding, "--download")
	if paths := listPaths(t, dir); !slices.Equal(paths, []string{".", "main.tf"}) {
		t.Errorf("the root module contains %v, expected only main.tf", paths)
	}
}
