// Package evaltest builds evaluators for unit tests, with a small provider schema and a fake prior state.
package evaltest

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/schema"
	"willapply/internal/source"
)

// Config describes a root module and the options for its evaluation.
type Config struct {
	// Main is the content of main.tf, and Files maps the paths of other files to their content.
	Main  string
	Files map[string]string
	// Options.Engine defaults to the newest OpenTofu. NewEvaluator sets Options.Files, Inputs and Schemas.
	Options eval.Options
}

// NewEvaluator writes c to a temporary directory and returns an evaluator that uses its terraform.tfvars.
//
// The types test_server and data.test_image have exact schemas. test_inexact has the schema of test_server, but may
// have additional attributes. Other types have no schema.
func NewEvaluator(t testing.TB, c Config) *eval.Evaluator {
	t.Helper()
	directory := t.TempDir()
	writeFile(t, filepath.Join(directory, "main.tf"), c.Main)
	for name, content := range c.Files {
		writeFile(t, filepath.Join(directory, name), content)
	}
	options := c.Options
	options.Files = source.NewFiles(directory)
	options.Schemas = testSchemas{}
	if options.Engine.Product == "" {
		options.Engine = engine.FindNewest(engine.OpenTofu)
	}
	loader := config.Loader{Files: options.Files, Engine: options.Engine}
	tree, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	if tree.Module.HasSyntaxErrors {
		t.Fatalf("syntax error in main.tf:\n%s", c.Main)
	}
	inputs, err := config.ReadInputs(options.Files, tree.Module, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	options.Inputs = inputs.Values
	return eval.New(tree, options)
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

// ParseExpr parses content as the file expr.tf and returns the expression in the root scope of ev.
func ParseExpr(t testing.TB, ev *eval.Evaluator, content string) eval.ScopedExpr {
	t.Helper()
	const filename = "expr.tf"
	expr, diags := hclsyntax.ParseExpression([]byte(content), filename, hcl.InitialPos)
	if diags.HasErrors() {
		t.Fatal(diags)
	}
	ev.Files.SetContent(filename, []byte(content))
	return ev.Root.Scope().NewScopedExpr(expr)
}

var serverSchema = &schema.Resource{Fields: schema.Fields{
	{Name: "arn", Flags: schema.Computed},
	{Name: "disk", Flags: schema.Block, Nesting: schema.List, Fields: schema.Fields{
		{Name: "size", Flags: schema.Optional, TypeJSON: `"number"`},
	}},
	{Name: "domain_validation_options", Flags: schema.Computed | schema.UnknownAtPlan},
	{Name: "id", Flags: schema.Computed | schema.UnknownAtPlan},
	{Name: "license", Flags: schema.Optional | schema.Sensitive},
	{Name: "name", Flags: schema.Optional},
	{Name: "policy", Flags: schema.Optional | schema.Rewritten},
	{Name: "region", Flags: schema.Computed | schema.KnownAtPlan},
	{Name: "size", Flags: schema.Optional, TypeJSON: `"number"`},
	{Name: "tags", Flags: schema.Optional, TypeJSON: `["map","string"]`},
}}

var imageSchema = &schema.Resource{Fields: schema.Fields{
	{Name: "filter", Flags: schema.Optional},
	{Name: "id", Flags: schema.Computed},
}}

type testSchemas struct{}

func (testSchemas) Schema(_ addr.Provider, name schema.Name) (resource *schema.Resource, isExact bool) {
	switch name.Type {
	case "test_server":
		return serverSchema, true
	case "test_inexact":
		return serverSchema, false
	case "test_image":
		return imageSchema, true
	}
	return nil, false
}

// State is an eval.PriorState in which every instance has the same planned action and recorded attributes.
type State struct {
	Action     eval.PlannedAction
	Attributes map[string]cty.Value
}

// PlannedAction implements eval.PriorState.
func (s State) PlannedAction(*eval.Instance) eval.PlannedAction { return s.Action }

// LookupAttribute implements eval.PriorState.
func (s State) LookupAttribute(_ *eval.Instance, name string, _ cty.Type) (cty.Value, bool) {
	value, ok := s.Attributes[name]
	return value, ok
}
