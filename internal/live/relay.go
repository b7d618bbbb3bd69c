package live

import (
	"bytes"
	"context"
	"io"
	"net/http"
)

// Relay is an http.RoundTripper that applies a Session's timeout and retries to the requests of an
// authentication library.
type Relay struct {
	session    *Session
	parseError func(body []byte) APIError
	// LastErr is the error of the last request. Report it instead of the library's error, which may quote the
	// full response.
	LastErr error
}

// NewRelay returns a Relay that decodes the error responses of the token endpoint with parseError.
func (s *Session) NewRelay(parseError func(body []byte) APIError) *Relay {
	return &Relay{session: s, parseError: parseError}
}

// Client returns an HTTP client that uses r as its transport.
func (r *Relay) Client() *http.Client { return &http.Client{Transport: r} }

// RoundTrip sends request with Session.Send. It returns an error for any status other than 2xx.
func (r *Relay) RoundTrip(request *http.Request) (*http.Response, error) {
	requestBody, err := readRequestBody(request)
	if err != nil {
		return nil, err
	}
	buildRequest := func(ctx context.Context) (*http.Request, error) {
		clone, err := http.NewRequestWithContext(ctx, request.Method, request.URL.String(), bytes.NewReader(requestBody))
		if err != nil {
			return nil, err
		}
		clone.Header = request.Header.Clone()
		return clone, nil
	}
	responseBody, err := r.session.Send(r.session.ctx, Call{Build: buildRequest, ParseError: r.parseError})
	r.LastErr = err
	if err != nil {
		return nil, err
	}
	return &http.Response{
		StatusCode: http.StatusOK,
		Header:     http.Header{"Content-Type": {"application/json"}},
		Body:       io.NopCloser(bytes.NewReader(responseBody)),
		Request:    request,
	}, nil
}

// readRequestBody buffers and closes the body of request, so that each retry can resend the content.
func readRequestBody(request *http.Request) ([]byte, error) {
	if request.Body == nil {
		return nil, nil
	}
	defer func() { _ = request.Body.Close() }() // Closing an in-memory body cannot fail.
	return io.ReadAll(request.Body)
}
