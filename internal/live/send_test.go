package live_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"willapply/internal/live"
)

func parseError(body []byte) live.APIError { return live.APIError{Code: string(body)} }

// startEchoServer responds to the nth request with statuses[n]. A response with status 200 echoes the request body.
func startEchoServer(t *testing.T, statuses ...int) (serverURL string, requestCount *atomic.Int32) {
	requestCount = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		status := statuses[min(int(requestCount.Add(1)), len(statuses))-1]
		w.Header().Set("Location", "/redirected")
		w.WriteHeader(status)
		if status == http.StatusOK {
			_, _ = io.Copy(w, r.Body)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL, requestCount
}

func TestSendRetriesOnlyTransientErrors(t *testing.T) {
	tests := []struct {
		name          string
		statuses      []int
		expectedError string
	}{
		{name: "success", statuses: []int{200}},
		{name: "throttling and server error", statuses: []int{429, 503, 200}},
		{name: "forbidden", statuses: []int{403}, expectedError: "the call was denied (HTTP 403)"},
		{name: "redirect", statuses: []int{307}, expectedError: "the call failed (HTTP 307)"},
		{
			name:          "unauthorized",
			statuses:      []int{401},
			expectedError: "the credentials have expired or are not valid (HTTP 401)",
		},
		{
			name:          "attempt limit",
			statuses:      []int{429, 429, 429, 429, 429},
			expectedError: "the call was throttled (HTTP 429)",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			serverURL, requestCount := startEchoServer(t, test.statuses...)
			buildRequest := func(ctx context.Context) (*http.Request, error) {
				return http.NewRequestWithContext(ctx, http.MethodGet, serverURL, nil)
			}
			_, err := openSession(t, time.Minute).Send(t.Context(), live.Call{Build: buildRequest, ParseError: parseError})
			actualError := ""
			if err != nil {
				actualError = err.Error()
			}
			if actualError != test.expectedError {
				t.Errorf("Send() error = %q, expected %q", actualError, test.expectedError)
			}
			if actual := int(requestCount.Load()); actual != len(test.statuses) {
				t.Errorf("request count = %d, expected %d", actual, len(test.statuses))
			}
		})
	}
}

func TestRelayResendsRequestBodyOnRetry(t *testing.T) {
	serverURL, _ := startEchoServer(t, http.StatusServiceUnavailable, http.StatusOK)
	relay := openSession(t, time.Minute).NewRelay(parseError)
	response, err := relay.Client().Post(serverURL, "text/plain", strings.NewReader("payload"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	if body, _ := io.ReadAll(response.Body); string(body) != "payload" {
		t.Errorf(`response body = %q, expected "payload"`, body)
	}
}

func TestDescribeErrorOmitsRequestURL(t *testing.T) {
	tests := []struct {
		name     string
		cause    error
		expected string
	}{
		{
			name:     "timeout",
			cause:    context.DeadlineExceeded,
			expected: "the cloud API did not respond in time (--live-timeout)",
		},
		{
			name:     "connection error",
			cause:    errors.New("connection reset"),
			expected: "the cloud API could not be reached: connection reset",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			err := &url.Error{Op: "Get", URL: "https://api.example/?Signature=secret", Err: test.cause}
			if actual := live.DescribeError(err); actual != test.expected {
				t.Errorf("DescribeError() = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestFetchPagesFollowsTokens(t *testing.T) {
	nextTokens := map[string]string{"": "b"}
	actual, err := live.FetchPages(func(token string) ([]string, string, error) {
		return []string{token}, nextTokens[token], nil
	})
	if expected := []string{"", "b"}; err != nil || !slices.Equal(actual, expected) {
		t.Errorf("FetchPages() = %q, %v, expected %q", actual, err, expected)
	}
}

func TestFetchPagesRejectsTokenCycle(t *testing.T) {
	_, err := live.FetchPages(func(string) ([]string, string, error) { return nil, "same", nil })
	if err == nil {
		t.Error("FetchPages() returned no error for a repeating token")
	}
}
