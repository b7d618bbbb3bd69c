package testutil

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
)

// Cluster is a Kubernetes API server on loopback. It has no controllers and no nodes.
type Cluster struct {
	URL, Token string
	client     *http.Client
}

// StartCluster runs kube-apiserver and etcd until the test ends.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	etcd := findTool(t, "etcd", "3.4.16", "bin/etcd")
	apiServer := findTool(t, "kubernetes-server", "1.34.3", "bin/kube-apiserver")
	etcdURL := fmt.Sprintf("http://127.0.0.1:%d", findFreePort(t))
	peerURL := fmt.Sprintf("http://127.0.0.1:%d", findFreePort(t))
	port := findFreePort(t)
	c := &Cluster{
		URL:   fmt.Sprintf("https://127.0.0.1:%d", port),
		Token: rand.Text(),
		// The API server has a self-signed certificate.
		client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}},
	}
	directory := WriteTempFiles(t, map[string]string{
		"tokens": c.Token + ",admin,1,system:masters\n",
		"key":    generateSigningKey(t),
	})
	startServer(t, directory, etcd,
		"--data-dir=etcd",
		"--listen-client-urls="+etcdURL,
		"--advertise-client-urls="+etcdURL,
		"--listen-peer-urls="+peerURL,
		"--initial-advertise-peer-urls="+peerURL,
		"--initial-cluster=default="+peerURL,
	)
	process := startServer(t, directory, apiServer,
		"--etcd-servers="+etcdURL,
		"--bind-address=127.0.0.1",
		"--advertise-address=127.0.0.1",
		fmt.Sprint("--secure-port=", port),
		"--cert-dir=certs",
		"--token-auth-file=tokens",
		"--service-account-key-file=key",
		"--service-account-signing-key-file=key",
		"--service-account-issuer="+c.URL,
		"--service-cluster-ip-range=10.96.0.0/16",
		"--endpoint-reconciler-type=none",
		"--disable-admission-plugins=ServiceAccount",
	)
	process.waitUntil(t, func() bool {
		_, found := c.Get(t, "/api/v1/namespaces/default")
		return found
	})
	return c
}

// Get returns the response body for an API path, and reports whether the status is 200.
func (c *Cluster) Get(t testing.TB, path string) ([]byte, bool) {
	t.Helper()
	body, status := c.sendRequest(t, http.MethodGet, path, "")
	return body, status == http.StatusOK
}

// Create posts manifest with strict field validation and returns the stored object as JSON.
func (c *Cluster) Create(t testing.TB, path, manifest string) []byte {
	t.Helper()
	body, status := c.sendRequest(t, http.MethodPost, path+"?fieldValidation=Strict", manifest)
	if status != http.StatusCreated {
		t.Fatalf("status %d: %s", status, body)
	}
	return body
}

// sendRequest returns the status 0 if there is no response.
func (c *Cluster) sendRequest(t testing.TB, method, path, manifest string) (body []byte, status int) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, c.URL+path, strings.NewReader(manifest))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Authorization", "Bearer "+c.Token)
	request.Header.Set("Content-Type", "application/yaml")
	response, err := c.client.Do(request)
	if err != nil {
		return nil, 0
	}
	defer func() { _ = response.Body.Close() }()
	body, err = io.ReadAll(response.Body)
	if err != nil {
		return nil, 0
	}
	return body, response.StatusCode
}

// Env returns the environment entries that connect the kubernetes and helm providers to the cluster.
func (c *Cluster) Env() []string {
	return []string{"KUBE_HOST=" + c.URL, "KUBE_TOKEN=" + c.Token, "KUBE_INSECURE=true"}
}

func generateSigningKey(t testing.TB) string {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	der, err := x509.MarshalECPrivateKey(key)
	if err != nil {
		t.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "EC PRIVATE KEY", Bytes: der}))
}
