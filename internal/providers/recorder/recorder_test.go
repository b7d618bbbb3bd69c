package recorder

import (
	"crypto/tls"
	"crypto/x509"
	"io"
	"maps"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"
)

// testClient sends all requests to a server, as a provider with the server's environment does.
type testClient struct {
	*testing.T
	server *Server
	client *http.Client
}

func newTestClient(t *testing.T) testClient {
	server, err := Start([]Response{{Pattern: `^GET api\.example\.com/parents/`, Body: "parent"}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	certificate, err := os.ReadFile(server.certificatePath)
	if err != nil {
		t.Fatal(err)
	}
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	transport := &http.Transport{
		Proxy:           http.ProxyURL(&url.URL{Scheme: "http", Host: server.listener.Addr().String()}),
		TLSClientConfig: &tls.Config{RootCAs: roots},
	}
	return testClient{T: t, server: server, client: &http.Client{Transport: transport}}
}

// sendRequest sends a request for a path of api.example.com, and returns the response body and the server's log.
func (c testClient) sendRequest(object *Request, method, path, body string) (responseBody string, log Log) {
	request, err := http.NewRequestWithContext(c.Context(), method, "https://api.example.com"+path,
		strings.NewReader(body))
	if err != nil {
		c.Fatal(err)
	}
	if strings.HasPrefix(body, "Action=") {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	log = c.server.Record(object, func() {}, func() {
		response, err := c.client.Do(request)
		if err != nil {
			c.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		content, _ := io.ReadAll(response.Body)
		responseBody = string(content)
	})
	return responseBody, log
}

func TestServerClassifiesRequests(t *testing.T) {
	tests := []struct {
		name, method, path, body string
		isWrite, isFailedRead    bool
	}{
		{name: "read with a response", method: "GET", path: "/parents/a"},
		{name: "read without a response", method: "GET", path: "/things/a", isFailedRead: true},
		{name: "read by action", method: "POST", path: "/", body: "Action=DescribeVpcs", isFailedRead: true},
		{name: "read by custom method", method: "POST", path: "/things/a:getIamPolicy", isFailedRead: true},
		{name: "write by action", method: "POST", path: "/", body: "Action=CreateVpc", isWrite: true},
		{name: "write by action with GET", method: "GET", path: "/?Action=CreateVpc", isWrite: true},
		{name: "write to a collection that starts like a read", method: "POST", path: "/listeners", isWrite: true},
		{name: "write by method", method: "PUT", path: "/things/a", body: "{}", isWrite: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			body, log := newTestClient(t).sendRequest(nil, test.method, test.path, test.body)
			if (log.Write != nil) != test.isWrite || (len(log.Reads) > 0) != test.isFailedRead {
				t.Errorf("the log is %+v", log)
			}
			if strings.Contains(body, Marker) != (test.isWrite || test.isFailedRead) {
				t.Errorf("the response is %q", body)
			}
		})
	}
}

func TestServerReturnsTheCreatedObject(t *testing.T) {
	tests := []struct{ name, method, path, body, expected string }{
		{
			name: "PUT", method: "PUT", path: "/things/a", body: `{"size":1}`,
			expected: `{"id":"/things/a","name":"a","size":1}`,
		},
		{
			name: "wrapped POST", method: "POST", path: "/things", body: `{"thing":{"size":1}}`,
			expected: `{"size":1,"status":"RUNNING"}`,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			client := newTestClient(t)
			_, log := client.sendRequest(nil, test.method, test.path, test.body)
			if actual, _ := client.sendRequest(log.Write, "GET", "/things/a", ""); actual != test.expected {
				t.Errorf("the object is %s, expected %s", actual, test.expected)
			}
		})
	}
}

func TestListFieldsRemovesIndexes(t *testing.T) {
	tests := []struct {
		name, body string
		expected   map[string][]string
	}{
		{
			name: "JSON", body: `{"pools":[{"size":1},{"size":2}],"network":{"private":true}}`,
			expected: map[string][]string{"pools.size": {"1", "2"}, "network.private": {"true"}},
		},
		{
			name: "form", body: "Action=Create&Tags.member.1.Key=a&Tags.member.2.Key=b&Ip.1=c",
			expected: map[string][]string{"Action": {"Create"}, "Tags.Key": {"a", "b"}, "Ip": {"c"}},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, log := newTestClient(t).sendRequest(nil, "POST", "/things", test.body)
			if actual := log.Write.ListFields(); !maps.EqualFunc(actual, test.expected, slices.Equal) {
				t.Errorf("ListFields() = %v, expected %v", actual, test.expected)
			}
		})
	}
}
