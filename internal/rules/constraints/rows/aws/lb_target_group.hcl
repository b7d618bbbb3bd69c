resource "aws_lb_target_group" {
  also   = ["aws_alb_target_group"]
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/target_group.go"

  row "port-missing" {
    when     = target_type != "lambda"
    require  = port != null
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "a target group requires port unless target_type is \"lambda\""
    remedy   = "Set port."
    error    = "Attribute \"port\" must be specified when"
  }

  row "port-missing-on-create" {
    when     = target_type != "lambda"
    require  = port
    versions = "< 5.27.0"
    on       = "create"
    message  = "a target group requires port unless target_type is \"lambda\""
    remedy   = "Set port."
    error    = "port should be set when target type is"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.26.0/internal/service/elbv2/target_group.go"
  }

  row "protocol-missing" {
    when     = target_type != "lambda"
    require  = protocol != null
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "a target group requires protocol unless target_type is \"lambda\""
    remedy   = "Set protocol."
    error    = "Attribute \"protocol\" must be specified when"
  }

  row "protocol-missing-on-create" {
    when     = target_type != "lambda"
    require  = protocol
    versions = "< 5.27.0"
    on       = "create"
    message  = "a target group requires protocol unless target_type is \"lambda\""
    remedy   = "Set protocol."
    error    = "protocol should be set when target type is"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.26.0/internal/service/elbv2/target_group.go"
  }

  row "vpc-id-missing" {
    when     = target_type != "lambda"
    require  = vpc_id != null
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "a target group requires vpc_id unless target_type is \"lambda\""
    remedy   = "Set vpc_id."
    error    = "Attribute \"vpc_id\" must be specified when"
  }

  row "vpc-id-missing-on-create" {
    when     = target_type != "lambda"
    require  = vpc_id
    versions = "< 5.27.0"
    on       = "create"
    message  = "a target group requires vpc_id unless target_type is \"lambda\""
    remedy   = "Set vpc_id."
    error    = "vpc_id should be set when target type is"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.26.0/internal/service/elbv2/target_group.go"
  }

  row "tcp-health-check-matcher" {
    when     = one_of_ignoring_case(health_check.protocol, "TCP")
    require  = !health_check.matcher
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "health_check.matcher conflicts with health_check.protocol \"TCP\""
    remedy   = "Remove matcher, or set health_check.protocol to \"HTTP\" or \"HTTPS\"."
    error    = "matcher\" cannot be specified when"
  }

  row "tcp-health-check-matcher-unsupported" {
    when     = health_check.protocol == "TCP"
    require  = !health_check.matcher
    versions = "< 5.27.0"
    on       = "plan"
    message  = "health_check.matcher conflicts with health_check.protocol \"TCP\""
    remedy   = "Remove matcher, or set health_check.protocol to \"HTTP\" or \"HTTPS\"."
    error    = "health_check.matcher is not supported for target_groups with TCP protocol"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.26.0/internal/service/elbv2/target_group.go"
  }

  row "tcp-health-check-path" {
    when     = one_of_ignoring_case(health_check.protocol, "TCP")
    require  = !health_check.path
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "health_check.path conflicts with health_check.protocol \"TCP\""
    remedy   = "Remove path, or set health_check.protocol to \"HTTP\" or \"HTTPS\"."
    error    = "path\" cannot be specified when"
  }

  row "tcp-health-check-path-unsupported" {
    when     = health_check.protocol == "TCP"
    require  = !health_check.path
    versions = "< 5.27.0"
    on       = "plan"
    message  = "health_check.path conflicts with health_check.protocol \"TCP\""
    remedy   = "Remove path, or set health_check.protocol to \"HTTP\" or \"HTTPS\"."
    error    = "health_check.path is not supported for target_groups with TCP protocol"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.26.0/internal/service/elbv2/target_group.go"
  }

  row "http-group-tcp-health-check" {
    when     = one_of(protocol, "HTTP", "HTTPS")
    require  = !one_of_ignoring_case(health_check.protocol, "TCP")
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "health_check.protocol \"TCP\" conflicts with protocol ${protocol}"
    remedy   = "Set health_check.protocol to \"HTTP\" or \"HTTPS\"."
    error    = "cannot have value \"TCP\" when"
  }

  row "http-group-tcp-health-check-unsupported" {
    when     = one_of(protocol, "HTTP", "HTTPS")
    require  = !one_of_ignoring_case(health_check.protocol, "TCP")
    versions = "< 5.27.0"
    on       = "plan"
    message  = "health_check.protocol \"TCP\" conflicts with protocol ${protocol}"
    remedy   = "Set health_check.protocol to \"HTTP\" or \"HTTPS\"."
    error    = "HTTP Target Groups cannot use TCP health checks"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.26.0/internal/service/elbv2/target_group.go"
  }

  row "lambda-tcp-health-check" {
    when     = target_type == "lambda"
    require  = health_check.protocol != "TCP"
    versions = ">= 5.27.0"
    on       = "plan"
    message  = "health_check.protocol \"TCP\" conflicts with target_type \"lambda\""
    remedy   = "Remove health_check.protocol."
    error    = "cannot have value \"TCP\" when"
  }

  row "tcp-health-check-timeout" {
    when     = health_check.protocol == "TCP"
    require  = !health_check.timeout
    versions = "< 4.46.0"
    on       = "create"
    message  = "health_check.timeout conflicts with health_check.protocol \"TCP\" in this provider version"
    remedy   = "Remove health_check.timeout."
    error    = "health_check.timeout is not supported for target_groups with TCP protocol"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.45.0/internal/service/elbv2/target_group.go"
  }

  row "tcp-health-check-thresholds" {
    when     = health_check.protocol == "TCP"
    require  = health_check.healthy_threshold == health_check.unhealthy_threshold
    versions = "< 4.46.0"
    on       = "plan"
    message  = "a TCP health check requires equal healthy_threshold and unhealthy_threshold in this provider version"
    remedy   = "Set both thresholds to the same value."
    error    = "must be the same for target_groups with TCP protocol"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.45.0/internal/service/elbv2/target_group.go"
  }
}
