package apply_test

import (
	"cmp"
	"context"
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"willapply/internal/apply"
	"willapply/internal/change"
	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/graph"
	"willapply/internal/testutil"
)

// TestRandomChanges applies random changes with create_before_destroy, deposed objects, replace_triggered_by,
// volatile triggers, moved blocks and interrupts. The plain engine is the oracle: its plan gives the approved
// operations, and its apply of the new configuration to an empty state gives the final state.
// WILLAPPLY_PAIRS sets the number of changes.
func TestRandomChanges(t *testing.T) {
	providers := testutil.StartTestProviders(t, "cloud", "kube")
	changeCount, _ := strconv.Atoi(cmp.Or(os.Getenv("WILLAPPLY_PAIRS"), "16"))
	seed, _ := strconv.ParseUint(cmp.Or(os.Getenv("WILLAPPLY_SEED"), "1"), 10, 64)
	var mutex sync.Mutex
	counts := map[string]int{}
	t.Run("change", func(t *testing.T) {
		for index := range changeCount {
			t.Run(fmt.Sprint(index), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(seed, uint64(index)))
				trial := newRandomTrial(t, testutil.Engines[index%2], providers, random)
				trial.run(random)
				mutex.Lock()
				defer mutex.Unlock()
				for _, label := range trial.labels {
					counts[label]++
				}
			})
		}
	})
	t.Log(counts)
	if counts["changes"] == changeCount && counts["completed in stages"] == 0 {
		t.Errorf("no change was applied in stages: %v", counts)
	}
	if counts[stoppedHalfwayLabel] > 1+changeCount/50 {
		t.Errorf("more than 2%% of the runs stopped halfway: %v", counts)
	}
}

// stoppedHalfwayLabel counts the runs that stop after a stage, because the remaining plan differs from the prediction.
const stoppedHalfwayLabel = "stopped halfway"

const (
	maxPlanAttempts = 3
	maxDraws        = 30
)

// randomTrial is one random change, after the plain engine has applied the prior configuration.
type randomTrial struct {
	fixture
	before, after testutil.RandomConfig
	// priorObjects is the state before the change.
	priorObjects map[string]stateInstance
	// planned are the changes in the plain engine's plan.
	planned []plannedChange
	// labels classify the trial and its outcome.
	labels []string
}

type plannedChange struct {
	Address, Mode, Deposed string
	PreviousAddress        string `json:"previous_address"`
	Change                 struct{ Actions []string }
}

func newRandomTrial(t *testing.T, engine testutil.Engine, providers string, random *rand.Rand) *randomTrial {
	trial := &randomTrial{before: testutil.NewRandomConfig(random), labels: []string{"changes"}}
	if random.IntN(4) == 0 {
		trial.before = trial.before.AddVolatileTrigger(random)
		trial.labels = append(trial.labels, "with a volatile trigger")
	}
	trial.fixture = newFixture(t, engine, trial.before.RenderFiles(), providers, "GOMAXPROCS=1", "GOGC=400")
	trial.Run("apply", "-auto-approve")
	if random.IntN(4) == 0 {
		trial.addDeposedObject(fmt.Sprint("t", random.IntN(10)))
		trial.labels = append(trial.labels, "with a deposed object")
	}
	trial.priorObjects = trial.readState().indexObjects()

	hasMove := random.IntN(4) == 0
	if hasMove {
		trial.labels = append(trial.labels, "with a moved block")
	}
	// Few random changes need stages, so most trials draw again until the plain engine reports a cycle.
	prefersCycle := random.IntN(8) > 0
	for range maxPlanAttempts {
		trial.drawChange(random, hasMove, prefersCycle)
		if _, _, ok := trial.TryRun("plan", "-out=saved"); !ok {
			trial.labels = append(trial.labels, "with a cycle in the plain engine")
			break
		}
		if !prefersCycle {
			break
		}
	}
	trial.readPlainPlan()
	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("%s %v\nbefore:\n%s\nafter:\n%s", engine, trial.labels, trial.before, trial.after)
		}
	})
	return trial
}

