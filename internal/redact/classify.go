package redact

import (
	"slices"
	"strings"
)

func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }
func isLetter(c byte) bool       { return isLower(c) || isUpper(c) }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isWordByte(c byte) bool     { return isAlphanumeric(c) || c == '_' || c == '-' || c == '.' }
func isBlank(c byte) bool        { return c == ' ' || c == '\t' }
func isSpace(c byte) bool        { return isBlank(c) || c == '\n' || c == '\r' }
func isQuote(c byte) bool        { return c == '"' || c == '\'' || c == '`' }
func isOneOf(c byte, set string) bool {
	return strings.IndexByte(set, c) >= 0
}

func countBytes(text string, matches func(byte) bool) (count int) {
	for i := range len(text) {
		if matches(text[i]) {
			count++
		}
	}
	return count
}

func consistsOf(text string, matches func(byte) bool) bool {
	return countBytes(text, matches) == len(text)
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// IsOrdinaryValue reports whether value is no secret even under a sensitive name: it is empty, a boolean, a
// small number, a placeholder, or the identifier or path of a secret that is stored elsewhere.
func IsOrdinaryValue(value string) bool {
	switch value {
	case "true", "false", "null", "nil", "True", "False", "None", "%s", "%q", "%v":
		return true
	}
	isEnvironmentVariable := len(value) > 1 && value[0] == '$' && !isDigit(value[1]) &&
		consistsOf(value[1:], func(c byte) bool { return isUpper(c) || isDigit(c) || c == '_' })
	isKeyVaultURL := strings.HasPrefix(value, "https://") && strings.Contains(value, ".vault.azure.net/") &&
		!strings.ContainsAny(value, "@?")
	isCount := len(value) <= 3 && consistsOf(value, isDigit)
	return isCount || isEnvironmentVariable || isKeyVaultURL || strings.Trim(value, "*.…") == "" ||
		hasAnyPrefix(value, "(sensitive", "(ephemeral", "(unknown)", "(known after", "(from state)", "(any value)") ||
		hasAnyPrefix(value, "<nil>", "<sensitive>", "<redacted>", "[REDACTED]", "$(", "{{") ||
		hasAnyPrefix(value, "arn:", "acs:", "alias/", "projects/", "/subscriptions/", "./", "../", "~/") ||
		hasAnyPrefix(value, "/etc/", "/var/", "/run/", "/home/", "/tmp/", "/mnt/")
}

// isRandom reports whether value has at least minLength bytes, no blank, and both digits and letters,
// and is not a lower-case resource name such as db-2024.
func isRandom(value string, minLength int) bool {
	if len(value) < minLength || strings.ContainsAny(value, " \t") {
		return false
	}
	isResourceName := countBytes(value, isUpper) == 0 && strings.ContainsAny(value, "-_./") && len(value) < 32
	return countBytes(value, isDigit) > 0 && countBytes(value, isLetter) > 0 && !isResourceName
}

// isNaturalWord reports whether value could be a word of an error message: lower-case or capitalized words,
// an error code in camel case, a short acronym or an HTTP status.
func isNaturalWord(value string) bool {
	value = strings.TrimRight(value, ".,")
	if len(value) <= 4 && consistsOf(value, isUpper) || len(value) == 3 && consistsOf(value, isDigit) {
		return true
	}
	for i := range len(value) {
		c := value[i]
		startsWord := isUpper(c) && (i+1 == len(value) || isLower(value[i+1]))
		if !startsWord && !isLower(c) && !isOneOf(c, "_-") {
			return false
		}
	}
	return countBytes(value, isUpper)*3 <= len(value)+2
}

// isKeyword reports whether word is a type name or a word that starts an error message.
func isKeyword(word string) bool {
	switch strings.ToLower(strings.TrimRight(word, ".,")) {
	case "string", "number", "bool", "any", "none", "optional", "required", "expired", "invalid", "unauthorized",
		"unauthenticated", "forbidden", "denied", "missing", "empty", "unset", "unknown", "revoked", "malformed",
		"incorrect", "timeout", "eof", "error", "failed", "unable", "cannot", "could", "must", "should", "is", "was",
		"not", "no", "a", "an", "the", "this", "too", "bad", "expected", "unexpected", "conflicts", "only", "one",
		"attribute", "value", "permission", "access", "context", "get", "post", "open", "enabled", "disabled":
		return true
	}
	return false
}

// isReference reports whether word is an HCL reference, such as var.password or random_password.db.result.
func isReference(word string) bool {
	root, rest, isTraversal := strings.Cut(word, ".")
	if !isTraversal || rest == "" || !isLetter(rest[0]) && rest[0] != '*' {
		return false
	}
	switch root {
	case "var", "local", "data", "module", "each", "self", "path", "ephemeral", "dependency", "cty":
		return true
	}
	isIdentifierByte := func(c byte) bool { return isLower(c) || c == '_' || c == '.' }
	return consistsOf(word, isIdentifierByte) || strings.Contains(root, "_") && consistsOf(root, isIdentifierByte)
}
