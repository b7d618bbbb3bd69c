package testutil

import (
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"willapply/internal/providers/plugin"
)

const serverStartTimeout = 2 * time.Minute

// server is a process that runs until the test ends.
type server struct{ logPath string }

// startServer starts executable with its working directory, home directory and log file in directory.
func startServer(t testing.TB, directory, executable string, args ...string) server {
	t.Helper()
	logFile, err := os.Create(filepath.Join(directory, filepath.Base(executable)+".log"))
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), executable, args...)
	cmd.Dir = directory
	cmd.Env = plugin.NewIsolatedEnv(directory)
	cmd.Stdout = logFile
	cmd.Stderr = logFile
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // The cancellation of t.Context kills the process.
		_ = logFile.Close()
	})
	return server{logPath: logFile.Name()}
}

// waitUntil polls isReady, and fails the test with the server's log after serverStartTimeout.
func (s server) waitUntil(t testing.TB, isReady func() bool) {
	t.Helper()
	for deadline := time.Now().Add(serverStartTimeout); !isReady(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(s.logPath)
			t.Fatalf("the server did not start; %s:\n%s", s.logPath, log)
		}
	}
}

// findFreePort returns a loopback port that was just free. It is below the range from which the kernel assigns ports,
// so that no other connection takes it before the server starts.
func findFreePort(t testing.TB) int {
	t.Helper()
	const firstPort, portCount, maxAttempts = 20000, 12000, 100
	for range maxAttempts {
		port := firstPort + rand.IntN(portCount)
		listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil {
			_ = listener.Close()
			return port
		}
	}
	t.Fatal("no loopback port is free")
	return 0
}
