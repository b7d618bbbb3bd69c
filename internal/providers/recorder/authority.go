package recorder

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"os"
	"time"
)

// authority is a certificate authority whose key exists only in memory.
type authority struct {
	key         *ecdsa.PrivateKey
	certificate *x509.Certificate
	// certificatePath is a temporary PEM file that contains certificate.
	certificatePath string
}

func newAuthority() (*authority, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: "willapply recorder"},
		NotAfter:              time.Now().Add(24 * time.Hour),
		IsCA:                  true,
		BasicConstraintsValid: true,
		KeyUsage:              x509.KeyUsageCertSign,
	}
	encoded, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp("", "willapply-*.pem")
	if err != nil {
		return nil, err
	}
	err = errors.Join(pem.Encode(file, &pem.Block{Type: "CERTIFICATE", Bytes: encoded}), file.Close())
	return &authority{key: key, certificate: template, certificatePath: file.Name()}, err
}

// issueCertificate returns a certificate for the host that a client requests.
func (a *authority) issueCertificate(hello *tls.ClientHelloInfo) (*tls.Certificate, error) {
	template := &x509.Certificate{DNSNames: []string{hello.ServerName}, NotAfter: a.certificate.NotAfter}
	encoded, err := x509.CreateCertificate(rand.Reader, template, a.certificate, a.key.Public(), a.key)
	return &tls.Certificate{Certificate: [][]byte{encoded}, PrivateKey: a.key}, err
}

func (a *authority) removeFile() { _ = os.Remove(a.certificatePath) }
