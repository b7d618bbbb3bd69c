package apply_test

import (
	"bytes"
	"context"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"willapply/internal/apply"
	"willapply/internal/cache"
	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/live"
	"willapply/internal/testutil"
)

// outputBuffer collects the output of the engine and of willapply. It is safe for concurrent use.
type outputBuffer struct {
	mutex   sync.Mutex
	content bytes.Buffer
	// onWrite, if set, is called with the whole output after each write.
	onWrite func(output string)
}

func (b *outputBuffer) Write(data []byte) (int, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.content.Write(data)
	if b.onWrite != nil {
		b.onWrite(b.content.String())
	}
	return len(data), nil
}

func (b *outputBuffer) String() string {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.content.String()
}

// fixture is a root module in which both the plain engine and willapply run.
type fixture struct {
	*testutil.Workspace
	t      *testing.T
	engine testutil.Engine
	cache  cache.Dir
}

func newFixture(t *testing.T, engine testutil.Engine, files map[string]string, env ...string) fixture {
	workspace := engine.NewWorkspace(t, files)
	workspace.Env = append(workspace.Env, env...)
	return fixture{Workspace: workspace, t: t, engine: engine, cache: cache.Dir(t.TempDir())}
}

// newChangedFixture applies the configuration before with the plain engine, and then writes after to main.tf.
func newChangedFixture(t *testing.T, engine testutil.Engine, before, after string) fixture {
	f := newFixture(t, engine, map[string]string{"main.tf": before})
	f.Run("apply", "-auto-approve")
	f.writeFile("main.tf", after)
	return f
}

// runForEachEngine runs test in parallel subtests for Terraform and OpenTofu.
func runForEachEngine(t *testing.T, test func(*testing.T, testutil.Engine)) {
	t.Parallel()
	for _, engine := range testutil.Engines {
		t.Run(string(engine), func(t *testing.T) {
			t.Parallel()
			test(t, engine)
		})
	}
}

func (f fixture) writeFile(name, content string) {
	testutil.WriteFiles(f.t, f.Dir, map[string]string{name: content})
}

func (f fixture) readFile(name string) string {
	content, err := os.ReadFile(filepath.Join(f.Dir, name))
	if err != nil {
		f.t.Fatal(err)
	}
	return string(content)
}

func (f fixture) newCheckOptions() check.Options {
	return check.Options{
		Dir:          f.Dir,
		Engine:       f.engine.Path(f.t),
		Environ:      f.Env,
		EmbeddedOnly: true,
		Cache:        f.cache,
		Account:      live.Options{Timeout: time.Minute},
	}
}

// option modifies the options of a run, which are those of --auto-approve by default.
type option func(*apply.Options)

func withDestroy(options *apply.Options) { options.Destroy = true }

func withDryRun(options *apply.Options) { options.DryRun = true }

func withVariable(assignment string) option {
	return func(options *apply.Options) { options.Vars = append(options.Vars, config.VarFlag{Value: assignment}) }
}

// withAnswers makes the run interactive. It appends each question to questions, and answers with the result of answer.
func withAnswers(questions *[]string, answer func(question string) bool) option {
	return func(options *apply.Options) {
		options.AutoApprove = false
		options.Prompt = func(_ context.Context, question string) bool {
			*questions = append(*questions, question)
			return answer(question)
		}
	}
}

func answerYes(string) bool { return true }

// withOutputHook calls hook once, as soon as the output matches pattern.
func withOutputHook(pattern string, hook func()) option {
	expression := regexp.MustCompile(pattern)
	return func(options *apply.Options) {
		buffer := options.Stdout.(*outputBuffer)
		buffer.onWrite = func(output string) {
			if expression.MatchString(output) {
				buffer.onWrite = nil
				hook()
			}
		}
	}
}

// runResult is the outcome of one run of willapply.
type runResult struct {
	t      *testing.T
	output string
	err    error
}

func (f fixture) runApply(ctx context.Context, modifiers ...option) runResult {
	output := &outputBuffer{}
	options := apply.Options{
		Options:     f.newCheckOptions(),
		AutoApprove: true,
		CommonFlags: []string{"-no-color"},
		Stdout:      output,
		Stderr:      output,
	}
	for _, modify := range modifiers {
		modify(&options)
	}
	err := apply.Run(ctx, options)
	return runResult{t: f.t, output: output.String(), err: err}
}

