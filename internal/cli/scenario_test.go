package cli_test

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/rules"
	"willapply/internal/testutil"
)

// A scenario is a root module in testdata/scenarios. Comments annotate the lines of the expected findings:
//
//	name = "Bad" # error[invalid-value] substring of the summary, detail, condition or remedy
//	size = 3     # trace substring of a trace note
//
// The archive comment annotates findings without a location. It may also contain these directives:
//
//	args:   flags of the check command
//	env:    NAME=VALUE environment variables
//	oracle: engines whose plan must fail if and only if check reports an error before apply
type scenario struct {
	header        string
	files         map[string]string
	args          []string
	env           []string
	oracleEngines []string
}

func readScenario(t *testing.T, path string) scenario {
	var s scenario
	s.header, s.files = readArchive(t, path)
	for line := range strings.Lines(s.header) {
		directive, values, _ := strings.Cut(line, ":")
		switch directive {
		case "args":
			s.args = append(s.args, strings.Fields(values)...)
		case "env":
			s.env = append(s.env, strings.Fields(values)...)
		case "oracle":
			s.oracleEngines = append(s.oracleEngines, strings.Fields(values)...)
		}
	}
	return s
}

// forEachScenario calls runTest in one subtest per scenario.
func forEachScenario(t *testing.T, runTest func(*testing.T, scenario)) {
	paths, _ := filepath.Glob("testdata/scenarios/*.txtar")
	if len(paths) == 0 {
		t.Fatal("testdata/scenarios contains no archives")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) { runTest(t, readScenario(t, path)) })
	}
}

