resource "aws_network_acl" {
  also   = ["aws_default_network_acl"]
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_network_acl.go"

  row "ingress-all-protocols-ports" {
    block       = ingress
    when        = one_of(protocol, "-1", "all")
    require     = !from_port && !to_port
    on          = "apply"
    after_write = true
    message     = "an ingress rule with protocol ${protocol} requires from_port and to_port to be 0"
    remedy      = "Set from_port and to_port to 0, or set protocol to \"tcp\" or \"udp\"."
    error       = "must both be 0 to use the 'all'"
  }

  row "egress-all-protocols-ports" {
    block       = egress
    when        = one_of(protocol, "-1", "all")
    require     = !from_port && !to_port
    on          = "apply"
    after_write = true
    message     = "an egress rule with protocol ${protocol} requires from_port and to_port to be 0"
    remedy      = "Set from_port and to_port to 0, or set protocol to \"tcp\" or \"udp\"."
    error       = "must both be 0 to use the 'all'"
  }
}
