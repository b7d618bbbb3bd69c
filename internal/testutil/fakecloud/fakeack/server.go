package fakeack

import (
	"testing"

	"willapply/internal/testutil/fakecloud"
)

// Server is a running API with two accounts. The embedded Account has the ID 1111.
type Server struct {
	*fakecloud.Server
	*Account
	// SecondAccount has the ID 2222 and an additional role called deploy.
	SecondAccount *Account
	API           *API
}

// Start serves two new accounts until the test ends. It sets the environment variables that select
// the server's endpoints and the credentials and region of the first account.
func Start(t testing.TB) *Server {
	t.Helper()
	server := &Server{Account: NewAccount("1111"), SecondAccount: NewAccount("2222")}
	server.SecondAccount.Roles["deploy"] = NewRole("ram.aliyuncs.com")
	server.API = New(server.Account, server.SecondAccount)
	server.Server = fakecloud.Start(t, server.API)
	SetEndpoints(t, server.Host())
	t.Setenv("ALIBABA_CLOUD_ACCESS_KEY_ID", server.AccessKey)
	t.Setenv("ALIBABA_CLOUD_ACCESS_KEY_SECRET", server.SecretKey)
	t.Setenv("ALIBABA_CLOUD_REGION", server.Region)
	return server
}

// Host returns the server's address in the form HOST:PORT.
func (s *Server) Host() string { return s.Listener.Addr().String() }

// SetEndpoints sets the endpoint variable of every product to host until the test ends.
func SetEndpoints(t testing.TB, host string) {
	for _, product := range []string{"CS", "ECS", "RAM", "STS", "VPC"} {
		t.Setenv("ALIBABA_CLOUD_ENDPOINT_"+product, host)
	}
}
