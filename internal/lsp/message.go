package lsp

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/sourcegraph/jsonrpc2"
)

// message is an incoming request or notification. Its methods ignore write errors, because the end of the input
// follows a failed write and stops the server.
type message struct {
	*jsonrpc2.Request
	ctx  context.Context
	conn *jsonrpc2.Conn
}

// sendResult responds to a request with result. It does nothing for a notification.
func (m message) sendResult(result any) {
	if !m.Notif {
		_ = m.conn.Reply(m.ctx, m.ID, result)
	}
}

// sendError responds to a request with an error. A notification has no response, so invalid parameters and
// internal errors go to the client's log, and other codes are discarded.
func (m message) sendError(code int64, reason string) {
	switch {
	case !m.Notif:
		_ = m.conn.ReplyWithError(m.ctx, m.ID, &jsonrpc2.Error{Code: code, Message: reason})
	case code == jsonrpc2.CodeInvalidParams || code == jsonrpc2.CodeInternalError:
		_ = m.conn.Notify(m.ctx, "window/logMessage", logParams{Type: logTypeError, Message: m.Method + ": " + reason})
	}
}

// recoverPanic reports a panic to the client as an internal error. The caller must defer it directly.
func (m message) recoverPanic() {
	if panicValue := recover(); panicValue != nil {
		m.sendError(jsonrpc2.CodeInternalError, newPanicError(panicValue).Error())
	}
}

// newPanicError returns an error that names only the type of panicValue, because the value may contain a secret.
func newPanicError(panicValue any) error {
	return fmt.Errorf("internal error in willapply (%T)", panicValue)
}

// dispatchParams decodes the parameters of m and passes them to handler.
// It sends an error instead if the parameters are missing or do not decode as P.
func (m message) dispatchParams[P any](handler func(P)) {
	var params P
	if m.Params == nil || json.Unmarshal(*m.Params, &params) != nil {
		m.sendError(jsonrpc2.CodeInvalidParams, "params is missing or invalid for method "+m.Method)
		return
	}
	handler(params)
}

// dispatchRequest passes the parameters of m to handler and responds with the result.
func (m message) dispatchRequest[P, R any](handler func(P) R) {
	m.dispatchParams(func(params P) { m.sendResult(handler(params)) })
}

// dispatchAsyncRequest calls prepare while the caller holds the server's mutex. It then runs the returned function
// in a goroutine of tasks, without the mutex, and responds with the result or with a cancellation error.
func (m message) dispatchAsyncRequest[P, R any](tasks *taskGroup, prepare func(P) func(context.Context) R) {
	m.dispatchParams(func(params P) {
		computeResult := prepare(params)
		ctx := tasks.registerRequest(m)
		tasks.Go(func() {
			defer tasks.cancelRequest(cancelParams{ID: m.ID})
			defer m.recoverPanic()
			result := computeResult(ctx)
			if ctx.Err() != nil {
				m.sendError(codeRequestCanceled, "the request was canceled")
				return
			}
			m.sendResult(result)
		})
	})
}
