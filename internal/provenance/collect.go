package provenance

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/redact"
)

// maxSampledInstances limits the instances of one block, and the iterations of one for expression, that are searched
// for uses of a value.
const maxSampledInstances = 100

// secretInventory lists the expressions of a configuration that are secret and those whose values a plan prints.
type secretInventory struct {
	// credentials are the sensitive variables, the arguments of sensitive(), and the values with a sensitive name.
	credentials []eval.ScopedExpr
	// containers are sensitive according to their schema or declaration, but often store non-secret values too, like the
	// data of a Kubernetes Secret.
	containers []eval.ScopedExpr
	// publicExprs are the arguments and root outputs that a plan prints.
	publicExprs []eval.ScopedExpr
	// embeddedSecrets are the secrets that were found inside strings.
	embeddedSecrets []string

	scannedLiterals map[config.Expr]bool
	publicCounts    map[config.Expr]int
}

func collectSecrets(ev *eval.Evaluator) *secretInventory {
	inv := &secretInventory{scannedLiterals: map[config.Expr]bool{}, publicCounts: map[config.Expr]int{}}
	for module := range ev.Root.All() {
		for _, variable := range module.Config().Variables.All() {
			inv.addVariable(module, variable)
		}
		for _, local := range module.Config().Locals.All() {
			inv.addNamedValue(local.Name, module.Scope().NewScopedExpr(local.Expr))
		}
		for _, output := range module.Config().Outputs.All() {
			expr := module.Scope().NewScopedExpr(output.Value)
			inv.addNamedValue(output.Name, expr)
			if output.Sensitive || output.Ephemeral {
				inv.containers = append(inv.containers, expr)
			} else if module.Parent == nil {
				inv.addPublicExpr(expr)
			}
		}
		inv.addArguments(module)
	}
	for expr := range ev.SensitiveArguments() {
		inv.credentials = append(inv.credentials, expr)
	}
	return inv
}

func (inv *secretInventory) addVariable(module *eval.Module, variable *config.Variable) {
	var exprs []eval.ScopedExpr
	argument, isSet := module.FindArgument(variable.Name)
	if isSet {
		exprs = append(exprs, argument)
	}
	if !variable.IsRequired() {
		exprs = append(exprs, module.Scope().NewScopedExpr(variable.DefaultExpr))
	}
	isSensitive := variable.Sensitive || variable.Ephemeral
	for _, expr := range exprs {
		switch {
		case isSensitive && expr.Range() != variable.Range: // a flag has no source text
			inv.credentials = append(inv.credentials, expr)
		case expr.Range() == variable.Range:
			inv.addCredentialParts(variable.Name, module.Scope().NewScopedExpr(newVariableReference(variable)))
		default:
			inv.addNamedValue(variable.Name, expr)
		}
	}
	if !isSensitive {
		return
	}
	config.Visitor{OnNode: func(expr config.Expr) {
		call, isCall := expr.(*hclsyntax.FunctionCallExpr)
		if isCall && call.Name == "optional" && len(call.Args) == 2 {
			inv.credentials = append(inv.credentials, module.Scope().NewScopedExpr(call.Args[1]))
		}
	}}.VisitExprs(variable.TypeExpr)
}

func newVariableReference(variable *config.Variable) config.Expr {
	return &hclsyntax.ScopeTraversalExpr{
		Traversal: hcl.Traversal{hcl.TraverseRoot{Name: "var"}, hcl.TraverseAttr{Name: variable.Name}},
	}
}

func (inv *secretInventory) addArguments(module *eval.Module) {
	resources := module.ListResources()
	for _, provider := range module.Config().Providers.All() {
		resources = append(resources, module.Provider(provider)) // includes unused provider blocks
	}
	for _, resource := range resources {
		for _, instance := range resource.Expand().Instances {
			instance.Walk(func(block *eval.Block) {
				for _, arg := range block.ListArgs() {
					inv.addArgument(arg)
				}
			})
			for _, block := range resource.Config.Provisioners {
				inv.addProvisioner(block, instance.Scope())
			}
		}
	}
}

