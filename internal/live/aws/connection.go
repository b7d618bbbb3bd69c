package aws

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	sdk "github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/aws/retry"
	awshttp "github.com/aws/aws-sdk-go-v2/aws/transport/http"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/credentials/ec2rolecreds"
	"github.com/aws/aws-sdk-go-v2/feature/ec2/imds"
	"github.com/aws/smithy-go/logging"

	"willapply/internal/live"
)

// retryDelay is the delay between the attempts of a request that the SDK sends.
const retryDelay = 300 * time.Millisecond

// connection is an authenticated Client.
type connection struct {
	Client
	Identity
	config      sdk.Config
	credentials sdk.Credentials
	// transport is nil unless a custom CA bundle is configured.
	transport http.RoundTripper
}

// authenticateProvider resolves the region, the credentials and the identity of the provider configuration.
func (c Client) authenticateProvider(ctx context.Context) (conn connection, err error) {
	if c.settings.HasProxy {
		return conn, errors.New("the provider arguments http_proxy and https_proxy are not supported")
	}
	conn.Client = c
	conn.config, err = c.loadSDKConfig(ctx)
	if err != nil {
		return conn, err
	}
	if httpClient, hasCABundle := conn.config.HTTPClient.(*awshttp.BuildableClient); hasCABundle {
		conn.transport = httpClient.GetTransport()
	}

	conn.Region = resolveRegion(ctx, conn.config)
	if err := cmp.Or(validateRegion(conn.Region), validateRegion(conn.selectSigningRegion(stsService))); err != nil {
		return conn, err
	}
	conn.credentials, err = conn.retrieveCredentials(ctx)
	if err != nil {
		return conn, err
	}
	conn.Partition = findPartition(conn.Region).name
	conn.AccountID, err = conn.fetchAccountID(ctx)
	if err != nil {
		return conn, err
	}
	conn.IsForbidden = c.settings.forbidsAccount(conn.AccountID)
	return conn, nil
}

func (s Settings) forbidsAccount(accountID string) bool {
	isAllowed := len(s.AllowedAccountIDs) == 0 || slices.Contains(s.AllowedAccountIDs, accountID)
	return !isAllowed || slices.Contains(s.ForbiddenAccountIDs, accountID)
}

// resolveRegion returns the region of sdkConfig, or "" if there is none.
// It falls back to the instance metadata service only if that service also supplies the credentials.
func resolveRegion(ctx context.Context, sdkConfig sdk.Config) string {
	if sdkConfig.Region != "" {
		return sdkConfig.Region
	}
	if retrieved, _ := sdkConfig.Credentials.Retrieve(ctx); retrieved.Source != ec2rolecreds.ProviderName {
		return ""
	}
	output, err := imds.NewFromConfig(sdkConfig).GetRegion(ctx, nil)
	if err != nil {
		return ""
	}
	return output.Region
}

// fetchAccountID calls sts:GetCallerIdentity. It returns "" without a request if Settings.SkipIdentity is true.
func (c connection) fetchAccountID(ctx context.Context) (string, error) {
	if c.settings.SkipIdentity {
		if len(c.settings.AllowedAccountIDs)+len(c.settings.ForbiddenAccountIDs) > 0 {
			return "", errors.New("allowed_account_ids and forbidden_account_ids cannot be evaluated, " +
				"because skip_requesting_account_id is true")
		}
		return "", nil
	}
	var response struct {
		AccountID string `xml:"GetCallerIdentityResult>Account"`
	}
	if err := c.callQueryAPI(ctx, stsService, "GetCallerIdentity", nil, &response); err != nil {
		return "", err
	}
	if live.CheckDNSLabel("account", response.AccountID) != nil {
		return "", live.ErrInvalidResponse
	}
	return response.AccountID, nil
}

// loadSDKConfig reads the environment and the shared files. It does not retrieve credentials.
func (c Client) loadSDKConfig(ctx context.Context) (sdkConfig sdk.Config, err error) {
	options, err := c.buildLoadOptions()
	if err != nil {
		return sdkConfig, err
	}
	// The SDK creates its own STS client to assume a role from a profile or an environment variable.
	// Only the deprecated resolver applies to that client.
	//nolint:staticcheck
	options.EndpointResolverWithOptions = sdk.EndpointResolverWithOptionsFunc(
		func(serviceID, region string, _ ...any) (sdk.Endpoint, error) {
			if serviceID != stsService.sdkID {
				return sdk.Endpoint{}, &sdk.EndpointNotFoundError{}
			}
			conn := connection{Client: c, Identity: Identity{Region: region}, config: sdkConfig}
			endpoint, err := conn.resolveEndpoint(ctx, stsService)
			signingRegion := conn.selectSigningRegion(stsService)
			return sdk.Endpoint{URL: endpoint, Source: sdk.EndpointSourceCustom, SigningRegion: signingRegion}, err
		})
	applyOptions := func(target *config.LoadOptions) error {
		*target = options
		return nil
	}
	sdkConfig, err = config.LoadDefaultConfig(ctx, applyOptions)
	if err != nil {
		// The SDK can add a custom CA bundle only to a BuildableClient.
		options.HTTPClient = awshttp.NewBuildableClient()
		sdkConfig, err = config.LoadDefaultConfig(ctx, applyOptions)
	}

	// The SDK's error messages are discarded, because they may quote the contents of a shared file.
	if _, isMissing := errors.AsType[config.SharedConfigProfileNotExistError](err); isMissing {
		return sdkConfig, errors.New("the AWS profile does not exist")
	}
	if err != nil {
		return sdkConfig, errors.New("the AWS shared configuration is invalid or requires an MFA code")
	}
	return sdkConfig, nil
}

// buildLoadOptions converts the client's settings to SDK options.
// It returns an error if a shared file or the metadata endpoint is not allowed.
func (c Client) buildLoadOptions() (options config.LoadOptions, err error) {
	settings := c.settings
	options = config.LoadOptions{
		Region:              settings.Region,
		SharedConfigProfile: settings.Profile,
		HTTPClient:          c.session.HTTPClient,
		Logger:              logging.Nop{},
		EC2IMDSEndpoint:     settings.MetadataEndpoint,
		Retryer:             newRetryer,
	}
	options.SharedConfigFiles, err = settings.resolveSharedFiles(settings.ConfigFiles)
	if err != nil {
		return options, err
	}
	options.SharedCredentialsFiles, err = settings.resolveSharedFiles(settings.CredentialsFiles)
	if err != nil {
		return options, err
	}
	if settings.SkipMetadata {
		options.EC2IMDSClientEnableState = imds.ClientDisabled
	} else if settings.MetadataEndpoint != "" {
		if err := c.session.CheckEndpointAllowed(settings.MetadataEndpoint); err != nil {
			return options, err
		}
	}
	if settings.UseFIPS {
		options.UseFIPSEndpoint = sdk.FIPSEndpointStateEnabled
	}
	if settings.hasStaticCredentials() {
		options.Credentials = credentials.NewStaticCredentialsProvider(
			settings.AccessKey, settings.SecretKey, settings.SessionToken)
	}
	return options, nil
}

func newRetryer() sdk.Retryer {
	return retry.NewStandard(func(options *retry.StandardOptions) {
		options.Backoff = retry.BackoffDelayerFunc(func(int, error) (time.Duration, error) { return retryDelay, nil })
	})
}
