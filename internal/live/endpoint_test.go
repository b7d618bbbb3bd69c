package live_test

import (
	"testing"

	"willapply/internal/live"
)

func TestCheckEndpointAllowed(t *testing.T) {
	tests := []struct {
		name, endpoint string
		isAllowed      bool
	}{
		{name: "IPv4 loopback without scheme", endpoint: "127.0.0.1:8443", isAllowed: true},
		{name: "IPv6 loopback", endpoint: "https://[::1]/", isAllowed: true},
		{name: "localhost", endpoint: "http://localhost:4566/v1", isAllowed: true},
		{name: "allowed host in uppercase", endpoint: "https://PROXY.example/v1", isAllowed: true},
		{name: "unlisted host", endpoint: "other.example"},
		{name: "loopback address as user info", endpoint: "https://127.0.0.1@other.example/"},
		{name: "localhost as subdomain", endpoint: "https://localhost.other.example"},
		{name: "empty host", endpoint: "https://"},
	}
	options := live.Options{AllowedHosts: []string{"proxy.example"}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if err := options.CheckEndpointAllowed(test.endpoint); (err == nil) != test.isAllowed {
				t.Errorf("CheckEndpointAllowed(%q) = %v, expected allowed = %v", test.endpoint, err, test.isAllowed)
			}
		})
	}
}
