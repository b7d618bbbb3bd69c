package cli_test

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/cli"
	"willapply/internal/testutil"
)

// formatEncryptionBlock returns a terraform block that encrypts the state and plans with one key provider.
func formatEncryptionBlock(providerType, arguments string) string {
	return fmt.Sprintf(`
terraform {
  encryption {
    key_provider "%[1]s" "main" {
      %[2]s
    }
    method "aes_gcm" "main" { keys = key_provider.%[1]s.main }
    state { method = method.aes_gcm.main }
    plan { method = method.aes_gcm.main }
  }
}
`, providerType, arguments)
}

func TestStatePullValidatesEncryptionBlock(t *testing.T) {
	const variables = `
variable "host" { default = "https://bao.invalid" }
variable "unset" {}
variable "secret" {
  default   = "hunter2"
  sensitive = true
}`
	// PATH is empty, so a configuration that passes validation fails when the engine starts.
	const engineNotFound = "is not on PATH"
	t.Setenv("PATH", "")
	tests := []struct{ name, fileName, config, flag, expectedReason string }{
		{
			name:           "remote address",
			config:         formatEncryptionBlock("openbao", `address = "https://bao.invalid"`),
			expectedReason: "--allow-endpoint bao.invalid",
		},
		{
			name:           "allowed address",
			config:         formatEncryptionBlock("openbao", `address = var.host`),
			flag:           "--allow-endpoint=bao.invalid",
			expectedReason: engineNotFound,
		},
		{
			name:           "address in a variable",
			config:         formatEncryptionBlock("openbao", `address = var.host`),
			expectedReason: "--allow-endpoint bao.invalid",
		},
		{
			name:           "unknown address",
			config:         formatEncryptionBlock("openbao", `address = var.unset`),
			expectedReason: "endpoint argument is unknown",
		},
		{
			name:           "loopback address",
			config:         formatEncryptionBlock("openbao", `address = "http://127.0.0.1:8200"`),
			expectedReason: engineNotFound,
		},
		{
			name:           "nested endpoint",
			config:         formatEncryptionBlock("aws_kms", `endpoints { sts = "sts.invalid" }`),
			expectedReason: "--allow-endpoint sts.invalid",
		},
		{
			name:           "Azure vault",
			config:         formatEncryptionBlock("azure_vault", `vault_uri = "https://a.vault.azure.net"`),
			expectedReason: engineNotFound,
		},
		{
			name:           "vault domain as a prefix",
			config:         formatEncryptionBlock("azure_vault", `vault_uri = "https://a.vault.azure.net.invalid"`),
			expectedReason: "--allow-endpoint a.vault.azure.net.invalid",
		},
		{
			name:           "passphrase",
			config:         formatEncryptionBlock("pbkdf2", `passphrase = var.unset`),
			expectedReason: engineNotFound,
		},
		{
			name:           "command",
			config:         formatEncryptionBlock("external", `command = ["sh", "keys"]`),
			expectedReason: "--allow-command 'sh keys'",
		},
		{
			name:           "other arguments",
			config:         formatEncryptionBlock("external", `command = ["sh", "-c", "a"]`),
			flag:           "--allow-command=sh",
			expectedReason: "--allow-command 'sh -c a'",
		},
		{
			name:           "secret argument",
			config:         formatEncryptionBlock("external", `command = ["keys", var.secret]`),
			expectedReason: "--allow-command 'keys (sensitive)'",
		},
		{
			name:           "unknown command",
			config:         formatEncryptionBlock("external", `command = [var.unset]`),
			expectedReason: "value of command is unknown",
		},
		{
			name:           "syntax error",
			config:         "terraform {",
			expectedReason: "may have an encryption block",
		},
		{
			name:           "method in JSON",
			fileName:       "main.tf.json",
			config:         `{"terraform": {"encryption": {"method": {"external": {"a": {"decrypt_command": ["open"]}}}}}}`,
			expectedReason: `method "external.a": decrypt_command is set in the configuration`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			dir := testutil.WriteTempFiles(t, map[string]string{
				cmp.Or(test.fileName, "main.tf"): test.config,
				"variables.tf":                   variables,
				"terraform.tfstate":              `{"encryption_version": "v0"}`,
			})
			result := runJSONCheck(t, dir, "--engine=tofu@1.11.5", "--live", cmp.Or(test.flag, "--no-color"))
			assertUnchecked(t, result, test.expectedReason)
		})
	}
}

// keyProviderScript is an external key provider that creates the file "ran".
const keyProviderScript = `echo '{"magic": "OpenTofu-External-Key-Provider", "version": 1}'
touch ran
key='"AAAAAAAAAAAAAAAAAAAAAA=="'
test "$(cat)" = null || key="$key, \"decryption_key\": $key"
echo "{\"keys\": {\"encryption_key\": $key}, \"meta\": {\"external_data\": {}}}"
`

