package bootstrap_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/fix/bootstrap"
	"willapply/internal/testutil"
)

const (
	moduleDir   = "willapply-bootstrap/aws/"
	vpcResource = "resource \"aws_vpc\" \"main\" {}\n"
	firstRole   = "resource \"aws_iam_role\" \"first\" {\n}\n"
	secondRole  = "resource \"aws_iam_role\" \"second\" {\n}\n"
)

func newFinding(address, grant string) diag.Finding {
	return diag.Finding{Address: address, Grant: diag.Grant{Terraform: grant}}
}

// buildRoots checks the root module in dir and returns the bootstrap modules for findings.
func buildRoots(t *testing.T, engine testutil.Engine, dir string, findings ...diag.Finding) []*bootstrap.Root {
	t.Helper()
	result, err := check.Run(t.Context(), check.Options{Dir: dir, Engine: string(engine), EmbeddedOnly: true})
	if err != nil {
		t.Fatal(err)
	}
	return bootstrap.BuildRoots(result.Input, findings)
}

// buildVPCRoot returns the bootstrap module with grant for aws_vpc.main in a root module that consists of files.
func buildVPCRoot(t *testing.T, files map[string]string, grant string) *bootstrap.Root {
	t.Helper()
	return buildRoots(t, testutil.Terraform, testutil.WriteTempFiles(t, files), newFinding("aws_vpc.main", grant))[0]
}

// collectChanges returns the new content of each changed file by path.
func collectChanges(t *testing.T, root *bootstrap.Root) map[string]string {
	t.Helper()
	changes, err := root.ComputeChanges()
	if err != nil {
		t.Fatal(err)
	}
	contents := map[string]string{}
	for _, change := range changes {
		contents[change.Name] = string(change.New)
	}
	return contents
}

func TestBuildRootsGroupsGrantsByProvider(t *testing.T) {
	dir := testutil.WriteTempFiles(t, map[string]string{"main.tf": vpcResource + `
provider "aws" { alias = "west" }
resource "aws_vpc" "second" {}
resource "aws_vpc" "west" { provider = aws.west }
`})
	roots := buildRoots(t, testutil.Terraform, dir,
		newFinding("aws_vpc.main", firstRole),
		newFinding("aws_vpc.second", firstRole+secondRole),
		newFinding("aws_vpc.west", secondRole))

	actual := map[string][]string{}
	for _, root := range roots {
		actual[root.Dir] = root.ListAddresses()
	}
	expected := map[string][]string{
		"willapply-bootstrap/aws":      {"aws_iam_role.first", "aws_iam_role.second"},
		"willapply-bootstrap/aws.west": {"aws_iam_role.second"},
	}
	if !maps.EqualFunc(actual, expected, slices.Equal) {
		t.Errorf("addresses by directory = %v, expected %v", actual, expected)
	}
}

func TestExistingGrantsFileIsExtended(t *testing.T) {
	// This header is in the files that earlier versions generated.
	const existing = "# What the whole account needs. Other clusters may rely on it, so do not destroy this module.\n\n" +
		firstRole
	tests := []struct {
		name  string
		grant string
		// expectedContent is empty if the file must not change.
		expectedContent      string
		expectsEarlierGrants bool
	}{
		{name: "existing grant", grant: firstRole},
		{name: "new grant", grant: secondRole, expectedContent: existing + "\n" + secondRole, expectsEarlierGrants: true},
		{name: "both grants", grant: secondRole + firstRole, expectedContent: existing + "\n" + secondRole},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			root := buildVPCRoot(t, map[string]string{"main.tf": vpcResource, moduleDir + "grants.tf": existing}, test.grant)
			if actual := collectChanges(t, root)[moduleDir+"grants.tf"]; actual != test.expectedContent {
				t.Errorf("grants.tf = %q, expected %q", actual, test.expectedContent)
			}
			if err := root.WriteFiles(); err != nil {
				t.Fatal(err)
			}
			if actual := root.HasEarlierGrants(); actual != test.expectsEarlierGrants {
				t.Errorf("HasEarlierGrants() = %t, expected %t", actual, test.expectsEarlierGrants)
			}
			if remaining := collectChanges(t, root); len(remaining) > 0 {
				t.Errorf("changes after writing = %v, expected none", remaining)
			}
		})
	}
}

