package google

import (
	"testing"

	"willapply/internal/live"
)

func TestParseAPIError(t *testing.T) {
	tests := []struct {
		name, body       string
		expected         live.APIError
		expectedConsumer string
	}{
		{name: "status", body: `{"error": {"status": "NOT_FOUND"}}`, expected: live.APIError{Code: codeNotFound}},
		{
			name:     "Compute Engine reason",
			body:     `{"error": {"errors": [{"reason": "notFound"}]}}`,
			expected: live.APIError{Code: codeNotFound},
		},
		{
			name:     "rate limit",
			body:     `{"error": {"errors": [{"reason": "rateLimitExceeded"}]}}`,
			expected: live.APIError{Kind: live.Throttled, Code: "rateLimitExceeded"},
		},
		{
			name: "disabled service",
			body: `{"error": {"status": "PERMISSION_DENIED",
				"details": [{"reason": "SERVICE_DISABLED", "metadata": {"consumer": "projects/1001"}}]}}`,
			expected:         live.APIError{Code: codeServiceDisabled},
			expectedConsumer: "1001",
		},
		{name: "status that is not an identifier", body: `{"error": {"status": "token ya29.secret"}}`},
		{name: "HTML", body: "<html>Not Found</html>"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, consumer := parseAPIError([]byte(test.body))
			if actual != test.expected || consumer != test.expectedConsumer {
				t.Errorf("parseAPIError() = %+v, %q, expected %+v, %q",
					actual, consumer, test.expected, test.expectedConsumer)
			}
		})
	}
}
