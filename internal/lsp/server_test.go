package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
)

// encodeFrames prefixes each of bodies with a header, in which the name of Content-Length is lowercase.
func encodeFrames(bodies ...string) string {
	var frames strings.Builder
	for _, body := range bodies {
		frames.WriteString("Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n")
		fmt.Fprintf(&frames, "content-length: %d\r\n\r\n%s", len(body), body)
	}
	return frames.String()
}

func formatRequest(id int, method, params string) string {
	return fmt.Sprintf(`{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`, id, method, params)
}

// summarizeMessages returns "ID CODE" for each response in output, with code 0 for success, and the method of
// each other message.
func summarizeMessages(t *testing.T, output string) []string {
	t.Helper()
	var summaries []string
	stream := newMessageStream(strings.NewReader(output), io.Discard)
	for {
		body, err := stream.readFrame()
		if errors.Is(err, io.EOF) {
			return summaries
		}
		if err != nil {
			t.Fatal(err)
		}
		var decoded struct {
			ID     json.RawMessage
			Method string
			Error  struct{ Code int }
		}
		if err := json.Unmarshal(body, &decoded); err != nil {
			t.Fatal(err)
		}
		summary := decoded.Method
		if summary == "" {
			summary = fmt.Sprintf("%s %d", decoded.ID, decoded.Error.Code)
		}
		summaries = append(summaries, summary)
	}
}

func TestServeFollowsProtocolLifecycle(t *testing.T) {
	const exit = `{"jsonrpc": "2.0", "method": "exit"}`
	initialize := formatRequest(1, "initialize", `{"rootUri": null, "capabilities": {}}`)
	shutdown := formatRequest(9, "shutdown", "null")
	tests := []struct {
		name             string
		input            string
		expectedMessages []string
		expectedErr      error
	}{
		{
			name:             "shutdown before exit",
			input:            encodeFrames(initialize, shutdown, exit),
			expectedMessages: []string{"1 0", "9 0"},
		},
		{
			name:             "exit without shutdown",
			input:            encodeFrames(initialize, exit),
			expectedMessages: []string{"1 0"},
			expectedErr:      ErrNoShutdown,
		},
		{
			name:             "end of input",
			input:            encodeFrames(initialize),
			expectedMessages: []string{"1 0"},
			expectedErr:      ErrNoShutdown,
		},
		{
			name:        "invalid header",
			input:       "Content-Length: many\r\n\r\n",
			expectedErr: ErrNoShutdown,
		},
		{
			name: "messages out of order",
			input: encodeFrames(
				formatRequest(0, "textDocument/hover", "{}"),
				`{"method": "textDocument/didOpen"}`,
				initialize,
				initialize,
				shutdown,
				formatRequest(2, "textDocument/hover", "{}"),
				exit,
			),
			expectedMessages: []string{"0 -32002", "1 0", "1 -32600", "9 0", "2 -32600"},
		},
		{
			name: "unsupported and malformed messages",
			input: encodeFrames(
				initialize,
				formatRequest(2, "textDocument/rename", "{}"),
				`{"method": "$/setTrace"}`,
				`{"id": 3,`,
				`[]`,
				`{"id": {}, "method": "x"}`,
				formatRequest(4, "textDocument/hover", `{"position": 1}`),
				`{"method": "textDocument/didChange"}`,
				formatRequest(5, "textDocument/didSave", "{}"),
				shutdown,
			),
			expectedMessages: []string{
				"1 0", "2 -32601", "null -32700", "null -32600", "null -32600", "4 -32602", "window/logMessage",
				"5 -32601", "9 0",
			},
		},
		{
			name: "file watcher registration",
			input: encodeFrames(
				formatRequest(1, "initialize",
					`{"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}`),
				`{"method": "initialized", "params": {}}`,
				`{"id": 0, "result": null}`,
				shutdown,
			),
			expectedMessages: []string{"1 0", "client/registerCapability", "9 0"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var output strings.Builder
			err := Serve(t.Context(), strings.NewReader(test.input), &output, Options{})
			if !errors.Is(err, test.expectedErr) {
				t.Errorf("Serve() = %v, expected %v", err, test.expectedErr)
			}
			if actual := summarizeMessages(t, output.String()); !slices.Equal(actual, test.expectedMessages) {
				t.Errorf("messages = %q, expected %q", actual, test.expectedMessages)
			}
		})
	}
}

// newTestRequest returns a request with ID 7 and empty parameters, whose response is written to output.
func newTestRequest(t *testing.T, output io.Writer) message {
	input, inputWriter := io.Pipe()
	t.Cleanup(func() { _ = inputWriter.Close() })
	return message{
		Request: &jsonrpc2.Request{ID: jsonrpc2.ID{Num: 7}, Params: new(json.RawMessage("{}"))},
		ctx:     t.Context(),
		conn:    jsonrpc2.NewConn(t.Context(), newMessageStream(input, output), nil),
	}
}

func TestCancelRequestStopsHandler(t *testing.T) {
	var output strings.Builder
	s := newServer(Options{})
	request := newTestRequest(t, &output)
	waitForCancellation := func(ctx context.Context) struct{} { return <-ctx.Done() }
	request.dispatchAsyncRequest(s.tasks, func(struct{}) func(context.Context) struct{} { return waitForCancellation })

	cancellation := &jsonrpc2.Request{Method: "$/cancelRequest", Notif: true, Params: new(json.RawMessage(`{"id": 7}`))}
	s.handleNotification(message{Request: cancellation, ctx: t.Context(), conn: request.conn})
	s.tasks.Wait()
	expected := []string{"7 -32800"}
	if actual := summarizeMessages(t, output.String()); !slices.Equal(actual, expected) {
		t.Errorf("messages = %q, expected %q", actual, expected)
	}
}

func TestHandlerPanicBecomesInternalError(t *testing.T) {
	var output strings.Builder
	tasks := newTaskGroup()
	newTestRequest(t, &output).dispatchAsyncRequest(tasks, func(struct{}) func(context.Context) int {
		return func(context.Context) int { panic("SECRET") }
	})
	tasks.Wait()
	expected := []string{"7 -32603"}
	if actual := summarizeMessages(t, output.String()); !slices.Equal(actual, expected) {
		t.Errorf("messages = %q, expected %q", actual, expected)
	}
	if strings.Contains(output.String(), "SECRET") {
		t.Errorf("response contains the panic value: %s", output.String())
	}
}

func TestCheckPanicBecomesDiagnostic(t *testing.T) {
	// convertRange panics when it writes to the nil map of a zero snapshot.
	var zeroSnapshot snapshot
	actual := zeroSnapshot.checkRoot(t.Context(), rootModule{dir: copyExample(t)}).unlocatedDiagnostics
	if len(actual) != 1 || actual[0].Severity != severityError {
		t.Fatalf("diagnostics = %+v, expected one error", actual)
	}
	if expected := "internal error in willapply"; !strings.Contains(actual[0].Message, expected) {
		t.Errorf("message = %q, expected substring %q", actual[0].Message, expected)
	}
}
