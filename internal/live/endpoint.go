package live

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"willapply/internal/regexcache"
)

// CheckEndpointAllowed returns an error unless the host of endpoint is a loopback host or is in o.AllowedHosts.
// Call it before sending the environment's credentials to an endpoint that the configuration sets, because the
// configuration may come from an untrusted pull request. The scheme of endpoint is optional.
func (o Options) CheckEndpointAllowed(endpoint string) error {
	if !strings.Contains(endpoint, "://") {
		endpoint = "https://" + endpoint
	}
	parsed, err := url.Parse(endpoint)
	if err != nil || parsed.Hostname() == "" {
		return errors.New("an endpoint in the configuration is not a valid URL or host name")
	}
	host := parsed.Hostname()
	isAllowed := slices.ContainsFunc(o.AllowedHosts, func(allowed string) bool {
		return strings.EqualFold(allowed, host)
	})
	if isAllowed || isLoopbackHost(host) {
		return nil
	}
	return fmt.Errorf("endpoint host %q is set in the configuration and is not in the allowlist; "+
		"pass --allow-endpoint %[1]s to send the environment's credentials to this host", host)
}

func isLoopbackHost(host string) bool {
	ip, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// CheckDNSLabel returns an error unless value, such as a region, is safe to insert into a URL as one DNS label.
// The error names argumentName and omits value, which may be sensitive.
func CheckDNSLabel(argumentName, value string) error {
	if !regexcache.MustCompile(`^[a-z0-9][-a-z0-9]*$`).MatchString(value) {
		return fmt.Errorf("the provider has no valid %s; expected lowercase letters, digits and hyphens", argumentName)
	}
	return nil
}
