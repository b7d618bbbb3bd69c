// Command testprovider is a minimal provider with which the real engines build and apply real graphs.
//
// Installed as terraform-provider-NAME, it has the resource and the data source NAME_object. Changing name replaces
// an object, and changing value updates it. With -debug, it prints TF_REATTACH_PROVIDERS and runs until interrupted.
//
// If TESTPROVIDER_DIR is set, each object is a file in that directory, named by its id. A write to an object fails
// while the file fail-NAME exists. While hold-NAME exists, the write creates the file held and blocks.
package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var objectSchema = &proto.Schema{Block: &proto.SchemaBlock{Attributes: []*proto.SchemaAttribute{
	{Name: "id", Type: tftypes.String, Computed: true},
	{Name: "name", Type: tftypes.String, Optional: true},
	{Name: "value", Type: tftypes.String, Optional: true},
}}}

// object contains the attributes of a NAME_object. It is nil if the object does not exist.
type object map[string]tftypes.Value

func decodeObject(encoded *proto.DynamicValue) (o object) {
	value, err := encoded.Unmarshal(objectSchema.ValueType())
	if err == nil && !value.IsNull() {
		err = value.As((*map[string]tftypes.Value)(&o))
	}
	if err != nil {
		log.Fatal(err)
	}
	return o
}

func (o object) encodeWithID(id tftypes.Value) (*proto.DynamicValue, error) {
	o["id"] = id
	value := tftypes.NewValue(objectSchema.ValueType(), map[string]tftypes.Value(o))
	encoded, err := proto.NewDynamicValue(objectSchema.ValueType(), value)
	return &encoded, err
}

func newString(s string) tftypes.Value { return tftypes.NewValue(tftypes.String, s) }

// server implements only the calls that the engines make in tests.
type server struct {
	proto.ProviderServer
	typeName string
}

func (s server) GetProviderSchema(
	context.Context, *proto.GetProviderSchemaRequest,
) (*proto.GetProviderSchemaResponse, error) {
	types := map[string]*proto.Schema{s.typeName: objectSchema}
	host := &proto.SchemaAttribute{Name: "host", Type: tftypes.String, Optional: true}
	settings := &proto.Schema{Block: &proto.SchemaBlock{Attributes: []*proto.SchemaAttribute{host}}}
	return &proto.GetProviderSchemaResponse{Provider: settings, ResourceSchemas: types, DataSourceSchemas: types}, nil
}

func (server) GetResourceIdentitySchemas(
	context.Context, *proto.GetResourceIdentitySchemasRequest,
) (*proto.GetResourceIdentitySchemasResponse, error) {
	return &proto.GetResourceIdentitySchemasResponse{}, nil
}

func (server) ValidateProviderConfig(
	context.Context, *proto.ValidateProviderConfigRequest,
) (*proto.ValidateProviderConfigResponse, error) {
	return &proto.ValidateProviderConfigResponse{}, nil
}

func (server) ConfigureProvider(
	context.Context, *proto.ConfigureProviderRequest,
) (*proto.ConfigureProviderResponse, error) {
	return &proto.ConfigureProviderResponse{}, nil
}

func (server) StopProvider(context.Context, *proto.StopProviderRequest) (*proto.StopProviderResponse, error) {
	return &proto.StopProviderResponse{}, nil
}

func (server) ValidateResourceConfig(
	context.Context, *proto.ValidateResourceConfigRequest,
) (*proto.ValidateResourceConfigResponse, error) {
	return &proto.ValidateResourceConfigResponse{}, nil
}

func (server) ValidateDataResourceConfig(
	context.Context, *proto.ValidateDataResourceConfigRequest,
) (*proto.ValidateDataResourceConfigResponse, error) {
	return &proto.ValidateDataResourceConfigResponse{}, nil
}

func (server) UpgradeResourceState(
	_ context.Context, request *proto.UpgradeResourceStateRequest,
) (*proto.UpgradeResourceStateResponse, error) {
	return &proto.UpgradeResourceStateResponse{UpgradedState: &proto.DynamicValue{JSON: request.RawState.JSON}}, nil
}

