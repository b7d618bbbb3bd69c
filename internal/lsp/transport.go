package lsp

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"reflect"
	"strconv"

	"github.com/sourcegraph/jsonrpc2"
)

const maxMessageBytes = 256 << 20

// messageStream reads and writes framed messages. It responds to a malformed message with an error and continues,
// whereas the stream of jsonrpc2 closes the connection.
type messageStream struct {
	jsonrpc2.ObjectStream // Provides WriteObject and Close.
	reader                *bufio.Reader
}

// readWriteCloser combines separate input and output streams.
type readWriteCloser struct {
	io.ReadCloser
	io.Writer
}

func newMessageStream(input io.Reader, output io.Writer) messageStream {
	transport := readWriteCloser{ReadCloser: io.NopCloser(input), Writer: output}
	return messageStream{
		ObjectStream: jsonrpc2.NewBufferedStream(transport, jsonrpc2.VSCodeObjectCodec{}),
		reader:       bufio.NewReader(input),
	}
}

// errorResponse is the response to a message whose ID cannot be decoded. ID is always nil and encodes as null.
type errorResponse struct {
	Version string         `json:"jsonrpc"`
	ID      *jsonrpc2.ID   `json:"id"`
	Error   jsonrpc2.Error `json:"error"`
}

// ReadObject decodes the next well-formed message into target, which must be a pointer.
func (s messageStream) ReadObject(target any) error {
	for {
		body, err := s.readFrame()
		if err != nil {
			return err
		}
		if json.Unmarshal(body, target) == nil {
			return nil
		}
		reflect.ValueOf(target).Elem().SetZero() // Discards the partially decoded message.
		if err := s.WriteObject(errorResponse{Version: "2.0", Error: newDecodeError(body)}); err != nil {
			return err
		}
	}
}

// newDecodeError returns the error for a body that is not a JSON-RPC message.
func newDecodeError(body []byte) jsonrpc2.Error {
	if !json.Valid(body) {
		return jsonrpc2.Error{Code: jsonrpc2.CodeParseError, Message: "the message is not valid JSON"}
	}
	return jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the message is neither a request nor a response"}
}

// readFrame returns the body of the next message. An invalid header is an error, because the start of the
// following message is then unknown.
func (s messageStream) readFrame() ([]byte, error) {
	header, err := textproto.NewReader(s.reader).ReadMIMEHeader()
	if err != nil {
		return nil, err
	}
	headerValue := header.Get("Content-Length")
	length, err := strconv.Atoi(headerValue)
	if err != nil || length < 0 || length > maxMessageBytes {
		return nil, fmt.Errorf("invalid Content-Length %q: expected an integer from 0 to %d", headerValue, maxMessageBytes)
	}
	body := make([]byte, length)
	_, err = io.ReadFull(s.reader, body)
	return body, err
}
