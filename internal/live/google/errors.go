package google

import (
	"cmp"
	"encoding/json"
	"strings"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

// Error codes that are results rather than failures.
const (
	codeNotFound          = "NOT_FOUND"
	codeServiceDisabled   = "SERVICE_DISABLED"
	codeUserProjectDenied = "USER_PROJECT_DENIED"
)

// serviceDisabledError reports that an API is disabled in project, to which the request was billed.
type serviceDisabledError struct {
	error
	project string
}

func (e *serviceDisabledError) Unwrap() error { return e.error }

// parseAPIError parses the body of an error response. consumer is the project that the error refers to, if any.
// Compute Engine sends a reason instead of a status.
func parseAPIError(body []byte) (apiError live.APIError, consumer string) {
	var response struct {
		Error struct {
			Status          string
			Errors, Details []struct {
				Reason   string
				Metadata struct{ Consumer string }
			}
		}
	}
	_ = json.Unmarshal(body, &response) // If body is not JSON, the HTTP status alone classifies the error.
	code := response.Error.Status
	for _, detail := range append(response.Error.Errors, response.Error.Details...) {
		switch detail.Reason {
		case "notFound":
			code = codeNotFound
		case "rateLimitExceeded", "userRateLimitExceeded", "RATE_LIMIT_EXCEEDED":
			code = detail.Reason
			apiError.Kind = live.Throttled
		case codeServiceDisabled, codeUserProjectDenied:
			code = detail.Reason
			consumer = strings.TrimPrefix(detail.Metadata.Consumer, "projects/")
		default:
			code = cmp.Or(code, detail.Reason)
		}
	}
	if regexcache.MustCompile(`^[A-Za-z_]+$`).MatchString(code) {
		apiError.Code = code
	}
	return apiError, consumer
}

// parseTokenError parses the body of an OAuth 2.0 error response.
func parseTokenError(body []byte) live.APIError {
	var response struct{ Error string }
	if json.Unmarshal(body, &response) == nil && response.Error == "invalid_grant" {
		return live.APIError{Kind: live.Expired, Code: response.Error}
	}
	return live.APIError{}
}
