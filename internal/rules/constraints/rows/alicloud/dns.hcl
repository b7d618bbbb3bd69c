resource "alicloud_alidns_record" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_alidns_record.go"

  row "mx-priority" {
    when    = type == "MX"
    require = priority
    on      = "create"
    message = "a record with type \"MX\" requires priority"
    remedy  = "Set priority, such as 10."
    error   = "'priority': required field when 'type' is MX"
  }

  row "url-forwarding-line" {
    when    = type == "FORWORD_URL" && line
    require = line == "default"
    on      = "create"
    message = "a record with type \"FORWORD_URL\" requires line \"default\", but line is ${line}"
    remedy  = "Remove line."
    error   = "The ForwordURLRecord only support default line"
  }
}

resource "alicloud_dns_record" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_dns_record.go"

  row "mx-priority" {
    when    = type == "MX"
    require = priority
    on      = "create"
    message = "a record with type \"MX\" requires priority"
    remedy  = "Set priority, such as 10."
    error   = "'priority': required field when 'type' is MX"
  }

  row "url-forwarding-routing" {
    when    = type == "FORWORD_URL" && routing
    require = routing == "default"
    on      = "create"
    message = "a record with type \"FORWORD_URL\" requires routing \"default\", but routing is ${routing}"
    remedy  = "Remove routing."
    error   = "The ForwordURLRecord only support default line"
  }
}

resource "alicloud_pvtz_zone_record" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_pvtz_zone_record.go"

  row "host-missing" {
    require  = rr || resource_record
    versions = ">= 1.109.0"
    on       = "create"
    message  = "a record requires rr"
    remedy   = "Set rr to the host name, or to \"@\" for the zone apex."
    error    = "\"resource_record\" or \"rr\" must be set"
  }
}
