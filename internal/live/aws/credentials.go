package aws

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/stscreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/aws-sdk-go-v2/service/sts"
	"github.com/aws/aws-sdk-go-v2/service/sts/types"
	"github.com/aws/smithy-go"
)

// retrieveCredentials returns the credentials that the provider would use. The base credentials are the static keys,
// the web identity or the SDK's default chain, in that order of precedence. Each role in RoleChain is then assumed.
func (c connection) retrieveCredentials(ctx context.Context) (sdk.Credentials, error) {
	endpoint, err := c.resolveEndpoint(ctx, stsService)
	if err != nil {
		return sdk.Credentials{}, err
	}
	baseProvider := c.config.Credentials
	if identity := c.settings.WebIdentity; identity != nil && !c.settings.hasStaticCredentials() {
		token, err := c.settings.resolveWebIdentityToken()
		if err != nil {
			return sdk.Credentials{}, err
		}
		baseProvider = stscreds.NewWebIdentityRoleProvider(
			c.newSTSClient(endpoint, nil), identity.ARN, token, identity.applyWebIdentityOptions)
	}
	current, err := baseProvider.Retrieve(ctx)
	if err != nil {
		return sdk.Credentials{}, redactCredentialError(err)
	}
	for _, role := range c.settings.RoleChain {
		client := c.newSTSClient(endpoint, credentials.StaticCredentialsProvider{Value: current})
		current, err = stscreds.NewAssumeRoleProvider(client, role.ARN, role.applyAssumeRoleOptions).Retrieve(ctx)
		if err != nil {
			return sdk.Credentials{}, fmt.Errorf("assuming the provider's role: %w", redactCredentialError(err))
		}
	}
	return current, nil
}

// newSTSClient returns a client for endpoint. If provider is nil, the client sends unsigned requests.
func (c connection) newSTSClient(endpoint string, provider sdk.CredentialsProvider) *sts.Client {
	return sts.New(sts.Options{
		Region:       c.selectSigningRegion(stsService),
		BaseEndpoint: &endpoint,
		Credentials:  provider,
		HTTPClient:   c.session.NewClient(c.transport),
		Retryer:      c.config.Retryer(),
	})
}

func (s AssumeRoleSettings) applyAssumeRoleOptions(options *stscreds.AssumeRoleOptions) {
	options.RoleSessionName = s.SessionName
	options.ExternalID = toOptionalString(s.ExternalID)
	options.SourceIdentity = toOptionalString(s.SourceIdentity)
	options.Policy = toOptionalString(s.Policy)
	options.PolicyARNs = s.buildPolicyDescriptors()
	options.TransitiveTagKeys = s.TransitiveTagKeys
	for _, key := range slices.Sorted(maps.Keys(s.Tags)) {
		options.Tags = append(options.Tags, types.Tag{Key: &key, Value: new(s.Tags[key])})
	}
}

func (w WebIdentity) applyWebIdentityOptions(options *stscreds.WebIdentityRoleOptions) {
	options.RoleSessionName = w.SessionName
	options.Policy = toOptionalString(w.Policy)
	options.PolicyARNs = w.buildPolicyDescriptors()
}

func (s AssumeRoleSettings) buildPolicyDescriptors() []types.PolicyDescriptorType {
	var descriptors []types.PolicyDescriptorType
	for _, arn := range s.PolicyARNs {
		descriptors = append(descriptors, types.PolicyDescriptorType{Arn: &arn})
	}
	return descriptors
}

// toOptionalString returns a pointer to value, or nil if value is empty.
func toOptionalString(value string) *string {
	if value == "" {
		return nil
	}
	return &value
}

// staticToken is a stscreds.IdentityTokenRetriever that returns a constant token.
type staticToken string

func (t staticToken) GetIdentityToken() ([]byte, error) { return []byte(t), nil }

// resolveWebIdentityToken returns the token source of s.WebIdentity. It accepts only the token file in
// AWS_WEB_IDENTITY_TOKEN_FILE, because an untrusted configuration could otherwise send any local file to STS.
func (s Settings) resolveWebIdentityToken() (stscreds.IdentityTokenRetriever, error) {
	identity := s.WebIdentity
	envToken := os.Getenv("TF_AWS_WEB_IDENTITY_TOKEN")
	envTokenFile := os.Getenv("AWS_WEB_IDENTITY_TOKEN_FILE")
	switch {
	case identity.Token != "":
		return staticToken(identity.Token), nil
	case identity.TokenFile != "":
		if envTokenFile == "" || s.resolvePath(identity.TokenFile) != s.RootDirectory.ResolvePath(envTokenFile) {
			return nil, errors.New("web_identity_token_file is set only in the configuration, so the token is not sent; " +
				"set AWS_WEB_IDENTITY_TOKEN_FILE to the same path")
		}
	case (envToken == "") == (envTokenFile == ""):
		return nil, errors.New("assume_role_with_web_identity has no token argument; " +
			"set exactly one of TF_AWS_WEB_IDENTITY_TOKEN and AWS_WEB_IDENTITY_TOKEN_FILE")
	case envToken != "":
		return staticToken(envToken), nil
	}
	return stscreds.IdentityTokenFile(s.RootDirectory.ResolvePath(envTokenFile)), nil
}

// redactCredentialError replaces the SDK error err, whose message may contain the output of a credential process.
func redactCredentialError(err error) error {
	// The instance metadata service is the last source in the SDK's default chain.
	if failure, ok := errors.AsType[*smithy.OperationError](err); ok && failure.ServiceID == imds.ServiceID {
		return errors.New("no AWS credentials were found")
	}
	if apiError, ok := errors.AsType[smithy.APIError](err); ok {
		return new(newAPIError(apiError.ErrorCode()))
	}
	if urlError, ok := errors.AsType[*url.Error](err); ok {
		return urlError
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return context.DeadlineExceeded
	}
	return errors.New("the AWS credential source returned no credentials; the login session may have expired")
}
