package infer

import (
	"context"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// TestMain serves fakeProvider if the test binary was started as a provider plugin.
func TestMain(m *testing.M) {
	if os.Getenv("TF_PLUGIN_MAGIC_COOKIE") == "" {
		os.Exit(m.Run())
	}
	err := tf6server.Serve("example.com/test/fake", func() tfprotov6.ProviderServer { return fakeProvider{} })
	if err != nil {
		log.Fatal(err)
	}
}

var (
	diskName    = schema.Name{Kind: schema.Managed, Type: "fake_disk"}
	gatewayName = schema.Name{Kind: schema.Data, Type: "fake_gateway"}
)

func isGateway(name schema.Name) bool { return name == gatewayName }

func getExecutable(t *testing.T) string {
	t.Helper()
	executable, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return executable
}

func generateFakeSchemas(t *testing.T, options Options) map[schema.Name]*schema.Resource {
	t.Helper()
	schemas, err := GenerateSchemas(t.Context(), getExecutable(t), options)
	if err != nil {
		t.Fatal(err)
	}
	return schemas
}

func TestGenerateSchemasInfersProviderBehavior(t *testing.T) {
	resource := generateFakeSchemas(t, Options{ProcessCount: 2})[diskName]
	expected := &schema.Resource{
		Fields: schema.Fields{
			{Name: "id", Flags: schema.Computed | schema.UnknownAtPlan},
			{Name: "image", Flags: schema.Optional | schema.ForcesNew},
			{Name: "location", Flags: schema.Optional | schema.Rewritten},
			{Name: "snapshot", Flags: schema.Optional},
			{
				Name:        "type",
				Flags:       schema.Optional,
				Constraints: []schema.Constraint{{Kind: schema.OneOf, Values: []string{"hdd", "ssd"}}},
			},
		},
		Groups: []schema.Group{{Kind: schema.AtMostOne, Keys: []schema.Key{"image", "snapshot"}}},
	}
	if actualJSON := formatJSON(t, resource); actualJSON != formatJSON(t, expected) {
		t.Errorf("inferred %s\nexpected %s", actualJSON, formatJSON(t, expected))
	}
}

func TestGenerateSchemasAttributesMessagesToTheirCause(t *testing.T) {
	resource := generateFakeSchemas(t, Options{IsIncluded: isGateway})[gatewayName]
	properties := resource.Fields.Get("properties")
	tests := []struct{ name, actual, expected string }{
		{"map keys", fmt.Sprint(properties.KeyConstraints), "[HOST, PORT]"},
		{"map elements", fmt.Sprint(properties.Constraints), "[a string that is not blank]"},
		{"optional set of blocks", strconv.Itoa(resource.Fields.Get("rule").MinItems), "0"},
		{"required block in a set", strconv.Itoa(resource.Fields.Lookup("rule.target").MinItems), "1"},
		{"requirement that depends on a value", fmt.Sprint(resource.Groups), "[]"},
	}
	for _, test := range tests {
		if test.actual != test.expected {
			t.Errorf("%s: inferred %s, expected %s", test.name, test.actual, test.expected)
		}
	}
}

func TestGenerateSchemasReusesSchemas(t *testing.T) {
	existing := generateFakeSchemas(t, Options{})
	existing[diskName].Fields.Get("snapshot").Flags |= schema.ForcesNew
	existing[gatewayName].Fields = nil
	actual := generateFakeSchemas(t, Options{Planned: existing})
	if !actual[diskName].Fields.Get("snapshot").Is(schema.ForcesNew) {
		t.Error("the flag in Options.Planned was not copied")
	}
	actual = generateFakeSchemas(t, Options{Existing: existing, IsIncluded: func(schema.Name) bool { return false }})
	if actual[diskName] != existing[diskName] {
		t.Error("the schema in Options.Existing was not kept")
	}
	if len(actual[gatewayName].Fields) == 0 {
		t.Error("the schema in Options.Existing was kept although the provider has other fields")
	}
}

func TestConvertToGroupOmitsConflictsThatNeedTheOwnerBlock(t *testing.T) {
	keys := []schema.Key{"a.x", "a.y", "b.x", "b.y"}
	inference := &schemaInference{fields: map[schema.Key]*schema.Field{}}
	for _, key := range keys {
		inference.fields[key] = &schema.Field{}
	}
	actual, _ := inference.convertToGroup(plugin.Relation{Kind: schema.AtMostOne, Owner: "a.x", Keys: keys})
	if expected := keys[:3]; !slices.Equal(actual.Keys, expected) {
		t.Errorf("keys = %q, expected %q", actual.Keys, expected)
	}
}

func TestInferItemLimitIgnoresLimitsOfOtherFields(t *testing.T) {
	validateCount := func(int) []string { return []string{"Attribute other list must contain at most 3 elements"} }
	if actual := inferItemLimit(validateCount, 51, maxItemsPattern); actual != 0 {
		t.Errorf("limit = %d, expected none", actual)
	}
}

var diskSchema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{Attributes: []*tfprotov6.SchemaAttribute{
	{Name: "id", Type: tftypes.String, Computed: true},
	{Name: "image", Type: tftypes.String, Optional: true},
	{Name: "location", Type: tftypes.String, Optional: true},
	{Name: "snapshot", Type: tftypes.String, Optional: true},
	{Name: "type", Type: tftypes.String, Optional: true},
}}}

