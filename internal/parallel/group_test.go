package parallel_test

import (
	"strings"
	"testing"

	"willapply/internal/parallel"
)

func TestWaitPropagatesPanic(t *testing.T) {
	var group parallel.Group
	isFinished := false
	group.Go(func() { panic("failure") })
	group.Go(func() { isFinished = true })
	defer func() {
		panicErr, _ := recover().(*parallel.PanicError)
		if panicErr == nil || !strings.Contains(panicErr.Error(), "group_test.go") {
			t.Errorf("Wait panicked with %v, expected the task's stack trace", panicErr)
		}
		if !isFinished {
			t.Error("Wait did not wait for the other task")
		}
	}()
	group.Wait()
}
