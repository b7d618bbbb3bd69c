package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/monorepo"
	"willapply/internal/settings"
	"willapply/internal/testutil"
)

func TestEditUpdatesDiagnosticsOfClosedFile(t *testing.T) {
	client := startClient(t, copyExample(t), Options{})
	client.openFile("main.tf")
	actual := client.expectDiagnostics(poolFile, `invalid-value: "EXPOSE" is not a valid`)[0]
	expectedRange := newLineRange(10, 69, 77)
	if actual.Range != expectedRange || actual.Severity != severityError {
		t.Errorf("diagnostic = %+v, expected an error at %v", actual, expectedRange)
	}
	expectedRelated := relatedInformation{
		Location: location{URI: client.buildURI("main.tf"), Range: client.findRange("main.tf", `"GCE_METADATA"`)},
		Message:  `node_metadata = "GCE_METADATA"  selects the entry`,
	}
	if !slices.Contains(actual.RelatedInformation, expectedRelated) {
		t.Errorf("related information = %+v, expected element %+v", actual.RelatedInformation, expectedRelated)
	}
	client.replaceSubstring("main.tf", "GCE_METADATA", "GKE_METADATA")
	client.expectDiagnostics(poolFile)
	client.replaceSubstring("main.tf", "node_metadata =", "node_metadata")
	client.expectDiagnostics("main.tf", "syntax-error")
	client.openFile(poolFile)
	client.closeFile("main.tf") // The server reverts to the content on disk.
	client.expectDiagnostics("main.tf")
	client.expectDiagnostics(poolFile, "invalid-value")
	client.closeFile(poolFile)
	client.expectDiagnostics(poolFile)
}

func TestDiagnosticRangesWithByteOrderMarkAndSurrogatePairs(t *testing.T) {
	const content = "\ufefflocals { a = [\"👩‍💻\", local.x] }\r\nlocals { b = [\"😀\", local.y] }\r\n"
	client := startClientWithFiles(t, map[string]string{"main.tf": content, "other.tf": ""})
	assertRanges := func(expected ...textRange) {
		t.Helper()
		diagnostics := client.expectDiagnostics("main.tf", `"x"`, `"y"`)
		actual := []textRange{diagnostics[0].Range, diagnostics[1].Range}
		if !slices.Equal(actual, expected) {
			t.Errorf("ranges = %v, expected %v", actual, expected)
		}
	}
	client.openFile("other.tf")
	assertRanges(newLineRange(0, 23, 30), newLineRange(1, 20, 27))
	client.openFile("main.tf") // The test client sends the byte order mark, which counts as one code unit.
	assertRanges(newLineRange(0, 24, 31), newLineRange(1, 20, 27))
}

func TestMergedDiagnosticListsCurrentCallers(t *testing.T) {
	client := startClientWithFiles(t, map[string]string{
		"m/main.tf": indexingModule,
		"a/main.tf": formatModuleCall("../m", 1),
		"b/main.tf": formatModuleCall("../m", 0),
		"c/main.tf": formatModuleCall("../m", 0),
		"d/main.tf": formatModuleCall("../other", 0),
	})
	client.openFile("m/main.tf")
	client.expectDiagnostics("m/main.tf", "When checking b, c.")
	client.openFile("d/main.tf")
	client.expectDiagnostics("d/main.tf", "missing-module")
	client.replaceSubstring("d/main.tf", "../other", "../m")
	client.expectDiagnostics("m/main.tf", "When checking b, c, d.")
	client.closeFile("d/main.tf")
	client.expectDiagnostics("m/main.tf", "When checking b, c.")

	testutil.WriteFiles(t, client.dir, map[string]string{"e/main.tf": formatModuleCall("../m", 0)})
	client.sendWatchedFileChange("e/main.tf")
	client.expectDiagnostics("m/main.tf", "When checking b, c, e.")
	testutil.WriteFiles(t, client.dir, map[string]string{"f/main.tf": formatModuleCall("../m", 0)})
	if err := os.RemoveAll(filepath.Join(client.dir, "b")); err != nil {
		t.Fatal(err)
	}
	client.sendDidSave("m/main.tf")
	client.expectDiagnostics("m/main.tf", "When checking c, e, f.")

	// Each edit cancels the checks of the previous edit.
	for index := 5; index < 25; index++ {
		client.replaceSubstring("m/main.tf", fmt.Sprint("? ", index), fmt.Sprint("? ", index+1))
	}
	client.replaceSubstring("m/main.tf", "? 25", "? 0")
	if actual := client.waitForCurrentVersion("m/main.tf"); len(actual) > 0 {
		t.Errorf("first diagnostics after the fix = %+v, expected none", actual)
	}
}

