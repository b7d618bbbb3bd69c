package lsp

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// maxRunningChecks lets the check of an edit start before the check that the edit canceled has returned.
const maxRunningChecks = 2

// checkQueue schedules the checks of root modules. One check is active at a time, because a check uses several cores.
type checkQueue struct {
	// activeRoots are the root modules of the open documents, by directory.
	activeRoots map[string]rootModule
	// pendingDirs are the keys of activeRoots that have no current result.
	pendingDirs   map[string]bool
	lastEditedURI documentURI
	// cancelCheck cancels the active check. It is nil if no check is active.
	cancelCheck context.CancelFunc
	// runningCheckCount includes canceled checks that have not returned yet.
	runningCheckCount int
}

func newCheckQueue() checkQueue {
	return checkQueue{activeRoots: map[string]rootModule{}, pendingDirs: map[string]bool{}}
}

// updateActiveRoots enqueues the root modules that are new to the open documents, and removes the state of root
// modules that no document has any longer.
func (s *server) updateActiveRoots() {
	activeRoots := map[string]rootModule{}
	for _, doc := range s.documents {
		for _, root := range doc.roots {
			activeRoots[root.dir] = root
			if s.activeRoots[root.dir] != root {
				s.pendingDirs[root.dir] = true
			}
		}
	}
	s.activeRoots = activeRoots
	s.hasUnpublishedChanges = true
	isInactive := func(dir string) bool { return activeRoots[dir] == rootModule{} }
	maps.DeleteFunc(s.pendingDirs, func(dir string, _ bool) bool { return isInactive(dir) })
	maps.DeleteFunc(s.resultsByDir, func(dir string, _ *rootResult) bool { return isInactive(dir) })
	s.cancelActiveCheck()
}

// invalidateDocument enqueues the root modules of doc and removes their diagnostics in the directory of doc.
func (s *server) invalidateDocument(doc *document) {
	s.lastEditedURI = doc.URI
	for _, root := range doc.roots {
		s.pendingDirs[root.dir] = true
		if result := s.resultsByDir[root.dir]; result != nil {
			result.removeStaleDiagnostics(doc)
		}
	}
	s.cancelActiveCheck()
}

func (q *checkQueue) invalidateAllRoots() {
	for dir := range q.activeRoots {
		q.pendingDirs[dir] = true
	}
	q.cancelActiveCheck()
}

// cancelActiveCheck cancels the active check, if any. The root module of the check remains pending.
func (q *checkQueue) cancelActiveCheck() {
	if q.cancelCheck != nil {
		q.cancelCheck()
		q.cancelCheck = nil
	}
}

func (q *checkQueue) isRootPending(root rootModule) bool { return q.pendingDirs[root.dir] }

// isDocumentPending reports whether doc has root modules and all of them are pending.
func (q *checkQueue) isDocumentPending(doc *document) bool {
	isChecked := func(root rootModule) bool { return !q.isRootPending(root) }
	return len(doc.roots) > 0 && !slices.ContainsFunc(doc.roots, isChecked)
}

// sortRootsByPriority returns a sorted copy of roots: first the root modules with an open file, then those whose
// last check had findings, then by directory.
func (s *server) sortRootsByPriority(roots []rootModule) []rootModule {
	openDirs := s.listOpenDirectories()
	computeRank := func(root rootModule) int {
		rank := 0
		if !slices.Contains(openDirs, root.dir) {
			rank += 2
		}
		if result := s.resultsByDir[root.dir]; result == nil || !result.hasFindings {
			rank++
		}
		return rank
	}
	return slices.SortedFunc(slices.Values(roots), func(a, b rootModule) int {
		return cmp.Or(cmp.Compare(computeRank(a), computeRank(b)), cmp.Compare(a.dir, b.dir))
	})
}

// selectNextRoot returns the pending root module to check next. It prefers the root modules of pending documents,
// starting with the last edited document. pendingDirs must not be empty.
func (s *server) selectNextRoot() rootModule {
	if doc := s.documents[s.lastEditedURI]; doc != nil && s.isDocumentPending(doc) {
		return s.sortRootsByPriority(doc.roots)[0]
	}
	var candidates []rootModule
	for _, doc := range s.documents {
		if s.isDocumentPending(doc) {
			candidates = append(candidates, doc.roots...)
		}
	}
	if len(candidates) == 0 {
		for dir := range s.pendingDirs {
			candidates = append(candidates, s.activeRoots[dir])
		}
	}
	return s.sortRootsByPriority(candidates)[0]
}

// processQueue publishes changed diagnostics, and starts the next check if a root module is pending and no check
// is active. The caller must hold s.mu.
func (s *server) processQueue(ctx context.Context) {
	if s.state != stateServing {
		return
	}
	s.publishDiagnostics(ctx)
	if len(s.pendingDirs) > 0 && s.cancelCheck == nil && s.runningCheckCount < maxRunningChecks {
		s.startCheck(ctx, s.selectNextRoot())
	}
}

// startCheck checks root in the background and stores the result, unless the check is canceled.
func (s *server) startCheck(ctx context.Context, root rootModule) {
	checkCtx, cancel := context.WithCancel(ctx)
	s.cancelCheck = cancel
	s.runningCheckCount++
	snapshot := s.createSnapshot()
	var result *rootResult
	runCheck := func() { result = snapshot.checkRoot(checkCtx, root) }
	storeResult := func() {
		s.runningCheckCount--
		if checkCtx.Err() != nil {
			return
		}
		s.cancelActiveCheck() // Releases checkCtx and allows the next check to start.
		delete(s.pendingDirs, root.dir)
		s.resultsByDir[root.dir] = result
		s.hasUnpublishedChanges = true
	}
	s.runInBackground(ctx, runCheck, storeResult)
}