// addProvisioner adds the credentials in a provisioner or connection block, which has no schema.
func (inv *secretInventory) addProvisioner(block *hclsyntax.Block, scope *eval.Scope) {
	for _, attribute := range config.SortAttributes(block.Body.Attributes) {
		inv.addNamedValue(attribute.Name, scope.NewScopedExpr(attribute.Expr))
	}
	for _, nested := range block.Body.Blocks {
		inv.addProvisioner(nested, scope)
	}
}

func (inv *secretInventory) addArgument(arg *eval.Arg) {
	field := arg.Block.Fields.Get(arg.Name)
	inv.scanExpression(arg.ScopedExpr)
	switch {
	case isCredentialArgument(arg):
		inv.credentials = append(inv.credentials, arg.ScopedExpr)
	case IsSecret(arg):
		inv.containers = append(inv.containers, arg.ScopedExpr)
	case field != nil && len(field.Fields) > 0:
		for _, path := range listPrimitivePaths(arg.ScopedExpr) {
			if isSensitiveAttribute(field, path) {
				inv.containers = append(inv.containers, arg.Select(path...))
			}
		}
	default:
		inv.addPublicExpr(arg.ScopedExpr)
	}
}

func (inv *secretInventory) addPublicExpr(expr eval.ScopedExpr) {
	inv.publicCounts[expr.Expr]++
	if inv.publicCounts[expr.Expr] <= maxSampledInstances {
		inv.publicExprs = append(inv.publicExprs, expr)
	}
}

// addNamedValue adds the credentials in the value of expr, which defines name.
func (inv *secretInventory) addNamedValue(name string, expr eval.ScopedExpr) {
	if expr.Expr == nil {
		return
	}
	if redact.IsSensitiveName(name) {
		inv.addCredentialParts(name, expr)
	}
	inv.scanExpression(expr)
}

// addCredentialParts adds the parts of the value of expr that name or their keys identify as credentials.
func (inv *secretInventory) addCredentialParts(name string, expr eval.ScopedExpr) {
	value := expr.Value()
	if !value.IsKnown() && redact.IsSensitiveName(name) {
		inv.credentials = append(inv.credentials, expr) // a template may still have a literal part
	}
	for _, path := range listPrimitivePaths(expr) {
		if eval.IsCredentialAt(value, name, path) {
			inv.credentials = append(inv.credentials, expr.Select(path...))
		}
		content, _ := eval.AsString(path.SelectValue(value))
		inv.addEmbeddedSecrets(content)
	}
}

func (inv *secretInventory) addEmbeddedSecrets(content string) {
	for _, span := range redact.FindSecrets(content) {
		inv.embeddedSecrets = append(inv.embeddedSecrets, content[span.Start:span.End])
	}
}

// scanExpression adds the credentials that object keys, templates and literals in expr identify.
func (inv *secretInventory) scanExpression(expr eval.ScopedExpr) {
	switch node := expr.Expr.(type) {
	case *hclsyntax.ObjectConsExpr:
		inv.scanObject(expr.Scope, node)
	case *hclsyntax.LiteralValueExpr:
		if !inv.scannedLiterals[node] {
			inv.scannedLiterals[node] = true
			content, _ := eval.AsString(node.Val)
			inv.addEmbeddedSecrets(content)
		}
	case *hclsyntax.TemplateExpr:
		if len(node.Parts) > 1 {
			inv.scanTemplate(expr.Scope, node.Parts)
		}
	case *hclsyntax.FunctionCallExpr:
		inv.scanCall(expr, node)
	case *hclsyntax.ForExpr:
		inv.scanExpression(expr.Scope.NewScopedExpr(node.CollExpr))
		if mayIdentifyCredential(expr.Scope, node.ValExpr) {
			scopes := expr.Scope.ListIterations(node)
			for _, scope := range scopes[:min(len(scopes), maxSampledInstances)] {
				inv.scanExpression(scope.NewScopedExpr(node.ValExpr))
			}
		}
		return
	}
	for _, operand := range hclexpr.ListOperands(expr.Expr) {
		inv.scanExpression(expr.Scope.NewScopedExpr(operand))
	}
}

