package cli_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"willapply/internal/cli"
	"willapply/internal/testutil/fakecloud"
)

func TestMain(m *testing.M) {
	// testscript sets WORK for willapply subprocesses, which must keep the environment of their test.
	if os.Getenv("WORK") == "" {
		isolateEnvironment()
	}
	testscript.Main(m, map[string]func(){
		"willapply": func() { os.Exit(int(cli.Main(context.Background(), os.Args[1:], os.Stdout, os.Stderr))) },
	})
}

// isolateEnvironment prevents tests from using the user's cache, TF_ variables and cloud credentials.
func isolateEnvironment() {
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		if strings.HasPrefix(name, "TF_") {
			_ = os.Unsetenv(name)
		}
	}
	_ = os.Setenv("WILLAPPLY_CACHE_DIR", os.DevNull)
	fakecloud.IsolateEnvironment()
}

// TestScripts runs the scripts in testdata/scripts. UPDATE=1 rewrites their expected output.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/scripts",
		UpdateScripts: os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			// The first PATH entry contains willapply and no engine.
			binDirectory, _, _ := strings.Cut(env.Getenv("PATH"), string(os.PathListSeparator))
			env.Setenv("PATH", binDirectory)
			env.Setenv("WILLAPPLY_CACHE_DIR", t.TempDir())
			env.Setenv("USERPROFILE", t.TempDir())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": runStatusCommand},
	})
}

// runStatusCommand implements the script command "status N ARGS", which asserts that willapply ARGS exits with N.
func runStatusCommand(script *testscript.TestScript, _ bool, args []string) {
	expected := "exit status " + args[0]
	actual := "exit status 0"
	if err := script.Exec("willapply", args[1:]...); err != nil {
		actual = err.Error()
	}
	if actual != expected {
		script.Fatalf("%s, expected %s", actual, expected)
	}
}

func TestReadmeExampleMatchesOutput(t *testing.T) {
	output := assertCommand(t, cli.Failed, "check", reversedTableDirectory, "--engine=terraform@1.15.5")
	firstFinding, _, _ := strings.Cut(output, "\n\n")
	if !strings.Contains(readFile(t, "../../README.md"), firstFinding) {
		t.Errorf("README.md does not contain the current output:\n%s", firstFinding)
	}
}
