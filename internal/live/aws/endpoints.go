package aws

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"

	"willapply/internal/regexcache"
)

// service identifies an AWS API.
type service struct {
	// name appears in host names, signatures, IAM actions and the provider's endpoints block.
	name string
	// sdkID identifies the service in the SDK's environment variables and shared files.
	sdkID string
	// apiVersion is the Version parameter of the Query protocol, or the X-Amz-Target prefix of the JSON protocol.
	apiVersion string
}

var (
	ec2Service    = service{"ec2", "EC2", "2016-11-15"}
	eksService    = service{"eks", "EKS", ""}
	iamService    = service{"iam", "IAM", "2010-05-08"}
	quotasService = service{"servicequotas", "Service Quotas", "ServiceQuotasV20190624"}
	stsService    = service{"sts", "STS", "2011-06-15"}
)

// validateRegion returns an error unless region has the format of an AWS region name. A valid DNS label is not
// sufficient: the region "s3" would send credentials to ec2.s3.amazonaws.com, which is a third party's bucket.
func validateRegion(region string) error {
	if region == "" {
		return errors.New("the provider has no region; set the region argument or AWS_REGION")
	}
	if !regexcache.MustCompile(`^([a-z]{2}|us-gov)-[a-z]+-\d+$`).MatchString(region) {
		return errors.New("the region is not a region name of the partition aws, aws-cn or aws-us-gov")
	}
	return nil
}

// partition is a group of AWS regions. IAM has one host and one signing region per partition.
type partition struct{ name, domain, iamHost, iamRegion string }

func findPartition(region string) partition {
	switch {
	case strings.HasPrefix(region, "cn-"):
		return partition{"aws-cn", "amazonaws.com.cn", "iam.cn-north-1.amazonaws.com.cn", "cn-north-1"}
	case strings.HasPrefix(region, "us-gov-"):
		return partition{"aws-us-gov", "amazonaws.com", "iam.us-gov.amazonaws.com", "us-gov-west-1"}
	}
	return partition{"aws", "amazonaws.com", "iam.amazonaws.com", "us-east-1"}
}

// selectSigningRegion returns the region that receives the requests to svc.
func (c connection) selectSigningRegion(svc service) string {
	switch svc {
	case iamService:
		return findPartition(c.Region).iamRegion
	case stsService:
		return cmp.Or(c.settings.STSRegion, c.Region)
	}
	return c.Region
}

// resolveEndpoint returns the URL that the provider would use for svc.
// It returns an error if only the endpoints block sets that URL and its host is not in the allowlist.
func (c connection) resolveEndpoint(ctx context.Context, svc service) (string, error) {
	trustedURL := cmp.Or(readLegacyEndpoint(svc), c.readSDKEndpoint(ctx, svc), "https://"+c.formatDefaultHost(svc))
	overrideURL := c.settings.Endpoints[svc.name]
	if overrideURL == "" || strings.TrimSuffix(overrideURL, "/") == strings.TrimSuffix(trustedURL, "/") {
		return trustedURL, nil
	}
	return overrideURL, c.session.CheckEndpointAllowed(overrideURL)
}

// readLegacyEndpoint returns the IAM or STS endpoint from the provider's legacy environment variables, or "".
// The SDK's service-specific variable takes precedence over them.
func readLegacyEndpoint(svc service) string {
	hasLegacyVariables := svc == iamService || svc == stsService
	if !hasLegacyVariables || os.Getenv("AWS_ENDPOINT_URL_"+svc.sdkID) != "" {
		return ""
	}
	return cmp.Or(os.Getenv("TF_AWS_"+svc.sdkID+"_ENDPOINT"), os.Getenv("AWS_"+svc.sdkID+"_ENDPOINT"))
}

// readSDKEndpoint returns the endpoint of svc from the environment or the profile, or "". As in the SDK's clients,
// the environment takes precedence over the profile, and within each, a service endpoint over the global endpoint.
func (c connection) readSDKEndpoint(ctx context.Context, svc service) string {
	if areIgnored, _, _ := config.GetIgnoreConfiguredEndpoints(ctx, c.config.ConfigSources); areIgnored {
		return ""
	}
	environment := findConfigSource[config.EnvConfig](c.config)
	profile := findConfigSource[config.SharedConfig](c.config)
	// Neither implementation of GetServiceBaseEndpoint returns an error.
	environmentURL, _, _ := environment.GetServiceBaseEndpoint(ctx, svc.sdkID)
	profileURL, _, _ := profile.GetServiceBaseEndpoint(ctx, svc.sdkID)
	return cmp.Or(environmentURL, environment.BaseEndpoint, profileURL, profile.BaseEndpoint)
}

// findConfigSource returns the first configuration source of type T in sdkConfig, or the zero value.
func findConfigSource[T any](sdkConfig sdk.Config) T {
	for _, candidate := range sdkConfig.ConfigSources {
		if source, ok := candidate.(T); ok {
			return source
		}
	}
	var zero T
	return zero
}

// formatDefaultHost returns the AWS host name of svc.
// Only the aws partition uses separate FIPS hosts; the default GovCloud hosts are FIPS-compliant.
func (c connection) formatDefaultHost(svc service) string {
	region := c.selectSigningRegion(svc)
	regionPartition := findPartition(region)
	fipsState := cmp.Or(
		findConfigSource[config.EnvConfig](c.config).UseFIPSEndpoint,
		findConfigSource[config.SharedConfig](c.config).UseFIPSEndpoint)
	usesFIPS := regionPartition.name == "aws" && (c.settings.UseFIPS || fipsState == sdk.FIPSEndpointStateEnabled)

	prefix := svc.name
	switch {
	case svc == iamService && usesFIPS:
		return "iam-fips." + regionPartition.domain
	case svc == iamService:
		return regionPartition.iamHost
	case svc == eksService && usesFIPS:
		prefix = "fips.eks"
	case usesFIPS:
		prefix += "-fips"
	}
	return prefix + "." + region + "." + regionPartition.domain
}
