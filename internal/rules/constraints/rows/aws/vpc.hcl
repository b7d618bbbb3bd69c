resource "aws_vpc" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.67.0/internal/service/ec2/vpc_.go"

  row "classic-link" {
    require  = !enable_classiclink
    versions = ">= 4.29.0, < 5.0.0"
    on       = "create"
    message  = "enable_classiclink cannot be true for a new VPC, because EC2-Classic is retired"
    remedy   = "Remove enable_classiclink."
    error    = "no new VPCs can be created with ClassicLink enabled"
  }
}

resource "aws_vpc_endpoint" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.5.0/internal/service/ec2/vpc_endpoint.go"

  row "interface-security-group" {
    when     = vpc_endpoint_type == "Interface"
    require  = security_group_ids
    versions = "< 4.6.0"
    on       = "create"
    message  = "an endpoint of type \"Interface\" requires security_group_ids in this provider version"
    remedy   = "Set security_group_ids to at least one security group."
    error    = "An Interface VPC Endpoint must always have at least one Security Group"
  }
}

resource "aws_vpc_peering_connection" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_peering_connection.go"

  row "cross-region-auto-accept" {
    when    = peer_region
    require = !auto_accept
    on      = "create"
    message = "auto_accept conflicts with peer_region"
    remedy  = "Remove auto_accept, and accept the connection with aws_vpc_peering_connection_accepter."
    error   = "cannot be set whilst"
  }
}