// fakeProvider has the types fake_disk and fake_gateway. It implements only the calls that inference makes.
type fakeProvider struct{ tfprotov6.ProviderServer }

func (fakeProvider) GetProviderSchema(
	context.Context, *tfprotov6.GetProviderSchemaRequest,
) (*tfprotov6.GetProviderSchemaResponse, error) {
	return &tfprotov6.GetProviderSchemaResponse{
		ResourceSchemas:   map[string]*tfprotov6.Schema{diskName.Type: diskSchema},
		DataSourceSchemas: map[string]*tfprotov6.Schema{gatewayName.Type: gatewaySchema},
	}, nil
}

func (fakeProvider) ValidateDataResourceConfig(
	_ context.Context, request *tfprotov6.ValidateDataResourceConfigRequest,
) (*tfprotov6.ValidateDataResourceConfigResponse, error) {
	return &tfprotov6.ValidateDataResourceConfigResponse{Diagnostics: validateGateway(request.Config)}, nil
}

// ValidateResourceConfig restricts type, rejects image together with snapshot, and crashes on a blank location.
func (fakeProvider) ValidateResourceConfig(
	_ context.Context, request *tfprotov6.ValidateResourceConfigRequest,
) (*tfprotov6.ValidateResourceConfigResponse, error) {
	response := &tfprotov6.ValidateResourceConfigResponse{}
	addError := func(summary string) {
		diagnostic := &tfprotov6.Diagnostic{Severity: tfprotov6.DiagnosticSeverityError, Summary: summary}
		response.Diagnostics = append(response.Diagnostics, diagnostic)
	}
	arguments := decodeDisk(request.Config)
	if location := arguments["location"]; location != nil && *location == " " {
		os.Exit(1)
	}
	if diskType := arguments["type"]; diskType != nil && !slices.Contains([]string{"hdd", "ssd"}, *diskType) {
		addError(fmt.Sprintf(`expected type to be one of ["hdd" "ssd"], got %s`, *diskType))
	}
	if arguments["image"] != nil && arguments["snapshot"] != nil {
		addError(`"image": conflicts with snapshot`)
	}
	return response, nil
}

// PlanResourceChange leaves id unknown, converts location to lower case, and replaces the disk if image changes.
func (fakeProvider) PlanResourceChange(
	_ context.Context, request *tfprotov6.PlanResourceChangeRequest,
) (*tfprotov6.PlanResourceChangeResponse, error) {
	response := &tfprotov6.PlanResourceChangeResponse{}
	arguments := decodeDisk(request.Config)
	if priorImage := decodeDisk(request.PriorState)["image"]; priorImage != nil && *priorImage != *arguments["image"] {
		response.RequiresReplace = []*tftypes.AttributePath{tftypes.NewAttributePath().WithAttributeName("image")}
	}
	if location := arguments["location"]; location != nil {
		*location = strings.ToLower(*location)
	}
	attributes := map[string]tftypes.Value{}
	for name, value := range arguments {
		attributes[name] = tftypes.NewValue(tftypes.String, value)
	}
	attributes["id"] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
	objectType := diskSchema.ValueType()
	planned, err := tfprotov6.NewDynamicValue(objectType, tftypes.NewValue(objectType, attributes))
	response.PlannedState = &planned
	return response, err
}

// decodeDisk returns the attributes of a fake_disk, with nil for null. It terminates the provider on invalid input.
func decodeDisk(encoded *tfprotov6.DynamicValue) map[string]*string {
	object, err := encoded.Unmarshal(diskSchema.ValueType())
	if err != nil {
		log.Fatal(err)
	}
	values := map[string]*string{}
	for name, attribute := range decodeValue[map[string]tftypes.Value](object) {
		values[name] = decodeValue[*string](attribute)
	}
	return values
}
