package lsp

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

const diagnosticsTimeout = 60 * time.Second

// testClient is an LSP client that is connected to a server through pipes. Its file names are relative to dir.
type testClient struct {
	t    testing.TB
	dir  string
	conn *jsonrpc2.Conn
	// versions and contents describe the open documents, by file name.
	versions map[string]int
	contents map[string]string

	mu             sync.Mutex // Guards publishedByURI.
	publishedByURI map[documentURI]publishParams
	// publishSignal receives a value after publishedByURI changes.
	publishSignal chan struct{}
}

// startClient starts a server and initializes it with dir as the workspace.
func startClient(t testing.TB, dir string, options Options) *testClient {
	t.Helper()
	client := connectClient(t, dir, options)
	client.initializeServer(client.buildURI("."))
	return client
}

// connectClient starts an uninitialized server, which is shut down at the end of the test.
func connectClient(t testing.TB, dir string, options Options) *testClient {
	client := &testClient{
		t:              t,
		dir:            dir,
		versions:       map[string]int{},
		contents:       map[string]string{},
		publishedByURI: map[documentURI]publishParams{},
		publishSignal:  make(chan struct{}, 1),
	}
	serverInput, clientOutput := io.Pipe()
	clientInput, serverOutput := io.Pipe()
	serveErr := make(chan error)
	// The connection must outlive t.Context, which is canceled before the cleanup functions run.
	go func() { serveErr <- Serve(context.Background(), serverInput, serverOutput, options) }()
	transport := readWriteCloser{ReadCloser: clientInput, Writer: clientOutput}
	stream := jsonrpc2.NewBufferedStream(transport, jsonrpc2.VSCodeObjectCodec{})
	client.conn = jsonrpc2.NewConn(context.Background(), stream, client)
	t.Cleanup(func() {
		client.sendRequest("shutdown", nil, nil)
		client.sendNotification("exit", nil)
		if err := <-serveErr; err != nil {
			t.Error(err)
		}
		_ = client.conn.Close()
		_ = clientOutput.Close()
	})
	return client
}

// initializeServer performs the initialize handshake. An empty rootURI opens no workspace.
func (c *testClient) initializeServer(rootURI documentURI) {
	c.t.Helper()
	const capabilitiesJSON = `{
		"workspace": {"workspaceEdit": {"documentChanges": true}},
		"textDocument": {"hover": {"contentFormat": ["markdown"]}}
	}`
	params := initializeParams{RootURI: rootURI}
	if err := json.Unmarshal([]byte(capabilitiesJSON), &params.Capabilities); err != nil {
		c.t.Fatal(err)
	}
	c.sendRequest("initialize", params, nil)
	c.sendNotification("initialized", struct{}{})
}

// Handle records published diagnostics and fails the test on any other message.
func (c *testClient) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var params publishParams
	err := json.Unmarshal(*request.Params, &params)
	if err != nil || request.Method != "textDocument/publishDiagnostics" || params.Diagnostics == nil {
		c.t.Errorf("unexpected message %s: %s", request.Method, *request.Params)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.publishedByURI[params.URI] = params
	select {
	case c.publishSignal <- struct{}{}:
	default:
	}
}

func (c *testClient) buildURI(fileName string) documentURI {
	return newFileURI(filepath.Join(c.dir, fileName), runtime.GOOS)
}

func (c *testClient) identifyFile(fileName string) uriIdentifier {
	return uriIdentifier{URI: c.buildURI(fileName)}
}

func (c *testClient) sendRequest(method string, params, result any) {
	c.t.Helper()
	if err := c.conn.Call(context.Background(), method, params, result); err != nil {
		c.t.Fatalf("request %s: %v", method, err)
	}
}

func (c *testClient) sendNotification(method string, params any) {
	c.t.Helper()
	if err := c.conn.Notify(context.Background(), method, params); err != nil {
		c.t.Fatalf("notification %s: %v", method, err)
	}
}

func (c *testClient) readFile(fileName string) string {
	c.t.Helper()
	content, err := os.ReadFile(filepath.Join(c.dir, fileName))
	if err != nil {
		c.t.Fatal(err)
	}
	return string(content)
}

// openFile opens fileName with its content on disk.
func (c *testClient) openFile(fileName string) {
	c.t.Helper()
	c.openBuffer(fileName, c.readFile(fileName))
}

// openBuffer opens fileName with unsaved content. The file need not exist.
func (c *testClient) openBuffer(fileName, content string) {
	c.versions[fileName] = 1
	c.contents[fileName] = content
	var params didOpenParams
	params.TextDocument.URI = c.buildURI(fileName)
	params.TextDocument.Version = 1
	params.TextDocument.Text = content
	c.sendNotification("textDocument/didOpen", params)
}

func (c *testClient) closeFile(fileName string) {
	delete(c.versions, fileName)
	c.sendNotification("textDocument/didClose", documentParams{TextDocument: c.identifyFile(fileName)})
}