func TestCallersAreCheckedOnlyInWorkspace(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{
		"m/main.tf": indexingModule,
		"a/main.tf": formatModuleCall("../m", 0),
	})
	client := connectClient(t, dir, Options{})
	client.initializeServer("")
	client.openFile("m/main.tf")
	client.expectDiagnostics("m/main.tf")
	client.replaceSubstring("m/main.tf", "1 % var.n", "var.m")
	client.expectDiagnostics("m/main.tf", "undeclared-reference")
	client.replaceSubstring("m/main.tf", "var.m", "1")

	var params workspaceFoldersParams
	params.Event.Added = []uriIdentifier{client.identifyFile(".")}
	client.sendNotification("workspace/didChangeWorkspaceFolders", params)
	client.expectDiagnostics("m/main.tf", "When checking a.")
}

func TestCheckReadsUnsavedNewFiles(t *testing.T) {
	client := startClientWithFiles(t, map[string]string{
		"main.tf":           indexingModule + "output \"a\" { value = local.a }\n",
		".opentofu-version": "1.11.5",
	})
	client.openFile("main.tf")
	client.expectDiagnostics("main.tf", `no local value "a"`)
	client.openBuffer("new.tf.json", `{"locals": {"a": "${local.b}"}}`)
	client.expectDiagnostics("new.tf.json", `no local value "b"`)
	client.openBuffer("new.tofu", "locals { b = 1 }\n")
	client.expectDiagnostics("new.tf.json")
	client.expectDiagnostics("main.tf")
	client.openBuffer("new.auto.tfvars", "n = 0\n")
	client.expectDiagnostics("main.tf", "expression-error")
}

func TestCheckAppliesUnsavedSettings(t *testing.T) {
	const variablesFile = "envs/prod.tfvars"
	client := startClientWithFiles(t, map[string]string{
		"main.tf":          indexingModule,
		variablesFile:      "n = 1\n",
		"envs/test.tfvars": "n = 1\n",
	})
	client.openFile(variablesFile)
	client.waitUntil(variablesFile, func(diagnostics []diagnostic) bool {
		return len(diagnostics) == 1 && strings.Contains(diagnostics[0].Message, "no root module loads the file")
	})
	client.openBuffer(settings.FileName, "each_var_file = \"envs/*.tfvars\"\n")
	client.replaceSubstring(variablesFile, "1", "0")
	client.expectDiagnostics("main.tf", "When checking [prod].")
	client.replaceSubstring(settings.FileName, "\n", "\nignore = { expression-error = \"known\" }\n")
	client.expectDiagnostics("main.tf")
	client.replaceSubstring(settings.FileName, "ignore", "ignores")
	client.expectDiagnostics(variablesFile, "Not checked: root module")
	actual := client.expectDiagnostics(settings.FileName, "invalid-settings", "not-checked")[0].Range
	if expected := client.findRange(settings.FileName, "ignores"); actual != expected {
		t.Errorf("range of invalid-settings = %v, expected %v", actual, expected)
	}
}

func TestBaselineSuppressesFindingsPerRoot(t *testing.T) {
	client := startClientWithFiles(t, map[string]string{
		"m/main.tf":       indexingModule,
		"a/main.tf":       formatModuleCall("../m", 0),
		"b/main.tf":       formatModuleCall("../m", 0),
		settings.FileName: `baseline = "accepted.json"`,
	})
	client.openFile("m/main.tf")
	client.expectDiagnostics("m/main.tf", "--update-baseline", "--update-baseline")
	writeBaseline(t, filepath.Join(client.dir, "accepted.json"), filepath.Join(client.dir, "a"))
	client.sendWatchedFileChange("accepted.json")
	client.expectDiagnostics("m/main.tf", "When checking b.")
}

// writeBaseline records the findings of the root module in rootDir in the file baselinePath.
func writeBaseline(t *testing.T, baselinePath, rootDir string) {
	t.Helper()
	request := settings.Request{Options: check.Options{Dir: rootDir, CachedOnly: true}}
	batch, err := monorepo.NewBatch(t.Context(), monorepo.Options{Request: request, Settings: &settings.Finder{}})
	if err != nil {
		t.Fatal(err)
	}
	result, err := batch.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	baseline, err := settings.ReadBaseline(baselinePath, true)
	if err != nil {
		t.Fatal(err)
	}
	if err := baseline.Update(result); err != nil {
		t.Fatal(err)
	}
}

