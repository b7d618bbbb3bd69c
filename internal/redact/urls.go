package redact

import "strings"

// scanURLs adds the credentials in URLs and data source names.
func (s *scanner) scanURLs() {
	for offset := range len(s.text) {
		switch {
		case s.text[offset] == '@':
			s.scanDataSourceName(offset)
		case s.text[offset] != ':':
		case s.hasPrefixAt(offset, "://"):
			s.scanURL(offset + len("://"))
		case s.hasPrefixAt(offset, `:\/\/`):
			s.scanURL(offset + len(`:\/\/`))
		}
	}
	if s.budget < 0 {
		s.addSpan(0, len(s.text))
	}
}

// webhookPrefixes start the URLs whose remaining path is the credential.
var webhookPrefixes = []string{
	"hooks.slack.com/services/", "hooks.slack.com/workflows/", "hooks.slack.com/triggers/",
	"discord.com/api/webhooks/",
}

// scanURL adds the password, or the token in place of the user, of the URL whose authority begins at start.
func (s *scanner) scanURL(start int) {
	end := start
	for !s.isLineEnd(end) && !isOneOf(s.peek(end), " \t\"") && !s.hasPrefixAt(end, "://") {
		end = max(s.skipInterpolation(end), end+1)
	}
	url := s.text[start:end]
	for _, prefix := range webhookPrefixes {
		if strings.HasPrefix(url, prefix) {
			s.addValue(start+len(prefix), s.findUnquoted(start).End)
		}
	}
	if host, _, found := strings.Cut(url, ".webhook.office.com/"); found {
		s.addValue(start+len(host)+len(".webhook.office.com/"), s.findUnquoted(start).End)
	}

	userInfo := findUserInfo(url)
	user, password, hasPassword := strings.Cut(userInfo, ":")
	if hasPassword {
		s.addValue(start+len(user)+1, start+len(userInfo))
	}
	isToken := isRandom(user, 8) && countBytes(user, isUpper) > 0 || len(user) >= 20 && consistsOf(user, isAlphanumeric)
	if isToken && (password == "" || password == "x-oauth-basic") {
		s.addValue(start, start+len(user))
	}
}

// findUserInfo returns the start of url up to the @ before its host. A password may contain unescaped @ and /.
func findUserInfo(url string) string {
	authority, _, _ := strings.Cut(url, "/")
	_, afterColon, hasColon := strings.Cut(authority, ":")
	port, _, _ := strings.Cut(afterColon, "?")
	hasPort := consistsOf(port, isDigit) || strings.HasPrefix(port, "${") || strings.HasPrefix(authority, "[")
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		if port != afterColon && hasPort {
			return "" // the @ is in the query
		}
		return url[:at]
	}
	if !hasColon || hasPort {
		return ""
	}
	return url[:max(strings.IndexByte(url, '@'), 0)]
}

// scanDataSourceName adds the password of user:password@tcp(host), user:password@host:port and
// Oracle's user/password@host:port. at is the offset of the @.
func (s *scanner) scanDataSourceName(at int) {
	hostEnd := s.skipWhile(at+1, func(c byte) bool { return isWordByte(c) || c == '/' && s.peek(at+1) == '/' })
	hasPort := s.peek(hostEnd) == ':' && isDigit(s.peek(hostEnd+1)) && !s.hasPrefixAt(at+1, "sha256:", "sha512:")
	hasPath := s.peek(hostEnd) == '/'
	isCertain := hasPort || s.hasPrefixAt(at+1, "tcp(", "unix(", "cloudsql(", "(", "/")
	if !isCertain && !hasPath {
		return
	}
	start := s.skipBackWhile(at, func(c byte) bool { return !isOneOf(c, " \t\n\"'") })
	text := s.text[start:at]
	if strings.Contains(text, "://") {
		return
	}
	separator := ":"
	if strings.Contains(text, "oracle:") {
		separator = "/"
	}
	_, password, _ := strings.Cut(text, separator)
	if isCertain || isRandom(password, 8) {
		s.addValue(at-len(password), at)
	}
}
