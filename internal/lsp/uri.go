package lsp

import (
	"net/url"
	"path"
	"strings"

	"willapply/internal/paths"
)

// toPath returns the absolute path of u on the operating system goos, or "" if u is not a file URI for goos.
func (u documentURI) toPath(goos string) string {
	parsed, err := url.Parse(string(u))
	if err != nil || parsed.Scheme != "file" || !path.IsAbs(parsed.Path) {
		return ""
	}
	filePath := path.Clean(parsed.Path)
	isLocal := parsed.Host == "" || parsed.Host == "localhost"
	hasDriveLetter := len(filePath) > 2 && filePath[2] == ':'
	switch {
	case goos != "windows" && isLocal:
		return filePath
	case goos != "windows":
		return ""
	case !isLocal:
		filePath = "//" + parsed.Host + filePath
	case hasDriveLetter:
		filePath = strings.ToUpper(filePath[1:3]) + path.Join("/", filePath[3:])
	}
	return strings.ReplaceAll(filePath, "/", `\`)
}

// newFileURI returns the URI of the absolute filePath on the operating system goos.
func newFileURI(filePath, goos string) documentURI {
	var host string
	if goos == "windows" {
		filePath = paths.NormalizeSeparators(filePath)
		if uncPath, isUNC := strings.CutPrefix(filePath, "//"); isUNC {
			host, filePath, _ = strings.Cut(uncPath, "/")
		}
		filePath = "/" + filePath
	}
	fileURL := url.URL{Scheme: "file", Host: host, Path: filePath}
	return documentURI(fileURL.String())
}
