// Package regexcache compiles regular expressions on first use, so that they cost nothing at startup.
package regexcache

import (
	"regexp"
	"sync"
)

// compiled maps a pattern to its *regexp.Regexp.
var compiled sync.Map

// MustCompile is regexp.MustCompile with a cache. It is safe for concurrent use.
func MustCompile(pattern string) *regexp.Regexp {
	expression, ok := compiled.Load(pattern)
	if !ok {
		expression, _ = compiled.LoadOrStore(pattern, regexp.MustCompile(pattern))
	}
	return expression.(*regexp.Regexp)
}
