package engine

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// SignalWatcher keeps signals from terminating this process while an engine is running or plan files exist.
type SignalWatcher struct {
	shutdown, brokenPipe chan os.Signal
	cancel               context.CancelFunc
	// handlesHangup is false under nohup, where SIGHUP stays ignored.
	handlesHangup bool
}

// WatchSignals returns a context that the first SIGINT, SIGTERM, SIGQUIT or SIGHUP cancels.
// Until Stop is called, later signals have no effect and a broken pipe is a write error.
func WatchSignals(parent context.Context) (context.Context, *SignalWatcher) {
	ctx, cancel := context.WithCancel(parent)
	watcher := &SignalWatcher{
		shutdown:      make(chan os.Signal, 1),
		brokenPipe:    make(chan os.Signal, 1),
		cancel:        cancel,
		handlesHangup: !signal.Ignored(syscall.SIGHUP),
	}
	signal.Notify(watcher.brokenPipe, syscall.SIGPIPE)
	signal.Notify(watcher.shutdown, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	watcher.subscribeToHangup()
	go func() {
		select {
		case <-watcher.shutdown:
			cancel()
		case <-ctx.Done():
		}
	}()
	return ctx, watcher
}

// Stop cancels the context and restores the default signal handling.
func (w *SignalWatcher) Stop() {
	signal.Stop(w.shutdown)
	signal.Stop(w.brokenPipe)
	w.cancel()
}

func (w *SignalWatcher) subscribeToHangup() {
	if w.handlesHangup {
		signal.Notify(w.shutdown, syscall.SIGHUP)
	}
}
