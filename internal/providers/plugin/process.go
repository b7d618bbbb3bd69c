package plugin

import (
	"context"
	"fmt"
	"time"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// ProcessOptions configure StartProcess.
type ProcessOptions struct {
	BinaryPath string
	// Environ adds to and overrides the variables of NewIsolatedEnv.
	Environ []string
	// Schemas are the provider's schemas. If they are nil, StartProcess fetches them.
	Schemas *Schemas
	// BuildSettings returns the provider block, which has fields. If it is nil, the provider is not configured.
	BuildSettings func(fields schema.Fields) cty.Value
}

// Process is a provider for generated input, which is restarted whenever a call crashes it or times out.
// It is not safe for concurrent use.
type Process struct {
	ProcessOptions
	// Client is the connection to the current process.
	Client *Client

	ctx        context.Context
	fatalError error
}

// StartProcess starts and configures a provider. The caller must call Close.
func StartProcess(ctx context.Context, options ProcessOptions) (*Process, error) {
	p := &Process{ProcessOptions: options, ctx: ctx}
	if err := p.startClient(); err != nil {
		return nil, err
	}
	return p, nil
}

// Close kills the provider.
func (p *Process) Close() { p.Client.Close() }

// Err returns the cancellation of the context or the failure of a restart. TryCall makes no calls after either.
func (p *Process) Err() error { return p.fatalError }

// TryCall runs call with timeout and reports whether it succeeded. After a failure, it restarts the provider.
func (p *Process) TryCall(timeout time.Duration, call func(context.Context) error) bool {
	if p.fatalError != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(p.ctx, timeout)
	defer cancel()
	if call(ctx) == nil {
		return true
	}
	p.fatalError = p.ctx.Err()
	if p.fatalError == nil {
		p.Close()
		p.fatalError = p.startClient()
	}
	return false
}

func (p *Process) startClient() error {
	client, err := Start(p.BinaryPath, p.Environ...)
	if err != nil {
		return err
	}
	p.Client = client
	if err := p.initializeClient(); err != nil {
		client.Close()
		return err
	}
	return nil
}

func (p *Process) initializeClient() error {
	if p.Schemas == nil {
		schemas, err := p.Client.FetchSchemas(p.ctx)
		if err != nil {
			return err
		}
		p.Schemas = schemas
	}
	if p.BuildSettings == nil {
		return nil
	}
	fields := p.Schemas.Decode(schema.Name{Kind: schema.Provider}).Fields
	diags, err := p.Client.Configure(p.ctx, p.BuildSettings(fields), fields.Type())
	if errs := FilterErrors(diags); len(errs) > 0 {
		return fmt.Errorf("configuring the provider: %s", errs[0].Message())
	}
	return err
}
