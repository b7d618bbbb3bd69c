package check

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/git"
	"willapply/internal/paths"
	"willapply/internal/provenance"
	"willapply/internal/regexcache"
	"willapply/internal/textfmt"
)

// The configuration may come from an untrusted pull request. The checks in this file prevent it from making the engine
// run an arbitrary command or send credentials to an arbitrary host.

const (
	// endpointNamePattern and credentialsNamePattern match argument names of backends and key providers.
	endpointNamePattern    = `endpoints?$|address$|host$|^https?_proxy$|_ur[il]$|^conn_str$`
	credentialsNamePattern = `^credentials$|^shared_(?:config|credentials)_files?$|^config_paths?$`
	// keyVaultURLPattern matches the Key Vault hosts that Azure operates. A vault's owner cannot read tokens sent there.
	keyVaultURLPattern = `^https://[-\w]+\.(vault|managedhsm)\.(azure\.net|azure\.cn|usgovcloudapi\.net)/?$`
)

// checkPullAllowed checks the backend and the encryption block, which `state pull` uses.
func (r *Root) checkPullAllowed(ctx context.Context, evalOptions eval.Options) error {
	if err := r.checkBackendAllowed(ctx); err != nil {
		return err
	}
	return r.checkEncryptionAllowed(ctx, evalOptions)
}

// checkBackendAllowed checks the settings that init recorded. Without that record, the engine does not pull.
func (r *Root) checkBackendAllowed(ctx context.Context) error {
	content, err := readStateFile(filepath.Join(r.DataDirectory(), "terraform.tfstate"))
	if err != nil || r.options.TrustBackend {
		return nil //nolint:nilerr // the engine reports that init must run
	}
	var record struct {
		Backend struct{ Config ctyjson.SimpleJSONValue }
	}
	if err := json.Unmarshal(content, &record); err != nil || record.Backend.Config.Value == cty.NilVal {
		return err
	}
	return r.checkSettingsAllowed(ctx, record.Backend.Config.Value)
}

// checkEncryptionAllowed checks the key providers and methods, which OpenTofu uses to read a state or a plan.
func (r *Root) checkEncryptionAllowed(ctx context.Context, evalOptions eval.Options) error {
	switch {
	case r.options.TrustBackend:
		return nil
	case r.Tree.Module.HasSyntaxErrors && r.Engine.Product == engine.OpenTofu:
		return errors.New("a file that could not be parsed may have an encryption block")
	case len(r.Tree.Module.Encryption) == 0:
		return nil
	}
	evaluator := eval.New(r.Tree, evalOptions)
	for _, block := range r.Tree.Module.Encryption {
		if err := r.checkSettingsAllowed(ctx, evalSettings(block.Body, evaluator.Root.Scope())); err != nil {
			message := provenance.NewRedactor(evaluator)(err.Error())
			return fmt.Errorf("%s %q: %s", block.Type, strings.Join(block.Labels, "."), message)
		}
	}
	return nil
}

// evalSettings evaluates body as an object, with a tuple for each type of nested block.
func evalSettings(body *hclsyntax.Body, scope *eval.Scope) cty.Value {
	settings := map[string]cty.Value{}
	nested := map[string][]cty.Value{}
	for name, attribute := range body.Attributes {
		settings[name], _ = scope.Eval(attribute.Expr).UnmarkDeep()
	}
	for _, block := range body.Blocks {
		nested[block.Type] = append(nested[block.Type], evalSettings(block.Body, scope))
		settings[block.Type] = cty.TupleVal(nested[block.Type])
	}
	return cty.ObjectVal(settings)
}

func (r *Root) checkSettingsAllowed(ctx context.Context, settings cty.Value) error {
	for path, value := range cty.DeepValues(settings) {
		var err error
		switch {
		case value.IsNull():
		case value.IsKnown() && value.Type().IsObjectType():
			err = r.checkCommandsAllowed(value)
		case hasAttributeName(path, endpointNamePattern):
			err = r.checkEndpointAllowed(value)
		case hasAttributeName(path, credentialsNamePattern):
			err = r.checkCredentialsAllowed(ctx, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hasAttributeName(path cty.Path, pattern string) bool {
	return slices.ContainsFunc(path, func(step cty.PathStep) bool {
		attribute, ok := step.(cty.GetAttrStep)
		return ok && regexcache.MustCompile(pattern).MatchString(attribute.Name)
	})
}

func (r *Root) checkEndpointAllowed(value cty.Value) error {
	if !value.IsKnown() {
		return errors.New("the value of an endpoint argument is unknown")
	}
	if value.Type() != cty.String {
		return nil
	}
	endpoint := value.AsString()
	if endpoint == "" || regexcache.MustCompile(keyVaultURLPattern).MatchString(endpoint) {
		return nil
	}
	return r.options.Account.CheckEndpointAllowed(endpoint)
}

// checkCredentialsAllowed rejects a credentials file that the checkout supplies. An AWS profile, a kubeconfig and
// Google's external account credentials can each name a command to run, or a host to send a token to.
func (r *Root) checkCredentialsAllowed(ctx context.Context, value cty.Value) error {
	if !value.IsKnown() {
		return errors.New("the path of a credentials file is unknown")
	}
	if value.Type() != cty.String || value.AsString() == "" {
		return nil
	}
	setting := value.AsString()
	if strings.HasPrefix(strings.TrimSpace(setting), "{") {
		var credentials struct{ Type string }
		_ = json.Unmarshal([]byte(setting), &credentials) // invalid JSON has no type
		if credentials.Type != "service_account" && credentials.Type != "authorized_user" {
			return errors.New("inline credentials must have the type service_account or authorized_user; " +
				"pass other types in the environment")
		}
		return nil
	}

	path := r.Files.Path(setting)
	topLevel := git.FindTopLevel(paths.ResolveSymlinks(r.Files.RootDirectory))
	for _, candidate := range []string{
		filepath.Join(paths.ResolveSymlinks(filepath.Dir(path)), filepath.Base(path)),
		paths.ResolveSymlinks(path),
	} {
		relativePath, err := filepath.Rel(topLevel, candidate)
		if topLevel == "" || err != nil || !filepath.IsLocal(relativePath) {
			continue
		}
		isTracked, err := git.IsTracked(ctx, topLevel, filepath.ToSlash(relativePath))
		if err != nil || isTracked {
			return fmt.Errorf("credentials file %q is part of the checkout, "+
				"and such a file can name commands and hosts; use an untracked file or an environment variable", setting)
		}
	}
	return nil
}

// checkCommandsAllowed checks an external key provider or method, or the exec block of the kubernetes backend.
func (r *Root) checkCommandsAllowed(block cty.Value) error {
	for _, name := range []string{"command", "encrypt_command", "decrypt_command"} {
		if !block.Type().HasAttribute(name) {
			continue
		}
		command := block.GetAttr(name)
		if block.Type().HasAttribute("args") {
			command = cty.TupleVal([]cty.Value{command, block.GetAttr("args")})
		}
		if !command.IsWhollyKnown() {
			return fmt.Errorf("the value of %s is unknown", name)
		}
		var args []string
		for _, value := range cty.DeepValues(command) {
			if arg, ok := eval.AsString(value); ok {
				args = append(args, arg)
			}
		}
		commandLine := textfmt.QuoteShellCommand(args...)
		if !slices.Contains(r.options.AllowedCommands, commandLine) {
			return fmt.Errorf("%s is set in the configuration and is not in the allowlist; "+
				"pass --allow-command %s to run the command", name, textfmt.QuoteShellWord(commandLine))
		}
	}
	return nil
}
