package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"strings"
	"testing"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/testutil"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Run string
			Dir string `json:"working-directory"`
			Env map[string]string
		}
	}
}

func readAction(t *testing.T) (a action) {
	content := readFile(t, repositoryRoot, "action.yml")
	value, err := ctyyaml.Standard.Unmarshal([]byte(content), cty.DynamicPseudoType)
	if err != nil {
		t.Fatal(err)
	}
	text, err := ctyjson.Marshal(value, value.Type())
	if err := errors.Join(err, json.Unmarshal(text, &a)); err != nil {
		t.Fatal(err)
	}
	return a
}

var expressionPattern = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)

// runSteps runs the shell steps as a runner with an empty cache would, and stops at the first failure.
func (a action) runSteps(s shell, inputs map[string]string) (output string, status int) {
	context := map[string]string{"github.action_path": repositoryRoot}
	for name, input := range a.Inputs {
		context["inputs."+name] = cmp.Or(inputs[name], input.Default)
	}
	expandExpressions := func(text string) string {
		return expressionPattern.ReplaceAllStringFunc(text, func(match string) string {
			return context[expressionPattern.FindStringSubmatch(match)[1]]
		})
	}
	for _, step := range a.Runs.Steps {
		if strings.Contains(step.Run, "${{") {
			s.t.Fatalf("an expression is pasted into a script:\n%s", step.Run)
		}
		stepShell := s
		stepShell.dir = cmp.Or(expandExpressions(step.Dir), s.dir)
		for name, value := range step.Env {
			stepShell = stepShell.withEnv(name + "=" + expandExpressions(value))
		}
		stepOutput, status := stepShell.tryRun("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		output += stepOutput
		if status != 0 {
			return output, status
		}
	}
	return output, 0
}

func TestActionRuns(t *testing.T) {
	const shellSyntax = "-a b; $(exit 3) 'c'"
	a := readAction(t)
	temp := t.TempDir()
	s := newShell(t, nil).withGo().withEnv("RUNNER_OS=Linux", "RUNNER_ARCH=X64", "RUNNER_TEMP="+temp,
		"GITHUB_OUTPUT="+temp+"/output", "GITHUB_STEP_SUMMARY="+temp+"/summary")
	s.commitFiles(map[string]string{
		"envs/old/main.tf":       invalidConfig,
		shellSyntax + "/main.tf": "variable \"a\" {}\nvariable \"b\" {}\n",
	})
	s.commitFiles(map[string]string{"envs/a/main.tf": validConfig, "envs/b/main.tf": invalidConfig})
	type inputs = map[string]string
	tests := []struct {
		inputs inputs
		status int
		output string
	}{
		{status: 2, output: "has no .tf"},
		{inputs: inputs{"directory": shellSyntax}, output: "No errors"},
		{inputs: inputs{"directory": shellSyntax, "engine": "tofu@none"}, status: 2, output: "--engine tofu@none"},
		{inputs: inputs{"directory": shellSyntax, "fail-on": "unchecked"}, status: 1, output: "::notice"},
		{
			inputs: inputs{"directory": shellSyntax, "fail-on": "unchecked", "args": "--var a=*\n--var=b=2\n"},
			output: "No errors",
		},
		{inputs: inputs{"recursive": "yes"}, status: 2, output: "--recursive"},
		{inputs: inputs{"recursive": "true", "changed": "HEAD~", "shard": "1/2"}, output: "No errors"},
		{
			inputs: inputs{"recursive": "true", "changed": "HEAD~", "shard": "2/2", "sarif-file": "a b.sarif"},
			status: 1,
			output: "::error title=willapply%3A undeclared-reference,file=envs/b/main.tf,line=1",
		},
	}
	for _, test := range tests {
		output, status := a.runSteps(s, test.inputs)
		if status != test.status || !strings.Contains(output, test.output) {
			t.Errorf("%q: exit status %d, expected %d and %q:\n%s", test.inputs, status, test.status, test.output, output)
		}
	}
	assertContainsAll(t, readFile(t, temp, "summary"), "### willapply: 1 error", "envs/b/main.tf:1")
	assertContainsAll(t, readFile(t, s.dir, "a b.sarif"), `"uri": "envs/b/main.tf"`)
	outputs := readFile(t, temp, "output")
	if !regexp.MustCompile(`^key=willapply-Linux-X64-[0-9a-f]{40}\n`).MatchString(outputs) {
		t.Errorf("the outputs are %q", outputs)
	}
}

// TestActionLints validates the example workflows against action.yml with actionlint.
// actionlint does not read an action's steps, so the test copies them into a workflow.
func TestActionLints(t *testing.T) {
	actionlint := testutil.FindExecutable(t, "actionlint", "1.7.12")
	text := readFile(t, repositoryRoot, "action.yml")
	workflow := "on:\n  workflow_call:\n    inputs:\n"
	for name := range readAction(t).Inputs {
		workflow += "      " + name + ": {type: string}\n"
	}
	_, steps, _ := strings.Cut(text, "  steps:\n")
	files := map[string]string{
		"action/action.yml":           text,
		".github/workflows/steps.yml": workflow + "jobs:\n  steps:\n    runs-on: ubuntu-latest\n    steps:\n" + steps,
	}
	for _, name := range []string{"pull-request.yml", "code-scanning.yml"} {
		example := readFile(t, repositoryRoot, "examples/ci", name)
		files[".github/workflows/"+name] = strings.Replace(example, "uses: OWNER/willapply@main", "uses: ./action", 1)
	}
	s := newShell(t, files)
	s.commitFiles(nil)
	s.mustRun(actionlint)

	const example = ".github/workflows/pull-request.yml"
	s.commitFiles(map[string]string{example: strings.Replace(files[example], "recursive:", "recurse:", 1)})
	output, _ := s.tryRun(actionlint)
	assertContainsAll(t, output, `input "recurse" is not defined`)
}
