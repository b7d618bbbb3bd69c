package bootstrap

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/provenance"
)

const providerFileHeader = "# willapply regenerates this file from the provider configuration of the module in ../..\n"

// sensitiveVariables is the engine feature that adds the sensitive argument to variable blocks.
var sensitiveVariables = engine.Since{Terraform: engine.MinorVersion{0, 14}, OpenTofu: engine.Always}

// generateProviderFile returns a file that configures the provider of resource with the current values of its
// arguments. Sensitive arguments become variables, and secretEnv contains their TF_VAR_ environment entries.
func generateProviderFile(input *analysis.Input, resource *eval.Resource) (content []byte, secretEnv []string) {
	providerName := resource.Provider.Name
	requirement := map[string]cty.Value{"source": cty.StringVal(resource.Provider.String())}
	if constraints := input.Providers.Lookup(resource.Provider).Constraints; len(constraints) > 0 {
		requirement["version"] = cty.StringVal(config.JoinConstraints(constraints).String())
	}

	file := hclwrite.NewEmptyFile()
	terraformBlock := file.Body().AppendNewBlock("terraform", nil)
	requiredProviders := terraformBlock.Body().AppendNewBlock("required_providers", nil)
	requiredProviders.Body().SetAttributeValue(providerName, cty.ObjectVal(requirement))
	file.Body().AppendNewline()

	providerBlock := file.Body().AppendNewBlock("provider", []string{providerName})
	writer := &providerWriter{input: input, fileBody: file.Body()}
	if provider := resource.FindProviderInstance(); provider != nil {
		writer.copyBlock(provider.Block, providerBlock.Body())
	}
	return append([]byte(providerFileHeader), hclwrite.Format(file.Bytes())...), writer.secretEnv
}

// providerWriter writes an evaluated provider block, and the variables that it requires, to a file.
type providerWriter struct {
	input         *analysis.Input
	fileBody      *hclwrite.Body
	variableNames []string
	secretEnv     []string
}

// copyBlock writes the arguments and nested blocks of block to target.
// It replaces sensitive and unknown arguments with variable references.
func (w *providerWriter) copyBlock(block *eval.Block, target *hclwrite.Body) {
	for _, arg := range block.ListArgs() {
		value := arg.RawValue
		if value.IsNull() {
			continue
		}
		if value.ContainsMarked() || !value.IsWhollyKnown() || provenance.MarkSecrets(arg).ContainsMarked() {
			target.SetAttributeRaw(arg.Name, hclwrite.TokensForIdentifier("var."+w.declareVariable(arg)))
		} else {
			target.SetAttributeValue(arg.Name, w.rebaseFilePaths(value))
		}
	}
	for _, blockType := range block.ListBlockNames() {
		for _, nested := range block.ListBlocks(blockType) {
			w.copyBlock(nested, target.AppendNewBlock(blockType, nil).Body())
		}
	}
}

// declareVariable appends a variable block for arg and returns the variable's name.
func (w *providerWriter) declareVariable(arg *eval.Arg) string {
	name := w.reserveVariableName(strings.ReplaceAll(string(arg.Key()), ".", "_"))
	w.fileBody.AppendNewline()
	declaration := w.fileBody.AppendNewBlock("variable", []string{name}).Body()
	if w.input.Engine.Has(sensitiveVariables) {
		declaration.SetAttributeValue("sensitive", cty.True)
	}
	value, _ := arg.RawValue.UnmarkDeep()
	if !value.IsWhollyKnown() {
		// Null is safe: if the argument selected the account, the live checks would have produced no grant.
		declaration.SetAttributeValue("default", cty.NullVal(cty.DynamicPseudoType))
		return name
	}
	envValue, isString := eval.AsString(value)
	if !isString {
		// The engine parses an environment variable as HCL only if the variable declares a type.
		declaration.SetAttributeRaw("type", hclwrite.TokensForIdentifier("any"))
		envValue = string(hclwrite.TokensForValue(value).Bytes())
	}
	w.secretEnv = append(w.secretEnv, "TF_VAR_"+name+"="+envValue)
	return name
}

// reserveVariableName returns baseName, with a numeric suffix if a repeated block has already used baseName.
func (w *providerWriter) reserveVariableName(baseName string) string {
	name := baseName
	for suffix := 2; slices.Contains(w.variableNames, name); suffix++ {
		name = fmt.Sprint(baseName, "_", suffix)
	}
	w.variableNames = append(w.variableNames, name)
	return name
}

// rebaseFilePaths makes each string in value that is the relative path of a regular file
// relative to the bootstrap module instead of the checked root module.
func (w *providerWriter) rebaseFilePaths(value cty.Value) cty.Value {
	// Transform fails only if the callback fails.
	rebased, _ := cty.Transform(value, func(_ cty.Path, element cty.Value) (cty.Value, error) {
		if filePath, _ := eval.AsString(element); element.Type() == cty.String && w.isRelativeFilePath(filePath) {
			return cty.StringVal(path.Join("../..", filePath)), nil
		}
		return element, nil
	})
	return rebased
}

func (w *providerWriter) isRelativeFilePath(filePath string) bool {
	if filePath == "" || filepath.IsAbs(filePath) {
		return false
	}
	info, err := os.Stat(w.input.Files.Path(filePath))
	return err == nil && info.Mode().IsRegular()
}

// extractProviderLock returns the entry of lockFile for the provider of resource,
// so that init selects the same provider version in the bootstrap module.
func extractProviderLock(lockFile []byte, resource *eval.Resource) []byte {
	var content []byte
	for _, block := range parseBlocks(lockFile) {
		if strings.HasSuffix(formatAddress(block), resource.Provider.String()) {
			content = append(content, block.BuildTokens(nil).Bytes()...)
		}
	}
	return content
}
