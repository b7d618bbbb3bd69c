package azure_test

import (
	"os"
	"testing"
	"time"

	"willapply/internal/live"
	"willapply/internal/live/azure"
	"willapply/internal/testutil/fakecloud"
	"willapply/internal/testutil/fakecloud/fakeaks"
)

func TestMain(m *testing.M) {
	fakecloud.IsolateEnvironment()
	os.Exit(m.Run())
}

func openSession(t *testing.T, allowedHosts ...string) *live.Session {
	session := live.Open(t.Context(), live.Options{Timeout: time.Minute, AllowedHosts: allowedHosts})
	t.Cleanup(session.Close)
	return session
}

// startClient serves the default account and returns an authenticated client.
func startClient(t *testing.T) *azure.Client {
	fakeaks.NewAccount().StartServer(t)
	client, err := azure.Authenticate(openSession(t), "", nil).Fetch(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return client
}
