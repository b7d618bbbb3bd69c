package redact

import (
	"slices"
	"strings"
)

// IsSensitiveName reports whether name is that of a credential. It may be in snake, kebab, camel or upper case, and
// its last words decide: db_password and clientSecret are sensitive, password_length and secret_id are not.
func IsSensitiveName(name string) bool {
	rest, word := cutLastWord(name)
	for range maxQualifiers + 1 {
		shorter, previous := cutLastWord(rest)
		if isSensitiveEnding(previous, word) {
			return !isSwitchName(name) && !isKMSKeyName(name)
		}
		if !isQualifier(word) {
			return false
		}
		rest = shorter
		word = previous
	}
	return false
}

// IsSensitivePath reports whether the value at a path of attribute names is a credential: the last name is
// sensitive, or its parent is and it is not metadata. So passwords.admin is one, and secret.name is not.
func IsSensitivePath(names ...string) bool {
	last := len(names) - 1
	if last < 0 {
		return false
	}
	return IsSensitiveName(names[last]) || last > 0 && IsSensitiveName(names[last-1]) && !IsMetadataName(names[last])
}

// IsMetadataName reports whether name is that of an attribute which describes a credential and is not part of it.
func IsMetadataName(name string) bool {
	_, word := cutLastWord(name)
	switch word {
	case "name", "names", "namespace", "id", "ids", "arn", "arns", "ref", "from", "path", "file", "type", "kind",
		"version", "description", "message", "condition", "location", "region", "project", "user", "username", "email",
		"host", "port", "length", "ttl", "days", "period", "time", "mode", "policy", "role", "roles", "provider",
		"source", "labels", "tags", "special", "engine", "database", "dbname", "algorithm", "title":
		return true
	}
	return false
}

// maxQualifiers is the number of qualifiers that may follow the sensitive word, as in private_key_pem_base64.
const maxQualifiers = 4

// isQualifier reports whether word names an encoding or a variant of what precedes it.
func isQualifier(word string) bool {
	switch word {
	case "base", "b", "data", "pem", "openssh", "pkcs", "json", "wo", "value", "values", "plain", "plaintext", "raw",
		"hash", "string", "text", "binary", "content", "contents", "encoded", "hex", "confirmation", "override",
		"old", "new", "current", "previous", "primary", "secondary", "admin", "root", "map", "list",
		"dev", "test", "staging", "prod", "production":
		return true
	}
	return false
}

// isSensitiveEnding reports whether a name that ends in the words previous and word is sensitive.
func isSensitiveEnding(previous, word string) bool {
	switch word {
	case "pw", "pwd", "psk", "pat", "dsn", "jwt", "creds", "bearer", "passcode", "dockerconfigjson", "dockercfg",
		"storepass", "keypass", "requirepass", "masterauth", "bindpw", "rootpw", "sshkey":
		return true
	case "pass":
		return !slices.Contains([]string{"proxy", "fastcgi", "uwsgi", "grpc", "first", "second"}, previous)
	case "phrase":
		return previous == "pass"
	case "assertion":
		return previous == "client"
	case "key", "keys":
		return isSecretKeyKind(previous)
	case "string", "strings", "str":
		return previous == "connection" || previous == "conn"
	case "tokens":
		return slices.Contains([]string{"api", "access", "auth", "bearer", "refresh"}, previous)
	case "token":
		return !slices.Contains([]string{"next", "page", "continuation", "creation", "idempotency"}, previous)
	case "secret", "secrets":
		// These name Kubernetes Secret objects.
		return previous != "existing" && previous != "pull" && previous != "tls"
	}
	// An upper-case name has no word boundaries, as in PGPASSWORD.
	return slices.ContainsFunc(sensitiveSuffixes, func(suffix string) bool { return strings.HasSuffix(word, suffix) })
}

var sensitiveSuffixes = []string{
	"password", "passwords", "passwd", "passphrase", "secret", "token", "credential", "credentials",
	"apikey", "accesskey", "secretkey", "privatekey", "accountkey", "connectionstring",
}

func isSecretKeyKind(word string) bool {
	switch word {
	case "access", "account", "admin", "api", "app", "application", "auth", "client", "customer", "encryption",
		"hmac", "integration", "license", "master", "preshared", "private", "sas", "secret", "session", "shared",
		"signing", "storage", "subscription", "tls", "unseal", "authorization", "ingestion", "instrumentation", "raw":
		return true
	}
	return false
}

// isKMSKeyName reports whether name is that of a reference to a key that stays in a key management service.
func isKMSKeyName(name string) bool { return strings.HasSuffix(name, "kms_encryption_key") }

var switchVerbs = []string{
	"allow", "automount", "create", "disable", "enable", "is", "manage", "max", "require", "rotate", "use",
}

// isSwitchName reports whether name starts with a verb, as that of a boolean setting or an API action does.
func isSwitchName(name string) bool {
	name = name[strings.LastIndexByte(name, '.')+1:]
	for _, verb := range switchVerbs {
		if len(name) > len(verb) && strings.EqualFold(name[:len(verb)], verb) {
			next := name[len(verb)]
			if next == '_' || next == '-' || isUpper(next) && isLower(name[1]) {
				return true
			}
		}
	}
	return false
}

// cutLastWord returns the last run of letters of name in lower case, and the text before it.
// A run also starts at an upper-case letter that is followed by a lower-case one.
func cutLastWord(name string) (rest, word string) {
	end := len(name)
	for end > 0 && !isLetter(name[end-1]) {
		end--
	}
	start := end
	for start > 0 && isLower(name[start-1]) {
		start--
	}
	if start < end && start > 0 && isUpper(name[start-1]) {
		start--
	} else {
		for start > 0 && isUpper(name[start-1]) {
			start--
		}
	}
	return name[:start], strings.ToLower(name[start:end])
}
