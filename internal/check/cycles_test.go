package check_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/testutil"
)

// cycleComparison is the check's prediction and the engine's result for one configuration change.
type cycleComparison struct {
	// Prediction is "never" or the certainty of the dependency-cycle finding.
	Prediction     string
	EngineHasCycle bool
}

// TestCyclesAgreeWithEngines applies a random configuration, mutates it and plans. The engine must report
// no cycle if the check reports none, and must report one if the check's finding is certain.
// WILLAPPLY_PAIRS sets the number of configuration pairs.
func TestCyclesAgreeWithEngines(t *testing.T) {
	for _, engine := range testutil.Engines {
		engine.Path(t) // skips the test if the engine is not installed
	}
	providerEnv := testutil.BuildTestProviders(t, "cloud", "kube")
	pairCount, _ := strconv.Atoi(cmp.Or(os.Getenv("WILLAPPLY_PAIRS"), "60"))
	var mutex sync.Mutex
	counts := map[cycleComparison]int{}
	t.Run("pairs", func(t *testing.T) {
		for i := range pairCount {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				t.Parallel()
				comparison := compareCycles(t, testutil.Engines[i%2], providerEnv, newRandom(uint64(i)))
				mutex.Lock()
				defer mutex.Unlock()
				counts[comparison]++
			})
		}
	})
	t.Logf("%+v", counts)
	acyclicCount := counts[cycleComparison{Prediction: "never"}]
	cyclicCount := counts[cycleComparison{Prediction: "always", EngineHasCycle: true}]
	if acyclicCount == 0 || cyclicCount == 0 {
		t.Errorf("%d pairs are acyclic and %d are cyclic, expected at least one of each", acyclicCount, cyclicCount)
	}
}

func compareCycles(t *testing.T, engine testutil.Engine, providerEnv string, random *rand.Rand) cycleComparison {
	before := testutil.NewRandomConfig(random)
	after := before.Mutate(random)
	workspace := engine.NewWorkspace(t, before.RenderFiles())
	workspace.Env = append(workspace.Env, providerEnv, "TF_DISABLE_PLUGIN_TLS=1")
	workspace.Run("apply", "-auto-approve")

	flags := []string{"-out=saved"}
	isDestroy := random.IntN(25) == 0
	if isDestroy {
		flags = append(flags, "-destroy")
	}
	testutil.WriteFiles(t, workspace.Dir, after.RenderFiles())
	planErrors := workspace.CollectErrors("plan", flags...)
	for _, diagnostic := range planErrors {
		if !strings.HasPrefix(diagnostic.Summary, "Cycle:") {
			t.Fatalf("unexpected plan error %+v\n%s", diagnostic, after)
		}
	}

	options := newOptions(workspace.Dir, engine)
	if _, err := os.Stat(filepath.Join(workspace.Dir, "saved")); err == nil {
		testutil.WriteFiles(t, workspace.Dir, fileMap{"plan.json": string(workspace.Run("show", "-json", "saved"))})
		options.PlanPath = "plan.json"
	}
	actual := cycleComparison{Prediction: "never", EngineHasCycle: len(planErrors) > 0}
	for _, finding := range runCheck(t, options).Findings {
		if finding.Rule == diag.DependencyCycle {
			actual.Prediction = finding.Certainty.String()
		} else if finding.IsError() && !isDestroy {
			t.Errorf("unexpected finding %s: %s\n%s", finding.Rule, finding.Summary, after)
		}
	}
	if actual.EngineHasCycle && actual.Prediction == "never" || !actual.EngineHasCycle && actual.Prediction == "always" {
		t.Errorf("%s plan %s: %+v\n%v\nbefore:\n%s\nafter:\n%s", engine, flags, actual, planErrors, before, after)
	}
	return actual
}
