resource "aws_lb_listener" {
  also   = ["aws_alb_listener"]
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"

  row "forward-target" {
    block    = default_action
    when     = type == "forward"
    require  = target_group_arn != null || forward
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "default_action with type \"forward\" requires target_group_arn or a forward block"
    remedy   = "Set target_group_arn, or add a forward block."
    error    = "forward\" must be specified when"
  }

  row "redirect-missing" {
    block    = default_action
    when     = type == "redirect"
    require  = redirect
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "default_action with type \"redirect\" requires the block redirect"
    remedy   = "Add the block redirect, or change type."
    error    = "redirect\" must be specified when"
  }

  row "fixed-response-missing" {
    block    = default_action
    when     = type == "fixed-response"
    require  = fixed_response
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "default_action with type \"fixed-response\" requires the block fixed_response"
    remedy   = "Add the block fixed_response, or change type."
    error    = "fixed_response\" must be specified when"
  }

  row "authenticate-cognito-missing" {
    block    = default_action
    when     = type == "authenticate-cognito"
    require  = authenticate_cognito
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "default_action with type \"authenticate-cognito\" requires the block authenticate_cognito"
    remedy   = "Add the block authenticate_cognito, or change type."
    error    = "authenticate_cognito\" must be specified when"
  }

  row "authenticate-oidc-missing" {
    block    = default_action
    when     = type == "authenticate-oidc"
    require  = authenticate_oidc
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "default_action with type \"authenticate-oidc\" requires the block authenticate_oidc"
    remedy   = "Add the block authenticate_oidc, or change type."
    error    = "authenticate_oidc\" must be specified when"
  }

  row "jwt-validation-missing" {
    block    = default_action
    when     = type == "jwt-validation"
    require  = jwt_validation
    versions = ">= 6.22.0"
    on       = "plan"
    message  = "default_action with type \"jwt-validation\" requires the block jwt_validation"
    remedy   = "Add the block jwt_validation, or change type."
    error    = "jwt_validation\" must be specified when"
  }

  row "verify-trust-store" {
    block    = mutual_authentication
    when     = mode == "verify"
    require  = trust_store_arn != null
    versions = ">= 6.0.0"
    on       = "plan"
    message  = "mutual_authentication with mode \"verify\" requires trust_store_arn"
    remedy   = "Set trust_store_arn to the arn of an aws_lb_trust_store."
    error    = "trust_store_arn\" must be specified when"
  }

  row "trust-store-arn-mode" {
    block    = mutual_authentication
    when     = one_of(mode, "off", "passthrough")
    require  = trust_store_arn == null
    versions = ">= 6.0.0"
    on       = "plan"
    message  = "trust_store_arn requires mode \"verify\", but mode is ${mode}"
    remedy   = "Remove trust_store_arn, or set mode to \"verify\"."
    error    = "trust_store_arn\" cannot be specified when"
  }

  row "ignore-client-certificate-expiry-mode" {
    block    = mutual_authentication
    when     = one_of(mode, "off", "passthrough")
    require  = ignore_client_certificate_expiry == null
    versions = ">= 6.0.0"
    on       = "plan"
    message  = "ignore_client_certificate_expiry requires mode \"verify\", but mode is ${mode}"
    remedy   = "Remove ignore_client_certificate_expiry, or set mode to \"verify\"."
    error    = "ignore_client_certificate_expiry\" cannot be specified when"
  }

  row "advertise-trust-store-ca-names-mode" {
    block    = mutual_authentication
    when     = one_of(mode, "off", "passthrough")
    require  = advertise_trust_store_ca_names == null
    versions = ">= 6.0.0"
    on       = "plan"
    message  = "advertise_trust_store_ca_names requires mode \"verify\", but mode is ${mode}"
    remedy   = "Remove advertise_trust_store_ca_names, or set mode to \"verify\"."
    error    = "advertise_trust_store_ca_names\" cannot be specified when"
  }
}

