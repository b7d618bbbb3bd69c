package redact

import (
	"encoding/base64"
	"strings"
	"unicode/utf8"
)

// tokenFormat is a credential that its prefix identifies.
type tokenFormat struct {
	prefix string
	// minLength is the number of bytes that must follow prefix. It is below the real length, so that a token is still
	// found after truncation.
	minLength int
}

// tokenFormats takes its prefixes from config/gitleaks.toml in https://github.com/gitleaks/gitleaks, except ya29.
// (the googleoauth2 detector of TruffleHog) and k8s-aws-v1. (https://pypi.org/project/eks-token).
var tokenFormats = []tokenFormat{
	{"AKIA", 16}, {"ASIA", 16}, {"ABIA", 16}, {"ACCA", 16}, {"ABSK", 40}, {"k8s-aws-v1.", 8}, // AWS
	{"LTAI", 12},               // Alibaba Cloud
	{"AIza", 20}, {"ya29.", 8}, // Google
	{"ghp_", 16}, {"gho_", 16}, {"ghu_", 16}, {"ghs_", 16}, {"ghr_", 16}, {"github_pat_", 16}, // GitHub
	{"glpat-", 12}, {"gldt-", 16}, {"glrt-", 16}, {"glptt-", 16}, {"glcbt-", 16}, {"gloas-", 16}, // GitLab
	{"glagent-", 16}, {"GR1348941", 16},
	{"xoxa-", 8}, {"xoxb-", 8}, {"xoxe-", 8}, {"xoxp-", 8}, {"xoxr-", 8}, {"xoxs-", 8}, {"xapp-", 20}, // Slack
	{"hvs.", 16}, {"hvb.", 16}, // Vault
	{"sk_live_", 10}, {"sk_test_", 10}, {"rk_live_", 10}, {"rk_test_", 10}, // Stripe
	{"sk-ant-", 20}, {"sk-proj-", 20}, {"sk-svcacct-", 20}, {"sk-admin-", 20}, {"hf_", 30}, // model APIs
	{"dop_v1_", 16}, {"doo_v1_", 16}, {"dor_v1_", 16}, // DigitalOcean
	{"glc_", 30}, {"glsa_", 30}, {"sntrys_", 30}, {"sntryu_", 30}, {"dt0c01.", 24}, // monitoring
	{"npm_", 30}, {"pypi-AgE", 16}, {"rubygems_", 30}, {"AKCp", 30}, // package registries
	{"shpat_", 30}, {"shpss_", 30}, {"SG.", 40}, {"dapi", 32}, {"dp.pt.", 30}, {"pul-", 40}, {"PMAK-", 24},
	{"pscale_", 30}, {"lin_api_", 30}, {"HRKU-", 30}, {"ops_eyJ", 30}, {"AGE-SECRET-KEY-1", 16}, {"sha256~", 30},
}

// scanToken adds the token that starts with word, if it has a well-known format.
func (s *scanner) scanToken(word Span) {
	if word.End-word.Start < 12 && s.peek(word.End) != '~' {
		return
	}
	isTokenByte := func(c byte) bool { return isWordByte(c) || c == '~' }
	if s.peek(word.Start-1) == '~' && isTokenByte(s.peek(word.Start-2)) {
		return // examined with the preceding word
	}
	text := strings.TrimRight(s.text[word.Start:s.skipWhile(word.End, isTokenByte)], ".")
	if isToken(text) {
		s.addSpan(word.Start, word.Start+len(text))
	}
}

func isToken(text string) bool {
	for _, format := range tokenFormats {
		body, found := strings.CutPrefix(text, format.prefix)
		if found && len(body) >= format.minLength && !isIdentifier(format.prefix, body) {
			return true
		}
	}
	isJWT := strings.HasPrefix(text, "eyJ") && strings.Contains(text, ".") && len(text) >= 20
	isTerraformToken := strings.Contains(text, ".atlasv1.")
	isEntraSecret := len(text) >= 30 && isDigit(text[3]) && text[4:6] == "Q~"
	return isJWT || isTerraformToken || isEntraSecret
}

// isIdentifier reports whether body continues prefix as words do, as in ASIA-SOUTHEAST1-DOCKER.
func isIdentifier(prefix, body string) bool {
	separatorCount := countBytes(body, func(c byte) bool { return isOneOf(c, "_-.") })
	if consistsOf(prefix, isUpper) {
		return separatorCount > 0
	}
	isSingleCase := countBytes(body, isUpper) == 0 || countBytes(body, isLower) == 0
	return isSingleCase && separatorCount > 1 && countBytes(body, isDigit) < 4
}

// scanPrivateKeys adds each PEM private key. A truncated key extends to the end of its string or of the text.
func (s *scanner) scanPrivateKeys() {
	const dashes = "-----"
	for offset := 0; ; {
		before, rest, found := strings.Cut(s.text[offset:], dashes+"BEGIN ")
		if !found {
			return
		}
		start := offset + len(before)
		offset = len(s.text) - len(rest)
		label, _, _ := strings.Cut(rest, dashes)
		if len(label) > 64 || !strings.Contains(label, "PRIVATE KEY") {
			continue
		}
		for offset < len(s.text) && !isQuote(s.text[offset]) && !s.hasPrefixAt(offset, dashes+"END ") {
			offset++
		}
		if footer := dashes + "END " + label + dashes; s.hasPrefixAt(offset, footer) {
			offset += len(footer)
		}
		s.addSpan(start, offset)
	}
}

func isBase64Byte(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' }

// scanBase64 adds the base64 strings that encode a text with a secret, or a binary key.
func (s *scanner) scanBase64() {
	for start := 0; start < len(s.text); start++ {
		end := start
		for end < len(s.text) && isBase64Byte(s.text[end]) {
			end++
		}
		if end-start >= 16 {
			paddedEnd := s.skipWhile(end, func(c byte) bool { return c == '=' })
			isPadded := paddedEnd > end && !isAlphanumeric(s.peek(paddedEnd))
			if s.isEncodedSecret(Span{start, end}, isPadded) {
				s.addSpan(start, paddedEnd)
			}
		}
		start = end
	}
}

func (s *scanner) isEncodedSecret(span Span, isPadded bool) bool {
	text := s.text[span.Start:span.End]
	if decoded, ok := decodeBase64Text(text); ok {
		return ContainsSecret(decoded)
	}
	isDigest := s.hasSuffixAt(span.Start, "h1:", "sha256-")
	isSSHPublicKey := strings.HasPrefix(text, "AAAA")
	return isPadded && isRandom(text, 40) && !isDigest && !isSSHPublicKey
}

// decodeBase64Text decodes text, which may be truncated, and reports whether the result is printable UTF-8.
func decodeBase64Text(text string) (string, bool) {
	text = strings.TrimRight(text, "=")
	if len(text)%4 == 1 {
		text = text[:len(text)-1]
	}
	data, err := base64.RawStdEncoding.DecodeString(text)
	decoded := string(data)
	hasControlByte := strings.ContainsFunc(decoded, func(r rune) bool { return r < ' ' && !isOneOf(byte(r), "\t\r\n") })
	if err != nil || hasControlByte || !utf8.ValidString(decoded) {
		return "", false
	}
	return decoded, true
}