func (server) ReadResource(
	_ context.Context, request *proto.ReadResourceRequest,
) (*proto.ReadResourceResponse, error) {
	return &proto.ReadResourceResponse{NewState: request.CurrentState}, nil
}

func (server) ReadDataSource(
	_ context.Context, request *proto.ReadDataSourceRequest,
) (*proto.ReadDataSourceResponse, error) {
	found, err := decodeObject(request.Config).encodeWithID(newString("found"))
	return &proto.ReadDataSourceResponse{State: found}, err
}

func (server) ImportResourceState(
	_ context.Context, request *proto.ImportResourceStateRequest,
) (*proto.ImportResourceStateResponse, error) {
	id := newString(request.ID)
	state, err := object{"name": id, "value": newString("imported")}.encodeWithID(id)
	imported := &proto.ImportedResource{TypeName: request.TypeName, State: state}
	return &proto.ImportResourceStateResponse{ImportedResources: []*proto.ImportedResource{imported}}, err
}

func (server) PlanResourceChange(
	_ context.Context, request *proto.PlanResourceChangeRequest,
) (_ *proto.PlanResourceChangeResponse, err error) {
	response := &proto.PlanResourceChangeResponse{PlannedState: request.ProposedNewState}
	prior := decodeObject(request.PriorState)
	next := decodeObject(request.ProposedNewState)
	switch {
	case next == nil:
	case prior == nil:
		response.PlannedState, err = next.encodeWithID(tftypes.NewValue(tftypes.String, tftypes.UnknownValue))
	case !prior["name"].Equal(next["name"]):
		response.RequiresReplace = append(response.RequiresReplace, tftypes.NewAttributePath().WithAttributeName("name"))
	}
	return response, err
}

func (server) ApplyResourceChange(
	_ context.Context, request *proto.ApplyResourceChangeRequest,
) (_ *proto.ApplyResourceChangeResponse, err error) {
	response := &proto.ApplyResourceChangeResponse{NewState: request.PlannedState}
	prior := decodeObject(request.PriorState)
	next := decodeObject(request.PlannedState)
	if next != nil && !next["id"].IsKnown() {
		response.NewState, err = next.encodeWithID(newString(rand.Text()[:6]))
	}
	if writeErr := writeObject(os.Getenv("TESTPROVIDER_DIR"), prior, next); writeErr != nil {
		response.NewState = request.PriorState
		response.Diagnostics = []*proto.Diagnostic{{Severity: proto.DiagnosticSeverityError, Summary: writeErr.Error()}}
	}
	return response, err
}

// getString returns an attribute, or "" if the attribute is null or the object does not exist.
func (o object) getString(name string) (value string) {
	if o != nil {
		_ = o[name].As(&value)
	}
	return value
}

// writeObject creates or removes the file of an object in directory. It does nothing if directory is empty.
func writeObject(directory string, prior, next object) error {
	if directory == "" {
		return nil
	}
	name := cmp.Or(next.getString("name"), prior.getString("name"))
	hasMarker := func(prefix string) bool {
		_, err := os.Stat(filepath.Join(directory, prefix+name))
		return err == nil
	}
	for hasMarker("hold-") {
		if err := os.WriteFile(filepath.Join(directory, "held"), nil, 0o644); err != nil {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	if hasMarker("fail-") {
		return errors.New("the API rejected " + name)
	}
	if next == nil {
		return os.Remove(filepath.Join(directory, prior.getString("id")))
	}
	return os.WriteFile(filepath.Join(directory, next.getString("id")), nil, 0o644)
}

func main() {
	name := strings.TrimPrefix(filepath.Base(os.Args[0]), "terraform-provider-")
	var options []tf6server.ServeOpt
	if slices.Contains(os.Args, "-debug") {
		options = append(options, tf6server.WithManagedDebug())
	}
	newServer := func() proto.ProviderServer { return server{typeName: name + "_object"} }
	if err := tf6server.Serve("hashicorp/"+name, newServer, options...); err != nil {
		log.Fatal(err)
	}
}
