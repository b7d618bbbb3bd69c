// Package probe records what a provider binary does when it plans and applies, against a recorder.Server.
//
// For each resource type it finds a configuration that reaches the first API write, and then varies it: one field at
// a time and in combination (creates.go), and from one value to another (transitions.go). Each rejection is reduced
// to the conditions under which it persists (rejections.go and update_rejections.go).
package probe

import (
	"context"

	"willapply/internal/providers/plugin"
	"willapply/internal/providers/recorder"
	"willapply/internal/schema"
)

// Session is a configured provider process with its recording server. It is not safe for concurrent use.
type Session struct {
	provider *plugin.Process
	server   *recorder.Server
	profile  *Profile
}

// Start runs the binary of the named provider with the settings of its profile. The caller must call Close.
func Start(ctx context.Context, binaryPath, providerName string) (*Session, error) {
	profile, err := LoadProfile(providerName)
	if err != nil {
		return nil, err
	}
	server, err := recorder.Start(profile.Responses)
	if err != nil {
		return nil, err
	}
	provider, err := plugin.StartProcess(ctx, plugin.ProcessOptions{
		BinaryPath: binaryPath,
		// A provider's schemas fill a large heap, so that frequent garbage collection would dominate each call.
		Environ:       append(server.Environ(), "GOGC=400", "GOMAXPROCS=1"),
		BuildSettings: profile.buildSettings,
	})
	if err != nil {
		server.Close()
		return nil, err
	}
	return &Session{provider: provider, server: server, profile: profile}, nil
}

// ListTypes returns the resource types to record.
func (s *Session) ListTypes() []string { return s.profile.Types }

// Close stops the provider and the server.
func (s *Session) Close() {
	s.provider.Close()
	s.server.Close()
}

// RecordBehavior probes the managed resource type typeName, whose schema in the provider's snapshot is resource.
// The result is nil if the provider plans no generated configuration.
func (s *Session) RecordBehavior(typeName string, resource *schema.Resource) (*schema.Behavior, error) {
	p := s.newProber(typeName, resource)
	if !p.findBase() {
		return nil, s.provider.Err()
	}
	p.probeCreates()
	p.probeTransitions()
	p.recordAPIFields()
	p.dropContradictedRejections()
	return p.behavior, s.provider.Err()
}
