package testutil

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"willapply/internal/addr"
	"willapply/internal/providers/plugin"
)

// Workspace is a working directory and an isolated environment in which an engine runs.
type Workspace struct {
	Dir string
	Env []string

	t          testing.TB
	executable string
	// mirrorDirectory is the only source of providers for init.
	mirrorDirectory string
}

// NewWorkspace writes files into a new directory. Its init can install only the providers that AddProvider adds.
func (e Engine) NewWorkspace(t testing.TB, files map[string]string) *Workspace {
	t.Helper()
	w := &Workspace{Dir: WriteTempFiles(t, files), t: t, executable: e.Path(t), mirrorDirectory: t.TempDir()}
	cliConfig := fmt.Sprintf("provider_installation {\n  filesystem_mirror { path = %q }\n}\n", w.mirrorDirectory)
	w.Env = append(plugin.NewIsolatedEnv(t.TempDir()),
		"TMPDIR="+os.TempDir(), // The path of a provider's socket in TMPDIR must be short.
		"PATH="+os.Getenv("PATH"),
		writeCLIConfig(t, cliConfig),
	)
	return w
}

// writeCLIConfig writes an engine CLI configuration file, and returns the environment entry that selects it.
func writeCLIConfig(t testing.TB, content string) string {
	return "TF_CLI_CONFIG_FILE=" + filepath.Join(WriteTempFiles(t, map[string]string{"rc": content}), "rc")
}

// AddProvider lets init install binary as the provider hashicorp/name.
func (w *Workspace) AddProvider(name, version, binary string) {
	w.t.Helper()
	for _, host := range addr.DefaultRegistries {
		InstallProvider(w.t, filepath.Join(w.mirrorDirectory, host), name, version, binary)
	}
}

// InstallProvider links binary into registryDirectory as hashicorp/name, in the engines' layout.
// It returns the path of the link.
func InstallProvider(t testing.TB, registryDirectory, name, version, binary string) string {
	t.Helper()
	directory := filepath.Join(registryDirectory, "hashicorp", name, version, runtime.GOOS+"_"+runtime.GOARCH)
	if err := os.MkdirAll(directory, 0o755); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(directory, "terraform-provider-"+name+"_v"+version)
	if err := os.Symlink(binary, path); err != nil {
		t.Fatal(err)
	}
	return path
}

// TryRun runs the engine with args, and reports whether it exited with status 0.
func (w *Workspace) TryRun(args ...string) (stdout, stderr []byte, ok bool) {
	var stderrBuffer bytes.Buffer
	cmd := exec.CommandContext(w.t.Context(), w.executable, args...)
	cmd.Dir = w.Dir
	cmd.Env = w.Env
	cmd.Stderr = &stderrBuffer
	stdout, err := cmd.Output()
	return stdout, stderrBuffer.Bytes(), err == nil
}

// Run runs the engine with args and returns its standard output. It fails the test if the engine fails.
func (w *Workspace) Run(args ...string) []byte {
	w.t.Helper()
	stdout, stderr, ok := w.TryRun(args...)
	if !ok {
		w.t.Fatalf("%s %s failed:\n%.4000s%.4000s", w.executable, args, stdout, stderr)
	}
	return stdout
}
