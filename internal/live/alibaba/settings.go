package alibaba

import (
	"cmp"
	"os"
	"strings"

	"willapply/internal/live"
)

const (
	defaultRegion     = "cn-beijing"
	tokenFileVariable = "ALIBABA_CLOUD_OIDC_TOKEN_FILE"
)

// Settings contains the arguments of a provider block.
type Settings struct {
	// Dir is the base directory of relative paths.
	Dir live.RootDirectory

	AccessKey, SecretKey, SecurityToken, ECSRoleName, CredentialsURI Argument
	Region, Profile, SharedCredentialsFile                           Argument
	// AssumeRole and OIDC are nil if the corresponding block is absent.
	AssumeRole *AssumeRole
	OIDC       *OIDC
	Endpoints  map[Product]string
}

// AssumeRole contains the arguments of the assume_role block.
type AssumeRole struct {
	RoleARN, SessionName Argument
	Policy, ExternalID   string
}

// OIDC contains the arguments of the assume_role_with_oidc block.
type OIDC struct {
	ProviderARN, RoleARN, SessionName, Token, TokenFile Argument
	Policy                                              string
}

// Argument is a provider argument whose default comes from an environment variable.
type Argument struct {
	Value string
	// IsConfigured is true if the provider block sets the argument. Even an empty string overrides the environment.
	IsConfigured bool
}

// withEnvDefault returns the argument with the value of the first non-empty variable, unless it is configured.
func (a Argument) withEnvDefault(variableNames ...string) Argument {
	for _, name := range variableNames {
		if !a.IsConfigured && a.Value == "" {
			a.Value = os.Getenv(name)
		}
	}
	a.Value = strings.TrimSpace(a.Value)
	return a
}

// withProfileDefault replaces an empty argument, even a configured one, with profileValue.
func (a Argument) withProfileDefault(profileValue string) Argument {
	if a.Value == "" {
		return Argument{Value: strings.TrimSpace(profileValue)}
	}
	return a
}

// isAmbient reports whether the argument has a value that does not come from the configuration.
func (a Argument) isAmbient() bool { return a.Value != "" && !a.IsConfigured }

// applyDefaults completes the settings from the environment and then from the selected profile, which it returns.
// If the profile file is invalid, it returns an error and the settings without profile values.
func (s Settings) applyDefaults() (Settings, cliProfile, error) {
	s = s.withEnvDefaults()
	profile, err := s.readProfile()
	return s.withProfileDefaults(profile), profile, err
}

func (s Settings) withEnvDefaults() Settings {
	s.AccessKey = s.AccessKey.withEnvDefault(
		"ALICLOUD_ACCESS_KEY", "ALIBABA_CLOUD_ACCESS_KEY_ID", "ALIBABACLOUD_ACCESS_KEY_ID")
	s.SecretKey = s.SecretKey.withEnvDefault(
		"ALICLOUD_SECRET_KEY", "ALIBABA_CLOUD_ACCESS_KEY_SECRET", "ALIBABACLOUD_ACCESS_KEY_SECRET")
	s.SecurityToken = s.SecurityToken.withEnvDefault(
		"ALICLOUD_SECURITY_TOKEN", "ALIBABA_CLOUD_SECURITY_TOKEN", "ALIBABACLOUD_SECURITY_TOKEN")
	s.ECSRoleName = s.ECSRoleName.withEnvDefault("ALICLOUD_ECS_ROLE_NAME", "ALIBABA_CLOUD_ECS_METADATA")
	s.CredentialsURI = s.CredentialsURI.withEnvDefault("ALICLOUD_CREDENTIALS_URI", "ALIBABA_CLOUD_CREDENTIALS_URI")
	s.Region = s.Region.withEnvDefault("ALICLOUD_REGION", "ALIBABA_CLOUD_REGION")
	s.Profile = s.Profile.withEnvDefault("ALICLOUD_PROFILE", "ALIBABA_CLOUD_PROFILE")
	s.SharedCredentialsFile = s.SharedCredentialsFile.withEnvDefault(
		"ALICLOUD_SHARED_CREDENTIALS_FILE", "ALIBABA_CLOUD_CREDENTIALS_FILE")

	if s.AssumeRole != nil {
		role := *s.AssumeRole
		role.RoleARN = role.RoleARN.withEnvDefault("ALICLOUD_ASSUME_ROLE_ARN", "ALIBABA_CLOUD_ROLE_ARN")
		role.SessionName = role.SessionName.withEnvDefault(
			"ALICLOUD_ASSUME_ROLE_SESSION_NAME", "ALIBABA_CLOUD_ROLE_SESSION_NAME")
		s.AssumeRole = &role
	}
	if s.OIDC != nil {
		s.OIDC = &OIDC{
			ProviderARN: s.OIDC.ProviderARN.withEnvDefault("ALIBABA_CLOUD_OIDC_PROVIDER_ARN"),
			RoleARN:     s.OIDC.RoleARN.withEnvDefault("ALIBABA_CLOUD_ROLE_ARN"),
			SessionName: s.OIDC.SessionName.withEnvDefault("ALIBABA_CLOUD_ROLE_SESSION_NAME"),
			Token:       s.OIDC.Token.withEnvDefault("ALIBABA_CLOUD_OIDC_TOKEN"),
			TokenFile:   s.OIDC.TokenFile.withEnvDefault(tokenFileVariable),
			Policy:      s.OIDC.Policy,
		}
	}
	return s
}

// withProfileDefaults completes the settings from profile. AssumeRole becomes nil if no role ARN is set.
func (s Settings) withProfileDefaults(profile cliProfile) Settings {
	s.Region = s.Region.withProfileDefault(cmp.Or(profile.Region, defaultRegion))
	if profile.Mode == "EcsRamRole" {
		s.ECSRoleName = s.ECSRoleName.withProfileDefault(profile.RoleName)
	} else if !profile.isDynamic() {
		s.AccessKey = s.AccessKey.withProfileDefault(profile.AccessKey)
		s.SecretKey = s.SecretKey.withProfileDefault(profile.SecretKey)
	}
	if profile.Mode == "StsToken" {
		s.SecurityToken = s.SecurityToken.withProfileDefault(profile.Token)
	}

	var role AssumeRole
	if s.AssumeRole != nil {
		role = *s.AssumeRole
	}
	if profile.Mode == "RamRoleArn" {
		role.RoleARN = role.RoleARN.withProfileDefault(profile.RoleARN)
		role.SessionName = role.SessionName.withProfileDefault(profile.SessionName)
	}
	s.AssumeRole = nil
	if role.RoleARN.Value != "" {
		s.AssumeRole = &role
	}
	return s
}
