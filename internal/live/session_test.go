package live_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"willapply/internal/live"
)

func openSession(t *testing.T, timeout time.Duration) *live.Session {
	session := live.Open(t.Context(), live.Options{Timeout: timeout})
	t.Cleanup(session.Close)
	return session
}

func TestPollDeduplicatesAndRunsQueriesConcurrently(t *testing.T) {
	var fetchCount atomic.Int32
	bothStarted := make(chan struct{})
	newQuery := func(key string) live.Query[string] {
		return live.Query[string]{Key: key, Fetch: func(context.Context) (string, error) {
			if fetchCount.Add(1) == 2 {
				close(bothStarted)
			}
			<-bothStarted
			return key, nil
		}}
	}
	session := openSession(t, 20*time.Second)
	var progress [][2]int
	session.Progress = func(completedCount, startedCount int) {
		progress = append(progress, [2]int{completedCount, startedCount})
	}

	for _, key := range []string{"a", "b", "a"} {
		if _, isReady, _ := session.Poll(newQuery(key)); isReady {
			t.Errorf("Poll(%q) is ready before Wait", key)
		}
	}
	if !session.Wait() {
		t.Error("first Wait() = false, expected true")
	}
	result, isReady, err := session.Poll(newQuery("a"))
	if result != "a" || !isReady || err != nil {
		t.Errorf(`Poll() = %q, %v, %v, expected "a", true, nil`, result, isReady, err)
	}
	if session.Wait() {
		t.Error("second Wait() = true, expected false")
	}
	if actual := fetchCount.Load(); actual != 2 {
		t.Errorf("fetch count = %d, expected 2", actual)
	}
	if expected := [][2]int{{0, 1}, {0, 2}, {1, 2}, {2, 2}}; !slices.Equal(progress, expected) {
		t.Errorf("progress = %v, expected %v", progress, expected)
	}
}

func TestComputeOnceTimesOutWhenComputeIgnoresCancellation(t *testing.T) {
	_, err := openSession(t, time.Millisecond).ComputeOnce("key", func(context.Context) (int, error) {
		<-t.Context().Done()
		return 0, nil
	})
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("ComputeOnce() error = %v, expected %v", err, context.DeadlineExceeded)
	}
}

func TestComputeOnceCachesByKeyAndResultType(t *testing.T) {
	session := openSession(t, time.Minute)
	first, _ := session.ComputeOnce("key", func(context.Context) (int, error) { return 1, nil })
	second, _ := session.ComputeOnce("key", func(context.Context) (int, error) { return 2, nil })
	third, _ := session.ComputeOnce("key", func(context.Context) (string, error) { return "a", nil })
	if first != 1 || second != 1 || third != "a" {
		t.Errorf(`results = %d, %d, %q, expected 1, 1, "a"`, first, second, third)
	}
}

func TestAccountsAreSortedAndUnique(t *testing.T) {
	session := openSession(t, time.Minute)
	for _, id := range []int{2, 1, 2} {
		session.RecordAccount("account %d", id)
	}
	expected := []string{"account 1", "account 2"}
	if actual := session.Accounts(); !slices.Equal(actual, expected) {
		t.Errorf("Accounts() = %q, expected %q", actual, expected)
	}
}
