package testutil

import (
	"fmt"
	"net/http"
	"testing"
)

// StartMoto runs moto, an emulator of AWS, until the test ends. It returns the URL. moto accepts any access key.
func StartMoto(t testing.TB) string {
	t.Helper()
	executable := findTool(t, "moto", "5.1.22", "bin/moto_server")
	port := findFreePort(t)
	process := startServer(t, t.TempDir(), executable, "--host=127.0.0.1", fmt.Sprint("--port=", port))
	address := fmt.Sprint("http://127.0.0.1:", port)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address+"/moto-api/data.json", nil)
	if err != nil {
		t.Fatal(err)
	}
	process.waitUntil(t, func() bool {
		response, err := http.DefaultClient.Do(request)
		return err == nil && response.Body.Close() == nil
	})
	return address
}
