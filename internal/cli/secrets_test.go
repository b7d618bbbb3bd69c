package cli_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

var allFormats = strings.Fields("text compact json sarif github junit checkstyle markdown html")

// testSecretPattern matches the prefix of all test secrets, also in base64.
var testSecretPattern = regexp.MustCompile(`(?i).{0,60}(hunter2|SHVudGVyM)\w*`)

func assertNoSecret(t *testing.T, outputName, output string) {
	t.Helper()
	for _, leak := range testSecretPattern.FindAllString(output, 5) {
		t.Errorf("%s: %s", outputName, leak)
	}
}

// TestNoOutputContainsSensitiveValue puts a secret in each input, with findings on and next to the secret.
func TestNoOutputContainsSensitiveValue(t *testing.T) {
	t.Setenv("TF_VAR_from_env", "Hunter2env")
	t.Setenv("TF_VAR_listed", "[Hunter2envlist")
	runSecretCommands(t, "testdata/secrets.txtar", func(command string) []string {
		if strings.Contains(command, "others/") {
			return nil
		}
		return []string{"--var=from_flag=Hunter2flag", "--var-file=more.tfvars.json"}
	})
}

// TestNoOutputContainsUnmarkedCredential uses secrets that the engine does not treat as sensitive.
func TestNoOutputContainsUnmarkedCredential(t *testing.T) {
	runSecretCommands(t, "testdata/credentials.txtar", func(string) []string { return nil })
}

// runSecretCommands runs each command in the comment of an archive in every format. It asserts that no output,
// baseline or cache file contains a test secret.
func runSecretCommands(t *testing.T, archivePath string, listExtraFlags func(command string) []string) {
	comment, files := readArchive(t, archivePath)
	outputDirectory := t.TempDir()
	t.Chdir(testutil.WriteTempFiles(t, files))
	t.Setenv("WILLAPPLY_CACHE_DIR", outputDirectory)

	for index, line := range strings.Split(comment, "\n") {
		command, expectedPattern, isCommand := strings.Cut(strings.TrimSpace(line), "  => ")
		if !isCommand {
			continue
		}
		args := append(strings.Fields(command+" --engine "+string(testutil.Terraform)), listExtraFlags(command)...)
		output, _ := runWillapply(t, args...)
		assertNoSecret(t, command, output)
		if !regexp.MustCompile(expectedPattern).MatchString(output) {
			t.Errorf("the output of %s does not match %s:\n%.500s", command, expectedPattern, output)
		}
		for _, flags := range listOutputFlags(args[0], filepath.Join(outputDirectory, fmt.Sprint("baseline", index))) {
			output, _ := runWillapply(t, slices.Concat(args, flags)...)
			assertNoSecret(t, fmt.Sprint(command, flags), output)
			if strings.HasPrefix(output, "willapply:") {
				t.Errorf("%s %s: %s", command, flags, output)
			}
		}
	}
	for name, content := range readTree(t, outputDirectory) {
		assertNoSecret(t, name, content)
	}
}

// listOutputFlags returns the flags that select each other output of a subcommand.
func listOutputFlags(subcommand, baselinePath string) (variants [][]string) {
	switch subcommand {
	case "why", "explain":
		return [][]string{{"--format=json"}}
	case "check":
		for _, format := range allFormats {
			variants = append(variants, []string{"--format=" + format})
		}
		return append(variants, []string{"--update-baseline", "--baseline=" + baselinePath})
	}
	return nil
}

func TestUsageErrorContainsNoSecret(t *testing.T) {
	tests := []struct {
		name string
		args []string
	}{
		{name: "variable without an equals sign", args: []string{"--var", "db_password", "Hunter2value"}},
		{name: "variable as a file", args: []string{"--var-file=db_password=Hunter2value"}},
		{name: "unknown flag", args: []string{"-vpassword=Hunter2value"}},
		{name: "URL as a directory", args: []string{"--state=https://user:Hunter2value@host.invalid/state"}},
	}
	t.Chdir(testutil.WriteTempFiles(t, map[string]string{"main.tf": `variable "db_password" {}`}))
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			output, status := runWillapply(t, append([]string{"check"}, test.args...)...)
			assertNoSecret(t, "output", output)
			if status != cli.CouldNotRun {
				t.Errorf("status = %v, expected %v:\n%s", status, cli.CouldNotRun, output)
			}
		})
	}
}

// TestInstalledProviderReceivesNoCredential uses names that the provider rejects, so its diagnostics would be cached.
func TestInstalledProviderReceivesNoCredential(t *testing.T) {
	command := "exec " + testutil.FindProvider(t, "google", "4.50.0")
	root := installProviderScript(t, "google", "4.50.0", command, map[string]string{"main.tf": `
variable "db_password" { default = "Hunter2variable" }
resource "google_service_account" "by_name" { account_id = var.db_password }
resource "google_service_account" "by_format" { account_id = "https://user:Hunter2url@host.invalid" }
resource "google_service_account" "ordinary" { account_id = "Ordinary Name" }
`})
	output, _ := runWillapply(t, "check", root.dir, "--engine", string(testutil.Terraform))
	assertNoSecret(t, "output", output)
	var cached strings.Builder
	for _, content := range readTree(t, root.cacheDirectory) {
		cached.WriteString(content)
	}
	assertNoSecret(t, "cache", cached.String())
	if !strings.Contains(cached.String(), "Ordinary Name") {
		t.Errorf("the cache lacks the provider's diagnostic for the ordinary value:\n%s", output)
	}
}