func TestLockFileIsCopiedOnlyIfMissing(t *testing.T) {
	const (
		awsLock    = "provider \"registry.terraform.io/hashicorp/aws\" {\n  version = \"6.0.0\"\n}\n"
		randomLock = "provider \"registry.terraform.io/hashicorp/random\" {\n  version = \"3.7.0\"\n}\n"
		lockPath   = moduleDir + ".terraform.lock.hcl"
	)
	files := map[string]string{"main.tf": vpcResource, ".terraform.lock.hcl": awsLock + randomLock}
	if actual := collectChanges(t, buildVPCRoot(t, files, firstRole))[lockPath]; actual != awsLock {
		t.Errorf("new lock file = %q, expected %q", actual, awsLock)
	}

	files[lockPath] = strings.Replace(awsLock, "6.0.0", "5.0.0", 1)
	if actual, isChanged := collectChanges(t, buildVPCRoot(t, files, firstRole))[lockPath]; isChanged {
		t.Errorf("the existing lock file changed to %q", actual)
	}
}

func TestProviderFileRebasesPathsAndOmitsSecrets(t *testing.T) {
	root := buildVPCRoot(t, map[string]string{"ca.pem": "certificate", "main.tf": vpcResource + `
provider "aws" {
  custom_ca_bundle = "ca.pem"
  region           = "eu-west-1"
  secret_key       = "secret-value"
}`}, firstRole)

	actual := strings.Join(strings.Fields(collectChanges(t, root)[moduleDir+"provider.tf"]), " ")
	const expectedSuffix = `provider "aws" { custom_ca_bundle = "../../ca.pem" region = "eu-west-1" ` +
		`secret_key = var.secret_key } variable "secret_key" { sensitive = true }`
	if !strings.HasSuffix(actual, expectedSuffix) {
		t.Errorf("provider.tf = %s, expected the suffix %s", actual, expectedSuffix)
	}
	if expected := []string{"TF_VAR_secret_key=secret-value"}; !slices.Equal(root.SecretEnv, expected) {
		t.Errorf("secret environment = %q, expected %q", root.SecretEnv, expected)
	}
}

// TestEngineReadsProviderVariables verifies the variables that replace sensitive and unknown provider arguments.
func TestEngineReadsProviderVariables(t *testing.T) {
	for _, engine := range testutil.Engines {
		workspace := engine.NewWorkspace(t, map[string]string{"main.tf": vpcResource + `
provider "aws" {
  region              = "eu-west-1"
  allowed_account_ids = sensitive(["secret-account"])
  assume_role { external_id = sensitive("secret-first") }
  assume_role { external_id = sensitive("secret-second") }
  default_tags { tags = { applied = timestamp() } }
}`})
		root := buildRoots(t, engine, workspace.Dir, newFinding("aws_vpc.main", firstRole))[0]
		providerFile := collectChanges(t, root)[moduleDir+"provider.tf"]
		if strings.Contains(providerFile, "secret-") || !strings.Contains(providerFile, "var.assume_role_external_id_2") {
			t.Fatalf("expected variables instead of sensitive values in provider.tf:\n%s", providerFile)
		}

		_, variableBlocks, _ := strings.Cut(providerFile, "\nvariable")
		workspace.Env = slices.Concat(workspace.Env, root.SecretEnv)
		testutil.WriteFiles(t, workspace.Dir, map[string]string{"main.tf": "variable" + variableBlocks + `
output "all" {
  value = [
    var.allowed_account_ids, var.assume_role_external_id, var.assume_role_external_id_2, var.default_tags_tags,
  ]
  sensitive = true
}`})
		workspace.Run("apply", "-auto-approve", "-input=false")
		actual := strings.TrimSpace(string(workspace.Run("output", "-json", "all")))
		const expected = `[["secret-account"],"secret-first","secret-second",null]`
		if actual != expected {
			t.Errorf("%s output = %s, expected %s", engine, actual, expected)
		}
	}
}
