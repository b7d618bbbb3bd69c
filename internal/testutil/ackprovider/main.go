// Command ackprovider is a fake of the aliyun/alicloud provider that supports only the resources and arguments
// of examples/missing-role. Every change to a resource forces a replacement.
//
// The provider calls only the hosts in ALIBABA_CLOUD_ENDPOINT_CS, ALIBABA_CLOUD_ENDPOINT_RAM
// and ALIBABA_CLOUD_ENDPOINT_VPC.
package main

import (
	"context"
	"log"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tfprotov6/tf6server"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

var providerSchema = buildSchema([]string{"access_key", "secret_key", "region"}, nil)

// providerServer implements only the RPCs that the engines call in the tests.
// Any other RPC panics on the nil embedded interface.
type providerServer struct {
	proto.ProviderServer
	client apiClient
}

func (*providerServer) GetProviderSchema(
	context.Context, *proto.GetProviderSchemaRequest,
) (*proto.GetProviderSchemaResponse, error) {
	schemas := map[string]*proto.Schema{}
	for typeName, resource := range resourceTypes {
		schemas[typeName] = resource.buildSchema()
	}
	return &proto.GetProviderSchemaResponse{Provider: providerSchema, ResourceSchemas: schemas}, nil
}

func (*providerServer) GetResourceIdentitySchemas(
	context.Context, *proto.GetResourceIdentitySchemasRequest,
) (*proto.GetResourceIdentitySchemasResponse, error) {
	return &proto.GetResourceIdentitySchemasResponse{}, nil
}

func (*providerServer) ValidateProviderConfig(
	context.Context, *proto.ValidateProviderConfigRequest,
) (*proto.ValidateProviderConfigResponse, error) {
	return &proto.ValidateProviderConfigResponse{}, nil
}

func (s *providerServer) ConfigureProvider(
	_ context.Context, request *proto.ConfigureProviderRequest,
) (*proto.ConfigureProviderResponse, error) {
	s.client = newAPIClient(decodeObject(providerSchema, request.Config))
	return &proto.ConfigureProviderResponse{}, nil
}

func (*providerServer) StopProvider(context.Context, *proto.StopProviderRequest) (*proto.StopProviderResponse, error) {
	return &proto.StopProviderResponse{}, nil
}

func (*providerServer) ValidateResourceConfig(
	context.Context, *proto.ValidateResourceConfigRequest,
) (*proto.ValidateResourceConfigResponse, error) {
	return &proto.ValidateResourceConfigResponse{}, nil
}

func (*providerServer) UpgradeResourceState(
	_ context.Context, request *proto.UpgradeResourceStateRequest,
) (*proto.UpgradeResourceStateResponse, error) {
	return &proto.UpgradeResourceStateResponse{UpgradedState: &proto.DynamicValue{JSON: request.RawState.JSON}}, nil
}

func (s *providerServer) ReadResource(
	ctx context.Context, request *proto.ReadResourceRequest,
) (*proto.ReadResourceResponse, error) {
	resource := resourceTypes[request.TypeName]
	schema := resource.buildSchema()
	exists, err := resource.checkExistence(ctx, s.client, decodeObject(schema, request.CurrentState))
	if err != nil || exists {
		return &proto.ReadResourceResponse{NewState: request.CurrentState, Diagnostics: toDiagnostics(err)}, nil
	}
	return &proto.ReadResourceResponse{NewState: encodeObject(schema, nil)}, nil
}

func (*providerServer) PlanResourceChange(
	_ context.Context, request *proto.PlanResourceChangeRequest,
) (*proto.PlanResourceChangeResponse, error) {
	resource := resourceTypes[request.TypeName]
	schema := resource.buildSchema()
	prior := decodeObject(schema, request.PriorState)
	proposed := decodeObject(schema, request.ProposedNewState)

	response := &proto.PlanResourceChangeResponse{PlannedState: request.ProposedNewState}
	switch {
	case proposed == nil: // A destroy plan needs no changes to the response.
	case prior == nil:
		for name := range resource.computed {
			proposed[name] = tftypes.NewValue(tftypes.String, tftypes.UnknownValue)
		}
		response.PlannedState = encodeObject(schema, proposed)
	default:
		for name := range proposed {
			if !prior[name].Equal(proposed[name]) {
				path := tftypes.NewAttributePath().WithAttributeName(name)
				response.RequiresReplace = append(response.RequiresReplace, path)
			}
		}
	}
	return response, nil
}

func (s *providerServer) ApplyResourceChange(
	ctx context.Context, request *proto.ApplyResourceChangeRequest,
) (*proto.ApplyResourceChangeResponse, error) {
	resource := resourceTypes[request.TypeName]
	schema := resource.buildSchema()
	planned := decodeObject(schema, request.PlannedState)
	var err error
	if planned == nil {
		err = resource.deleteObject(ctx, s.client, decodeObject(schema, request.PriorState))
	} else {
		err = resource.createObject(ctx, s.client, planned)
	}
	response := &proto.ApplyResourceChangeResponse{NewState: request.PriorState, Diagnostics: toDiagnostics(err)}
	if err == nil {
		response.NewState = encodeObject(schema, planned)
	}
	return response, nil
}

func toDiagnostics(err error) []*proto.Diagnostic {
	if err == nil {
		return nil
	}
	return []*proto.Diagnostic{{Severity: proto.DiagnosticSeverityError, Summary: err.Error()}}
}

func main() {
	if err := tf6server.Serve("alicloud", func() proto.ProviderServer { return &providerServer{} }); err != nil {
		log.Fatal(err)
	}
}
