// Command willapply finds what would make a Terraform or OpenTofu apply fail.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"willapply/internal/cli"
)

func main() {
	// The garbage collector counts this allocation as live heap, and so runs a few times in a check instead of dozens.
	// Its pages are never written, so it uses no physical memory.
	heapPadding := make([]byte, 10<<20)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// The first signal cancels ctx, which stops child processes. A second one terminates this process.
	context.AfterFunc(ctx, stop)
	status := cli.Main(ctx, os.Args[1:], os.Stdout, os.Stderr)
	runtime.KeepAlive(heapPadding)
	os.Exit(int(status))
}
