resource "aws_security_group" {
  also   = ["aws_default_security_group"]
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_security_group.go"

  row "ingress-all-protocols-ports" {
    block       = ingress
    when        = one_of_ignoring_case(protocol, "-1", "all")
    require     = !from_port && !to_port
    on          = "apply"
    after_write = true
    message     = "an ingress rule with protocol ${protocol} requires from_port and to_port to be 0"
    remedy      = "Set from_port and to_port to 0, or set protocol to \"tcp\" or \"udp\"."
    error       = "must both be 0 to use the 'ALL'"
  }

  row "egress-all-protocols-ports" {
    block       = egress
    when        = one_of_ignoring_case(protocol, "-1", "all")
    require     = !from_port && !to_port
    on          = "apply"
    after_write = true
    message     = "an egress rule with protocol ${protocol} requires from_port and to_port to be 0"
    remedy      = "Set from_port and to_port to 0, or set protocol to \"tcp\" or \"udp\"."
    error       = "must both be 0 to use the 'ALL'"
  }
}

resource "aws_security_group_rule" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_security_group_rule.go"

  row "empty-source" {
    when = (
      cidr_blocks != null || ipv6_cidr_blocks != null || prefix_list_ids != null ||
      source_security_group_id != null || self != null
    )
    require     = cidr_blocks || ipv6_cidr_blocks || prefix_list_ids || source_security_group_id || self
    versions    = ">= 4.24.0"
    on          = "create"
    after_write = true
    message     = "the rule has no source or destination, because each argument that names one is empty or false"
    remedy      = "Set cidr_blocks, ipv6_cidr_blocks, prefix_list_ids, source_security_group_id or self, or omit the rule with count."
    error       = "waiting for Security Group"
  }
}
