package lsp

import "github.com/sourcegraph/jsonrpc2"

// This file declares the subset of Language Server Protocol 3.17 that the server reads or writes.

type documentURI string

// position is a zero-based line and a zero-based offset in UTF-16 code units.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// textRange is the protocol's Range. End is exclusive.
type textRange struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   documentURI `json:"uri"`
	Range textRange   `json:"range"`
}

// uriIdentifier identifies a document, a file or a workspace directory.
type uriIdentifier struct {
	URI documentURI `json:"uri"`
}

// versionedIdentifier identifies a document version. Version is nil for a file that is not open.
type versionedIdentifier struct {
	URI     documentURI `json:"uri"`
	Version *int        `json:"version"`
}

type initializeParams struct {
	RootURI          documentURI        `json:"rootUri"`
	WorkspaceFolders []uriIdentifier    `json:"workspaceFolders"`
	Capabilities     clientCapabilities `json:"capabilities"`
}

type clientCapabilities struct {
	Workspace struct {
		WorkspaceEdit struct {
			DocumentChanges bool `json:"documentChanges"`
		} `json:"workspaceEdit"`
		DidChangeWatchedFiles struct {
			DynamicRegistration bool `json:"dynamicRegistration"`
		} `json:"didChangeWatchedFiles"`
	} `json:"workspace"`
	TextDocument struct {
		Hover struct {
			ContentFormat []string `json:"contentFormat"`
		} `json:"hover"`
	} `json:"textDocument"`
}

type initializeResult struct {
	Capabilities serverCapabilities `json:"capabilities"`
	ServerInfo   struct {
		Name    string `json:"name"`
		Version string `json:"version"`
	} `json:"serverInfo"`
}

type serverCapabilities struct {
	TextDocumentSync   syncOptions `json:"textDocumentSync"`
	HoverProvider      bool        `json:"hoverProvider"`
	CodeActionProvider bool        `json:"codeActionProvider"`
	Workspace          struct {
		WorkspaceFolders workspaceFolderOptions `json:"workspaceFolders"`
	} `json:"workspace"`
}

type syncOptions struct {
	OpenClose bool `json:"openClose"`
	Change    int  `json:"change"`
	Save      bool `json:"save"`
}

// incrementalSync is TextDocumentSyncKind.Incremental.
const incrementalSync = 2

type workspaceFolderOptions struct {
	Supported           bool `json:"supported"`
	ChangeNotifications bool `json:"changeNotifications"`
}

type registrationParams struct {
	Registrations []registration `json:"registrations"`
}

type registration struct {
	ID      string `json:"id"`
	Method  string `json:"method"`
	Options struct {
		Watchers []fileSystemWatcher `json:"watchers"`
	} `json:"registerOptions"`
}

type fileSystemWatcher struct {
	GlobPattern string `json:"globPattern"`
}

type watchedFilesParams struct {
	Changes []uriIdentifier `json:"changes"`
}

type workspaceFoldersParams struct {
	Event struct {
		Added   []uriIdentifier `json:"added"`
		Removed []uriIdentifier `json:"removed"`
	} `json:"event"`
}

type didOpenParams struct {
	TextDocument struct {
		URI     documentURI `json:"uri"`
		Version int         `json:"version"`
		Text    string      `json:"text"`
	} `json:"textDocument"`
}

type didChangeParams struct {
	TextDocument   versionedIdentifier `json:"textDocument"`
	ContentChanges []contentChange     `json:"contentChanges"`
}

// contentChange replaces Range with Text. A nil Range replaces the entire content.
type contentChange struct {
	Range *textRange `json:"range,omitempty"`
	Text  string     `json:"text"`
}

type documentParams struct {
	TextDocument uriIdentifier `json:"textDocument"`
}

type publishParams struct {
	URI         documentURI  `json:"uri"`
	Version     *int         `json:"version,omitempty"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type diagnostic struct {
	Range              textRange            `json:"range"`
	Severity           severity             `json:"severity"`
	Code               string               `json:"code"`
	Source             string               `json:"source"`
	Message            string               `json:"message"`
	RelatedInformation []relatedInformation `json:"relatedInformation,omitempty"`
}

type severity int

const (
	severityError   severity = 1
	severityWarning severity = 2
	severityHint    severity = 4
)

type relatedInformation struct {
	Location location `json:"location"`
	Message  string   `json:"message"`
}

type hoverParams struct {
	TextDocument uriIdentifier `json:"textDocument"`
	Position     position      `json:"position"`
}

type hoverResult struct {
	Contents markupContent `json:"contents"`
	Range    textRange     `json:"range"`
}

type markupContent struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type codeActionParams struct {
	TextDocument uriIdentifier `json:"textDocument"`
	Range        textRange     `json:"range"`
	Context      struct {
		Only []string `json:"only,omitempty"`
	} `json:"context"`
}

type codeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []diagnostic  `json:"diagnostics"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        workspaceEdit `json:"edit"`
}

const quickFixKind = "quickfix"

// workspaceEdit uses DocumentChanges if the client supports versioned edits, and otherwise Changes.
type workspaceEdit struct {
	Changes         map[documentURI][]textEdit `json:"changes,omitempty"`
	DocumentChanges []documentEdit             `json:"documentChanges,omitempty"`
}

type documentEdit struct {
	TextDocument versionedIdentifier `json:"textDocument"`
	Edits        []textEdit          `json:"edits"`
}

type textEdit struct {
	Range   textRange `json:"range"`
	NewText string    `json:"newText"`
}

type logParams struct {
	Type    int    `json:"type"`
	Message string `json:"message"`
}

// logTypeError is MessageType.Error.
const logTypeError = 1

type cancelParams struct {
	ID jsonrpc2.ID `json:"id"`
}

// Error codes that the Language Server Protocol adds to JSON-RPC.
const (
	codeServerNotInitialized = -32002
	codeRequestCanceled      = -32800
)
