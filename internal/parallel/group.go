// Package parallel runs goroutines and propagates their panics.
package parallel

import (
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Group is a sync.WaitGroup whose Wait repeats the panic of a goroutine.
// The caller can then recover, so that a defect fails one check and not the process.
type Group struct {
	waitGroup  sync.WaitGroup
	firstPanic atomic.Pointer[PanicError]
}

// PanicError is the value and the stack trace of a panic in another goroutine.
type PanicError struct {
	value any
	stack []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("%v\n\n%s", e.value, e.stack) }

// Go calls task in a new goroutine.
func (g *Group) Go(task func()) {
	g.waitGroup.Go(func() {
		defer func() {
			if value := recover(); value != nil {
				g.firstPanic.CompareAndSwap(nil, &PanicError{value: value, stack: debug.Stack()})
			}
		}()
		task()
	})
}

// Wait waits for all tasks. It panics with a *PanicError if a task panicked.
func (g *Group) Wait() {
	g.waitGroup.Wait()
	if panicErr := g.firstPanic.Load(); panicErr != nil {
		panic(panicErr)
	}
}
