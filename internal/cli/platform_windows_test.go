package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// init makes a copy of the test binary named terraform.exe print the output of "terraform version".
func init() {
	if filepath.Base(os.Args[0]) == "terraform.exe" {
		fmt.Print("Terraform v1.9.8\r\non windows_amd64\r\n")
		os.Exit(0)
	}
}

func assertOutputContains(t *testing.T, expected string, args ...string) {
	t.Helper()
	if output, _ := runWillapply(t, args...); !strings.Contains(output, expected) {
		t.Errorf("the output of %q does not contain %q:\n%s", args, expected, output)
	}
}

var windowsModuleFiles = map[string]string{
	"envs/prod/main.tf": "variable \"n\" { default = 0 }\r\n" +
		"module \"m\" {\r\n  source = \"..\\\\..\\\\modules\\\\m\"\r\n  n      = var.n\r\n}\r\n",
	"modules/m/main.tf": "variable \"n\" {}\r\noutput \"a\" { value = [1][var.n] }\r\n",
	"vars/prod.tfvars":  "n = 5\r\n",
}

func TestWindowsPathFormsAreEquivalent(t *testing.T) {
	dir := testutil.WriteTempFiles(t, windowsModuleFiles)
	t.Chdir(dir)
	pathWithoutDrive := strings.TrimPrefix(dir, filepath.VolumeName(dir))
	prefixes := []string{
		"", `.\`, dir + `\`, strings.ToLower(dir) + `\`, filepath.ToSlash(dir) + "/", pathWithoutDrive + `\`,
	}
	for _, prefix := range prefixes {
		varFileFlag := "--var-file=" + prefix + `vars\prod.tfvars`
		assertOutputContains(t, "--> ../../modules/m/main.tf:2:", "check", prefix+`envs\prod\`, varFileFlag)
		assertOutputContains(t, ",file=modules/m/main.tf,", "check", prefix+`envs\prod`, varFileFlag, "--format=github")
	}
}

// TestWindowsModuleOnAnotherVolume uses a device path, which starts like a UNC path and has a separate volume name.
func TestWindowsModuleOnAnotherVolume(t *testing.T) {
	modulesDirectory := testutil.WriteTempFiles(t, map[string]string{
		"a/main.tf":   "module \"b\" { source = \"./b\" }\n",
		"a/b/main.tf": "locals { c = var.absent }\n",
	})
	manifest := fmt.Sprintf(`{"Modules": [{"Key": "a", "Source": "acme/a/aws", "Dir": %q}]}`, `\\.\`+modulesDirectory+`\a`)
	dir := testutil.WriteTempFiles(t, map[string]string{
		"main.tf":                         "module \"a\" { source = \"acme/a/aws\" }\n",
		".terraform/modules/modules.json": manifest,
	})
	assertOutputContains(t, "error[undeclared-reference]", "check", dir)
}

func TestWindowsSARIFUsesAbsoluteURIOnAnotherDrive(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": "locals { c = var.absent }\n"})
	workingDirectory, _ := os.Getwd()
	if filepath.VolumeName(workingDirectory) == filepath.VolumeName(dir) {
		t.Skip("the temporary directory and the working directory are on the same drive")
	}
	assertOutputContains(t, `"uri": "file:///`+filepath.VolumeName(dir)+"/", "check", dir, "--format=sarif")
}

func TestWindowsCheckFollowsJunction(t *testing.T) {
	linkPath := filepath.Join(t.TempDir(), "link")
	targetPath := testutil.WriteTempFiles(t, windowsModuleFiles)
	output, err := exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", linkPath, targetPath).CombinedOutput()
	if _, statErr := os.Stat(filepath.Join(linkPath, "envs")); statErr != nil {
		t.Skipf("cannot create a junction: %v %s", err, output)
	}
	assertOutputContains(t, "No errors found", "check", filepath.Join(linkPath, `envs\prod`))
}

func TestWindowsFindsEngineExecutable(t *testing.T) {
	testBinaryPath, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	binDirectory := testutil.WriteTempFiles(t, map[string]string{"terraform.exe": readFile(t, testBinaryPath)})
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": ""})
	t.Setenv("PATH", binDirectory)
	t.Setenv("WILLAPPLY_CACHE_DIR", "")
	t.Setenv("LocalAppData", binDirectory)
	assertOutputContains(t, "terraform 1.9.8 (on PATH)", "check", dir)
	assertOutputContains(t, "terraform 1.9.8", "check", dir, "--engine", filepath.Join(binDirectory, "terraform"))
	if entries, err := os.ReadDir(filepath.Join(binDirectory, `willapply\engines`)); len(entries) != 1 {
		t.Errorf("cache entries = %v (%v), expected one", entries, err)
	}
}

// TestWindowsEnvironmentVariableCase matches the engines: TF_WORKSPACE is looked up by name, which is case-insensitive
// on Windows, whereas TF_VAR_ names are matched case-sensitively against the environment list.
func TestWindowsEnvironmentVariableCase(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{
		"main.tf": "variable \"a\" { default = \"unset\" }\nlocals { b = \"${terraform.workspace} ${var.a}\" }\n",
	})
	t.Setenv("tf_workspace", "staging")
	t.Setenv("TF_VAR_A", "set")
	assertOutputContains(t, `"staging unset"`, "why", "local.b", dir)
}

func TestWindowsEnablesVirtualTerminalProcessing(t *testing.T) {
	console, err := os.OpenFile("CONOUT$", os.O_RDWR, 0)
	if err != nil {
		t.Skip("cannot open the console:", err)
	}
	defer func() { _ = console.Close() }()
	t.Setenv("NO_COLOR", "")
	t.Setenv("TERM", "")
	handle := windows.Handle(console.Fd())
	mode := uint32(windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_WRAP_AT_EOL_OUTPUT)
	if err := windows.SetConsoleMode(handle, mode); err != nil {
		t.Fatal(err)
	}
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": ""})
	_ = cli.Main(t.Context(), []string{"check", dir}, console, console)
	if err := windows.GetConsoleMode(handle, &mode); err != nil || mode&windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING == 0 {
		t.Errorf("console mode = %#x (%v), expected ENABLE_VIRTUAL_TERMINAL_PROCESSING", mode, err)
	}
}
