// Package fakecloud serves fake cloud APIs on loopback, with fault injection and call counting.
// Its subpackages implement the documented request and response formats of each cloud.
package fakecloud

import (
	"maps"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// Fault is a failure that a Server injects instead of the normal response.
type Fault uint8

// Values of Fault.
const (
	None           Fault = iota
	Deny                 // The caller is not authorized.
	Expire               // The credentials have expired.
	Throttle             // The first throttledCallCount calls of the action are throttled.
	ThrottleAlways       // Every call is throttled.
	Hang                 // The call blocks until the request is canceled or the test ends.
)

const throttledCallCount = 2

// API is the fake implementation of one cloud.
type API interface {
	// ClassifyRequest returns the action that r calls and whether the action is read-only.
	// Token requests are read-only.
	ClassifyRequest(r *http.Request) (action string, isReadOnly bool)
	// WriteFault writes the API's error response for fault, which is Deny, Expire or Throttle.
	WriteFault(w http.ResponseWriter, r *http.Request, fault Fault)
	// Handler writes the normal response. Server serializes the calls to ServeHTTP.
	http.Handler
}

// Server serves an API over TLS on loopback.
type Server struct {
	*httptest.Server
	// Delay is the latency added to each call.
	Delay time.Duration
	// Faults maps an action to its injected fault. The key "*" applies to all unlisted actions.
	Faults map[string]Fault
	// AllowWrites permits calls that are not read-only. By default, such a call fails the test.
	AllowWrites bool

	mu         sync.Mutex
	callCounts map[string]int
}

// Start serves api until the test ends, and sets the test's home directory to an empty directory.
func Start(t testing.TB, api API) *Server {
	t.Helper()
	homeDirectory := t.TempDir()
	t.Setenv("HOME", homeDirectory)
	t.Setenv("USERPROFILE", homeDirectory)
	// With this APPDATA, gcloud's configuration directory is the same on Windows as on Unix.
	t.Setenv("APPDATA", filepath.Join(homeDirectory, ".config"))

	s := &Server{Faults: map[string]Fault{}, callCounts: map[string]int{}}
	s.Server = httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.handleRequest(t, api, w, r)
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *Server) handleRequest(t testing.TB, api API, w http.ResponseWriter, r *http.Request) {
	action, isReadOnly := api.ClassifyRequest(r)
	if !isReadOnly && !s.AllowWrites {
		t.Errorf("%s is not a read-only call", action)
		api.WriteFault(w, r, Deny)
		return
	}
	fault, ok := s.Faults[action]
	if !ok {
		fault = s.Faults["*"]
	}
	time.Sleep(s.Delay)
	if fault == Hang {
		select {
		case <-r.Context().Done():
		case <-t.Context().Done():
		}
		return
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	s.callCounts[action]++
	switch {
	case fault == None, fault == Throttle && s.callCounts[action] > throttledCallCount:
		api.ServeHTTP(w, r)
	case fault == ThrottleAlways:
		api.WriteFault(w, r, Throttle)
	default:
		api.WriteFault(w, r, fault)
	}
}

// CountCalls returns the number of calls of each action.
func (s *Server) CountCalls() map[string]int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return maps.Clone(s.callCounts)
}
