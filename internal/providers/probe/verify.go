package probe

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

// Verdict is the result of comparing a row with a provider.
type Verdict string

// The verdicts, from best to worst.
const (
	Confirmed    Verdict = "confirmed"    // a violation was rejected with the row's error
	Unreached    Verdict = "unreached"    // each violation failed for another reason, or the call was not possible
	Contradicted Verdict = "contradicted" // a violation reached an API write
)

// Verification is the verdict on one row, with the input and the provider's error that decided it.
type Verification struct {
	Verdict Verdict
	Change  sample.Change
	Message string
}

// VerifyRows sends violations of each of rows to the provider. The other parameters are those of RecordBehavior.
func (s *Session) VerifyRows(typeName string, resource *schema.Resource, rows []schema.Row) ([]Verification, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	p := s.newProber(typeName, resource)
	if !p.findBase() {
		p.base = p.BuildMinimal()
	}
	// A create that never reaches a write may still reach the check.
	p.isPlanOnly = false
	clear(p.creates)
	verifications := make([]Verification, len(rows))
	for i := range rows {
		verifications[i] = p.verifyRow(&rows[i])
	}
	return verifications, s.provider.Err()
}

func (p *prober) verifyRow(row *schema.Row) Verification {
	const maxChangeCount = 8
	verification := Verification{Verdict: Unreached}
	changeCount := 0
	for change := range p.DeriveViolations(p.base, row) {
		result := p.probeViolation(change, row)
		switch {
		case result.status == accepted && result.log.Write != nil && !row.FollowsWrite && p.isValid(result.config):
			return Verification{Verdict: Contradicted, Change: change}
		case verification.Verdict == Confirmed:
		case strings.Contains(result.message, row.ErrorText):
			verification = Verification{Verdict: Confirmed, Change: change, Message: result.message}
		default:
			verification = Verification{Verdict: Unreached, Change: change, Message: result.message}
		}
		changeCount++
		if changeCount == maxChangeCount {
			break
		}
	}
	return verification
}

// probeViolation runs the operation of row. If another check fails first, it changes the fields that row does not read.
func (p *prober) probeViolation(change sample.Change, row *schema.Row) *outcome {
	fixedKeys := slices.Collect(row.BuildViolation().IterateKeys(row.Block))
	if row.Operation == schema.OnUpdate {
		prior := p.repairConfig(change.Prior, fixedKeys)
		if prior == nil {
			return &outcome{message: "the prior configuration is not accepted: " + p.probeCreate(change.Prior).message}
		}
		create := p.probeCreate(prior)
		return p.probeUpdate(buildState(create), create, p.Merge(change.Config, subtractConfig(prior, change.Prior)))
	}
	const maxStepCount = 4
	result := p.probeCreate(change.Config)
	for range maxStepCount {
		if result.status == accepted || result.status == inconclusive || strings.Contains(result.message, row.ErrorText) {
			break
		}
		improved, changedKey := p.findImprovement(result, fixedKeys)
		if improved == nil {
			break
		}
		result = improved
		fixedKeys = append(fixedKeys, changedKey)
	}
	return result
}

// IsRefuted reports whether one of examples, objects of the type typeName that may have unknown values, violates
// the inferred row although the provider does not reject it.
func (s *Session) IsRefuted(typeName string, resource *schema.Resource, row *schema.Row, examples []cty.Value) bool {
	if row.Operation == schema.OnUpdate {
		return false
	}
	p := s.newProber(typeName, resource)
	violation := row.BuildViolation()
	return slices.ContainsFunc(examples, func(example cty.Value) bool {
		config := p.ConvertObject(example)
		return p.Satisfies(config, violation) && p.isValid(config) && p.probeCreate(config).status != rejected
	})
}
