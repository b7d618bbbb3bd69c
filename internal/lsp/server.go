// Package lsp implements a language server that provides diagnostics for unsaved files, values on hover, and
// suggested fixes as code actions.
package lsp

import (
	"context"
	"errors"
	"io"
	"sync"

	"github.com/sourcegraph/jsonrpc2"

	"willapply/internal/cache"
	"willapply/internal/config"
)

const serverName = "willapply"

// Options configures the server and its checks.
type Options struct {
	// Version is the server version in the initialize response.
	Version string
	// Environ is the environment of the checks, in the format of os.Environ.
	Environ []string
	// Cache is the directory of cached provider results and downloaded modules.
	Cache cache.Dir
	// StartProviders allows checks to start installed providers and to query the engine's version.
	StartProviders bool
}

// ErrNoShutdown is returned by Serve if the connection ends before a shutdown request.
var ErrNoShutdown = errors.New("the client disconnected without a shutdown request")

// serverState is the server's position in the protocol lifecycle.
type serverState uint8

const (
	stateUninitialized serverState = iota
	stateServing
	stateShutDown
	stateDisconnected
)

type server struct {
	options     Options
	moduleCache config.ModuleCache
	tasks       *taskGroup

	mu                 sync.Mutex // Guards the fields below.
	conn               *jsonrpc2.Conn
	state              serverState
	clientCapabilities clientCapabilities
	workspace
	checkQueue
	diagnosticStore
}

func newServer(options Options) *server {
	return &server{
		options:         options,
		moduleCache:     config.ModuleCache{Files: &config.ASTCache{}},
		tasks:           newTaskGroup(),
		workspace:       newWorkspace(),
		checkQueue:      newCheckQueue(),
		diagnosticStore: newDiagnosticStore(),
	}
}

// Serve reads the messages of one client from input and writes to output, until the client sends exit or input ends.
// It returns ErrNoShutdown if the client sent no shutdown request.
func Serve(ctx context.Context, input io.Reader, output io.Writer, options Options) error {
	s := newServer(options)
	defer s.tasks.Wait() // No provider process may outlive Serve.
	<-jsonrpc2.NewConn(ctx, newMessageStream(input, output), s).DisconnectNotify()

	s.mu.Lock()
	defer s.mu.Unlock()
	wasShutDown := s.state == stateShutDown
	s.state = stateDisconnected
	if !wasShutDown {
		return ErrNoShutdown
	}
	return nil
}

// Handle implements jsonrpc2.Handler. It processes messages sequentially. ctx is canceled when conn closes.
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.conn = conn
	msg := message{Request: request, ctx: ctx, conn: conn}
	defer msg.recoverPanic()
	switch {
	case msg.Method == "exit":
		_ = conn.Close() // The connection may already be closed.
	case s.state == stateUninitialized && msg.Method == "initialize":
		msg.dispatchRequest(s.handleInitialize)
	case s.state == stateUninitialized:
		msg.sendError(codeServerNotInitialized, "the initialize request must precede "+msg.Method)
	case s.state != stateServing:
		msg.sendError(jsonrpc2.CodeInvalidRequest, "the server has been shut down")
	case msg.Notif:
		s.handleNotification(msg)
		s.processQueue(ctx)
	default:
		s.handleRequest(msg)
	}
}

func (s *server) handleRequest(msg message) {
	switch msg.Method {
	case "initialize":
		msg.sendError(jsonrpc2.CodeInvalidRequest, "the server is already initialized")
	case "shutdown":
		s.state = stateShutDown
		s.cancelActiveCheck()
		msg.sendResult(nil)
	case "textDocument/hover":
		msg.dispatchAsyncRequest(s.tasks, s.prepareHover)
	case "textDocument/codeAction":
		msg.dispatchAsyncRequest(s.tasks, s.prepareCodeActions)
	default:
		msg.sendError(jsonrpc2.CodeMethodNotFound, "unsupported request method "+msg.Method)
	}
}

// handleNotification dispatches msg by method and ignores unsupported methods.
func (s *server) handleNotification(msg message) {
	switch msg.Method {
	case "initialized":
		s.registerFileWatcher(msg.ctx)
	case "$/cancelRequest":
		msg.dispatchParams(s.tasks.cancelRequest)
	case "textDocument/didOpen":
		msg.dispatchParams(s.handleDidOpen)
	case "textDocument/didChange":
		msg.dispatchParams(s.handleDidChange)
	case "textDocument/didSave":
		s.handleDidSave(msg.ctx)
	case "textDocument/didClose":
		msg.dispatchParams(s.handleDidClose)
	case "workspace/didChangeWatchedFiles":
		msg.dispatchParams(s.handleDidChangeWatchedFiles)
	case "workspace/didChangeWorkspaceFolders":
		msg.dispatchParams(s.handleDidChangeWorkspaceFolders)
	}
}

func (s *server) handleInitialize(params initializeParams) initializeResult {
	s.state = stateServing
	s.clientCapabilities = params.Capabilities
	if len(params.WorkspaceFolders) == 0 {
		params.WorkspaceFolders = []uriIdentifier{{URI: params.RootURI}}
	}
	s.addWorkspaceDirectories(params.WorkspaceFolders)

	var result initializeResult
	result.ServerInfo.Name = serverName
	result.ServerInfo.Version = s.options.Version
	result.Capabilities = serverCapabilities{
		TextDocumentSync:   syncOptions{OpenClose: true, Change: incrementalSync, Save: true},
		HoverProvider:      true,
		CodeActionProvider: true,
	}
	result.Capabilities.Workspace.WorkspaceFolders = workspaceFolderOptions{Supported: true, ChangeNotifications: true}
	return result
}

// registerFileWatcher subscribes to changes on disk, if the client supports dynamic registration.
func (s *server) registerFileWatcher(ctx context.Context) {
	if !s.clientCapabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return
	}
	watchedFiles := registration{ID: "files", Method: "workspace/didChangeWatchedFiles"}
	watchedFiles.Options.Watchers = []fileSystemWatcher{{GlobPattern: "**/*.{tf,tofu,tfvars,json,hcl,tfstate}"}}
	params := registrationParams{Registrations: []registration{watchedFiles}}
	// If the registration fails, didSave still rechecks the files on disk.
	_, _ = s.conn.DispatchCall(ctx, "client/registerCapability", params)
}