// drawChange writes a changed configuration that can be planned. With prefersCycle, it looks for a predicted cycle.
func (r *randomTrial) drawChange(random *rand.Rand, hasMove, prefersCycle bool) {
	for drawCount := 0; ; drawCount++ {
		r.after = r.before.Mutate(random)
		if hasMove {
			r.after = r.after.RenameResource(random)
		}
		testutil.WriteFiles(r.t, r.Dir, r.after.RenderFiles())
		result, err := check.Run(r.t.Context(), r.newCheckOptions())
		if err != nil {
			r.t.Fatal(err)
		}
		isInvalid := slices.ContainsFunc(result.Findings, func(f diag.Finding) bool {
			return f.IsError() && (f.FailsAt == diag.Validate || len(f.Cycle) == 1)
		})
		if !isInvalid && (!prefersCycle || drawCount >= maxDraws || predictsCycle(result)) {
			return
		}
	}
}

// predictsCycle adds a fact that the check has no schema for: a new name replaces an object.
func predictsCycle(result *check.EvaluatedResult) bool {
	for _, c := range result.ListChanges() {
		if c.MayReplace && c.Field == "name" {
			c.Action = change.Replace
		}
	}
	certainty, _ := result.BlockGraph().DetectCycles(result.ListChanges(), graph.NewDialect(result.Root.Engine))
	return certainty != graph.Never
}

func (r *randomTrial) readPlainPlan() {
	var plan struct {
		Changes []plannedChange `json:"resource_changes"`
	}
	if err := json.Unmarshal(r.Run("show", "-json", "saved"), &plan); err != nil {
		r.t.Fatal(err)
	}
	r.planned = plan.Changes
}

const maxConfirmations = 5

var confirmFlagPattern = regexp.MustCompile(`add --confirm-stage=([0-9a-f,]+)`)

// run applies the change with --auto-approve. It adds --confirm-stage if the run asks for it, and interrupts some runs.
func (r *randomTrial) run(random *rand.Rand) {
	var modifiers []option
	ctx, interrupt := context.WithCancel(r.t.Context())
	defer interrupt()
	if random.IntN(5) == 0 {
		pattern := fmt.Sprintf(`(?s)(?:: (?:Creating|Modifying|Destroying)\.\.\..*?){%d}`, 1+random.IntN(6))
		modifiers = append(modifiers, withOutputHook(pattern, interrupt))
	}
	priorState := r.readFile("terraform.tfstate")
	result := r.runApply(ctx, modifiers...)
	var confirmedIDs []string
	// The engine's cycles, and therefore the stages and their IDs, can differ between runs.
	for attempt := range maxConfirmations {
		match := confirmFlagPattern.FindStringSubmatch(result.output)
		if match == nil || strings.Contains(result.output, "willapply: Stage:") {
			break
		}
		r.labels = append(r.labels, fmt.Sprint("needed confirmation ", attempt+1))
		r.requireUnchangedState(result, priorState)
		confirmedIDs = append(confirmedIDs, strings.Split(match[1], ",")...)
		confirm := func(options *apply.Options) { options.ConfirmedStages = confirmedIDs }
		result = r.runApply(ctx, append(modifiers, confirm)...)
	}

	operations := parseOperations(result.output)
	r.assertApproved(result, operations)
	if confirmedIDs == nil {
		r.assertSafeOrder(result, operations)
	}
	switch {
	case result.err == nil:
		r.assertPerformed(result, operations)
		r.assertConverged(result)
		r.labels = append(r.labels, "completed")
		if strings.Contains(result.output, "willapply: Stage:") {
			r.labels = append(r.labels, "completed in stages")
		}
	case ctx.Err() != nil:
		r.labels = append(r.labels, "interrupted")
		r.resume(result.requireStop())
	case strings.Contains(result.output, "a repeated replacement can cause the dependency cycle again"):
		r.labels = append(r.labels, "stopped at an announced cycle")
		result.requireStop("Approved, but not confirmed as completed")
	case strings.Contains(result.output, "The run stopped halfway"):
		r.labels = append(r.labels, stoppedHalfwayLabel)
		r.t.Log(result.output)
		r.resume(result.requireStop("Approved, but not confirmed as completed"))
	default:
		r.labels = append(r.labels, "found no stages")
		r.requireUnchangedState(result.requireStop("No sequence of stages"), priorState)
	}
}