func TestStatePullRunsKeyProviderOnlyIfAllowed(t *testing.T) {
	workspace := testutil.OpenTofu.NewWorkspace(t, map[string]string{
		"main.tf":       configWithPool,
		"encryption.tf": formatEncryptionBlock("external", `command = ["sh", "keys"]`),
		"keys":          keyProviderScript,
	})
	workspace.Run("apply", "-auto-approve")
	testutil.WriteFiles(t, workspace.Dir, map[string]string{"main.tf": configWithoutPool})
	markerPath := filepath.Join(workspace.Dir, "ran")
	if err := os.Remove(markerPath); err != nil {
		t.Fatal(err)
	}
	engineFlag := "--engine=" + testutil.OpenTofu.Path(t)
	assertUnchecked(t, runJSONCheck(t, workspace.Dir, engineFlag, "--live"), "--allow-command 'sh keys'")
	if _, err := os.Stat(markerPath); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the key provider ran (%v)", err)
	}
	assertCycle(t, runJSONCheck(t, workspace.Dir, engineFlag, "--live", "--allow-command=sh keys"), "warning")
}

// TestVariablesArePassedToEachEngineCommand uses variables that a saved plan cannot supply:
// an ephemeral variable, and the passphrase that decrypts the plan.
func TestVariablesArePassedToEachEngineCommand(t *testing.T) {
	const ephemeralVariable = `variable "secret" { ephemeral = true }`
	passphraseEncryption := formatEncryptionBlock("pbkdf2", "passphrase = var.secret\niterations = 200000")
	tests := []struct {
		name   string
		engine testutil.Engine
		config string
	}{
		{name: "ephemeral in Terraform", engine: testutil.Terraform, config: ephemeralVariable},
		{name: "ephemeral in OpenTofu", engine: testutil.OpenTofu, config: ephemeralVariable},
		{name: "passphrase", engine: testutil.OpenTofu, config: `variable "secret" {}` + passphraseEncryption},
	}
	commands := []string{"apply --auto-approve", "check --live --fail-on=unchecked", "destroy --auto-approve"}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			workspace := test.engine.NewWorkspace(t, map[string]string{"main.tf": configWithoutPool + test.config})
			commonArgs := []string{workspace.Dir, "--engine", test.engine.Path(t), "--var=secret=sixteen-characters"}
			for _, command := range commands {
				assertCommand(t, cli.Passed, append(strings.Fields(command), commonArgs...)...)
			}
		})
	}
}

func TestSavedPlanRunsKeyProviderOnlyIfAllowed(t *testing.T) {
	workspace := testutil.OpenTofu.NewWorkspace(t, map[string]string{
		"main.tf": configWithoutPool + formatEncryptionBlock("external", `command = ["sh", "keys"]`),
		"keys":    keyProviderScript,
	})
	workspace.Run("plan", "-out=saved")
	markerPath := filepath.Join(workspace.Dir, "ran")
	if err := os.Remove(markerPath); err != nil {
		t.Fatal(err)
	}
	args := []string{"check", workspace.Dir, "--engine", testutil.OpenTofu.Path(t), "--plan=saved"}

	output, status := runWillapply(t, args...)
	if status != cli.CouldNotRun || !strings.Contains(output, "--allow-command 'sh keys'") {
		t.Errorf("without --allow-command: %v\n%s", status, output)
	}
	if _, err := os.Stat(markerPath); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the key provider ran (%v)", err)
	}
	output, status = runWillapply(t, append(args, "--allow-command=sh keys")...)
	if status != cli.Passed {
		t.Errorf("with --allow-command: %v\n%s", status, output)
	}
}

func TestStatePullValidatesBackendCredentials(t *testing.T) {
	const allowed = "exit status 1" // The engine runs and rejects the incomplete backend state file.
	const rejected = "is part of the checkout"
	tests := []struct{ name, settings, expected string }{
		{name: "tracked file", settings: `"credentials": "tracked"`, expected: rejected},
		{name: "tracked file in a list", settings: `"shared_config_files": ["./tracked"]`, expected: rejected},
		{name: "tracked kubeconfig", settings: `"config_path": "tracked"`, expected: rejected},
		{name: "untracked file", settings: `"credentials": "untracked"`, expected: allowed},
		{name: "file outside the checkout", settings: `"config_path": "../config"`, expected: allowed},
		{name: "inline key", settings: `"credentials": "{\"type\": \"service_account\"}"`, expected: allowed},
		{
			name:     "inline external account",
			settings: `"credentials": "{\"type\": \"external_account\"}"`,
			expected: "inline credentials must have the type",
		},
		{
			name:     "exec block",
			settings: `"exec": [{"command": "sh", "args": ["token"]}]`,
			expected: "--allow-command 'sh token'",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			directory := testutil.WriteTempFiles(t, map[string]string{
				"main.tf":                      "terraform {\n  backend \"http\" {}\n}\n",
				"tracked":                      "",
				"untracked":                    "",
				".terraform/terraform.tfstate": `{"backend": {"config": {` + test.settings + `}}}`,
			})
			runGit(t, directory, "init")
			runGit(t, directory, "add", "tracked")
			result := runJSONCheck(t, directory, "--live", "--engine", testutil.Terraform.Path(t))
			assertUnchecked(t, result, test.expected)
		})
	}
}
