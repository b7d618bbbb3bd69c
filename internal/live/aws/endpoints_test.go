package aws

import (
	"testing"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
)

func TestValidateRegion(t *testing.T) {
	tests := []struct {
		region  string
		isValid bool
	}{
		{region: "us-east-1", isValid: true},
		{region: "us-gov-west-1", isValid: true},
		{region: "cn-northwest-1", isValid: true},
		{region: "", isValid: false},
		{region: "s3", isValid: false},
		{region: "s3-us-west-2", isValid: false},
		{region: "us-east-1.example.com", isValid: false},
		{region: "us-iso-east-1", isValid: false},
	}
	for _, test := range tests {
		t.Run(test.region, func(t *testing.T) {
			if err := validateRegion(test.region); (err == nil) != test.isValid {
				t.Errorf("validateRegion(%q) = %v, expected validity %t", test.region, err, test.isValid)
			}
		})
	}
}

func TestFormatDefaultHost(t *testing.T) {
	tests := []struct {
		service  service
		region   string
		useFIPS  bool
		expected string
	}{
		{service: ec2Service, region: "eu-west-1", expected: "ec2.eu-west-1.amazonaws.com"},
		{service: iamService, region: "eu-west-1", expected: "iam.amazonaws.com"},
		{service: eksService, region: "cn-northwest-1", expected: "eks.cn-northwest-1.amazonaws.com.cn"},
		{service: iamService, region: "cn-northwest-1", expected: "iam.cn-north-1.amazonaws.com.cn"},
		{service: stsService, region: "us-east-2", useFIPS: true, expected: "sts-fips.us-east-2.amazonaws.com"},
		{service: eksService, region: "us-east-2", useFIPS: true, expected: "fips.eks.us-east-2.amazonaws.com"},
		{service: iamService, region: "us-east-2", useFIPS: true, expected: "iam-fips.amazonaws.com"},
		{service: stsService, region: "us-gov-east-1", useFIPS: true, expected: "sts.us-gov-east-1.amazonaws.com"},
	}
	for _, test := range tests {
		t.Run(test.expected, func(t *testing.T) {
			conn := connection{settings: Settings{UseFIPS: test.useFIPS}, Region: test.region}
			if actual := conn.formatDefaultHost(test.service); actual != test.expected {
				t.Errorf("formatDefaultHost(%s) = %q, expected %q", test.service.name, actual, test.expected)
			}
		})
	}
}

func TestResolveEndpointPrecedence(t *testing.T) {
	tests := []struct{ name, profileURL, globalURL, legacyURL, serviceURL, expected string }{
		{name: "default host", expected: "https://sts.us-east-1.amazonaws.com"},
		{name: "profile", profileURL: "profile", expected: "profile"},
		{name: "global variable overrides profile", profileURL: "profile", globalURL: "global", expected: "global"},
		{name: "legacy variable overrides global", globalURL: "global", legacyURL: "legacy", expected: "legacy"},
		{name: "service variable overrides legacy", legacyURL: "legacy", serviceURL: "service", expected: "service"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("AWS_STS_ENDPOINT", "")
			t.Setenv("TF_AWS_STS_ENDPOINT", test.legacyURL)
			t.Setenv("AWS_ENDPOINT_URL_STS", test.serviceURL)
			sources := []any{
				config.EnvConfig{BaseEndpoint: test.globalURL},
				config.SharedConfig{BaseEndpoint: test.profileURL},
			}
			conn := connection{Region: "us-east-1", config: sdk.Config{ConfigSources: sources}}
			if actual, err := conn.resolveEndpoint(t.Context(), stsService); err != nil || actual != test.expected {
				t.Errorf("resolveEndpoint() = %q, %v, expected %q", actual, err, test.expected)
			}
		})
	}
}
