package fakeack

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var v3AuthorizationPattern = regexp.MustCompile(
	`^ACS3-HMAC-SHA256 Credential=([^,]+),SignedHeaders=([^,]+),Signature=(\w+)$`)

// requiredSignedHeaders are the headers that a version 3 signature must cover.
var requiredSignedHeaders = []string{
	"host", "x-acs-action", "x-acs-content-sha256", "x-acs-date", "x-acs-signature-nonce", "x-acs-version",
}

// credentials is an access key with an optional STS token.
type credentials struct {
	ID     string `json:"AccessKeyId"`
	Secret string `json:"AccessKeySecret"`
	Token  string `json:"SecurityToken"`
}

// deriveTemporaryCredentials returns the credentials that STS issues for every role of the account.
func (a *Account) deriveTemporaryCredentials() credentials {
	return credentials{ID: "STS." + a.AccessKey, Secret: "temporary-" + a.SecretKey, Token: "token-" + a.SecretKey}
}

// authorization contains the unverified authentication fields of a request.
type authorization struct {
	accessKeyID, token, signature string
	// computeSignature returns the expected signature of the request for secret.
	computeSignature func(secret string) string
}

// parseAuthorization reads a version 3 signature, or one of the legacy ROA and RPC signatures that the provider uses.
func parseAuthorization(r *http.Request) authorization {
	header := r.Header.Get("Authorization")
	if groups := v3AuthorizationPattern.FindStringSubmatch(header); groups != nil {
		signedHeaders := strings.Split(groups[2], ";")
		return authorization{
			accessKeyID:      groups[1],
			token:            r.Header.Get("x-acs-security-token"),
			signature:        groups[3],
			computeSignature: func(secret string) string { return computeV3Signature(r, signedHeaders, secret) },
		}
	}
	if fields, isROA := strings.CutPrefix(header, "acs "); isROA {
		accessKeyID, signature, _ := strings.Cut(fields, ":")
		return authorization{
			accessKeyID:      accessKeyID,
			token:            r.Header.Get("x-acs-security-token"),
			signature:        signature,
			computeSignature: func(secret string) string { return computeROASignature(r, secret) },
		}
	}
	return authorization{
		accessKeyID:      r.FormValue("AccessKeyId"),
		token:            r.FormValue("SecurityToken"),
		signature:        r.FormValue("Signature"),
		computeSignature: func(secret string) string { return computeRPCSignature(r, secret) },
	}
}

// authenticateRequest returns the account whose credentials signed r, or the error response.
func (api *API) authenticateRequest(r *http.Request) (*Account, *apiError) {
	auth := parseAuthorization(r)
	if auth.signature == "" {
		return nil, &apiError{http.StatusBadRequest, "IncompleteSignature", "The request has no signature."}
	}
	for _, account := range api.Accounts {
		staticKeys := credentials{ID: account.AccessKey, Secret: account.SecretKey}
		for _, keys := range []credentials{staticKeys, account.deriveTemporaryCredentials()} {
			if keys.ID != auth.accessKeyID {
				continue
			}
			if keys.Token != auth.token {
				const message = "Specified SecurityToken mismatch with the AccessKey."
				return nil, &apiError{http.StatusBadRequest, "InvalidSecurityToken.MismatchWithAccessKey", message}
			}
			if auth.computeSignature(keys.Secret) != auth.signature {
				// Like the real API, the message echoes the signed headers, including the token.
				message := fmt.Sprint("The signature does not match for ", r.Header)
				return nil, &apiError{http.StatusBadRequest, "SignatureDoesNotMatch", message}
			}
			return account, nil
		}
	}
	return nil, &apiError{http.StatusNotFound, "InvalidAccessKeyId.NotFound", "Specified access key is not found."}
}

// computeV3Signature returns the ACS3-HMAC-SHA256 signature of r, or "" if signedHeaders omits a required header.
func computeV3Signature(r *http.Request, signedHeaders []string, secret string) string {
	body, _ := io.ReadAll(r.Body) // A truncated body causes a signature mismatch.
	r.Body = io.NopCloser(bytes.NewReader(body))
	headers := r.Header.Clone()
	headers.Set("host", r.Host)
	for _, name := range requiredSignedHeaders {
		if !slices.Contains(signedHeaders, name) {
			return ""
		}
	}
	lines := []string{r.Method, r.URL.EscapedPath(), strings.ReplaceAll(r.URL.Query().Encode(), "+", "%20")}
	for _, name := range signedHeaders {
		lines = append(lines, name+":"+headers.Get(name))
	}
	lines = append(lines, "", strings.Join(signedHeaders, ";"), fmt.Sprintf("%x", sha256.Sum256(body)))
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(fmt.Appendf(nil, "ACS3-HMAC-SHA256\n%x", sha256.Sum256([]byte(strings.Join(lines, "\n")))))
	return fmt.Sprintf("%x", mac.Sum(nil))
}

// computeRPCSignature returns the legacy signature of the query and form parameters of r.
func computeRPCSignature(r *http.Request, secret string) string {
	parameters := maps.Clone(r.Form)
	parameters.Del("Signature")
	canonicalQuery := strings.ReplaceAll(parameters.Encode(), "+", "%20")
	return computeHMACSHA1(secret+"&", r.Method+"&%2F&"+url.QueryEscape(canonicalQuery))
}

// computeROASignature returns the legacy signature of the standard and x-acs headers, the path and the query of r.
func computeROASignature(r *http.Request, secret string) string {
	lines := []string{r.Method}
	for _, name := range []string{"Accept", "Content-MD5", "Content-Type", "Date"} {
		lines = append(lines, r.Header.Get(name))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Header)) {
		if strings.HasPrefix(name, "X-Acs-") {
			lines = append(lines, strings.ToLower(name)+":"+r.Header.Get(name))
		}
	}
	query, _ := url.QueryUnescape(r.URL.Query().Encode()) // The output of Encode is always valid.
	lines = append(lines, strings.TrimSuffix(r.URL.Path+"?"+query, "?"))
	return computeHMACSHA1(secret, strings.Join(lines, "\n"))
}

// computeHMACSHA1 returns the base64-encoded HMAC of message.
func computeHMACSHA1(key, message string) string {
	mac := hmac.New(sha1.New, []byte(key))
	mac.Write([]byte(message))
	return base64.StdEncoding.EncodeToString(mac.Sum(nil))
}