func TestIgnoreCommentUsedByOneCallerIsNotReported(t *testing.T) {
	const commentLine = "  # willapply:ignore expression-error known\n"
	client := startClientWithFiles(t, map[string]string{
		"m/main.tf": strings.Replace(indexingModule, "  value", commentLine+"  value", 1),
		"a/main.tf": formatModuleCall("../m", 1),
		"b/main.tf": formatModuleCall("../m", 1),
	})
	client.openFile("m/main.tf")
	client.expectDiagnostics("m/main.tf", "unused-ignore")
	client.openFile("b/main.tf")
	client.replaceSubstring("b/main.tf", "n = 1", "n = 0\n  other = 1")
	client.expectDiagnostics("b/main.tf", "module-argument")
	client.expectDiagnostics("m/main.tf")
}

func TestFindingInDownloadedModuleIsReportedAtCall(t *testing.T) {
	const downloadedFile = ".terraform/modules/pool/main.tf"
	client := startClient(t, copyExample(t), Options{})
	client.openFile("main.tf")
	client.replaceSubstring("main.tf", "./modules/pool", "git::https://example.com/pool.git")
	client.expectDiagnostics("main.tf", "Not checked: module.pool: the module has not been downloaded")

	// These are the files that terraform init writes for a remote module.
	testutil.WriteFiles(t, client.dir, map[string]string{
		downloadedFile: client.readFile(poolFile),
		".terraform/modules/modules.json": `{"Modules": [
			{"Key": "pool", "Source": "git::https://example.com/pool.git", "Dir": ".terraform/modules/pool"}
		]}`,
	})
	client.sendDidSave("main.tf")
	callDiagnostic := client.expectDiagnostics("main.tf", "invalid-value")[0]
	if expected := client.findRange("main.tf", `module "pool"`); callDiagnostic.Range != expected {
		t.Errorf("range = %v, expected %v", callDiagnostic.Range, expected)
	}
	client.openFile(downloadedFile)
	moduleDiagnostic := client.expectDiagnostics(downloadedFile, "invalid-value")[0]
	expectedLocation := location{URI: client.buildURI(downloadedFile), Range: moduleDiagnostic.Range}
	if actual := callDiagnostic.RelatedInformation[0].Location; actual != expectedLocation {
		t.Errorf("first related location = %+v, expected %+v", actual, expectedLocation)
	}

	actions := client.requestCodeActions(downloadedFile, moduleDiagnostic.Range)
	if len(actions) != 1 {
		t.Fatalf("actions = %+v, expected only an ignore comment at the module call", actions)
	}
	client.applyCodeAction("main.tf", actions[0])
	client.expectDiagnostics("main.tf")
}

func TestDiagnosticsUseClientPathsThroughSymlinks(t *testing.T) {
	targetDir := testutil.WriteTempFiles(t, map[string]string{
		"m/main.tf": indexingModule,
		"a/main.tf": formatModuleCall("./linked", 1),
	})
	workspaceLink := filepath.Join(t.TempDir(), "workspace")
	if err := os.Symlink(targetDir, workspaceLink); err != nil {
		t.Skipf("cannot create symbolic links: %v", err)
	}
	if err := os.Symlink(filepath.Join(targetDir, "m"), filepath.Join(targetDir, "a", "linked")); err != nil {
		t.Fatal(err)
	}
	client := startClient(t, workspaceLink, Options{})
	client.openFile("a/main.tf")
	client.replaceSubstring("a/main.tf", "1", "0")
	client.expectDiagnostics("m/main.tf", "expression-error")
	client.openFile("a/linked/main.tf")
	client.expectDiagnostics("a/linked/main.tf", "expression-error")
	client.expectDiagnostics("m/main.tf") // The diagnostic moves to the URI of the open document.
	client.replaceSubstring("a/linked/main.tf", "? 5", "? 0")
	client.expectDiagnostics("a/linked/main.tf")
}

func TestOverrideFileDoesNotMutateCachedAST(t *testing.T) {
	client := startClientWithFiles(t, map[string]string{"main.tf": indexingModule + "locals { a = local.absent }\n"})
	client.openBuffer("override.tf", "locals { a = 1 }\n")
	client.openFile("main.tf")
	client.expectDiagnostics("main.tf")
	client.replaceSubstring("override.tf", "a = 1", "")
	client.expectDiagnostics("main.tf", "undeclared-reference")
}

func TestLegacySyntaxUpgradeDoesNotMutateCachedAST(t *testing.T) {
	client := startClientWithFiles(t, map[string]string{
		"main.tf":  "output \"a\" { value = \"${list(\"a\")}\" }\n",
		"other.tf": "",
	})
	client.openFile("other.tf")
	client.expectDiagnostics("main.tf", "terraform-0.11")
	client.replaceRange("other.tf", textRange{}, "locals { a = local.absent }\n")
	client.expectDiagnostics("other.tf", "undeclared-reference")
	client.replaceSubstring("other.tf", "locals { a = local.absent }", "# no current syntax")
	client.expectDiagnostics("other.tf")
	client.expectDiagnostics("main.tf", "terraform-0.11")
}
