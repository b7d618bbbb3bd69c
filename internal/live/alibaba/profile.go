package alibaba

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"slices"
)

const defaultProfilePath = "~/.aliyun/config.json"

// cliProfile is a profile in the configuration file of the aliyun CLI.
type cliProfile struct {
	Name        string `json:"name"`
	Mode        string `json:"mode"`
	Region      string `json:"region_id"`
	AccessKey   string `json:"access_key_id"`
	SecretKey   string `json:"access_key_secret"`
	Token       string `json:"sts_token"`
	RoleName    string `json:"ram_role_name"`
	RoleARN     string `json:"ram_role_arn"`
	SessionName string `json:"ram_session_name"`
}

// isDynamic reports whether the provider delegates the profile to the credentials SDK.
func (p cliProfile) isDynamic() bool {
	return slices.Contains([]string{"ChainableRamRoleArn", "CloudSSO", "External", "OAuth"}, p.Mode)
}

func (s Settings) resolveProfilePath() string {
	return s.Dir.ResolvePath(cmp.Or(s.SharedCredentialsFile.Value, defaultProfilePath))
}

// readProfile returns the profile that s.Profile selects, or the zero value if the profile or the file is missing.
// Like the provider, it ignores the "current" field of the file.
func (s Settings) readProfile() (cliProfile, error) {
	if s.Profile.Value == "" {
		return cliProfile{}, nil
	}
	content, err := s.Dir.ReadFile(s.resolveProfilePath())
	if errors.Is(err, fs.ErrNotExist) {
		return cliProfile{}, nil
	}
	var file struct{ Profiles []cliProfile }
	if err != nil || json.Unmarshal(content, &file) != nil {
		return cliProfile{}, errors.New("the profile file (shared_credentials_file or " + defaultProfilePath +
			") cannot be read or is not valid JSON")
	}
	for _, profile := range slices.Backward(file.Profiles) {
		if profile.Name == s.Profile.Value && profile.Mode != "" {
			return profile, nil
		}
	}
	return cliProfile{}, nil
}
