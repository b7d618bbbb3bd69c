// Package live runs read-only queries against cloud accounts concurrently, with deduplication, retries and a
// shared timeout. Its subpackages implement the credentials and API calls of each cloud.
package live

import (
	"context"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"sync"
	"time"
)

const maxConcurrentRequests = 32

// Options configures a Session.
type Options struct {
	// AllowedHosts lists the hosts that may receive the environment's credentials when the configuration sets
	// them as endpoints.
	AllowedHosts []string
	// Timeout limits the total duration of the session.
	Timeout time.Duration
	// Progress, if not nil, is called whenever a query starts or completes.
	Progress func(completedCount, startedCount int)
}

// Session runs and caches the queries of one check. It opens no connection before the first query.
//
// Queries run in rounds: Poll starts queries, and Wait ends the round and makes their results available.
type Session struct {
	Options
	// HTTPClient is a client that does not follow redirects. Authentication libraries must also use this client.
	HTTPClient *http.Client

	ctx    context.Context
	cancel context.CancelFunc
	// semaphore limits the requests in flight to maxConcurrentRequests.
	semaphore      chan struct{}
	runningQueries sync.WaitGroup

	mu             sync.Mutex
	futures        map[cacheKey]*future
	startedCount   int
	completedCount int
	// startRounds maps each query to the round of its first Poll.
	startRounds  map[cacheKey]int
	currentRound int
	// awaitedCount is the value of startedCount at the last Wait.
	awaitedCount int
	accounts     []string
}

// Open returns a new Session. options.Timeout starts to elapse immediately.
func Open(ctx context.Context, options Options) *Session {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = maxConcurrentRequests
	ctx, cancel := context.WithTimeout(ctx, options.Timeout)
	return &Session{
		Options: options,
		HTTPClient: &http.Client{
			Transport:     transport,
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
		ctx:         ctx,
		cancel:      cancel,
		semaphore:   make(chan struct{}, maxConcurrentRequests),
		futures:     map[cacheKey]*future{},
		startRounds: map[cacheKey]int{},
	}
}

// Close cancels the running queries and closes idle connections.
func (s *Session) Close() {
	s.cancel()
	s.HTTPClient.CloseIdleConnections()
}

// cacheKey identifies a future. Equal keys with different result types do not collide.
type cacheKey struct {
	key        string
	resultType reflect.Type
}

func newCacheKey[T any](key string) cacheKey {
	return cacheKey{key: key, resultType: reflect.TypeFor[T]()}
}

// future is the result of a background computation. value and err are valid after done is closed.
type future struct {
	done  chan struct{}
	value any // The dynamic type is cacheKey.resultType.
	err   error
}

// startFuture returns the future for key. The first call with key runs compute in a new goroutine.
func (s *Session) startFuture[T any](key cacheKey, compute func(context.Context) (T, error)) *future {
	s.mu.Lock()
	defer s.mu.Unlock()
	if f, ok := s.futures[key]; ok {
		return f
	}
	f := &future{done: make(chan struct{})}
	s.futures[key] = f
	go func() {
		defer close(f.done)
		f.value, f.err = compute(s.ctx)
	}()
	return f
}

// awaitFuture returns the result of f. It returns the context's error when the session times out, even if the
// computation ignores cancellation. A completed result takes precedence over the timeout.
func (s *Session) awaitFuture[T any](f *future) (value T, err error) {
	select {
	case <-f.done:
	case <-s.ctx.Done():
		select {
		case <-f.done:
		default:
			return value, s.ctx.Err()
		}
	}
	value, _ = f.value.(T)
	return value, f.err
}

// ComputeOnce calls compute once per key and returns the result to every caller. Use it for values that queries
// share, such as credentials. key is never displayed, so it may contain secrets.
func (s *Session) ComputeOnce[T any](key string, compute func(context.Context) (T, error)) (T, error) {
	return s.awaitFuture[T](s.startFuture(newCacheKey[T]("once "+key), compute))
}

// Query is a deduplicated, read-only request to a cloud account.
type Query[T any] struct {
	// Key is equal for identical queries to the same account. It is never displayed.
	Key string
	// Description names the requested data in messages, for example "the roles of the account".
	Description string
	// Permission names the permission that the query requires.
	Permission string
	// Fetch performs the query. It reports a nonexistent object as a result, not as an error.
	Fetch func(context.Context) (T, error)
}

// Poll returns the result of query if query was started before the last Wait. Otherwise it starts query, unless
// query is already running, and isReady is false.
func (s *Session) Poll[T any](query Query[T]) (result T, isReady bool, err error) {
	key := newCacheKey[T](query.Key)
	startRound, isNew := s.registerQuery(key)
	f := s.startFuture(key, query.Fetch)
	if isNew {
		s.runningQueries.Go(func() {
			_, _ = s.awaitFuture[T](f) // A Poll in a later round returns the result.
			s.mu.Lock()
			defer s.mu.Unlock()
			s.completedCount++
			s.reportProgress()
		})
	}
	if startRound == s.currentRound {
		return result, false, nil
	}
	result, err = s.awaitFuture[T](f)
	return result, true, err
}

// registerQuery returns the round in which key was first registered, and whether this call registered key.
func (s *Session) registerQuery(key cacheKey) (startRound int, isNew bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if round, ok := s.startRounds[key]; ok {
		return round, false
	}
	s.startRounds[key] = s.currentRound
	s.startedCount++
	s.reportProgress()
	return s.currentRound, true
}

// reportProgress calls s.Progress. The caller must have locked s.mu.
func (s *Session) reportProgress() {
	if s.Progress != nil {
		s.Progress(s.completedCount, s.startedCount)
	}
}

// Wait blocks until all started queries complete, begins the next round, and reports whether any query was
// started since the previous Wait. Wait and Poll must be called from the same goroutine.
func (s *Session) Wait() bool {
	s.runningQueries.Wait()
	hasNewQueries := s.startedCount > s.awaitedCount
	s.currentRound++
	s.awaitedCount = s.startedCount
	return hasNewQueries
}

// RecordAccount records the description of a queried account, such as "AWS account 123456789012 in eu-west-1".
func (s *Session) RecordAccount(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	description := fmt.Sprintf(format, args...)
	if !slices.Contains(s.accounts, description) {
		s.accounts = append(s.accounts, description)
	}
}

// Accounts returns the sorted descriptions that RecordAccount recorded.
func (s *Session) Accounts() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Sorted(slices.Values(s.accounts))
}
