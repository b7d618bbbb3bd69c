package eks_test

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeeks"
)

// TestCredentialResolution relies on ruletest.Main, whose loopback proxy makes requests to example.invalid fail.
func TestCredentialResolution(t *testing.T) {
	const (
		nameInUse    = "is taken"
		hostRejected = `^unchecked.*--allow-endpoint example\.invalid`
		staticKeys   = "access_key = \"AKIA222222222222\"\nsecret_key = \"" + fakeeks.SecretKey + "\"\n"
		profileBody  = "aws_access_key_id = AKIA333333333333\nregion = eu-west-1\n" +
			"aws_secret_access_key = " + fakeeks.SecretKey + "\n"
		webIdentityStart = "assume_role_with_web_identity {\nrole_arn = \"arn:aws:iam::555555555555:role/web\"\n"
		assumeRole       = `assume_role { role_arn = "arn:aws:iam::444444444444:role/a" }` + "\n"
	)
	unsetKeys := []string{"AWS_ACCESS_KEY_ID=", "AWS_SECRET_ACCESS_KEY="}
	// The SDK resolves the home directory at startup, so each case sets the shared file paths explicitly.
	sharedFileEnv := []string{"AWS_CONFIG_FILE=~/.aws/config", "AWS_SHARED_CREDENTIALS_FILE=~/.aws/credentials"}
	// SERVER in providerBody and homeFiles expands to the server's URL, and ~ in env to the home directory.
	tests := []struct {
		name, providerBody, allowedHost string
		env                             []string
		homeFiles                       map[string]string
		// expectedAccount is the account ID and the region, or empty if no request may be authenticated.
		expectedAccount string
		expected        []string
	}{
		{
			name:            "static keys override a profile",
			providerBody:    staticKeys + `profile = "p"`,
			homeFiles:       map[string]string{".aws/credentials": "[p]\n" + profileBody},
			expectedAccount: "222222222222 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:            "profile argument overrides environment keys",
			providerBody:    `profile = "p"`,
			env:             []string{"AWS_REGION="},
			homeFiles:       map[string]string{".aws/credentials": "[p]\n" + profileBody},
			expectedAccount: "333333333333 in eu-west-1",
			expected:        []string{nameInUse},
		},
		{
			name:            "environment keys override AWS_PROFILE",
			env:             []string{"AWS_PROFILE=p"},
			homeFiles:       map[string]string{".aws/credentials": "[p]\n" + profileBody},
			expectedAccount: "123456789012 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:            "role in a profile",
			providerBody:    "profile = \"r\"\nendpoints {\nsts = \"SERVER\"\niam = \"SERVER\"\n}",
			env:             []string{"AWS_ENDPOINT_URL=http://127.0.0.1:0"},
			expectedAccount: "444444444444 in us-east-1",
			expected:        []string{nameInUse},
			homeFiles: map[string]string{
				".aws/config": "[profile p]\n" +
					profileBody +
					"[profile r]\nsource_profile = p\nrole_arn = arn:aws:iam::444444444444:role/a\n",
			},
		},
		{
			name:            "endpoint in a profile",
			providerBody:    `profile = "p"`,
			env:             []string{"AWS_ENDPOINT_URL="},
			homeFiles:       map[string]string{".aws/config": "[profile p]\n" + profileBody + "endpoint_url = SERVER\n"},
			expectedAccount: "333333333333 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:         "no such profile",
			providerBody: `profile = "p"`,
			expected:     []string{"^unchecked.*profile does not exist"},
		},
		{
			name:     "no credentials",
			env:      unsetKeys,
			expected: []string{"^unchecked.*no AWS credentials"},
		},
		{
			name:     "wrong secret",
			env:      []string{"AWS_SECRET_ACCESS_KEY=other"},
			expected: []string{"^unchecked.*not valid"},
		},
		{
			name:         "credential process with invalid output",
			providerBody: `profile = "p"`,
			homeFiles:    map[string]string{".aws/config": "[profile p]\ncredential_process = echo secret-of-a-process\n"},
			expected:     []string{"^unchecked.*returned no credentials"},
		},
		{
			name:         "unknown setting",
			providerBody: "profile = terraform_data.a.output\n}\nresource \"terraform_data\" \"a\" {\ninput = timestamp()",
			expected:     []string{"^unchecked.*profile.*(not known|unknown)"},
		},
		{
			name:            "empty assume_role block",
			providerBody:    "assume_role {}",
			expectedAccount: "123456789012 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:            "web identity",
			providerBody:    webIdentityStart + "web_identity_token = \"" + fakeeks.WebIdentityToken + "\"\n}\n" + assumeRole,
			env:             unsetKeys,
			expectedAccount: "444444444444 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:            "web identity in a file",
			providerBody:    webIdentityStart + "web_identity_token_file = \"~/jwt\"\n}",
			env:             []string{"AWS_WEB_IDENTITY_TOKEN_FILE=~/jwt"},
			homeFiles:       map[string]string{"jwt": fakeeks.WebIdentityToken},
			expectedAccount: "555555555555 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name: "web identity from the environment",
			env: append(
				unsetKeys,
				"AWS_WEB_IDENTITY_TOKEN_FILE=~/jwt",
				"AWS_ROLE_ARN=arn:aws:iam::555555555555:role/web",
			),
			homeFiles:       map[string]string{"jwt": fakeeks.WebIdentityToken},
			expectedAccount: "555555555555 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:         "token file set only in the configuration",
			providerBody: webIdentityStart + "web_identity_token_file = \"~/jwt\"\n}",
			homeFiles:    map[string]string{"jwt": fakeeks.WebIdentityToken},
			expected:     []string{"^unchecked.*the token is not sent"},
		},
		{
			name:         "token rejected by STS",
			providerBody: webIdentityStart + "web_identity_token = \"token-of-another\"\n}",
			expected:     []string{"^unchecked.*not valid"},
		},
		{
			name:            "shared file with keys",
			providerBody:    "profile = \"p\"\nshared_credentials_files = [\"~/other\"]",
			homeFiles:       map[string]string{"other": "[p]\n" + profileBody},
			expectedAccount: "333333333333 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:         "shared file with credential_process",
			providerBody: "profile = \"p\"\nshared_config_files = [\"~/other\"]",
			homeFiles:    map[string]string{"other": "[profile p]\nCredential_Process = true\n"},
			expected:     []string{"^unchecked.*credential_process"},
		},
		{
			name:         "shared file with endpoint_url",
			providerBody: `shared_config_files = ["~/other"]`,
			homeFiles:    map[string]string{"other": "[default]\nendpoint_url = https://example.invalid\n"},
			expected:     []string{`^unchecked.*contains "endpoint"`},
		},
		{
			name:            "forbidden account",
			providerBody:    assumeRole + `forbidden_account_ids = ["444444444444"]`,
			expectedAccount: "444444444444 in us-east-1",
			expected: []string{
				`^error.*444444444444, which forbidden_account_ids`,
				`^unchecked.*excludes the credentials`,
			},
		},
		{
			name:            "account not forbidden",
			providerBody:    `forbidden_account_ids = ["444444444444"]`,
			expectedAccount: "123456789012 in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:            "identity request skipped",
			providerBody:    "skip_credentials_validation = true\nskip_requesting_account_id = true",
			env:             []string{"AWS_ENDPOINT_URL_STS=http://127.0.0.1:0"},
			expectedAccount: "of unknown id in us-east-1",
			expected:        []string{nameInUse},
		},
		{
			name:     "no region",
			env:      []string{"AWS_REGION="},
			expected: []string{"^unchecked.*no region"},
		},
		{
			name:         "region that is an S3 host label",
			providerBody: `sts_region = "s3-us-west-2"`,
			expected:     []string{"^unchecked.*region is not"},
		},
		{
			name:         "STS endpoint not in the allowlist",
			providerBody: `endpoints { sts = "https://example.invalid" }`,
			expected:     []string{hostRejected},
		},
		{
			name:            "IAM endpoint not in the allowlist",
			providerBody:    `endpoints { iam = "https://example.invalid" }`,
			expectedAccount: "123456789012 in us-east-1",
			expected:        []string{hostRejected},
		},
		{
			name:            "IAM endpoint in the allowlist",
			providerBody:    `endpoints { iam = "https://example.invalid" }`,
			allowedHost:     "example.invalid",
			expectedAccount: "123456789012 in us-east-1",
			expected:        []string{"^unchecked.*could not be reached"},
		},
		{
			name:            "IAM endpoint from the environment",
			env:             []string{"AWS_ENDPOINT_URL_IAM=https://example.invalid"},
			expectedAccount: "123456789012 in us-east-1",
			expected:        []string{"^unchecked.*could not be reached"},
		},
		{
			name:         "metadata endpoint not in the allowlist",
			providerBody: `ec2_metadata_service_endpoint = "http://example.invalid"`,
			expected:     []string{hostRejected},
		},
		{
			name:         "proxy argument",
			providerBody: `https_proxy = "http://example.invalid"`,
			expected:     []string{"^unchecked.*proxy"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			api := fakeeks.New()
			server := api.Start(t)
			home := os.Getenv("HOME")
			for path, content := range test.homeFiles {
				testutil.WriteFiles(t, home, map[string]string{path: strings.ReplaceAll(content, "SERVER", server.URL)})
			}
			for _, assignment := range slices.Concat(test.env, sharedFileEnv) {
				name, value, _ := strings.Cut(strings.ReplaceAll(assignment, "~", home), "=")
				t.Setenv(name, value)
			}
			provider := "provider \"aws\" {\n" + strings.ReplaceAll(test.providerBody, "SERVER", server.URL) + "\n}\n"

			result := checkLive(t, provider+roleConfig, func(options *check.Options) {
				options.Account.AllowedHosts = strings.Fields(test.allowedHost)
			})

			assertResults(t, result, test.expected...)
			account := strings.TrimPrefix(strings.Join(result.Accounts, ","), "AWS account ")
			if account != test.expectedAccount {
				t.Errorf("account = %q, expected %q", account, test.expectedAccount)
			}
			if test.expectedAccount == "" && len(api.RequestLog) > 0 {
				t.Errorf("RequestLog = %q, expected no requests", api.RequestLog)
			}
		})
	}
}

