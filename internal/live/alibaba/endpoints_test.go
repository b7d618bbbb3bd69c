package alibaba

import (
	"slices"
	"testing"

	"willapply/internal/live"
	"willapply/internal/testutil"
)

const endpointsXML = `<Endpoints><Endpoint>
<RegionIds><RegionId>cn-beijing</RegionId></RegionIds>
<Products><Product><ProductName>Ram</ProductName><DomainName>file.example</DomainName></Product></Products>
</Endpoint></Endpoints>`

// TestEndpointsReceiveCredentialsOnlyIfTrusted runs GetRole with ambientKeys and compares the requested hosts.
func TestEndpointsReceiveCredentialsOnlyIfTrusted(t *testing.T) {
	ramEndpoint := map[Product]string{RAM: "ram.example"}
	stsEndpoint := map[Product]string{STS: "sts.example"}
	deployRole := &AssumeRole{RoleARN: newArgument(deployRoleARN)}

	tests := []struct {
		name          string
		env           []string
		rootFiles     map[string]string
		settings      Settings
		allowedHosts  []string
		expectedHosts []string
		expectedError string
	}{
		{name: "public endpoint", expectedHosts: []string{"ram.aliyuncs.com"}},
		{
			name:          "environment endpoint",
			env:           []string{"ALIBABA_CLOUD_ENDPOINT_RAM=ram.example"},
			expectedHosts: []string{"ram.example"},
		},
		{name: "configured endpoint", settings: Settings{Endpoints: ramEndpoint}, expectedError: allowlistError},
		{
			name:          "configured endpoint in the allowlist",
			settings:      Settings{Endpoints: ramEndpoint},
			allowedHosts:  []string{"ram.example"},
			expectedHosts: []string{"ram.example"},
		},
		{
			name: "configured endpoint with configured keys",
			settings: Settings{
				Endpoints: ramEndpoint,
				AccessKey: newArgument("key-of-2222"),
				SecretKey: newArgument("secret-of-2222"),
			},
			expectedHosts: []string{"ram.example"},
		},
		{
			name: "configured endpoint with an ambient token",
			env:  []string{"ALIBABA_CLOUD_SECURITY_TOKEN=token-secret-of-2222"},
			settings: Settings{
				Endpoints: ramEndpoint,
				AccessKey: newArgument("STS.key-of-2222"),
				SecretKey: newArgument("temporary-secret-of-2222"),
			},
			expectedError: allowlistError,
		},
		{
			name:          "configured endpoint after assuming a role",
			settings:      Settings{Endpoints: ramEndpoint, AssumeRole: deployRole},
			expectedHosts: []string{"sts.cn-beijing.aliyuncs.com"},
			expectedError: allowlistError,
		},
		{
			name:          "configured STS endpoint",
			settings:      Settings{Endpoints: stsEndpoint, AssumeRole: deployRole},
			expectedError: allowlistError,
		},
		{
			name:          "configured STS endpoint with an ambient OIDC token",
			env:           []string{"ALIBABA_CLOUD_ACCESS_KEY_ID=", "ALIBABA_CLOUD_OIDC_TOKEN=secret-oidc-of-2222"},
			settings:      Settings{Endpoints: stsEndpoint, OIDC: &OIDC{RoleARN: newArgument(deployRoleARN)}},
			expectedError: allowlistError,
		},
		{
			name:          "configured region with an unknown prefix",
			settings:      Settings{Region: newArgument("oss-cn-beijing"), AssumeRole: deployRole},
			expectedError: allowlistError,
		},
		{
			name:          "endpoint file in the root module",
			rootFiles:     map[string]string{"endpoints.xml": endpointsXML},
			expectedError: allowlistError,
		},
		{
			name:          "endpoint file from the environment overrides the block",
			env:           []string{"TF_ENDPOINT_PATH=$HOME/endpoints.xml"},
			settings:      Settings{Endpoints: ramEndpoint},
			expectedHosts: []string{"file.example"},
		},
		{
			name:          "malformed endpoint file",
			rootFiles:     map[string]string{"endpoints.xml": "<Endpoints>"},
			expectedError: "is not valid XML",
		},
		{
			name:          "endpoint with user information",
			settings:      Settings{Endpoints: map[Product]string{RAM: "localhost@ram.example"}},
			expectedError: "expected HOST or HOST:PORT",
		},
		{name: "region with a host name", settings: Settings{Region: newArgument("x.example/")}, expectedError: "region"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			setUpHome(t, map[string]string{"endpoints.xml": endpointsXML}, slices.Concat(ambientKeys, test.env)...)
			session, transport := openSession(t, newTwoAccountHandler(), test.allowedHosts...)
			settings := test.settings
			settings.Dir = live.RootDirectory(testutil.WriteTempFiles(t, test.rootFiles))

			_, err := NewClient(session, settings).GetRole("deploy").Fetch(t.Context())
			assertError(t, err, test.expectedError)
			if !slices.Equal(transport.hosts, test.expectedHosts) {
				t.Errorf("requested hosts = %q, expected %q", transport.hosts, test.expectedHosts)
			}
		})
	}
}
