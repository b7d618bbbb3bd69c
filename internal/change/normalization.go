package change

import (
	"encoding/json"
	"math"
	"net/netip"
	"reflect"
	"strconv"
	"strings"
	"time"

	"willapply/internal/regexcache"
)

// scopePrefix starts the URL of each Google OAuth scope.
const scopePrefix = "https://www.googleapis.com/auth/"

// AreEquivalentStrings reports whether providers commonly treat configured and recorded as equal. It accepts an
// empty configured value, a difference in case, a name and a URL that ends in the name, a version prefix and a
// full version, and JSON objects that differ only in formatting.
func AreEquivalentStrings(configured, recorded string) bool {
	if configured == "" || strings.EqualFold(configured, recorded) {
		return true
	}
	isPathSuffix := strings.HasSuffix(configured, "/"+recorded) ||
		strings.HasSuffix(recorded, "/"+strings.TrimPrefix(configured, "/"))
	return isPathSuffix || isVersionPrefix(configured, recorded) || areEqualJSONObjects(configured, recorded)
}

// isVersionPrefix reports whether prefix is a dotted version number that version extends, as 1.30.2 extends 1.30.
func isVersionPrefix(prefix, version string) bool {
	isVersion := strings.Contains(prefix, ".") && strings.Trim(prefix, "0123456789.") == ""
	return isVersion && (strings.HasPrefix(version, prefix+".") || strings.HasPrefix(version, prefix+"-"))
}

func areEqualJSONObjects(a, b string) bool {
	if !strings.HasPrefix(a, "{") {
		return false
	}
	var decodedA, decodedB any
	return json.Unmarshal([]byte(a), &decodedA) == nil && json.Unmarshal([]byte(b), &decodedB) == nil &&
		reflect.DeepEqual(decodedA, decodedB)
}

// aliases maps a lowercase value to the value that an API returns for it.
var aliases = map[string]string{
	"all":        "-1", // IP protocols
	"1":          "icmp",
	"6":          "tcp",
	"17":         "udp",
	"58":         "icmpv6",
	"encrypted":  "ALL_OBJECTS_ENCRYPTION_ENABLED",
	"freq=daily": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR,SA,SU",
}

// mayBeStoredAs reports whether a provider or an API commonly converts configured to recorded. The conversions are
// those of the DiffSuppressFunc and StateFunc fields in the google, aws, azurerm and kubernetes providers.
func mayBeStoredAs(configured, recorded string) bool {
	switch {
	case recorded == "":
		return strings.TrimSpace(configured) == ""
	case isJSONDocument(configured) && isJSONDocument(recorded):
		return canonicalizeJSON(configured) == canonicalizeJSON(recorded)
	}
	return aliases[strings.ToLower(configured)] == recorded ||
		recorded == configured+"-"+configured || // a port range
		canonicalizeString(configured) == canonicalizeString(recorded) ||
		areEqualQuantities(configured, recorded) ||
		isDigest(recorded) && !isDigest(configured) ||
		mayResolveTo(configured, recorded)
}

// mayResolveTo reports whether configured is an abbreviation that the cloud may expand to recorded.
func mayResolveTo(configured, recorded string) bool {
	const projectPattern = `projects/[^/]+`
	replaceProject := func(path string) string {
		return regexcache.MustCompile(projectPattern).ReplaceAllString(canonicalizeString(path), "")
	}
	switch {
	case strings.HasPrefix(recorded, scopePrefix):
		return !strings.Contains(configured, "/")
	case strings.Contains(recorded, "/global/images/"):
		return !strings.Contains(configured, "/images/") || strings.Contains(configured, "/family/")
	case strings.HasPrefix(recorded, "arn:"):
		return strings.HasSuffix(recorded, ":"+configured)
	case regexcache.MustCompile(`projects/\d+(/|$)`).MatchString(recorded): // a project number for a project ID
		return !regexcache.MustCompile(`projects/\d`).MatchString(configured) &&
			replaceProject(configured) == replaceProject(recorded)
	}
	return strings.HasPrefix(recorded, configured+"/cryptoKeyVersions/") ||
		configured == "latest" && strings.Contains(recorded, "-gke.")
}

// isDigest reports whether text is a hexadecimal SHA-1 or SHA-256 hash, which providers store instead of user data.
func isDigest(text string) bool {
	return (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""
}

// canonicalizeString returns the same string for all notations of an address, a time, a duration or a URL.
func canonicalizeString(text string) string {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix.Masked().String()
	}
	if address, err := netip.ParseAddr(text); err == nil {
		return address.String()
	}
	for _, layout := range []string{time.RFC3339, "15:04"} {
		if instant, err := time.Parse(layout, text); err == nil {
			return instant.UTC().String()
		}
	}
	if duration, err := time.ParseDuration(text); err == nil {
		return duration.String()
	}
	if index := strings.Index(text, "/projects/"); index >= 0 && strings.HasPrefix(text, "https://") {
		text = text[index+1:] // A self link has the API version that the provider used.
	}
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	return strings.TrimRight(strings.TrimPrefix(text, "https://"), "./")
}

// quantitySuffixes maps the suffixes of Kubernetes quantities to their factors.
var quantitySuffixes = map[string]float64{
	"": 1, "m": 1e-3, "k": 1e3, "M": 1e6, "G": 1e9, "T": 1e12, "Ki": 1 << 10, "Mi": 1 << 20, "Gi": 1 << 30, "Ti": 1 << 40,
}

// areEqualQuantities reports whether a and b are the same Kubernetes quantity. One of them must have a suffix,
// because 1.3 and 1.30 may be versions.
func areEqualQuantities(a, b string) bool {
	const relativeTolerance = 1e-12
	amountA, suffixA := parseQuantity(a)
	amountB, suffixB := parseQuantity(b)
	return suffixA+suffixB != "" && math.Abs(amountA-amountB) < amountA*relativeTolerance
}

// parseQuantity returns the amount 0 if text is not a quantity.
func parseQuantity(text string) (amount float64, suffix string) {
	suffix = strings.TrimLeft(text, "0123456789.")
	number, _ := strconv.ParseFloat(strings.TrimSuffix(text, suffix), 64)
	return number * quantitySuffixes[suffix], suffix
}
