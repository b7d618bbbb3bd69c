package monorepo

import (
	"context"
	"fmt"
	"sync"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/parallel"
	"willapply/internal/source"
)

// Run runs the jobs and merges their results. If one of several jobs fails, its root is listed as not checked.
// reportProgress, unless nil, is called after each of several jobs.
func (b *Batch) Run(ctx context.Context, reportProgress func(doneCount, totalCount int)) (*check.Result, error) {
	merged := &check.Result{Files: source.NewFiles(b.topDirectory), IsRecursive: b.isRecursive}
	var mutex sync.Mutex
	var singleJobErr error
	parallel.ForEach(b.Jobs, func(job Job) {
		result, err := job.runCheck(ctx)
		if err != nil {
			job.Skipped = describeFailedCheck(err)
		}
		job.IsChecked = result != nil
		if !job.IsChecked {
			result = &check.Result{Unchecked: []diag.Unchecked{*job.Skipped}}
		}

		mutex.Lock()
		defer mutex.Unlock()
		merged.AddRoot(job.RootSummary, result)
		if job.Name == "" {
			singleJobErr = err
		} else if reportProgress != nil {
			reportProgress(len(merged.Roots), len(b.Jobs))
		}
	})
	if singleJobErr != nil {
		return nil, singleJobErr
	}
	merged.Finalize()
	return merged, ctx.Err()
}

// runCheck returns nil if job is skipped. It converts a panic to an error.
func (job Job) runCheck(ctx context.Context) (result *check.Result, err error) {
	if job.Skipped != nil || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	defer func() {
		if panicValue := recover(); panicValue != nil { // its message may contain a secret
			err = fmt.Errorf("the check ended with an internal error in willapply (%T)", panicValue)
		}
	}()
	evaluated, err := check.Run(ctx, job.Options)
	if err != nil {
		return nil, err
	}
	evaluated.CondenseWarnings()
	return new(evaluated.Result), nil // a copy, so that the evaluated modules can be garbage collected
}