// requireSuccess fails the test unless the run succeeded and printed every one of fragments.
func (r runResult) requireSuccess(fragments ...string) runResult {
	r.t.Helper()
	return r.require(nil, fragments)
}

// requireStop fails the test unless the run returned ErrStopped and printed every one of fragments.
func (r runResult) requireStop(fragments ...string) runResult {
	r.t.Helper()
	return r.require(apply.ErrStopped, fragments)
}

func (r runResult) require(expectedErr error, fragments []string) runResult {
	r.t.Helper()
	if !errors.Is(r.err, expectedErr) {
		r.t.Fatalf("Run returned %v, expected %v. Output:\n%s", r.err, expectedErr, r.output)
	}
	for _, fragment := range fragments {
		if !strings.Contains(r.output, fragment) {
			r.t.Fatalf("the output does not contain %q:\n%s", fragment, r.output)
		}
	}
	return r
}

// listCommands returns the printed command lines that run command with the engine.
func (r runResult) listCommands(command string) []string {
	return regexp.MustCompile(`(?m)^[^#\n]*/(?:terraform|tofu) -chdir=\S+ `+command+` .*$`).FindAllString(r.output, -1)
}

// stateFile contains the parts of a local state that tests inspect or modify.
type stateFile struct {
	Version          int                       `json:"version"`
	TerraformVersion string                    `json:"terraform_version"`
	Serial           int                       `json:"serial"`
	Lineage          string                    `json:"lineage"`
	Outputs          map[string]jsontext.Value `json:"outputs"`
	Resources        []*stateResource          `json:"resources"`
}

type stateResource struct {
	Module    string          `json:"module,omitempty"`
	Mode      string          `json:"mode"`
	Type      string          `json:"type"`
	Name      string          `json:"name"`
	Provider  string          `json:"provider"`
	Instances []stateInstance `json:"instances"`
}

type stateInstance struct {
	Key                 jsontext.Value            `json:"index_key,omitempty"`
	Status              string                    `json:"status,omitempty"`
	Deposed             string                    `json:"deposed,omitempty"`
	Attributes          map[string]jsontext.Value `json:"attributes"`
	Dependencies        []string                  `json:"dependencies,omitempty"`
	CreateBeforeDestroy bool                      `json:"create_before_destroy,omitempty"`
}

func (i stateInstance) ID() string { return strings.Trim(string(i.Attributes["id"]), `"`) }

func (f fixture) readState() *stateFile {
	state := &stateFile{}
	if err := json.Unmarshal([]byte(f.readFile("terraform.tfstate")), state); err != nil {
		f.t.Fatal(err)
	}
	return state
}

// indexObjects returns the managed objects by address, with the key of a deposed object as apply prints it.
func (s *stateFile) indexObjects() map[string]stateInstance {
	objects := map[string]stateInstance{}
	for _, resource := range s.Resources {
		for _, instance := range resource.Instances {
			address := strings.TrimPrefix(resource.Module+"."+resource.Type+"."+resource.Name, ".")
			if instance.Key != nil {
				address += fmt.Sprintf("[%s]", instance.Key)
			}
			if instance.Deposed != "" {
				address += " (deposed " + instance.Deposed + ")"
			}
			if resource.Mode == "managed" {
				objects[address] = instance
			}
		}
	}
	return objects
}

// listIDs returns the sorted ids of the managed objects in the state.
func (f fixture) listIDs() []string {
	var ids []string
	for _, object := range f.readState().indexObjects() {
		ids = append(ids, object.ID())
	}
	slices.Sort(ids)
	return ids
}

// addDeposedObject adds to the named managed resource what a failed create_before_destroy replacement leaves behind.
func (f fixture) addDeposedObject(resourceName string) {
	state := f.readState()
	for _, resource := range state.Resources {
		if resource.Name != resourceName || resource.Mode != "managed" {
			continue
		}
		deposed := resource.Instances[0]
		deposed.Deposed = "00000001"
		deposed.CreateBeforeDestroy = true
		deposed.Attributes = map[string]jsontext.Value{"id": jsontext.Value(`"deposed"`)}
		resource.Instances = append(resource.Instances, deposed)
		break
	}
	content, err := json.Marshal(state)
	if err != nil {
		f.t.Fatal(err)
	}
	f.writeFile("terraform.tfstate", string(content))
}

// isConverged reports whether the plain engine plans no changes.
func (f fixture) isConverged() bool {
	_, _, ok := f.TryRun("plan", "-detailed-exitcode")
	return ok
}
