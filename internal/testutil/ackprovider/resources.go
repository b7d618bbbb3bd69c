package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	proto "github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// fieldMapping maps attribute names to API field names.
type fieldMapping map[string]string

// resourceType maps a resource type to API operations, which have the form PRODUCT:ACTION.
type resourceType struct {
	createOperation, readOperation, deleteOperation string
	// arguments are sent to createOperation, except those with an empty field name.
	arguments fieldMapping
	// computed attributes are read from the response of createOperation or, if absent there, from its request.
	computed fieldMapping
	// identifiers are sent to readOperation and deleteOperation.
	identifiers fieldMapping
	// constantParameters are added to every request to createOperation.
	constantParameters parameters
}

var eipResourceType = resourceType{
	createOperation: "vpc:AllocateEipAddress",
	readOperation:   "vpc:DescribeEipAddresses",
	deleteOperation: "vpc:ReleaseEipAddress",
	arguments:       fieldMapping{"address_name": "Name"},
	computed:        fieldMapping{"id": "AllocationId", "ip_address": "EipAddress"},
	identifiers:     fieldMapping{"id": "AllocationId"},
}

var attachmentFields = fieldMapping{"role_name": "RoleName", "policy_name": "PolicyName", "policy_type": "PolicyType"}

var resourceTypes = map[string]resourceType{
	"alicloud_vpc": {
		createOperation: "vpc:CreateVpc",
		readOperation:   "vpc:DescribeVpcAttribute",
		deleteOperation: "vpc:DeleteVpc",
		arguments:       fieldMapping{"vpc_name": "VpcName", "cidr_block": "CidrBlock", "tags": ""},
		computed:        fieldMapping{"id": "VpcId"},
		identifiers:     fieldMapping{"id": "VpcId"},
	},
	"alicloud_vswitch": {
		createOperation: "vpc:CreateVSwitch",
		readOperation:   "vpc:DescribeVSwitchAttributes",
		deleteOperation: "vpc:DeleteVSwitch",
		arguments: fieldMapping{
			"vpc_id":            "VpcId",
			"cidr_block":        "CidrBlock",
			"zone_id":           "ZoneId",
			"availability_zone": "ZoneId",
		},
		computed:    fieldMapping{"id": "VSwitchId"},
		identifiers: fieldMapping{"id": "VSwitchId"},
	},
	"alicloud_nat_gateway": {
		createOperation: "vpc:CreateNatGateway",
		readOperation:   "vpc:DescribeNatGateways",
		deleteOperation: "vpc:DeleteNatGateway",
		arguments:       fieldMapping{"vpc_id": "VpcId", "vswitch_id": "VSwitchId", "nat_type": "NatType"},
		computed:        fieldMapping{"id": "NatGatewayId", "snat_table_ids": "SnatTableId"},
		identifiers:     fieldMapping{"id": "NatGatewayId"},
	},
	"alicloud_eip":         eipResourceType,
	"alicloud_eip_address": eipResourceType,
	"alicloud_eip_association": {
		createOperation: "vpc:AssociateEipAddress",
		readOperation:   "vpc:DescribeEipAddresses",
		deleteOperation: "vpc:UnassociateEipAddress",
		arguments:       fieldMapping{"allocation_id": "AllocationId", "instance_id": "InstanceId"},
		computed:        fieldMapping{"id": "InstanceId"},
		identifiers:     fieldMapping{"allocation_id": "AllocationId", "instance_id": "InstanceId"},
	},
	"alicloud_snat_entry": {
		createOperation: "vpc:CreateSnatEntry",
		readOperation:   "vpc:DescribeSnatTableEntries",
		deleteOperation: "vpc:DeleteSnatEntry",
		arguments: fieldMapping{
			"snat_table_id":     "SnatTableId",
			"source_vswitch_id": "SourceVSwitchId",
			"snat_ip":           "SnatIp",
		},
		computed:    fieldMapping{"id": "SnatEntryId"},
		identifiers: fieldMapping{"id": "SnatEntryId", "snat_table_id": "SnatTableId"},
	},
	"alicloud_cs_managed_kubernetes": {
		createOperation: "cs:CreateCluster",
		readOperation:   "cs:DescribeClusterDetail",
		deleteOperation: "cs:DeleteCluster",
		arguments: fieldMapping{
			"name":            "name",
			"vswitch_ids":     "vswitch_ids",
			"new_nat_gateway": "snat_entry",
			"pod_cidr":        "container_cidr",
			"service_cidr":    "service_cidr",
		},
		computed:           fieldMapping{"id": "cluster_id"},
		identifiers:        fieldMapping{"id": "cluster_id"},
		constantParameters: parameters{"cluster_type": "ManagedKubernetes", "profile": "Default"},
	},
	"alicloud_ram_role": {
		createOperation: "ram:CreateRole",
		readOperation:   "ram:GetRole",
		deleteOperation: "ram:DeleteRole",
		arguments: fieldMapping{
			"role_name":                   "RoleName",
			"assume_role_policy_document": "AssumeRolePolicyDocument",
		},
		computed:    fieldMapping{"id": "RoleName"},
		identifiers: fieldMapping{"id": "RoleName"},
	},
	"alicloud_ram_role_policy_attachment": {
		createOperation: "ram:AttachPolicyToRole",
		readOperation:   "ram:ListPoliciesForRole",
		deleteOperation: "ram:DetachPolicyFromRole",
		arguments:       attachmentFields,
		computed:        fieldMapping{"id": "PolicyName"},
		identifiers:     attachmentFields,
	},
}

func (r resourceType) buildSchema() *proto.Schema {
	return buildSchema(slices.Sorted(maps.Keys(r.arguments)), slices.Sorted(maps.Keys(r.computed)))
}

// buildParameters converts the mapped, non-null attributes of object to API parameters.
func (m fieldMapping) buildParameters(object objectValue) parameters {
	input := parameters{}
	for attribute, field := range m {
		if field != "" && !object[attribute].IsNull() {
			input[field] = toJSONValue(object[attribute])
		}
	}
	return input
}

// createObject creates the remote object and sets the computed attributes of object.
func (r resourceType) createObject(ctx context.Context, client apiClient, object objectValue) error {
	input := r.arguments.buildParameters(object)
	maps.Copy(input, r.constantParameters)
	response, err := client.callAPI(ctx, r.createOperation, input)
	if err != nil {
		return err
	}
	for attribute, field := range r.computed {
		value, isInRequest := input[field]
		if groups := regexp.MustCompile(`"` + field + `":\[?"([^"]+)"`).FindStringSubmatch(response); groups != nil {
			value = groups[1]
		} else if !isInRequest {
			return fmt.Errorf("%s: the response has no %s field", r.createOperation, field)
		}
		object[attribute] = tftypes.NewValue(tftypes.String, value)
	}
	return nil
}

// checkExistence reports whether the response of the read operation contains the ID of object.
func (r resourceType) checkExistence(ctx context.Context, client apiClient, object objectValue) (bool, error) {
	response, err := client.callAPI(ctx, r.readOperation, r.identifiers.buildParameters(object))
	if errors.Is(err, errNotFound) {
		return false, nil
	}
	return strings.Contains(response, `"`+asString(object["id"])+`"`), err
}

func (r resourceType) deleteObject(ctx context.Context, client apiClient, object objectValue) error {
	_, err := client.callAPI(ctx, r.deleteOperation, r.identifiers.buildParameters(object))
	return err
}
