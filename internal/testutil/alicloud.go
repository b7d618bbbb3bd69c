package testutil

import (
	"os"
	"path/filepath"
	"testing"

	"willapply/internal/addr"
)

// BuildACKProvider builds the fake alicloud provider, and returns its path.
func BuildACKProvider(t testing.TB) string {
	t.Helper()
	return buildProvider(t, "ackprovider", "alicloud")
}

// AddAlicloudProvider lets init install binary as aliyun/alicloud,
// and as hashicorp/alicloud for modules that declare no source.
func (w *Workspace) AddAlicloudProvider(version, binary string) {
	w.t.Helper()
	for _, host := range addr.DefaultRegistries {
		registry := filepath.Join(w.mirrorDirectory, host)
		InstallProvider(w.t, registry, "alicloud", version, binary)
		if err := os.Rename(filepath.Join(registry, "hashicorp"), filepath.Join(registry, "aliyun")); err != nil {
			w.t.Fatal(err)
		}
	}
	w.AddProvider("alicloud", version, binary)
}
