// Package recorder is a loopback proxy that stands in for every cloud API. It forwards nothing: it answers reads
// from a table, and records and rejects writes. A provider error before any write is thus the provider's own.
package recorder

import (
	"crypto/tls"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"

	"willapply/internal/regexcache"
)

// Marker is part of every error response, so that a message that derives from one can be recognized.
const Marker = "RejectedByRecorder"

// Response is the body of a successful response to the reads whose Request.String matches Pattern.
type Response struct {
	Pattern string `hcl:"pattern,label"`
	Body    string `hcl:"body"`
}

// Log contains the requests that no Response matched.
type Log struct {
	// Reads are the reads that were answered with an error.
	Reads []Request
	// Write is the first write, or nil.
	Write *Request
}

// Server is an HTTP proxy that also terminates the TLS connections that it is asked to tunnel.
type Server struct {
	*authority
	listener  net.Listener
	server    *http.Server
	responses []Response

	mutex sync.Mutex
	log   Log
	// object, if not nil, is the write that created the only object that exists.
	object  *Request
	onWrite func()
}

// Start starts a server that gives responses. The caller must call Close.
func Start(responses []Response) (*Server, error) {
	certificateAuthority, err := newAuthority()
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		certificateAuthority.removeFile()
		return nil, err
	}
	s := &Server{authority: certificateAuthority, listener: listener, responses: responses, onWrite: func() {}}
	s.server = &http.Server{Handler: s, ErrorLog: log.New(io.Discard, "", 0)}
	go s.serveListener(listener)
	return s, nil
}

// Environ returns the environment variables with which a Go program sends all HTTP requests to s.
func (s *Server) Environ() []string {
	proxyURL := "http://" + s.listener.Addr().String()
	return []string{"HTTP_PROXY=" + proxyURL, "HTTPS_PROXY=" + proxyURL, "SSL_CERT_FILE=" + s.certificatePath}
}

// Close stops the server and closes its connections.
func (s *Server) Close() {
	_ = s.server.Close()
	s.removeFile()
}

// Record returns the requests that arrive while run executes, and calls onWrite for each write.
// If object is not nil, each read that no Response matches returns the object that this write would have created.
func (s *Server) Record(object *Request, onWrite, run func()) Log {
	s.mutex.Lock()
	s.log = Log{}
	s.object = object
	s.onWrite = onWrite
	s.mutex.Unlock()

	run()

	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.log
}

// ServeHTTP implements http.Handler.
func (s *Server) ServeHTTP(w http.ResponseWriter, httpRequest *http.Request) {
	if httpRequest.Method == http.MethodConnect {
		s.acceptTunnel(w)
		return
	}
	status, body := s.handleRequest(readRequest(httpRequest))
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // the client may have canceled the request
}

func (s *Server) handleRequest(request Request) (status int, body []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if request.isWrite() {
		if s.log.Write == nil {
			s.log.Write = &request
		}
		s.onWrite()
		return http.StatusBadRequest, formatError(http.StatusBadRequest)
	}
	matchesRequest := func(r Response) bool { return regexcache.MustCompile(r.Pattern).MatchString(request.String()) }
	index := slices.IndexFunc(s.responses, matchesRequest)
	switch {
	case s.object != nil && request.readsObjectOf(*s.object):
		return http.StatusOK, s.object.formatObject()
	case index >= 0:
		return http.StatusOK, []byte(s.responses[index].Body)
	}
	s.log.Reads = append(s.log.Reads, request)
	return http.StatusNotFound, formatError(http.StatusNotFound)
}

// formatError returns an error body that the SDKs of all four clouds decode.
func formatError(status int) []byte {
	const format = `{"error":{"code":%[1]d,"message":%[2]q},"Code":%[2]q,"Message":%[2]q,"__type":%[2]q}`
	return fmt.Appendf(nil, format, status, Marker)
}

// acceptTunnel serves the requests in the TLS connection that follows a CONNECT request.
func (s *Server) acceptTunnel(w http.ResponseWriter) {
	connection, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(connection, "HTTP/1.1 200 OK\r\n\r\n") // on failure, the handshake fails too
	pending := tls.Server(connection, &tls.Config{GetCertificate: s.issueCertificate})
	s.serveListener(&singleListener{Listener: s.listener, pending: pending})
}

func (s *Server) serveListener(listener net.Listener) {
	_ = s.server.Serve(listener) // returns when the listener is closed
}

// singleListener accepts one existing connection.
type singleListener struct {
	net.Listener
	pending net.Conn
}

func (l *singleListener) Accept() (net.Conn, error) {
	connection := l.pending
	if connection == nil {
		return nil, net.ErrClosed
	}
	l.pending = nil
	return connection, nil
}

func (*singleListener) Close() error { return nil }