// mayIdentifyCredential reports whether the source text of expr has a word that is a sensitive name, or a URL.
func mayIdentifyCredential(scope *eval.Scope, expr config.Expr) bool {
	content := string(expr.Range().SliceBytes(scope.Module.Evaluator().Files.Content(expr.Range().Filename)))
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\n\"=:,{}", r) }
	for word := range strings.FieldsFuncSeq(content, isSeparator) {
		if redact.IsSensitiveName(word) {
			return true
		}
	}
	return strings.Contains(content, "://")
}

// scanCall adds the secrets in the format string of call, or in the content of the file that call reads.
func (inv *secretInventory) scanCall(expr eval.ScopedExpr, call *hclsyntax.FunctionCallExpr) {
	if call.Name == "format" && len(call.Args) > 1 {
		inv.scanFormat(expr.Scope, call.Args[0], call.Args[1:])
	}
	if (call.Name == "file" || call.Name == "templatefile") && !inv.scannedLiterals[call] {
		inv.scannedLiterals[call] = true
		content, _ := eval.AsString(expr.Value())
		inv.addEmbeddedSecrets(content)
	}
}

func (inv *secretInventory) scanObject(scope *eval.Scope, object *hclsyntax.ObjectConsExpr) {
	items := map[string]config.Expr{}
	for _, item := range object.Items {
		key := hcl.ExprAsKeyword(item.KeyExpr)
		if key == "" {
			key, _ = eval.AsString(scope.Eval(item.KeyExpr))
		}
		items[key] = item.ValueExpr
		if redact.IsSensitiveName(key) {
			inv.addCredentialParts(key, scope.NewScopedExpr(item.ValueExpr))
		}
	}
	if items["name"] != nil && items["value"] != nil {
		name, _ := eval.AsString(scope.Eval(items["name"]))
		if redact.IsSensitiveName(name) {
			inv.addCredentialParts(name, scope.NewScopedExpr(items["value"]))
		}
	}
}

// scanFormat treats a call of format as a template, if all its verbs are %s and %v.
func (inv *secretInventory) scanFormat(scope *eval.Scope, format config.Expr, args []config.Expr) {
	content, _ := eval.AsString(scope.Eval(format))
	literals := strings.Split(strings.ReplaceAll(content, "%v", "%s"), "%s")
	if len(literals) != len(args)+1 {
		return
	}
	var parts []config.Expr
	for i, literal := range literals {
		parts = append(parts, &hclsyntax.LiteralValueExpr{Val: cty.StringVal(literal)})
		parts = append(parts, args[i:min(i+1, len(args))]...)
	}
	inv.scanTemplate(scope, parts)
}

// scanTemplate adds the interpolations that are in the position of a secret, as in "postgres://app:${var.a}@db".
func (inv *secretInventory) scanTemplate(scope *eval.Scope, parts []config.Expr) {
	var rendered strings.Builder
	offsets := make([]int, len(parts)+1)
	for i, part := range parts {
		content := "Unknown1" // a substitute that redact.FindSecrets accepts as a secret
		if literal, isLiteral := part.(*hclsyntax.LiteralValueExpr); isLiteral {
			content, _ = eval.AsString(literal.Val)
		}
		rendered.WriteString(content)
		offsets[i+1] = rendered.Len()
	}
	spans := redact.FindSecrets(rendered.String())
	for i, part := range parts {
		for len(spans) > 0 && spans[0].End <= offsets[i] {
			spans = spans[1:]
		}
		_, isLiteral := part.(*hclsyntax.LiteralValueExpr)
		switch {
		case isLiteral || len(spans) == 0 || spans[0].Start >= offsets[i+1]:
		case spans[0] == redact.Span{Start: offsets[i], End: offsets[i+1]}:
			inv.addCredentialParts("password", scope.NewScopedExpr(part))
		default:
			inv.containers = append(inv.containers, scope.NewScopedExpr(part))
		}
	}
}