func (r *randomTrial) requireUnchangedState(result runResult, priorState string) {
	result.requireStop("Nothing was changed")
	if r.readFile("terraform.tfstate") != priorState {
		r.t.Fatalf("the run changed the state before it stopped:\n%s", result.output)
	}
}

// resume runs willapply again after a run that stopped halfway, and confirms every stage.
func (r *randomTrial) resume(stopped runResult) {
	result := r.runApply(r.t.Context(), withAnswers(new([]string), answerYes))
	if errors.Is(result.err, apply.ErrStopped) && strings.Contains(result.output, "The stage may have failed because") {
		r.labels = append(r.labels, "failed at an announced stage")
		result.requireStop("Note: this stage may fail", "split the change")
		return
	}
	result.output = stopped.output + result.output
	if errors.Is(result.err, apply.ErrStopped) && strings.Contains(result.output, "No sequence of stages") {
		r.labels = append(r.labels, "found no stages when resumed")
		return
	}
	r.assertConverged(result.requireSuccess())
}

// operation is one create, update or delete call that the engine reported.
type operation struct {
	verb, address string
	// priorID is the id of the updated or deleted object.
	priorID string
	// stageIndex counts the applies before the operation.
	stageIndex int
}

func (o operation) String() string { return o.verb + " " + o.address }

var operationPattern = regexp.MustCompile(
	`(?m)^(?:(\S+)(?: \(deposed object \w+\))?: (Creating|Modifying|Destroying)\.\.\.(?: \[id=(\w+)\])?|Apply complete!)`)

func parseOperations(output string) []operation {
	verbs := map[string]string{"Creating": "create", "Modifying": "update", "Destroying": "delete"}
	var operations []operation
	stageIndex := 0
	for _, match := range operationPattern.FindAllStringSubmatch(output, -1) {
		if match[1] == "" {
			stageIndex++
			continue
		}
		operations = append(operations, operation{verbs[match[2]], match[1], match[3], stageIndex})
	}
	return operations
}

// countPlannedOperations returns how often the plain engine's plan contains each operation.
func (r *randomTrial) countPlannedOperations() map[string]int {
	counts := map[string]int{}
	for _, planned := range r.planned {
		for _, verb := range planned.Change.Actions {
			if planned.Mode == "managed" && slices.Contains([]string{"create", "update", "delete"}, verb) {
				counts[verb+" "+planned.Address]++
			}
		}
	}
	return counts
}

var repeatPattern = regexp.MustCompile(`(?m)^   (replace|update) +(\S+) \(again, `)

// assertApproved asserts that each operation is in the plain engine's plan or is a repeat that the stages listed.
func (r *randomTrial) assertApproved(result runResult, operations []operation) {
	allowed := r.countPlannedOperations()
	repeats := map[string]string{}
	for _, match := range repeatPattern.FindAllStringSubmatch(result.output, -1) {
		repeats[match[2]] = match[1]
	}
	for address, verb := range repeats {
		allowed["update "+address]++
		if verb == "replace" {
			allowed["create "+address]++
			allowed["delete "+address]++
		}
	}
	if len(repeats) > 0 {
		r.labels = append(r.labels, "listed a repeat")
	}
	for _, performed := range operations {
		allowed[performed.String()]--
		if allowed[performed.String()] < 0 {
			r.t.Fatalf("%s was not approved:\n%s", performed, result.output)
		}
	}
}

// assertPerformed asserts that each planned create and delete was performed. The engine itself skips an update
// whose unknown values turn out to be unchanged, so assertConverged covers updates.
func (r *randomTrial) assertPerformed(result runResult, operations []operation) {
	missing := r.countPlannedOperations()
	for _, performed := range operations {
		missing[performed.String()]--
	}
	for name, count := range missing {
		if count > 0 && !strings.HasPrefix(name, "update ") {
			r.t.Fatalf("%s was approved but not performed:\n%s", name, result.output)
		}
	}
}

var instanceKeyPattern = regexp.MustCompile(`\["\w"\]`)

