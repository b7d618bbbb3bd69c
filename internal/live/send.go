package live

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	maxAttempts      = 5
	initialBackoff   = 200 * time.Millisecond
	maxBackoff       = 10 * time.Second
	maxResponseBytes = 64 << 20
	// maxPages stops pagination when page tokens form a cycle.
	maxPages = 1000
)

// Call describes one request to a cloud API.
type Call struct {
	// Build creates and signs the request. It is called once per attempt.
	Build func(context.Context) (*http.Request, error)
	// ParseError decodes the body of a non-2xx response. If it returns the kind Other, the status code sets the kind.
	ParseError func(body []byte) APIError
	// OnErrorHeader, if not nil, receives the header of a non-2xx response before ParseError is called.
	OnErrorHeader func(http.Header)
	// Transport, if not nil, replaces the session's transport, for example to use other root certificates.
	Transport http.RoundTripper
}

// Send performs call and returns the response body, or an *APIError for a non-2xx response.
// It retries throttled requests and server errors with exponential backoff and jitter, up to maxAttempts.
func (s *Session) Send(ctx context.Context, call Call) ([]byte, error) {
	backoff := initialBackoff
	for attempt := 1; ; attempt++ {
		body, retryAfter, err := s.sendRequest(ctx, call)
		apiErr, isAPIError := errors.AsType[*APIError](err)
		if !isAPIError || !apiErr.isRetryable() || attempt == maxAttempts {
			return body, err
		}
		jitteredBackoff := backoff/2 + rand.N(backoff/2)
		select {
		case <-time.After(min(max(retryAfter, jitteredBackoff), maxBackoff)):
		case <-ctx.Done():
			return nil, err
		}
		backoff *= 2
	}
}

// sendRequest makes one attempt of call. retryAfter is the Retry-After header of an error response, or 0.
func (s *Session) sendRequest(ctx context.Context, call Call) (body []byte, retryAfter time.Duration, err error) {
	request, err := call.Build(ctx)
	if err != nil {
		return nil, 0, err
	}
	s.semaphore <- struct{}{}
	defer func() { <-s.semaphore }()
	response, err := s.NewClient(call.Transport).Do(request)
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = response.Body.Close() }() // A close error after the read is irrelevant.
	body, err = io.ReadAll(http.MaxBytesReader(nil, response.Body, maxResponseBytes))
	if err != nil || response.StatusCode/100 == 2 {
		return body, 0, err
	}
	if call.OnErrorHeader != nil {
		call.OnErrorHeader(response.Header)
	}
	apiErr := call.ParseError(body)
	apiErr.Status = response.StatusCode
	if apiErr.Kind == Other {
		apiErr.Kind = classifyStatus(response.StatusCode)
	}
	seconds, _ := strconv.Atoi(response.Header.Get("Retry-After")) // A missing or non-numeric header yields 0.
	return nil, time.Duration(seconds) * time.Second, &apiErr
}

// NewClient returns a copy of s.HTTP that uses transport, or the session's transport if transport is nil.
func (s *Session) NewClient(transport http.RoundTripper) *http.Client {
	client := *s.HTTPClient
	if transport != nil {
		client.Transport = transport
	}
	return &client
}

// FetchPages calls fetchPage with each page token, starting with "", until nextToken is empty.
// It returns the items of all pages, or an error after maxPages pages.
func FetchPages[T any](fetchPage func(token string) (items []T, nextToken string, err error)) ([]T, error) {
	var allItems []T
	var token string
	for range maxPages {
		items, nextToken, err := fetchPage(token)
		if err != nil {
			return nil, err
		}
		allItems = append(allItems, items...)
		if nextToken == "" {
			return allItems, nil
		}
		token = nextToken
	}
	return nil, fmt.Errorf("the paginated response exceeds the limit of %d pages", maxPages)
}
