package aws

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// unsafeKeySubstrings identifies the profile keys that run an executable, send a local token or change an endpoint.
var unsafeKeySubstrings = []string{
	"credential_process", "token_file", "sso_", "login_session", "endpoint", "defaults_mode", "ca_bundle",
}

// resolvePath expands environment variables and "~" in path as the provider does, relative to the root module.
func (s Settings) resolvePath(path string) string {
	return s.RootDirectory.ResolvePath(os.ExpandEnv(path))
}

// resolveSharedFiles resolves the shared file paths of a provider block. It returns an error if
// an untrusted file is unreadable or contains one of unsafeKeySubstrings.
func (s Settings) resolveSharedFiles(configuredPaths []string) ([]string, error) {
	var resolvedPaths []string
	for _, configuredPath := range configuredPaths {
		path := s.resolvePath(configuredPath)
		resolvedPaths = append(resolvedPaths, path)
		if s.isTrustedSharedFile(path) {
			continue
		}
		content, err := s.RootDirectory.ReadFile(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // The SDK ignores missing files.
			return nil, fmt.Errorf("reading a file in shared_config_files or shared_credentials_files: %w", err)
		}
		lowercaseContent := strings.ToLower(string(content))
		for _, substring := range unsafeKeySubstrings {
			if strings.Contains(lowercaseContent, substring) {
				return nil, fmt.Errorf("a file in shared_config_files or shared_credentials_files contains %q; "+
					"move the file to ~/.aws, or set AWS_CONFIG_FILE or AWS_SHARED_CREDENTIALS_FILE to its path",
					substring)
			}
		}
	}
	return resolvedPaths, nil
}

// isTrustedSharedFile reports whether path is in ~/.aws or is selected by an environment variable.
func (s Settings) isTrustedSharedFile(path string) bool {
	return filepath.Dir(path) == s.resolvePath("~/.aws") ||
		path == os.Getenv("AWS_CONFIG_FILE") ||
		path == os.Getenv("AWS_SHARED_CREDENTIALS_FILE")
}
