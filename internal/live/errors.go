package live

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
)

// ErrInvalidResponse reports a response that is malformed or omits a field that the API always sends.
// Such a response may come from a proxy.
var ErrInvalidResponse = errors.New("the API response could not be read")

// ErrorKind classifies an APIError.
type ErrorKind uint8

// Values of ErrorKind. Session.Send retries Throttled and Unavailable.
const (
	Other ErrorKind = iota
	Denied
	Expired // The credentials are expired or otherwise invalid.
	Throttled
	Unavailable
)

var errorKindMessages = [...]string{
	Other:       "the call failed",
	Denied:      "the call was denied",
	Expired:     "the credentials have expired or are not valid",
	Throttled:   "the call was throttled",
	Unavailable: "the service is not available",
}

// APIError is an error response of a cloud API. It omits the response's message, which may echo a signed request.
type APIError struct {
	Kind ErrorKind
	// Status is the HTTP status code.
	Status int
	// Code is the API's error code. Only Code proves that an object does not exist: any proxy can return status 404.
	Code string
}

func (e *APIError) Error() string {
	return fmt.Sprintf("%s (%.80s)", errorKindMessages[e.Kind], cmp.Or(e.Code, fmt.Sprint("HTTP ", e.Status)))
}

func (e *APIError) isRetryable() bool {
	return e.Kind == Throttled || e.Kind == Unavailable
}

func classifyStatus(status int) ErrorKind {
	switch {
	case status == http.StatusUnauthorized:
		return Expired
	case status == http.StatusForbidden:
		return Denied
	case status == http.StatusTooManyRequests:
		return Throttled
	case status >= http.StatusInternalServerError:
		return Unavailable
	}
	return Other
}

// ErrorCode returns the Code of the APIError that err wraps, or "" if err wraps no APIError.
func ErrorCode(err error) string {
	if apiErr, ok := errors.AsType[*APIError](err); ok {
		return apiErr.Code
	}
	return ""
}

// DescribeError formats err without the request URL, which may contain a signature.
func DescribeError(err error) string {
	if errors.Is(err, context.DeadlineExceeded) {
		return "the cloud API did not respond in time (--live-timeout)"
	}
	if urlErr, ok := errors.AsType[*url.Error](err); ok {
		return "the cloud API could not be reached: " + urlErr.Err.Error()
	}
	return err.Error()
}
