package check

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/change"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/plan"
	"willapply/internal/state"
)

// readPlan reads the file Options.PlanPath, if set. The engine converts a saved plan to JSON.
// For an unencrypted saved plan, readPlan also returns the objects of the state that it contains.
func (r *Root) readPlan(ctx context.Context, evalOptions eval.Options) (*plan.Plan, []*state.Object, error) {
	if r.options.PlanPath == "" {
		return nil, nil, nil
	}
	path := ResolveFlagPath(r.Files.RootDirectory, r.options.PlanPath)
	content, err := readFlagFile(path)
	if err != nil {
		return nil, nil, err
	}
	var objects []*state.Object
	if isSavedPlan(content) {
		objects, err = extractState(content)
		if err != nil {
			return nil, nil, err
		}
	}
	if isSavedPlan(content) || isEncrypted(content) {
		content, err = r.convertPlanToJSON(ctx, path, evalOptions)
		if err != nil {
			return nil, nil, err
		}
	}
	parsed, err := plan.Parse(content)
	return parsed, objects, err
}

// convertPlanToJSON runs the engine's `show -json` for the saved plan at path,
// if the encryption block passes the allowlist checks.
func (r *Root) convertPlanToJSON(ctx context.Context, path string, evalOptions eval.Options) ([]byte, error) {
	if err := r.checkEncryptionAllowed(ctx, evalOptions); err != nil {
		return nil, fmt.Errorf("%w; or pass the output of show -json", err)
	}
	args := slices.Concat([]string{"show", "-json"}, r.buildReadFlags(), []string{path})
	return r.Engine.Run(ctx, r.Files.RootDirectory, r.options.Environ, args...)
}

// isSavedPlan reports whether content starts with the signature of a zip archive.
func isSavedPlan(content []byte) bool { return bytes.HasPrefix(content, []byte("PK")) }

// isEncrypted reports whether content is a state or plan that OpenTofu encrypted.
func isEncrypted(content []byte) bool {
	const maxPrefixSize = 1 << 20
	_, err := state.Parse(content[:min(len(content), maxPrefixSize)])
	return errors.Is(err, state.ErrEncrypted)
}

// extractState returns the objects of the state in the archive savedPlan.
func extractState(savedPlan []byte) ([]*state.Object, error) {
	archive, err := zip.NewReader(bytes.NewReader(savedPlan), int64(len(savedPlan)))
	if err != nil {
		return nil, errors.New("the file is truncated or is not a saved plan")
	}
	file, err := archive.Open("tfstate")
	if err != nil {
		return nil, errors.New("the file is not a saved plan: the archive contains no state")
	}
	content, err := io.ReadAll(io.LimitReader(file, MaxStateSize))
	if err != nil {
		return nil, err
	}
	return state.Parse(content)
}

// applyPlanVariables sets inputs to the plan's variable values. An input that already has the planned
// value is kept, because its source range shows where the value comes from.
func (r *Root) applyPlanVariables(inputs map[string]config.Input) {
	for _, variable := range r.Tree.Module.Variables.All() {
		planned, ok := change.DecodeValue(r.Plan.Variables[variable.Name], cty.DynamicPseudoType)
		converted, err := variable.Convert(planned)
		if !ok || err != nil {
			continue
		}
		configured := variable.Default
		if input, isSet := inputs[variable.Name]; isSet {
			rawValue, _ := input.Expr.Value(nil)
			configured, _ = variable.Convert(rawValue)
		}
		if !converted.RawEquals(configured) {
			literal := &hclsyntax.LiteralValueExpr{Val: planned, SrcRange: variable.Range}
			inputs[variable.Name] = config.Input{Expr: literal, Origin: "the plan"}
		}
	}
}
