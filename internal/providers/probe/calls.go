package probe

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/plugin"
	"willapply/internal/providers/recorder"
	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

// callTimeout ends a call in which the provider waits for the API or retries a request.
const callTimeout = 20 * time.Second

// maxTimeoutCount is the number of timeouts after which a resource type is no longer applied.
const maxTimeoutCount = 6

// status classifies the provider's response to a configuration.
type status uint8

const (
	inconclusive status = iota // a crash, a timeout, or an error that a failing read may have caused
	invalid                    // rejected by validation
	rejected                   // rejected by a plan or an apply, before any write
	accepted
)

// outcome is the result of planning and applying config.
type outcome struct {
	config sample.Config
	status status
	// message is the error, and operation is the call that returned it.
	message   string
	operation schema.Operation
	change    plugin.Change
	log       recorder.Log
}

// isRejectedWith reports whether the provider's error contains message.
func (o *outcome) isRejectedWith(message string) bool {
	return o.status == rejected && strings.Contains(o.message, message)
}

// probeCreate plans and applies the creation of an object with config.
func (p *prober) probeCreate(config sample.Config) *outcome {
	cacheKey := config.String()
	if p.creates[cacheKey] == nil {
		noState := cty.NullVal(p.objectType)
		p.creates[cacheKey] = p.applyChange(noState, nil, p.planChange(noState, nil, config))
	}
	return p.creates[cacheKey]
}

// planChange plans the change from the state prior to config. object is the write that created prior, or nil.
func (p *prober) planChange(prior cty.Value, object *recorder.Request, config sample.Config) *outcome {
	result := &outcome{config: config, operation: schema.OnPlan}
	configValue := p.BuildObject(config)
	proposed := proposeState(p.Fields, prior, configValue)
	log, ok := p.tryCall(object, func(ctx context.Context) (err error) {
		result.change, err = p.provider.Client.Plan(ctx, p.typeName, prior, proposed, configValue, p.objectType)
		return err
	})
	result.log = log
	if ok {
		p.classifyOutcome(result, result.change.Errors)
	}
	return result
}

// applyChange applies planned, if the provider has accepted that plan. The other parameters are those of planChange.
func (p *prober) applyChange(prior cty.Value, object *recorder.Request, planned *outcome) *outcome {
	if planned.status != accepted || p.isPlanOnly {
		return planned
	}
	result := &outcome{config: planned.config, change: planned.change, operation: schema.OnCreate}
	if !prior.IsNull() {
		result.operation = schema.OnUpdate
	}
	if p.timeoutCount > maxTimeoutCount {
		return result
	}
	var diags []plugin.Diagnostic
	log, ok := p.tryCall(object, func(ctx context.Context) (err error) {
		config := p.BuildObject(planned.config)
		diags, err = p.provider.Client.Apply(ctx, p.typeName, prior, planned.change, config, p.objectType)
		return err
	})
	result.log = log
	if ok || log.Write != nil {
		p.classifyOutcome(result, diags)
	}
	return result
}

// classifyOutcome sets the status and the message of result from its log and from errs, the provider's errors.
func (p *prober) classifyOutcome(result *outcome, errs []plugin.Diagnostic) {
	if len(errs) == 0 || result.log.Write != nil {
		result.status = accepted
		for _, read := range result.log.Reads {
			p.expectedReads[formatRead(read)] = true
		}
		return
	}
	for _, diagnostic := range errs {
		result.message += " " + diagnostic.Message()
	}
	result.message = strings.Join(strings.Fields(result.message), " ")
	isUnexpected := func(read recorder.Request) bool { return !p.expectedReads[formatRead(read)] }
	hasFailedRead := p.base != nil && slices.ContainsFunc(result.log.Reads, isUnexpected)
	switch {
	case hasFailedRead || strings.Contains(result.message, recorder.Marker):
		result.status = inconclusive
	case p.isValid(result.config):
		result.status = rejected
	default:
		result.status = invalid
	}
}

// formatRead identifies read regardless of the name of the object that it reads.
func formatRead(read recorder.Request) string {
	return read.Host + read.Path[:strings.LastIndex(read.Path, "/")+1] + read.Action
}

// isValid reports whether config passes the provider's validation.
func (p *prober) isValid(config sample.Config) bool {
	errs, ok := p.validateConfig(config)
	return ok && len(errs) == 0
}

// validateConfig returns the errors of the provider's validation. ok is false if the call fails.
func (p *prober) validateConfig(config sample.Config) (errs []plugin.Diagnostic, ok bool) {
	_, ok = p.tryCall(nil, func(ctx context.Context) (err error) {
		name := schema.Name{Kind: schema.Managed, Type: p.typeName}
		errs, err = p.provider.Client.Validate(ctx, name, p.BuildObject(config), p.objectType)
		return err
	})
	return plugin.FilterErrors(errs), ok
}

// tryCall runs call, recording its requests, and reports whether it returned in time without a crash.
// object is the write that created the existing object, or nil.
func (p *prober) tryCall(object *recorder.Request, call func(context.Context) error) (log recorder.Log, ok bool) {
	const maxWriteCount = 4 // more writes are retries, which would continue until the timeout
	ok = p.provider.TryCall(callTimeout, func(ctx context.Context) (err error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		writeCount := 0
		countWrite := func() {
			writeCount++
			if writeCount > maxWriteCount {
				cancel()
			}
		}
		log = p.server.Record(object, countWrite, func() { err = call(ctx) })
		if ctx.Err() != nil {
			p.timeoutCount++
		}
		return err
	})
	return log, ok
}