resource "aws_lb_listener_rule" {
  also   = ["aws_alb_listener_rule"]
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener_rule.go"

  row "forward-target" {
    block    = action
    when     = type == "forward"
    require  = target_group_arn != null || forward
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "action with type \"forward\" requires target_group_arn or a forward block"
    remedy   = "Set target_group_arn, or add a forward block."
    error    = "forward\" must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"
  }

  row "redirect-missing" {
    block    = action
    when     = type == "redirect"
    require  = redirect
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "action with type \"redirect\" requires the block redirect"
    remedy   = "Add the block redirect, or change type."
    error    = "redirect\" must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"
  }

  row "fixed-response-missing" {
    block    = action
    when     = type == "fixed-response"
    require  = fixed_response
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "action with type \"fixed-response\" requires the block fixed_response"
    remedy   = "Add the block fixed_response, or change type."
    error    = "fixed_response\" must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"
  }

  row "authenticate-cognito-missing" {
    block    = action
    when     = type == "authenticate-cognito"
    require  = authenticate_cognito
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "action with type \"authenticate-cognito\" requires the block authenticate_cognito"
    remedy   = "Add the block authenticate_cognito, or change type."
    error    = "authenticate_cognito\" must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"
  }

  row "authenticate-oidc-missing" {
    block    = action
    when     = type == "authenticate-oidc"
    require  = authenticate_oidc
    versions = ">= 5.35.0"
    on       = "plan"
    message  = "action with type \"authenticate-oidc\" requires the block authenticate_oidc"
    remedy   = "Add the block authenticate_oidc, or change type."
    error    = "authenticate_oidc\" must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"
  }

  row "jwt-validation-missing" {
    block    = action
    when     = type == "jwt-validation"
    require  = jwt_validation
    versions = ">= 6.22.0"
    on       = "plan"
    message  = "action with type \"jwt-validation\" requires the block jwt_validation"
    remedy   = "Add the block jwt_validation, or change type."
    error    = "jwt_validation\" must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elbv2/listener.go"
  }

  row "condition-empty" {
    block   = condition
    require = host_header || path_pattern || http_header || http_request_method || query_string || source_ip
    on      = "apply"
    message = "a condition requires one nested block, such as host_header or path_pattern"
    remedy  = "Add a nested block, or remove the condition."
    error   = "must be set in a condition block"
  }

  row "host-header-with-other-condition" {
    block   = condition
    when    = host_header
    require = !path_pattern && !http_header && !http_request_method && !query_string && !source_ip
    on      = "apply"
    message = "a condition accepts one nested block, but this one has host_header and another"
    remedy  = "Move host_header to its own condition block."
    error   = "can be set in a condition block"
  }

  row "path-pattern-with-other-condition" {
    block   = condition
    when    = path_pattern
    require = !http_header && !http_request_method && !query_string && !source_ip
    on      = "apply"
    message = "a condition accepts one nested block, but this one has path_pattern and another"
    remedy  = "Move path_pattern to its own condition block."
    error   = "can be set in a condition block"
  }

  row "http-header-with-other-condition" {
    block   = condition
    when    = http_header
    require = !http_request_method && !query_string && !source_ip
    on      = "apply"
    message = "a condition accepts one nested block, but this one has http_header and another"
    remedy  = "Move http_header to its own condition block."
    error   = "can be set in a condition block"
  }

  row "http-request-method-with-other-condition" {
    block   = condition
    when    = http_request_method
    require = !query_string && !source_ip
    on      = "apply"
    message = "a condition accepts one nested block, but this one has http_request_method and another"
    remedy  = "Move http_request_method to its own condition block."
    error   = "can be set in a condition block"
  }

  row "query-string-with-other-condition" {
    block   = condition
    when    = query_string
    require = !source_ip
    on      = "apply"
    message = "a condition accepts one nested block, but this one has query_string and another"
    remedy  = "Move query_string to its own condition block."
    error   = "can be set in a condition block"
  }
}
