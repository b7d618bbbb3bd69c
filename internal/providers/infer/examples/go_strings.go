package examples

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// addGoFile adds the configurations in a Go test file. It ignores the parts of content that have syntax errors.
func (c *collector) addGoFile(filePath string, content []byte) {
	file, _ := parser.ParseFile(token.NewFileSet(), filePath, content, parser.SkipObjectResolution)
	callsByName := map[string][]*ast.CallExpr{}
	for node := range ast.Preorder(file) {
		if call, isCall := node.(*ast.CallExpr); isCall {
			name := getIdentifier(call.Fun)
			callsByName[name] = append(callsByName[name], call)
		}
	}
	for _, declaration := range file.Decls {
		// The empty binding leaves all parameters unknown.
		bindings := []binding{nil}
		if function, isFunction := declaration.(*ast.FuncDecl); isFunction {
			c.addMapConfigs(filePath, function)
			for _, call := range callsByName[function.Name.Name] {
				bindings = append(bindings, bindParameters(function, call))
			}
		}
		c.addStringConfigs(filePath, declaration, bindings)
	}
}

// binding contains the parameters to which one call passes a literal.
type binding map[string]string

func bindParameters(function *ast.FuncDecl, call *ast.CallExpr) binding {
	var names []*ast.Ident
	for _, parameters := range function.Type.Params.List {
		names = append(names, parameters.Names...)
	}
	literals := binding{}
	for i, argument := range call.Args[:min(len(call.Args), len(names))] {
		if literal, ok := parseLiteral(argument); ok {
			literals[names[i].Name] = literal
		}
	}
	return literals
}

// addStringConfigs adds the blocks in the raw strings of declaration. A format string is expanded for each binding.
func (c *collector) addStringConfigs(filePath string, declaration ast.Decl, bindings []binding) {
	operandsByFormat := map[ast.Node][]ast.Expr{}
	for node := range ast.Preorder(declaration) {
		if call, isCall := node.(*ast.CallExpr); isCall && len(call.Args) > 0 {
			operandsByFormat[call.Args[0]] = call.Args[1:]
		}
		literal, isLiteral := node.(*ast.BasicLit)
		if !isLiteral || !strings.HasPrefix(literal.Value, "`") {
			continue
		}
		for i, literals := range bindings {
			if i == 0 || len(literals) > 0 {
				c.addBlocks(filePath, expandFormat(strings.Trim(literal.Value, "`"), operandsByFormat[node], literals))
			}
		}
	}
}

// verbPattern captures the operand index and the letter of a fmt verb. It also matches %% and the named
// placeholders of the google provider's tests.
var verbPattern = regexp.MustCompile(`%(?:\[(\d+)\])?[\d.]*([a-z])|%%|%\{\w+\}`)

// expandFormat replaces each verb in format with its operand, or with a reference if the operand is not in literals.
func expandFormat(format string, operands []ast.Expr, literals binding) string {
	var expanded strings.Builder
	var position, operandNumber int
	for _, match := range verbPattern.FindAllStringSubmatchIndex(format, -1) {
		expanded.WriteString(format[position:match[0]])
		position = match[1]
		verb := format[match[0]:match[1]]
		if verb == "%%" {
			expanded.WriteString("%")
			continue
		}
		operandNumber++
		if match[2] >= 0 {
			operandNumber, _ = strconv.Atoi(format[match[2]:match[3]]) // the group contains digits
		}
		var operandName string
		if operandNumber >= 1 && operandNumber <= len(operands) {
			operandName = getIdentifier(operands[operandNumber-1])
		}
		literal, isKnown := literals[operandName]
		linePrefix := format[strings.LastIndexByte(format[:match[0]], '\n')+1 : match[0]]
		switch {
		case isKnown && strings.HasSuffix(verb, "q"):
			expanded.WriteString(strconv.Quote(literal))
		case isKnown:
			expanded.WriteString(literal)
		case strings.Count(linePrefix, `"`)%2 == 1:
			expanded.WriteString("${var.unknown}")
		case strings.TrimSpace(linePrefix) != "":
			expanded.WriteString("var.unknown")
		}
	}
	return expanded.String() + format[position:]
}

// parseLiteral returns the value of a string, number or boolean literal.
func parseLiteral(expression ast.Expr) (value string, ok bool) {
	literal, isLiteral := expression.(*ast.BasicLit)
	switch {
	case !isLiteral:
		name := getIdentifier(expression)
		return name, slices.Contains([]string{"true", "false"}, name)
	case literal.Kind != token.STRING:
		return literal.Value, true
	}
	value, err := strconv.Unquote(literal.Value)
	return value, err == nil
}

// getIdentifier returns the name in expression, or the empty string if expression is not an identifier.
func getIdentifier(expression ast.Expr) string {
	if identifier, ok := expression.(*ast.Ident); ok {
		return identifier.Name
	}
	return ""
}
