package aws

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/smithy-go"
)

func TestRedactCredentialErrorDropsSDKMessage(t *testing.T) {
	tests := []struct {
		name     string
		err      error
		expected string
	}{
		{
			name:     "instance metadata service",
			err:      &smithy.OperationError{ServiceID: imds.ServiceID, Err: errors.New("secret")},
			expected: "no AWS credentials were found",
		},
		{
			name:     "API error",
			err:      &smithy.GenericAPIError{Code: "AccessDenied", Message: "secret"},
			expected: new(newAPIError("AccessDenied")).Error(),
		},
		{
			name:     "timeout",
			err:      fmt.Errorf("secret: %w", context.DeadlineExceeded),
			expected: "context deadline exceeded",
		},
		{
			name:     "credential process output",
			err:      errors.New("secret"),
			expected: "the AWS credential source returned no credentials; the login session may have expired",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := redactCredentialError(test.err).Error(); actual != test.expected {
				t.Errorf("redactCredentialError() = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestSettingsForbidsAccount(t *testing.T) {
	tests := []struct {
		name     string
		settings Settings
		expected bool
	}{
		{name: "no lists", expected: false},
		{name: "in allowed list", settings: Settings{AllowedAccountIDs: []string{"1", "2"}}, expected: false},
		{name: "not in allowed list", settings: Settings{AllowedAccountIDs: []string{"2"}}, expected: true},
		{name: "in forbidden list", settings: Settings{ForbiddenAccountIDs: []string{"1"}}, expected: true},
		{name: "not in forbidden list", settings: Settings{ForbiddenAccountIDs: []string{"2"}}, expected: false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := test.settings.forbidsAccount("1"); actual != test.expected {
				t.Errorf("forbidsAccount() = %t, expected %t", actual, test.expected)
			}
		})
	}
}
