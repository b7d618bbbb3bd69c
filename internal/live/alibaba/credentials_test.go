package alibaba

import (
	"net/http"
	"slices"
	"testing"

	"willapply/internal/live"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud/fakeack"
)

const (
	deployRoleARN  = "acs:ram::2222:role/deploy"
	allowlistError = "--allow-endpoint"

	profilesJSON = `{"current": "work", "profiles": [
  {"name": "work", "mode": "AK", "region_id": "eu-central-1",
   "access_key_id": "key-of-2222", "access_key_secret": "secret-of-2222"},
  {"name": "role", "mode": "RamRoleArn", "ram_role_arn": "acs:ram::2222:role/deploy",
   "access_key_id": "key-of-1111", "access_key_secret": "secret-of-1111"},
  {"name": "command", "mode": "External", "process_command": "cat $HOME/keys.json"}
]}`
)

// ambientKeys selects the account 1111.
var ambientKeys = []string{"ALIBABA_CLOUD_ACCESS_KEY_ID=key-of-1111", "ALIBABA_CLOUD_ACCESS_KEY_SECRET=secret-of-1111"}

// newTwoAccountHandler serves the accounts 1111 and 2222, and the credentials of 2222 at the path /keys.
func newTwoAccountHandler() http.Handler {
	second := fakeack.NewAccount("2222")
	second.Roles["deploy"] = fakeack.NewRole("ram.aliyuncs.com")
	mux := http.NewServeMux()
	mux.Handle("/", fakeack.New(fakeack.NewAccount("1111"), second))
	mux.Handle("/keys", newStaticHandler(
		`{"Code": "Success", "AccessKeyId": "key-of-2222", "AccessKeySecret": "secret-of-2222"}`))
	return mux
}

func TestCredentialsSelectAccount(t *testing.T) {
	oidc := OIDC{RoleARN: newArgument(deployRoleARN), ProviderARN: newArgument("idp")}
	oidcWithTokenFile := oidc
	oidcWithTokenFile.TokenFile = newArgument("~/token")

	tests := []struct {
		name            string
		env             []string
		settings        Settings
		expectedAccount string
		expectedError   string
	}{
		{name: "environment and default region", env: ambientKeys, expectedAccount: "1111 in cn-beijing"},
		{
			name:            "provider block overrides the environment",
			env:             ambientKeys,
			settings:        Settings{AccessKey: newArgument("key-of-2222"), SecretKey: newArgument("secret-of-2222")},
			expectedAccount: "2222 in cn-beijing",
		},
		{
			name: "ALICLOUD variables override ALIBABA_CLOUD variables",
			env: slices.Concat(ambientKeys,
				[]string{"ALICLOUD_ACCESS_KEY=key-of-2222", "ALICLOUD_SECRET_KEY=secret-of-2222"}),
			expectedAccount: "2222 in cn-beijing",
		},
		{
			name:            "environment overrides the keys of a profile",
			env:             ambientKeys,
			settings:        Settings{Profile: newArgument("work")},
			expectedAccount: "1111 in eu-central-1",
		},
		{
			name:            "empty arguments override the environment",
			env:             ambientKeys,
			settings:        Settings{AccessKey: newArgument(""), SecretKey: newArgument(""), Profile: newArgument("work")},
			expectedAccount: "2222 in eu-central-1",
		},
		{name: "profile variable", env: []string{"ALIBABA_CLOUD_PROFILE=work"}, expectedAccount: "2222 in eu-central-1"},
		{name: "current profile is ignored", expectedError: "has no credentials"},
		{
			name:            "profile with a role",
			settings:        Settings{Profile: newArgument("role")},
			expectedAccount: "2222 in cn-beijing",
		},
		{
			name:            "external command in the default profile file",
			settings:        Settings{Profile: newArgument("command")},
			expectedAccount: "2222 in cn-beijing",
		},
		{
			name:          "external command in a configured profile file",
			settings:      Settings{Profile: newArgument("command"), SharedCredentialsFile: newArgument("profiles.json")},
			expectedError: "profile mode External can run commands",
		},
		{
			name:          "malformed profile file",
			settings:      Settings{Profile: newArgument("work"), SharedCredentialsFile: newArgument("~/token")},
			expectedError: "is not valid JSON",
		},
		{
			name:            "assumed role",
			env:             ambientKeys,
			settings:        Settings{AssumeRole: &AssumeRole{RoleARN: newArgument(deployRoleARN)}},
			expectedAccount: "2222 in cn-beijing",
		},
		{
			name:          "missing role",
			env:           ambientKeys,
			settings:      Settings{AssumeRole: &AssumeRole{RoleARN: newArgument("acs:ram::2222:role/missing")}},
			expectedError: "could not be assumed",
		},
		{
			name:            "token file from the environment",
			env:             []string{tokenFileVariable + "=$HOME/token"},
			settings:        Settings{OIDC: &oidc},
			expectedAccount: "2222 in cn-beijing",
		},
		{name: "configured token file", settings: Settings{OIDC: &oidcWithTokenFile}, expectedError: "the file is not sent"},
		{
			name:            "credentials URI from the environment",
			env:             []string{"ALIBABA_CLOUD_CREDENTIALS_URI=https://keys.example/keys"},
			expectedAccount: "2222 in cn-beijing",
		},
		{
			name:          "configured credentials URI",
			settings:      Settings{CredentialsURI: newArgument("https://keys.example/keys")},
			expectedError: allowlistError,
		},
		{
			// IsolateEnvironment disables the metadata service, so the SDK fails before it sends a request.
			name:          "disabled metadata service",
			settings:      Settings{ECSRoleName: newArgument("builder")},
			expectedError: "the ECS metadata service returned no credentials",
		},
		{
			name:          "ECS role name with a path separator",
			settings:      Settings{ECSRoleName: newArgument("a/b")},
			expectedError: "ecs_role_name is invalid",
		},
		{
			name:          "unknown access key",
			settings:      Settings{AccessKey: newArgument("key-of-none"), SecretKey: newArgument("secret-of-none")},
			expectedError: "InvalidAccessKeyId.NotFound",
		},
	}
	homeFiles := map[string]string{
		".aliyun/config.json": profilesJSON,
		"keys.json":           `{"mode": "AK", "access_key_id": "key-of-2222", "access_key_secret": "secret-of-2222"}`,
		"token":               "secret-oidc-of-2222",
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			setUpHome(t, homeFiles, test.env...)
			session, _ := openSession(t, newTwoAccountHandler())
			settings := test.settings
			settings.Dir = live.RootDirectory(testutil.WriteTempFiles(t, map[string]string{"profiles.json": profilesJSON}))

			_, err := NewClient(session, settings).GetAccountID().Fetch(t.Context())
			assertError(t, err, test.expectedError)
			var expected []string
			if test.expectedAccount != "" {
				expected = []string{"Alibaba Cloud account " + test.expectedAccount}
			}
			if actual := session.Accounts(); !slices.Equal(actual, expected) {
				t.Errorf("Accounts() = %q, expected %q", actual, expected)
			}
		})
	}
}
