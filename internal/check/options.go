package check

import (
	"willapply/internal/cache"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/live"
	"willapply/internal/source"
)

// Options configure Load and Run. A composite literal can set the fields of the embedded structs directly.
type Options struct {
	InputOptions
	ToolOptions
	StateOptions
	AccountOptions
	AnalysisOptions
	ReportOptions
	CacheOptions
}

// InputOptions select the root module, its files and its variable values.
type InputOptions struct {
	// Dir is the directory of the root module.
	Dir string
	// Vars are the --var and --var-file flags, in command-line order.
	Vars []config.VarFlag
	// Environ contains the environment variables, in the format of os.Environ.
	Environ []string
	// EngineCommand selects the TF_CLI_ARGS_COMMAND variable that supplies variable flags. The default is plan.
	EngineCommand string
	// Download makes the engine download missing modules into the cache.
	Download bool
	// Overlay maps file names to content that replaces the content on disk.
	Overlay map[string][]byte
	// EditorOverlay supplies an editor's unsaved buffers.
	EditorOverlay source.EditorOverlay
}

// ToolOptions control which engine and provider binaries are used.
type ToolOptions struct {
	// Engine is an executable or PRODUCT@VERSION. If it is empty, the engine is inferred.
	Engine string
	// EmbeddedOnly uses the embedded schema snapshots and ignores installed providers.
	EmbeddedOnly bool
	// CachedOnly uses the cached responses of the engine and of installed providers, and starts neither.
	CachedOnly bool
}

// StateOptions select the prior state and the plan.
type StateOptions struct {
	// StatePath is the path of a state file that replaces the backend's state.
	StatePath string
	// PlanPath is the path of a saved plan or of its JSON representation.
	PlanPath string
	// SharesState is true if other input sets use the same directory, so that its local state may belong to them.
	SharesState bool
	// TrustBackend skips the allowlist checks for the backend and the encryption block.
	// It is for commands that run a plan, which uses the same hosts and executables.
	TrustBackend bool
	// AllowedCommands are the shell command lines that the backend or an encryption block may make the engine run.
	AllowedCommands []string
}

// AccountOptions control network access.
type AccountOptions struct {
	// Live makes the engine pull a remote or encrypted state, and enables the rules that query cloud accounts.
	Live bool
	// SkipAccounts restricts Live to pulling the state.
	SkipAccounts bool
	// Account configures the requests to cloud accounts and the endpoint allowlist.
	Account live.Options
}

// AnalysisOptions select optional analyses.
type AnalysisOptions struct {
	// Sweep also checks the module with generated values for its variables.
	Sweep bool
	// AsModule checks Dir as a child module, omitting errors that apply only to root modules.
	AsModule bool
	// CollectRanges fills Result.Ranges.
	CollectRanges bool
}

// ReportOptions control which findings are reported, and their remedies.
type ReportOptions struct {
	// IgnoredRules lists rules whose findings are removed, as if by an ignore comment.
	IgnoredRules []diag.Rule
	// KeepIgnored, if set, selects ignored findings that are reported anyway.
	KeepIgnored func(diag.Finding) bool
	// IgnoreScope is the absolute directory in which invalid and unused ignore comments are reported.
	// If it is empty, none are reported.
	IgnoreScope string
	// RerunArgs are the shell-quoted arguments that repeat this run, for use in remedies. The default is Dir.
	RerunArgs string
}

// CacheOptions supply the caches.
type CacheOptions struct {
	// Cache stores downloaded modules and the responses of the engine and providers.
	Cache cache.Dir
	// ModuleCache, if set, shares parsed modules between runs.
	ModuleCache *config.ModuleCache
}