func (c *testClient) sendDidSave(fileName string) {
	c.sendNotification("textDocument/didSave", documentParams{TextDocument: c.identifyFile(fileName)})
}

func (c *testClient) sendWatchedFileChange(fileName string) {
	params := watchedFilesParams{Changes: []uriIdentifier{c.identifyFile(fileName)}}
	c.sendNotification("workspace/didChangeWatchedFiles", params)
}

// findRange returns the range of the first occurrence of substring in the open document fileName.
func (c *testClient) findRange(fileName, substring string) textRange {
	c.t.Helper()
	start := strings.Index(c.contents[fileName], substring)
	if start < 0 {
		c.t.Fatalf("%s does not contain %q", fileName, substring)
	}
	mapper := newPositionMapper([]byte(c.contents[fileName]))
	return textRange{Start: mapper.toPosition(start), End: mapper.toPosition(start + len(substring))}
}

// replaceSubstring replaces the first occurrence of substring in the open document fileName.
func (c *testClient) replaceSubstring(fileName, substring, replacement string) {
	c.t.Helper()
	c.replaceRange(fileName, c.findRange(fileName, substring), replacement)
}

func (c *testClient) replaceRange(fileName string, target textRange, replacement string) {
	change := contentChange{Range: &target, Text: replacement}
	c.versions[fileName]++
	c.contents[fileName] = string(applyContentChange([]byte(c.contents[fileName]), change))
	c.sendNotification("textDocument/didChange", didChangeParams{
		TextDocument:   versionedIdentifier{URI: c.buildURI(fileName), Version: new(c.versions[fileName])},
		ContentChanges: []contentChange{change},
	})
}

// waitUntil returns the diagnostics of the current version of fileName once they satisfy condition.
// It fails the test after diagnosticsTimeout.
func (c *testClient) waitUntil(fileName string, condition func([]diagnostic) bool) []diagnostic {
	c.t.Helper()
	timeout := time.After(diagnosticsTimeout)
	for {
		c.mu.Lock()
		published, isPublished := c.publishedByURI[c.buildURI(fileName)]
		c.mu.Unlock()
		version, isOpen := c.versions[fileName]
		isCurrent := !isOpen || published.Version != nil && *published.Version == version
		if isPublished && isCurrent && condition(published.Diagnostics) {
			return published.Diagnostics
		}
		select {
		case <-c.publishSignal:
		case <-timeout:
			c.t.Fatalf("timeout waiting for diagnostics of %s; last published: %+v", fileName, published)
		}
	}
}

// waitForCurrentVersion returns the first available diagnostics of the current version of fileName.
func (c *testClient) waitForCurrentVersion(fileName string) []diagnostic {
	c.t.Helper()
	return c.waitUntil(fileName, func([]diagnostic) bool { return true })
}

// expectDiagnostics waits until the errors and warnings of fileName correspond, in order, to expectedSubstrings,
// and returns them. Each substring must occur in "code: message".
func (c *testClient) expectDiagnostics(fileName string, expectedSubstrings ...string) []diagnostic {
	c.t.Helper()
	removeHints := func(diagnostics []diagnostic) []diagnostic {
		return slices.DeleteFunc(slices.Clone(diagnostics), func(d diagnostic) bool { return d.Severity == severityHint })
	}
	containsSubstring := func(d diagnostic, substring string) bool {
		return strings.Contains(fmt.Sprintf("%s: %s", d.Code, d.Message), substring)
	}
	return removeHints(c.waitUntil(fileName, func(diagnostics []diagnostic) bool {
		return slices.EqualFunc(removeHints(diagnostics), expectedSubstrings, containsSubstring)
	}))
}

// requestHover returns the hover at cursor, or the zero value for a null response.
func (c *testClient) requestHover(fileName string, cursor position) hoverResult {
	c.t.Helper()
	var result hoverResult
	c.sendRequest("textDocument/hover", hoverParams{TextDocument: c.identifyFile(fileName), Position: cursor}, &result)
	return result
}

func (c *testClient) requestCodeActions(fileName string, selection textRange) []codeAction {
	c.t.Helper()
	var actions []codeAction
	params := codeActionParams{TextDocument: c.identifyFile(fileName), Range: selection}
	c.sendRequest("textDocument/codeAction", params, &actions)
	return actions
}

// applyCodeAction applies the edits of action, which must target only the current version of fileName.
func (c *testClient) applyCodeAction(fileName string, action codeAction) {
	c.t.Helper()
	changes := action.Edit.DocumentChanges
	if len(changes) != 1 {
		c.t.Fatalf("action edits %d documents, expected 1: %+v", len(changes), action)
	}
	target := changes[0].TextDocument
	if target.URI != c.buildURI(fileName) || *target.Version != c.versions[fileName] {
		c.t.Fatalf("action does not edit version %d of %s: %+v", c.versions[fileName], fileName, action)
	}
	for _, edit := range slices.Backward(changes[0].Edits) {
		c.replaceRange(fileName, edit.Range, edit.NewText)
	}
}