func TestCABundleReplacesSystemRoots(t *testing.T) {
	server := fakeeks.New().Start(t)
	publicKey, privateKey, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	unrelatedCertificate, err := x509.CreateCertificate(nil, template, &x509.Certificate{}, publicKey, privateKey)
	if err != nil {
		t.Fatal(err)
	}
	tests := []struct {
		name        string
		certificate []byte
		expected    string
	}{
		{name: "server certificate", certificate: server.Certificate().Raw, expected: "is taken"},
		{name: "unrelated certificate", certificate: unrelatedCertificate, expected: "^unchecked.*unknown authority"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			bundle := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: test.certificate})
			directory := testutil.WriteTempFiles(t, map[string]string{"bundle.pem": string(bundle)})
			t.Setenv("AWS_CA_BUNDLE", filepath.Join(directory, "bundle.pem"))
			assertResults(t, checkLive(t, roleConfig), test.expected)
		})
	}
}

func TestAliasesAndRegionsHaveSeparateIdentities(t *testing.T) {
	api := fakeeks.New()
	api.Start(t)
	result := checkLive(t, `
	provider "aws" {
	  alias  = "europe"
	  region = "eu-west-1"
	  assume_role {
	    role_arn = "arn:aws:iam::222222222222:role/intermediate"
	  }
	  assume_role {
	    role_arn    = "arn:aws:iam::333333333333:role/deploy"
	    external_id = "external"
	    tags        = { team = "platform" }
	  }
	}
	resource "aws_eip" "default" {}
	resource "aws_eip" "regional" { region = "us-west-2" }
	resource "aws_eip" "aliased" { provider = aws.europe }`)

	assertResults(t, result) // The quota of each account and region allows one more address.
	assertAccounts(t, result,
		"AWS account 123456789012 in us-east-1",
		"AWS account 123456789012 in us-west-2",
		"AWS account 333333333333 in eu-west-1")
	requests := api.AssumeRoleRequests
	if len(requests) != 2 ||
		requests[1].Get("ExternalId") != "external" || requests[1].Get("Tags.member.1.Value") != "platform" {
		t.Errorf("AssumeRoleRequests = %v, expected two, the second with the external ID and the tag", requests)
	}
	expectedRequests := []string{
		"AssumeRole 222222222222 eu-west-1",
		"DescribeAddresses 333333333333 eu-west-1",
		"DescribeAddresses 123456789012 us-west-2",
	}
	for _, expected := range expectedRequests {
		if !slices.Contains(api.RequestLog, expected) {
			t.Errorf("RequestLog = %q, expected an entry %q", api.RequestLog, expected)
		}
	}
}
