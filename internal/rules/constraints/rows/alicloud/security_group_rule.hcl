resource "alicloud_security_group_rule" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_security_group_rule.go"

  # The provider suppresses the difference for "-1/-1" and sends no port range, so the error comes from the API.
  # For the other protocols it replaces any port_range with "-1/-1", so its check of them never fails.
  row "tcp-udp-port-range" {
    when        = one_of(ip_protocol, "tcp", "udp")
    require     = port_range && port_range != "-1/-1"
    on          = "create"
    after_write = true
    message     = "ip_protocol ${ip_protocol} requires a port_range within 1/65535, not the default \"-1/-1\""
    remedy      = "Set port_range, such as \"443/443\". For all ports, use \"1/65535\"."
    error       = "Please specify the PortRange"
  }

  row "source-group-nic-type" {
    when    = source_security_group_id && !cidr_ip && !ipv6_cidr_ip
    require = nic_type != "internet"
    on      = "create"
    message = "source_security_group_id requires nic_type \"intranet\", but nic_type is \"internet\""
    remedy  = "Set nic_type to \"intranet\", or remove nic_type."
    error   = "the nic_type must be 'intranet'"
  }
}
