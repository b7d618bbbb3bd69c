package eval

import (
	"bytes"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/eval/funcs"
	"willapply/internal/limit"
	"willapply/internal/source"
)

// maxTemplateDepth is the nesting depth at which a recursive template call returns unknown.
const maxTemplateDepth = 16

// evalTemplateCall implements templatefile if isFile is true, and otherwise templatestring.
func (s *Scope) evalTemplateCall(call *hclsyntax.FunctionCallExpr, isFile bool) (cty.Value, hcl.Diagnostics) {
	const invalidArgument = "Invalid function argument"
	ev := s.Module.ev
	if diags := s.checkTerraformTemplateCall(call, isFile); diags != nil {
		return unknown, diags
	}
	templateArg := s.evalOperand(call.Args[0])
	variablesArg := s.evalOperand(call.Args[1])
	if diags := append(templateArg.diags, variablesArg.diags...); diags.HasErrors() {
		return unknown, diags
	}
	variables, marks := variablesArg.value.Unmark()
	pathOrContent, isString := AsString(templateArg.value)
	switch ty := variables.Type(); {
	case !templateArg.value.IsKnown() || s.templateDepth >= maxTemplateDepth:
		return unknown.WithSameMarks(templateArg.value, variablesArg.value), nil
	case !isString:
		return unknown, newErrorDiags(templateArg.Range(), invalidArgument, "The first argument must be a string.")
	case variables.IsNull() || !ty.IsObjectType() && !ty.IsMapType() && ty != cty.DynamicPseudoType:
		return unknown, newErrorDiags(variablesArg.Range(), invalidArgument, "The template's variables must be a map.")
	}
	parseTemplate := ev.parseTemplateString
	if isFile {
		parseTemplate = ev.parseTemplateFile
	}
	body, diags := parseTemplate(pathOrContent, templateArg.Range())
	if diags.HasErrors() || !variables.IsKnown() {
		return unknown.WithSameMarks(templateArg.value, variablesArg.value), diags
	}
	diags = checkTemplateVariables(body, variables, variablesArg.Range())
	if diags.HasErrors() {
		return unknown, diags
	}

	templateLoop := &loop{collection: s.NewScopedExpr(call.Args[1]), isTemplate: true}
	bodyScope := s.newChild(templateLoop, Element{Value: variables.WithMarks(marks)})
	bodyScope.templateDepth++
	ev.chargeSteps(stepsPerTemplate)
	ev.chargeTraversal(variables)
	value, diags := bodyScope.evalExpr(body)
	// A template string has no source lines to display, and the path of a template file may be sensitive.
	if diags.HasErrors() && (!isFile || templateArg.value.IsMarked()) {
		return unknown, wrapTemplateError(templateArg.Range(), diags[0])
	}
	if !diags.HasErrors() && ev.Engine.Product == engine.Terraform {
		value, diags = ev.convertTerraformTemplateResult(call, value, isFile)
	}
	// Except in OpenTofu's templatestring, a marked variable marks the result even if the template does not use it.
	if isFile || ev.Engine.Product == engine.Terraform {
		_, nestedMarks := variables.UnmarkDeep()
		value = value.WithMarks(nestedMarks)
	}
	return value.WithSameMarks(templateArg.value, variablesArg.value), diags
}

// checkTerraformTemplateCall returns an error if call violates a restriction that only Terraform has.
func (s *Scope) checkTerraformTemplateCall(call *hclsyntax.FunctionCallExpr, isFile bool) hcl.Diagnostics {
	if s.Module.ev.Engine.Product != engine.Terraform {
		return nil
	}
	if s.templateDepth > 0 {
		return newEngineErrorDiags(call, "a template cannot call templatefile or templatestring")
	}
	if _, isReference := config.ExtractNames(call.Args[0]); !isFile && !isReference {
		return newEngineErrorDiags(call, "the template must be a reference, such as local.template")
	}
	return nil
}

// convertTerraformTemplateResult checks value, the result of a template. A template that consists of one interpolation
// can have a result of any type.
func (ev *Evaluator) convertTerraformTemplateResult(
	call *hclsyntax.FunctionCallExpr, value cty.Value, isFile bool,
) (cty.Value, hcl.Diagnostics) {
	if value.IsNull() && ev.Engine.Has(engine.NewSince("1.11", "")) {
		return unknown, newEngineErrorDiags(call, "the result of the template must not be null")
	}
	if isFile {
		return value, nil
	}
	converted, err := convert.Convert(value, cty.String)
	if err != nil {
		return unknown, newEngineErrorDiags(call, "the result of the template must be a string")
	}
	return converted, nil
}

func newEngineErrorDiags(call *hclsyntax.FunctionCallExpr, err funcs.EngineError) hcl.Diagnostics {
	diags := newErrorDiags(call.Range(), "Error in function call", "%s", FormatSentence(err))
	diags[0].Extra = err
	return diags
}

