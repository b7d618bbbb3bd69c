package lsp

import (
	"context"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// taskGroup tracks the goroutines that run without the server's mutex.
type taskGroup struct {
	sync.WaitGroup
	mu sync.Mutex
	// cancelFuncs has an entry for each request that has no response yet.
	cancelFuncs map[jsonrpc2.ID]context.CancelFunc
}

func newTaskGroup() *taskGroup {
	return &taskGroup{cancelFuncs: map[jsonrpc2.ID]context.CancelFunc{}}
}

// registerRequest returns a context for request that cancelRequest cancels.
func (g *taskGroup) registerRequest(request message) context.Context {
	g.mu.Lock()
	defer g.mu.Unlock()
	ctx, cancel := context.WithCancel(request.ctx)
	g.cancelFuncs[request.ID] = cancel
	return ctx
}

// cancelRequest cancels the context of the request params.ID. It ignores an unknown ID.
func (g *taskGroup) cancelRequest(params cancelParams) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if cancel := g.cancelFuncs[params.ID]; cancel != nil {
		cancel()
		delete(g.cancelFuncs, params.ID)
	}
}

// runInBackground calls run in a goroutine, without s.mu. It then locks s.mu, calls onDone and processes the queue,
// even if run panics.
func (s *server) runInBackground(ctx context.Context, run, onDone func()) {
	// As a notification, the task reports a panic in the client's log.
	task := message{Request: &jsonrpc2.Request{Method: "background task", Notif: true}, ctx: ctx, conn: s.conn}
	s.tasks.Go(func() {
		defer task.recoverPanic()
		defer func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			onDone()
			s.processQueue(ctx)
		}()
		run()
	})
}
