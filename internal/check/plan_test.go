package check_test

import (
	"encoding/json"
	"os"
	"reflect"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/check"
	"willapply/internal/eval"
	"willapply/internal/schema"
	"willapply/internal/testutil"
)

// TestModulesAgreeWithPlans compares every instance, argument and output of a root module with the engine's plan.
func TestModulesAgreeWithPlans(t *testing.T) {
	const minValueCount = 100
	archive, err := txtar.ParseFile("testdata/modules/platform.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files := fileMap{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	for _, engine := range testutil.Engines {
		t.Run(string(engine), func(t *testing.T) {
			workspace := engine.NewWorkspace(t, files)
			workspace.AddProvider("google", "7.33.0", testutil.FindProvider(t, "google", "7.33.0"))
			workspace.Run("init")
			workspace.Run("plan", "-out=plan")
			valueCount := comparePlan(t, workspace.Dir, workspace.Run("show", "-json", "plan"))
			if valueCount < minValueCount {
				t.Errorf("compared %d values, expected at least %d", valueCount, minValueCount)
			}
		})
	}
}

// TestExternalRootAgreesWithPlan compares the root module in WILLAPPLY_ROOT with the plan.json in that directory.
func TestExternalRootAgreesWithPlan(t *testing.T) {
	directory := os.Getenv("WILLAPPLY_ROOT")
	planJSON, err := os.ReadFile(directory + "/plan.json")
	if err != nil {
		t.Skip("set WILLAPPLY_ROOT to a root module directory that contains plan.json")
	}
	t.Logf("compared %d values", comparePlan(t, directory, planJSON))
}

// comparePlan fails t if the evaluation of directory contradicts planJSON.
// It returns the number of primitive and null values that it compared.
func comparePlan(t *testing.T, directory string, planJSON []byte) int {
	type change struct{ After any }
	var plan struct {
		Resources []struct {
			Address, Mode string
			Change        change
		} `json:"resource_changes"`
		Outputs map[string]change `json:"output_changes"`
	}
	if err := json.Unmarshal(planJSON, &plan); err != nil {
		t.Fatal(err)
	}
	root, err := check.Load(t.Context(), newOptions(directory, testutil.Terraform))
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()

	unmatched := map[string]*eval.Instance{}
	hasConditionalInstances := false
	for instance := range root.Eval.Root.Instances() {
		if instance.Condition != "" {
			hasConditionalInstances = true
		} else if instance.Resource.Config.Kind == schema.Managed {
			unmatched[instance.Address()] = instance
		}
	}
	comparer := &planComparer{T: t}
	for _, resource := range plan.Resources {
		if instance := unmatched[resource.Address]; instance != nil {
			comparer.compareValue(resource.Address, instance.Value(), resource.Change.After)
			delete(unmatched, resource.Address)
		} else if resource.Mode == "managed" && !hasConditionalInstances {
			t.Errorf("%s is in the plan but was not evaluated", resource.Address)
		}
	}
	for address := range unmatched {
		t.Errorf("%s was evaluated but is not in the plan", address)
	}
	for name, output := range plan.Outputs {
		comparer.compareValue("output."+name, root.Eval.Root.Attribute(name), output.After)
	}
	return comparer.valueCount
}

// planComparer compares evaluated values with planned values and counts the comparisons.
type planComparer struct {
	*testing.T
	valueCount int
}

// compareValue compares the known parts of evaluated with planned, a decoded JSON value.
func (c *planComparer) compareValue(address string, evaluated cty.Value, planned any) {
	evaluated, _ = evaluated.Unmark()
	if !evaluated.IsKnown() {
		return
	}
	if primitive, isPrimitive := eval.AsString(evaluated); isPrimitive || evaluated.IsNull() {
		var actual any
		if isPrimitive && evaluated.Type() == cty.String {
			actual = primitive
		} else if isPrimitive {
			_ = json.Unmarshal([]byte(primitive), &actual) // a number or a bool is valid JSON
		}
		c.valueCount++
		if !reflect.DeepEqual(actual, planned) {
			c.Errorf("%s = %v, but the plan has %v", address, actual, planned)
		}
		return
	}
	// The length and order of a set with unknown elements are unknown.
	if planned == nil || evaluated.Type().IsSetType() && !evaluated.IsWhollyKnown() {
		return
	}
	plannedList, isList := planned.([]any)
	plannedObject, _ := planned.(map[string]any)
	if isList && len(plannedList) != evaluated.LengthInt() {
		c.Errorf("%s has %d elements, but the plan has %d", address, evaluated.LengthInt(), len(plannedList))
		return
	}
	for i, element := range eval.ListElements(evaluated) {
		if isList {
			c.compareValue(address+eval.Path{element.Step}.String(), element.Value, plannedList[i])
			continue
		}
		name, _ := element.AsString()
		c.compareValue(address+"."+name, element.Value, plannedObject[name])
	}
}