// checkTemplateVariables returns an error at argRange for the first key of variables that is not an identifier, or
// else for the first symbol in body that is not a key of variables.
func checkTemplateVariables(body config.Expr, variables cty.Value, argRange hcl.Range) (diags hcl.Diagnostics) {
	for key := range variables.Elements() {
		if name := key.AsString(); name != openAttribute && !isIdentifier(name) {
			return newErrorDiags(argRange, "Invalid template variable name",
				"The key %q must start with a letter or _, and contain only letters, digits, _ and -.", name)
		}
	}
	config.Visitor{OnReference: func(traversal hcl.Traversal) {
		name := traversal.RootName()
		_, lookupDiags := traverseValue(variables, hcl.Traversal{hcl.TraverseAttr{Name: name}})
		if diags == nil && lookupDiags.HasErrors() {
			diags = newErrorDiags(argRange, "Missing template variable",
				"The template references %q on line %d, and this map has no such key.",
				name, traversal.SourceRange().Start.Line)
		}
	}}.VisitExprs(body)
	return diags
}

// isIdentifier is hclsyntax.ValidIdentifier, without running the scanner for a typical name.
func isIdentifier(name string) bool {
	isTypical := name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == ""
	return isTypical || hclsyntax.ValidIdentifier(name)
}

func wrapTemplateError(argRange hcl.Range, cause *hcl.Diagnostic) hcl.Diagnostics {
	diags := newErrorDiags(argRange, cause.Summary, "In the template: %s", cause.Detail)
	if origin, ok := cause.Extra.(*errorOrigin); ok {
		if err, ok := origin.originalExtra.(funcs.EngineError); ok {
			diags[0].Extra = err
		}
	}
	return diags
}

func (ev *Evaluator) parseTemplateString(content string, argRange hcl.Range) (config.Expr, hcl.Diagnostics) {
	ev.chargeSteps(int64(len(content)))
	body, diags := limit.ParseTemplate([]byte(content), argRange.Filename, argRange.Start)
	if limitErr, ok := limit.FindError(diags); ok {
		abortIfExceeded(argRange, limitErr)
	}
	if diags.HasErrors() {
		return nil, wrapTemplateError(argRange, diags[0])
	}
	return body, nil
}

// parseTemplateFile reads and parses the template at path, and caches the result if it is valid.
func (ev *Evaluator) parseTemplateFile(path string, argRange hcl.Range) (config.Expr, hcl.Diagnostics) {
	if body, ok := ev.templates[path]; ok {
		return body, nil
	}
	absolutePath, err := funcs.ResolveFile(ev.Files.RootDirectory, path)
	var content []byte
	if err == nil {
		content, err = source.ReadRegular(absolutePath)
	}
	if err != nil {
		diags := newErrorDiags(argRange, "Error in function call", "Cannot render the template: %v.", err)
		diags[0].Extra = err
		return nil, diags
	}
	filename := ev.Files.Name(absolutePath)
	ev.Files.SetContent(filename, content)
	body, diags := parseTemplateInChunks(content, filename)
	if limitErr, ok := limit.FindError(diags); ok {
		abortIfExceeded(*diags[0].Subject, limitErr)
	}
	if diags.HasErrors() {
		return nil, diags[:1]
	}
	ev.templates[path] = body
	return body, nil
}

// parseTemplateInChunks parses content in chunks of complete lines, because HCL takes quadratic time in the number of
// consecutive literal lines.
func parseTemplateInChunks(content []byte, filename string) (config.Expr, hcl.Diagnostics) {
	const minChunkSize = 4 << 10
	template := &hclsyntax.TemplateExpr{}
	start := hcl.InitialPos
	chunkSize := minChunkSize
	for {
		remaining := content[start.Byte:]
		end := min(chunkSize, len(remaining))
		end += len(getFirstLine(remaining[end:]))
		chunk, diags := limit.ParseTemplate(remaining[:end], filename, start)
		isLast := end == len(remaining)
		_, exceedsLimit := limit.FindError(diags) // a longer chunk would exceed the limit too
		if exceedsLimit || isLast && (diags.HasErrors() || len(template.Parts) == 0) {
			return chunk, diags
		}
		// The chunk must not end inside a directive, or before a strip marker that trims its trailing whitespace.
		if diags.HasErrors() || bytes.Contains(getFirstLine(remaining[end:]), []byte("{~")) {
			chunkSize *= 2
			continue
		}
		template.Parts = append(template.Parts, chunk)
		if isLast {
			template.SrcRange = hcl.RangeBetween(template.Parts[0].Range(), chunk.Range())
			return template, nil
		}
		chunkSize = minChunkSize
		lineCount := bytes.Count(remaining[:end], []byte("\n"))
		start = hcl.Pos{Line: start.Line + lineCount, Column: 1, Byte: start.Byte + end}
	}
}

// getFirstLine returns the first line of content, including its newline.
func getFirstLine(content []byte) []byte {
	for line := range bytes.Lines(content) {
		return line
	}
	return nil
}
