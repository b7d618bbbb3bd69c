package lsp

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"time"
)

// publishInterval is the minimum time between publications while more root modules are pending.
const publishInterval = 200 * time.Millisecond

// diagnosticStore contains the result of each root module and the diagnostics that the client has received.
type diagnosticStore struct {
	resultsByDir          map[string]*rootResult
	hasUnpublishedChanges bool

	mergedByPath    map[string][]*mergedDiagnostic
	publishedByPath map[string]publishParams
	lastPublishTime time.Time
}

func newDiagnosticStore() diagnosticStore {
	return diagnosticStore{resultsByDir: map[string]*rootResult{}, publishedByPath: map[string]publishParams{}}
}

// publishDiagnostics sends the diagnostics of each file whose diagnostics or version changed.
// A document whose root modules are all pending keeps its previous diagnostics.
func (s *server) publishDiagnostics(ctx context.Context) {
	if !s.hasUnpublishedChanges || s.isPublishThrottled() {
		return
	}
	snapshot := s.createSnapshot()
	s.mergedByPath = s.mergeDiagnostics(snapshot)
	s.hasUnpublishedChanges = false
	s.lastPublishTime = time.Now()

	isPendingByPath := map[string]bool{}
	for _, doc := range s.documents {
		isPendingByPath[doc.path] = s.isDocumentPending(doc)
	}
	filePaths := slices.Collect(maps.Keys(s.mergedByPath))
	filePaths = slices.AppendSeq(filePaths, maps.Keys(s.publishedByPath))
	filePaths = slices.AppendSeq(filePaths, maps.Keys(isPendingByPath))
	slices.Sort(filePaths)
	for _, path := range slices.Compact(filePaths) {
		if !isPendingByPath[path] {
			s.publishFile(ctx, path, snapshot.identifyDocument(path))
		}
	}
}

// publishFile sends the diagnostics of path under the URI and version in file, unless the client already has them.
func (s *server) publishFile(ctx context.Context, path string, file versionedIdentifier) {
	current := publishParams{URI: file.URI, Version: file.Version, Diagnostics: []diagnostic{}}
	for _, merged := range s.mergedByPath[path] {
		current.Diagnostics = append(current.Diagnostics, merged.buildDiagnostic())
	}
	previous, wasPublished := s.publishedByPath[path]
	if reflect.DeepEqual(previous, current) {
		return
	}
	// The URI changes when the file is opened or closed through a symbolic link.
	if wasPublished && previous.URI != current.URI {
		s.sendDiagnostics(ctx, publishParams{URI: previous.URI, Diagnostics: []diagnostic{}})
	}
	s.sendDiagnostics(ctx, current)
	if file.Version == nil && len(current.Diagnostics) == 0 {
		delete(s.publishedByPath, path)
		return
	}
	s.publishedByPath[path] = current
}

func (s *server) sendDiagnostics(ctx context.Context, params publishParams) {
	_ = s.conn.Notify(ctx, "textDocument/publishDiagnostics", params) // An error means that the client disconnected.
}

// isPublishThrottled reports whether publishInterval delays the next publication.
// The first result for a document version and the result of the last pending root module are never delayed.
func (s *server) isPublishThrottled() bool {
	return len(s.pendingDirs) > 0 && time.Since(s.lastPublishTime) < publishInterval && !s.hasUnpublishedVersion()
}

// hasUnpublishedVersion reports whether the current version of a document has a result that is not published yet.
func (s *server) hasUnpublishedVersion() bool {
	for _, doc := range s.documents {
		// The pointers differ after every didChange notification.
		if s.publishedByPath[doc.path].Version != doc.Version && !s.isDocumentPending(doc) {
			return true
		}
	}
	return false
}
