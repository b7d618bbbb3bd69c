package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"willapply/internal/addr"
	"willapply/internal/cloudmeta"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// Manifest contains the entries of the engine's modules.json, indexed by Tree.Key.
type Manifest map[string]Download

// Download describes one module that init installed.
type Download struct{ Key, Source, Version, Dir string }

// ReadManifest reads modules/modules.json in the engine's dataDirectory. It returns nil if the file is absent or empty.
func ReadManifest(files *source.Files, dataDirectory string) (Manifest, error) {
	name := files.Name(filepath.Join(dataDirectory, "modules", "modules.json"))
	content, err := files.Read(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(content) == 0 {
		return nil, nil
	}
	var decoded struct{ Modules []Download }
	if err == nil {
		err = json.Unmarshal(content, &decoded)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	manifest := Manifest{}
	for _, download := range decoded.Modules {
		download.Dir = paths.NormalizeSeparators(download.Dir)
		manifest[download.Key] = download
	}
	return manifest, nil
}

// describeMismatch describes why d does not match the source address or the version constraint of call.
// It returns "" if d matches. An empty address, which is unknown, matches any source.
func (d Download) describeMismatch(address string, call *Call) string {
	if address != "" && normalizeSource(address) != normalizeSource(d.Source) {
		return "source has changed since the module was downloaded"
	}
	rawConstraint, _ := AsConstantString(call.Version)
	constraint, err := version.NewConstraint(rawConstraint)
	if err != nil {
		return ""
	}
	if downloaded, err := version.NewVersion(d.Version); err != nil || !constraint.Check(downloaded) {
		return fmt.Sprintf("the downloaded version %s does not match the constraint %s", d.Version, rawConstraint)
	}
	return ""
}

// normalizeSource returns the same string for a configured module source address and for the expanded form that
// the engine records in the manifest.
func normalizeSource(address string) string {
	address, query, _ := strings.Cut(address, "?")
	if values, err := url.ParseQuery(query); err == nil {
		query = values.Encode()
	}
	for _, separator := range []string{"::", "://", "@"} {
		if _, rest, found := strings.Cut(address, separator); found {
			address = rest
		}
	}
	isInAddress := func(domain string) bool { return strings.Contains(address, domain) }
	if slices.ContainsFunc(cloudmeta.ObjectStorageDomains, isInAddress) {
		address = path.Base(address) // Expansion moves the bucket name between the host and the path.
	}
	var segments []string
	for segment := range strings.SplitSeq(path.Clean(strings.Replace(address, ":", "/", 1)), "/") {
		if !addr.IsDefaultRegistry(segment) {
			segments = append(segments, strings.TrimSuffix(segment, ".git"))
		}
	}
	return strings.ToLower(strings.Join(segments, "/")) + "?" + query
}
