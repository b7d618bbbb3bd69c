package alibaba

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"willapply/internal/live"
	"willapply/internal/testutil"
	"willapply/internal/testutil/fakecloud"
)

func TestMain(m *testing.M) {
	fakecloud.IsolateEnvironment()
	os.Exit(m.Run())
}

// memoryTransport passes every request to handler without opening a connection.
type memoryTransport struct {
	handler http.Handler

	mutex sync.Mutex
	// hosts contains the distinct hosts of the requests, in order.
	hosts []string
}

func (m *memoryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if !slices.Contains(m.hosts, request.URL.Host) {
		m.hosts = append(m.hosts, request.URL.Host)
	}
	recorder := httptest.NewRecorder()
	m.handler.ServeHTTP(recorder, request.Clone(request.Context()))
	return recorder.Result(), nil
}

// openSession returns a session whose requests go to handler.
func openSession(t *testing.T, handler http.Handler, allowedHosts ...string) (*live.Session, *memoryTransport) {
	session := live.Open(t.Context(), live.Options{Timeout: time.Minute, AllowedHosts: allowedHosts})
	t.Cleanup(session.Close)
	transport := &memoryTransport{handler: handler}
	session.HTTPClient.Transport = transport
	return session, transport
}

// newTestClient returns a client for handler with the credentials and region of fakeack.NewAccount("1111").
func newTestClient(t *testing.T, handler http.Handler) *Client {
	session, _ := openSession(t, handler)
	return NewClient(session, Settings{
		Dir:       live.RootDirectory(t.TempDir()),
		AccessKey: newArgument("key-of-1111"),
		SecretKey: newArgument("secret-of-1111"),
		Region:    newArgument("cn-hangzhou"),
	})
}

// newArgument returns an argument that the provider block sets to value.
func newArgument(value string) Argument { return Argument{Value: value, IsConfigured: true} }

// newStaticHandler returns a handler that responds to every request with status 200 and body.
func newStaticHandler(body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) })
}

// setUpHome creates a home directory with files and sets the NAME=VALUE entries of env.
// $HOME in the files and the values is replaced with the directory.
func setUpHome(t *testing.T, files map[string]string, env ...string) {
	home := strings.ReplaceAll(t.TempDir(), `\`, "/")
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for name, content := range files {
		testutil.WriteFiles(t, home, map[string]string{name: strings.ReplaceAll(content, "$HOME", home)})
	}
	for _, entry := range env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, strings.ReplaceAll(value, "$HOME", home))
	}
}

// assertError asserts that err contains expected, or that err is nil if expected is empty.
func assertError(t *testing.T, err error, expected string) {
	t.Helper()
	if (err == nil) != (expected == "") || err != nil && !strings.Contains(err.Error(), expected) {
		t.Errorf("error = %v, expected %q", err, expected)
	}
}