// assertSafeOrder asserts that no stage reversed create_before_destroy or deleted a dependency before its dependent.
func (r *randomTrial) assertSafeOrder(result runResult, operations []operation) {
	findOperation := func(matches func(operation) bool) int { return slices.IndexFunc(operations, matches) }
	findDelete := func(object stateInstance) int {
		return findOperation(func(o operation) bool { return o.verb == "delete" && o.priorID == object.ID() })
	}
	for _, planned := range r.planned {
		if !slices.Equal(planned.Change.Actions, []string{"create", "delete"}) {
			continue
		}
		deleteIndex := findDelete(r.priorObjects[cmp.Or(planned.PreviousAddress, planned.Address)])
		createIndex := findOperation(func(o operation) bool { return o.verb == "create" && o.address == planned.Address })
		if deleteIndex >= 0 && (createIndex < 0 || deleteIndex < createIndex) {
			r.t.Fatalf("%s was deleted before its replacement was created:\n%s", planned.Address, result.output)
		}
	}

	for dependentAddress, dependent := range r.priorObjects {
		for address, dependency := range r.priorObjects {
			block, _, _ := strings.Cut(instanceKeyPattern.ReplaceAllString(address, ""), " ")
			dependentIndex := findDelete(dependent)
			dependencyIndex := findDelete(dependency)
			if !slices.Contains(dependent.Dependencies, block) || dependentIndex < 0 || dependencyIndex < 0 {
				continue
			}
			isEarlier := operations[dependencyIndex].stageIndex < operations[dependentIndex].stageIndex
			if isEarlier && !r.isOrderExempt(dependentAddress, address) {
				r.t.Fatalf("%s was deleted before its dependent %s:\n%s", address, dependentAddress, result.output)
			}
		}
	}
}

// isOrderExempt reports whether a recorded dependency needs no order: between different instances of a module,
// and for a deposed object whose current object is only updated.
func (r *randomTrial) isOrderExempt(dependent, dependency string) bool {
	const prefixLength = len(`module.each["a"]`)
	if strings.HasPrefix(dependent, "module.each") && strings.HasPrefix(dependency, "module.each") &&
		dependent[:prefixLength] != dependency[:prefixLength] {
		return true
	}
	current, _, isDeposed := strings.Cut(dependent, " ")
	return isDeposed && slices.ContainsFunc(r.planned, func(planned plannedChange) bool {
		isCurrent := cmp.Or(planned.PreviousAddress, planned.Address) == current && planned.Deposed == ""
		return isCurrent && planned.Change.Actions[0] == "update"
	})
}

// assertConverged asserts that the state equals the one that the plain engine builds from an empty state.
func (r *randomTrial) assertConverged(result runResult) {
	reference := newFixture(r.t, r.engine, r.after.RenderFiles(), r.Env...)
	reference.Run("apply", "-auto-approve")
	state := r.readState()
	expectedState := reference.readState()
	if strings.Contains(result.output, "The next apply removes them") {
		maps.DeleteFunc(state.Outputs, func(name string, _ jsontext.Value) bool { return expectedState.Outputs[name] == nil })
	}
	actual := normalizeState(state)
	expected := normalizeState(expectedState)
	if actual != expected {
		r.t.Fatalf("the final state is:\n%s\nexpected:\n%s\noutput:\n%s", actual, expected, result.output)
	}
}

// normalizeState renders the objects and outputs of state, with each generated id replaced by its object's address.
func normalizeState(state *stateFile) string {
	var lines, replacements []string
	for address, object := range state.indexObjects() {
		replacements = append(replacements, object.ID(), "<"+address+">")
		name := object.Attributes["name"]
		lines = append(lines, fmt.Sprintf("%s %s name=%s value=%s", address, object.Status, name, object.Attributes["value"]))
	}
	for _, name := range slices.Sorted(maps.Keys(state.Outputs)) {
		lines = append(lines, "output "+name+strings.Join(strings.Fields(string(state.Outputs[name])), ""))
	}
	slices.Sort(lines)
	return strings.NewReplacer(replacements...).Replace(strings.Join(lines, "\n"))
}
