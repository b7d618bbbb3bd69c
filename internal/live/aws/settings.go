package aws

import "willapply/internal/live"

// Settings contains the arguments of an aws provider block that select credentials and endpoints.
type Settings struct {
	Region, STSRegion                  string
	AccessKey, SecretKey, SessionToken string

	Profile                       string
	ConfigFiles, CredentialsFiles []string
	// RootDirectory resolves the relative paths in the provider block.
	RootDirectory live.RootDirectory

	// WebIdentity is nil if the provider has no assume_role_with_web_identity block.
	WebIdentity *WebIdentity
	// RoleChain lists the assume_role blocks. Each role is assumed with the credentials of the previous role.
	RoleChain []AssumeRoleSettings

	// Endpoints maps a service name in the endpoints block to its URL.
	Endpoints         map[string]string
	UseFIPS, HasProxy bool
	SkipMetadata      bool
	MetadataEndpoint  string

	// SkipIdentity is true if the provider never calls sts:GetCallerIdentity.
	SkipIdentity                           bool
	AllowedAccountIDs, ForbiddenAccountIDs []string
}

func (s Settings) hasStaticCredentials() bool { return s.AccessKey+s.SecretKey+s.SessionToken != "" }

// AssumeRoleSettings contains the arguments of an assume_role block.
type AssumeRoleSettings struct {
	ARN, SessionName, ExternalID, SourceIdentity, Policy string
	PolicyARNs, TransitiveTagKeys                        []string
	Tags                                                 map[string]string
}

// WebIdentity contains the arguments of an assume_role_with_web_identity block.
type WebIdentity struct {
	AssumeRoleSettings
	Token, TokenFile string
}