// runCheck checks files with the flags and environment of the scenario.
func (s scenario) runCheck(t *testing.T, files map[string]string) checkResult {
	for _, entry := range s.env {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return runJSONCheck(t, testutil.WriteTempFiles(t, files), s.args...)
}

var annotationPattern = regexp.MustCompile(
	`# ((?:error|warning)\[[\w.-]+\]|trace) ?([^#\r\n"]*(?:"[^"#\r\n]*"[^#\r\n"]*)*)`)

// An annotation describes an expected finding or trace step.
type annotation struct {
	location location
	// kind is "trace" or "SEVERITY[RULE]".
	kind      string
	substring string
}

func (s scenario) parseAnnotations() []annotation {
	files := maps.Clone(s.files)
	files[""] = s.header
	var annotations []annotation
	for name, content := range files {
		for index, line := range strings.Split(content, "\n") {
			var lineLocation location
			if name != "" {
				lineLocation = location{File: name, Line: index + 1}
			}
			for _, match := range annotationPattern.FindAllStringSubmatch(line, -1) {
				substring := strings.TrimSpace(match[2])
				annotations = append(annotations, annotation{location: lineLocation, kind: match[1], substring: substring})
			}
		}
	}
	return annotations
}

// appliesTo reports whether f has the location, severity and rule of the annotation.
func (a annotation) appliesTo(f finding) bool {
	return f.Location == a.location && strings.HasPrefix(f.String(), a.kind)
}

func (a annotation) matchesFinding(f finding) bool {
	if a.kind == "trace" {
		return slices.ContainsFunc(f.Trace, func(step traceStep) bool {
			return step.Location == a.location && strings.Contains(step.Note, a.substring)
		})
	}
	return a.appliesTo(f) && strings.Contains(f.String(), a.substring)
}

func isCloudFinding(f finding) bool {
	_, _, isCloudRule := rules.FindCloudRule(f.Rule)
	return isCloudRule
}

// assertAnnotations asserts that each annotation matches a finding of result, and that each finding is annotated.
// Findings of cloud rules are ignored unless the scenario annotates at least one such finding.
func (s scenario) assertAnnotations(t *testing.T, result checkResult) {
	t.Helper()
	annotations := s.parseAnnotations()
	for _, expected := range annotations {
		if !slices.ContainsFunc(result.Findings, expected.matchesFinding) {
			t.Errorf("%s: expected %s %s", expected.location, expected.kind, expected.substring)
		}
	}
	isAnnotated := func(f finding) bool {
		return slices.ContainsFunc(annotations, func(a annotation) bool { return a.appliesTo(f) })
	}
	testsCloudRules := slices.ContainsFunc(result.Findings, func(f finding) bool {
		return isCloudFinding(f) && isAnnotated(f)
	})
	for _, actual := range result.Findings {
		if !isAnnotated(actual) && (testsCloudRules || !isCloudFinding(actual)) {
			t.Errorf("%s: unexpected %s", actual.Location, actual)
		} else if t.Failed() {
			t.Logf("%s: %s %v", actual.Location, actual, actual.Trace)
		}
	}
	for _, item := range result.Unchecked {
		if strings.Contains(item.Why, "willapply failed") {
			t.Errorf("internal error: %v", item)
		}
	}
}

func TestScenarios(t *testing.T) {
	forEachScenario(t, func(t *testing.T, s scenario) { s.assertAnnotations(t, s.runCheck(t, s.files)) })
}

// TestScenariosWithWindowsEncoding uses CRLF line endings, and a byte order mark in files where the engines accept it.
func TestScenariosWithWindowsEncoding(t *testing.T) {
	forEachScenario(t, func(t *testing.T, s scenario) {
		files := map[string]string{}
		for name, content := range s.files {
			if !strings.HasSuffix(name, ".json") && !strings.HasSuffix(name, ".tfstate") {
				content = "\ufeff" + content
			}
			files[name] = strings.ReplaceAll(content, "\n", "\r\n")
		}
		s.assertAnnotations(t, s.runCheck(t, files))
	})
}

func TestScenariosAgreeWithEngines(t *testing.T) {
	forEachScenario(t, func(t *testing.T, s scenario) {
		for _, engine := range testutil.Engines {
			product, _, _ := strings.Cut(string(engine), "@")
			if slices.Contains(s.oracleEngines, product) {
				s.compareWithEngine(t, engine)
			}
		}
	})
}

// compareWithEngine asserts that the engine's plan fails if and only if check reports an error before apply.
// The engine stops at its first errors, so the comparison repeats with those lines removed.
func (s scenario) compareWithEngine(t *testing.T, engine testutil.Engine) {
	workspace := engine.NewWorkspace(t, s.files)
	workspace.Env = append(workspace.Env, s.env...)
	for name, version := range map[string]string{"google": "7.33.0", "null": "3.3.0", "random": "3.9.0"} {
		workspace.AddProvider(name, version, testutil.FindProvider(t, name, version))
	}
	varFlags := slices.DeleteFunc(slices.Clone(s.args), func(arg string) bool { return !strings.HasPrefix(arg, "-var") })
	_, initStderr, isInitialized := workspace.TryRun("init")
	files := maps.Clone(s.files)
	for {
		predictedErrors := slices.DeleteFunc(s.runCheck(t, files).Findings, func(f finding) bool {
			return f.Severity != "error" || f.FailsAt == "apply"
		})
		engineErrors := []testutil.Diagnostic{{Summary: string(initStderr)}}
		if isInitialized {
			engineErrors = workspace.CollectErrors("plan", varFlags...)
		}
		if (len(predictedErrors) == 0) != (len(engineErrors) == 0) {
			t.Fatalf("willapply reports %v\n%s reports %+v", predictedErrors, engine, engineErrors)
		}
		if !clearErrorLines(files, engineErrors) {
			return
		}
		testutil.WriteFiles(t, workspace.Dir, files)
	}
}

// clearErrorLines empties the line of each diagnostic if the line has an error annotation and balanced braces.
// It reports whether files changed.
func clearErrorLines(files map[string]string, diagnostics []testutil.Diagnostic) bool {
	isChanged := false
	for _, diagnostic := range diagnostics {
		name := diagnostic.Range.Filename
		if files[name] == "" {
			continue
		}
		lines := strings.Split(files[name], "\n")
		lineIndex := diagnostic.Range.Start.Line - 1
		code, _, isAnnotated := strings.Cut(lines[lineIndex], "# error")
		if isAnnotated && strings.Count(code, "{") == strings.Count(code, "}") {
			lines[lineIndex] = ""
			files[name] = strings.Join(lines, "\n")
			isChanged = true
		}
	}
	return isChanged
}
