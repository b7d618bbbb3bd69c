package parallel

import (
	"runtime"
	"sync/atomic"
)

// ForEach calls process for each of items, on up to GOMAXPROCS goroutines, and waits. Calls start in order.
func ForEach[T any](items []T, process func(T)) {
	var startedCount atomic.Int64
	var group Group
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		group.Go(func() {
			for {
				index := int(startedCount.Add(1)) - 1
				if index >= len(items) {
					return
				}
				process(items[index])
			}
		})
	}
	group.Wait()
}
