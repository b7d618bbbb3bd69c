package testutil

import (
	"bufio"
	"encoding/json"
	"encoding/json/jsontext"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/providers/plugin"
)

// buildProvider builds a subpackage of testutil as the provider name in a new directory, and returns its path.
func buildProvider(t testing.TB, packageName, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "terraform-provider-"+name)
	packagePath := "willapply/internal/testutil/" + packageName
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", path, packagePath)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return path
}

// BuildTestProviders builds the test provider for each of names. It returns an environment entry with which the
// engines use them without init.
func BuildTestProviders(t testing.TB, names ...string) string {
	t.Helper()
	var overrides strings.Builder
	for _, name := range names {
		fmt.Fprintf(&overrides, "    \"hashicorp/%s\" = %q\n", name, filepath.Dir(buildProvider(t, "testprovider", name)))
	}
	return writeCLIConfig(t, "provider_installation {\n  dev_overrides {\n"+overrides.String()+"  }\n}\n")
}

// StartTestProviders is BuildTestProviders for tests that run many engine commands. The providers run until the test
// ends and the engines attach to them, so they do not inherit the environment of a command.
func StartTestProviders(t testing.TB, names ...string) string {
	t.Helper()
	const variable = "TF_REATTACH_PROVIDERS="
	connections := map[string]jsontext.Value{}
	for _, name := range names {
		cmd := exec.CommandContext(t.Context(), buildProvider(t, "testprovider", name), "-debug")
		// The path of the provider's socket in TMPDIR must be short.
		cmd.Env = append(plugin.NewIsolatedEnv(t.TempDir()), "TMPDIR="+os.TempDir())
		cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
		stdout, err := cmd.StdoutPipe()
		if err == nil {
			err = cmd.Start()
		}
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = cmd.Wait() })

		for lines := bufio.NewScanner(stdout); connections["hashicorp/"+name] == nil; {
			if !lines.Scan() {
				t.Fatalf("the provider %s did not print %s", name, variable)
			}
			_, value, isAssignment := strings.Cut(lines.Text(), variable)
			if isAssignment && json.Unmarshal([]byte(strings.Trim(value, "'")), &connections) != nil {
				t.Fatalf("the provider %s printed invalid JSON: %s", name, value)
			}
		}
	}
	value, err := json.Marshal(connections)
	if err != nil {
		t.Fatal(err)
	}
	return variable + string(value)
}
