resource "aws_route53_record" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.50.0/internal/service/route53/record.go"

  row "ttl-missing" {
    when     = !alias
    require  = ttl
    versions = "< 4.51.0"
    on       = "apply"
    message  = "a record without an alias block requires ttl"
    remedy   = "Set ttl, or add an alias block."
    error    = "\"ttl\": required field is not set"
  }

  row "records-missing" {
    when     = !alias
    require  = records
    versions = "< 4.51.0"
    on       = "apply"
    message  = "a record without an alias block requires records"
    remedy   = "Set records, or add an alias block."
    error    = "\"records\": required field is not set"
  }

  row "failover-set-identifier" {
    when     = failover_routing_policy
    require  = set_identifier
    versions = "< 4.51.0"
    on       = "apply"
    message  = "failover_routing_policy requires set_identifier"
    remedy   = "Set set_identifier to a value that is unique among the records with this name and type."
    error    = "\"set_identifier\": required field is not set when \"failover_routing_policy\" is set"
  }

  row "weighted-set-identifier" {
    when     = weighted_routing_policy
    require  = set_identifier
    versions = "< 4.51.0"
    on       = "apply"
    message  = "weighted_routing_policy requires set_identifier"
    remedy   = "Set set_identifier to a value that is unique among the records with this name and type."
    error    = "\"set_identifier\": required field is not set when \"weighted_routing_policy\" is set"
  }

  row "latency-set-identifier" {
    when     = latency_routing_policy
    require  = set_identifier
    versions = "< 4.51.0"
    on       = "apply"
    message  = "latency_routing_policy requires set_identifier"
    remedy   = "Set set_identifier to a value that is unique among the records with this name and type."
    error    = "\"set_identifier\": required field is not set when \"latency_routing_policy\" is set"
  }

  row "geolocation-set-identifier" {
    when     = geolocation_routing_policy
    require  = set_identifier
    versions = "< 4.51.0"
    on       = "apply"
    message  = "geolocation_routing_policy requires set_identifier"
    remedy   = "Set set_identifier to a value that is unique among the records with this name and type."
    error    = "\"set_identifier\": required field is not set when \"geolocation_routing_policy\" is set"
  }

  row "multivalue-answer-set-identifier" {
    when     = multivalue_answer_routing_policy
    require  = set_identifier
    versions = "< 4.51.0"
    on       = "apply"
    message  = "multivalue_answer_routing_policy requires set_identifier"
    remedy   = "Set set_identifier to a value that is unique among the records with this name and type."
    error    = "\"set_identifier\": required field is not set when \"multivalue_answer_routing_policy\" is set"
  }
}
