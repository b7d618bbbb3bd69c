package aws

import (
	"net/url"
	"testing"

	"willapply/internal/live"
)

func TestErrorResponsesAreClassified(t *testing.T) {
	tests := []struct {
		name, body string
		expected   live.APIError
	}{
		{
			name:     "Query protocol",
			body:     "<ErrorResponse><Error><Code>AccessDenied</Code></Error></ErrorResponse>",
			expected: live.APIError{Kind: live.Denied, Code: "AccessDenied"},
		},
		{
			name:     "EC2 protocol",
			body:     "<Response><Errors><Error><Code>RequestLimitExceeded</Code></Error></Errors></Response>",
			expected: live.APIError{Kind: live.Throttled, Code: "RequestLimitExceeded"},
		},
		{
			name:     "JSON protocol with a namespace and a URL",
			body:     `{"__type": "com.amazonaws#ExpiredTokenException:http://example.com/#anchor"}`,
			expected: live.APIError{Kind: live.Expired, Code: "ExpiredTokenException"},
		},
		{
			name:     "REST protocol with an unclassified code",
			body:     `{"code": "ResourceNotFoundException"}`,
			expected: live.APIError{Code: "ResourceNotFoundException"},
		},
		{name: "HTML page", body: "<html>Sign in</html>", expected: live.APIError{}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := newAPIError(parseErrorCode([]byte(test.body))); actual != test.expected {
				t.Errorf("error = %#v, expected %#v", actual, test.expected)
			}
		})
	}
}

func TestFiltersAndPageTokenAreEncoded(t *testing.T) {
	parameters := encodeFilters(Filter{"vpc-id", []string{"a", "b"}}, Filter{"tag:Name", []string{"main"}})
	const filters = "Filter.1.Name=vpc-id&Filter.1.Value.1=a&Filter.1.Value.2=b&" +
		"Filter.2.Name=tag%3AName&Filter.2.Value.1=main&MaxResults=1000"
	// The cases share parameters, so the second also asserts that the first did not modify them.
	tests := []struct{ name, token, expected string }{
		{name: "next page", token: "a+/=", expected: filters + "&NextToken=" + url.QueryEscape("a+/=")},
		{name: "first page", token: "", expected: filters},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := addPageToken(parameters, "NextToken", test.token).Encode(); actual != test.expected {
				t.Errorf("parameters = %q, expected %q", actual, test.expected)
			}
		})
	}
}
