resource "azurerm_application_gateway" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_read.go"

  row "capacity-or-autoscaling" {
    when     = sku.tier != "Basic"
    require  = sku.capacity || autoscale_configuration
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "a gateway requires sku.capacity or an autoscale_configuration block"
    remedy   = "Set sku.capacity, or add an autoscale_configuration block."
    error    = "must specify either `capacity` or `autoscale_configuration`"
  }

  row "v1-capacity" {
    when     = one_of(sku.tier, "Standard", "WAF")
    require  = sku.capacity <= 32
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "sku.capacity is ${sku.capacity}, but tier ${sku.tier} accepts at most 32"
    remedy   = "Set sku.capacity to a value from 1 to 32."
    error    = "must have a capacity value between 1 and 32"
  }

  row "v2-capacity" {
    when     = one_of(sku.tier, "Standard_v2", "WAF_v2")
    require  = sku.capacity <= 125
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "sku.capacity is ${sku.capacity}, but tier ${sku.tier} accepts at most 125"
    remedy   = "Set sku.capacity to a value from 1 to 125."
    error    = "must have a capacity value between 1 and 125"
  }

  row "basic-autoscaling" {
    when     = sku.tier == "Basic"
    require  = !autoscale_configuration
    versions = ">= 4.7.0"
    on       = "plan"
    message  = "tier \"Basic\" does not support autoscale_configuration"
    remedy   = "Replace autoscale_configuration with sku.capacity, or use the tier \"Standard_v2\"."
    error    = "does not support `autoscale_configuration` blocks"
  }

  row "basic-capacity" {
    when     = sku.tier == "Basic"
    require  = sku.capacity <= 2
    versions = ">= 4.7.0"
    on       = "plan"
    message  = "sku.capacity is ${sku.capacity}, but tier \"Basic\" accepts at most 2"
    remedy   = "Set sku.capacity to 1 or 2."
    error    = "Value must be between [1-2]"
  }

  row "basic-capacity-required" {
    when     = sku.tier == "Basic" && !autoscale_configuration
    require  = sku.capacity
    versions = ">= 4.7.0"
    on       = "plan"
    message  = "tier \"Basic\" requires sku.capacity"
    remedy   = "Set sku.capacity to 1 or 2."
    error    = "must specify a `capacity` value between [1-2]"
  }

  row "basic-client-certificate" {
    when     = sku.tier == "Basic"
    require  = !trusted_client_certificate
    versions = ">= 4.7.0"
    on       = "plan"
    message  = "tier \"Basic\" does not support trusted_client_certificate"
    remedy   = "Remove trusted_client_certificate, or use the tier \"Standard_v2\"."
    error    = "does not support `trusted_client_certificate` blocks"
  }

  row "basic-url-rewrite" {
    block    = rewrite_rule_set
    when     = resource.sku.tier == "Basic"
    require  = !some(rewrite_rule, url)
    versions = ">= 4.11.0"
    on       = "plan"
    message  = "tier \"Basic\" does not support url in a rewrite_rule"
    remedy   = "Remove the url block, or use the tier \"Standard_v2\"."
    error    = "does not support `url` inside the `rewrite_rule` blocks"
  }

  row "v1-tier-retired" {
    require  = !one_of(sku.tier, "Standard", "WAF")
    versions = ">= 4.58.0"
    on       = "create"
    message  = "a new gateway cannot have the retired tier ${sku.tier}"
    remedy   = "Set sku.name and sku.tier to \"Basic\", \"Standard_v2\" or \"WAF_v2\"."
    error    = "SKU tier is no longer supported"
  }

  row "v1-name-retired" {
    when     = !one_of(sku.tier, "Standard", "WAF")
    require  = !one_of(sku.name, "Standard_Small", "Standard_Medium", "Standard_Large", "WAF_Medium")
    versions = ">= 4.58.0"
    on       = "create"
    message  = "a new gateway cannot have the retired SKU ${sku.name}"
    remedy   = "Set sku.name to \"Basic\", \"Standard_v2\" or \"WAF_v2\"."
    error    = "SKU name is no longer supported"
  }

  row "file-upload-limit" {
    when     = waf_configuration.file_upload_limit_mb > 500
    require  = sku.tier == "WAF_v2"
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "file_upload_limit_mb above 500 requires sku.tier \"WAF_v2\", but it is ${sku.tier}"
    remedy   = "Set sku.tier to \"WAF_v2\", or remove waf_configuration.file_upload_limit_mb."
    error    = "allows `file_upload_limit_mb` to exceed 500MB"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_create.go"
  }

  row "disabled-protocols-conflict" {
    block    = ssl_policy
    when     = disabled_protocols
    require  = !policy_type
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "ssl_policy cannot have both disabled_protocols and policy_type"
    remedy   = "Remove disabled_protocols or policy_type."
    error    = "setting disabled_protocols is not allowed when policy_type is defined"
  }

  row "profile-disabled-protocols-conflict" {
    block    = ssl_profile
    when     = ssl_policy.disabled_protocols
    require  = !ssl_policy.policy_type
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "an ssl_profile cannot have both ssl_policy.disabled_protocols and ssl_policy.policy_type"
    remedy   = "Remove ssl_policy.disabled_protocols or ssl_policy.policy_type."
    error    = "setting disabled_protocols is not allowed when policy_type is defined"
  }

  row "root-certificate-conflict" {
    block    = trusted_root_certificate
    when     = data
    require  = !key_vault_secret_id
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "trusted_root_certificate cannot have both data and key_vault_secret_id"
    remedy   = "Remove data or key_vault_secret_id."
    error    = "only one of `key_vault_secret_id` or `data` must be specified for the `trusted_root_certificate`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "root-certificate-source" {
    block    = trusted_root_certificate
    require  = data || key_vault_secret_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "trusted_root_certificate requires data or key_vault_secret_id"
    remedy   = "Set data or key_vault_secret_id."
    error    = "either `key_vault_secret_id` or `data` must be specified for the `trusted_root_certificate`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "ssl-certificate-conflict" {
    block    = ssl_certificate
    when     = data
    require  = !key_vault_secret_id
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "ssl_certificate cannot have both data and key_vault_secret_id"
    remedy   = "Remove data or key_vault_secret_id."
    error    = "only one of `key_vault_secret_id` or `data` must be specified for the `ssl_certificate`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "ssl-certificate-source" {
    block    = ssl_certificate
    require  = data || key_vault_secret_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "ssl_certificate requires data or key_vault_secret_id"
    remedy   = "Set data or key_vault_secret_id."
    error    = "either `key_vault_secret_id` or `data` must be specified for the `ssl_certificate`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "ssl-certificate-password" {
    block    = ssl_certificate
    when     = key_vault_secret_id && !data
    require  = !password
    versions = ">= 3.0.0"
    on       = "create"
    message  = "ssl_certificate cannot have both key_vault_secret_id and password"
    remedy   = "Remove password."
    error    = "only one of `key_vault_secret_id` or `password`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "listener-host-name-conflict" {
    block    = http_listener
    when     = host_name
    require  = !host_names
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "an http_listener cannot have both host_name and host_names"
    remedy   = "Remove host_name or host_names."
    error    = "`host_name` and `host_names` cannot be specified together"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "rule-redirect-pool" {
    block    = request_routing_rule
    when     = backend_address_pool_name
    require  = !redirect_configuration_name
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a request_routing_rule cannot have both backend_address_pool_name and redirect_configuration_name"
    remedy   = "Remove backend_address_pool_name or redirect_configuration_name."
    error    = "between `backend_address_pool_name` and `redirect_configuration_name`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "path-rule-redirect-pool" {
    block    = url_path_map
    require  = !some(path_rule, backend_address_pool_name && redirect_configuration_name)
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a path_rule cannot have both backend_address_pool_name and redirect_configuration_name"
    remedy   = "Remove backend_address_pool_name or redirect_configuration_name."
    error    = "between `backend_address_pool_name` and `redirect_configuration_name`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "path-map-redirect-pool" {
    block    = url_path_map
    when     = default_backend_address_pool_name
    require  = !default_redirect_configuration_name
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "default_backend_address_pool_name conflicts with default_redirect_configuration_name"
    remedy   = "Remove default_backend_address_pool_name or default_redirect_configuration_name."
    error    = "between `default_backend_address_pool_name` and"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "rule-redirect-settings" {
    block    = request_routing_rule
    when     = backend_http_settings_name
    require  = !redirect_configuration_name
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a request_routing_rule cannot have both backend_http_settings_name and redirect_configuration_name"
    remedy   = "Remove backend_http_settings_name or redirect_configuration_name."
    error    = "between `backend_http_settings_name` and `redirect_configuration_name`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "path-rule-redirect-settings" {
    block    = url_path_map
    require  = !some(path_rule, backend_http_settings_name && redirect_configuration_name)
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a path_rule cannot have both backend_http_settings_name and redirect_configuration_name"
    remedy   = "Remove backend_http_settings_name or redirect_configuration_name."
    error    = "between `backend_http_settings_name` and `redirect_configuration_name`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "path-map-redirect-settings" {
    block    = url_path_map
    when     = default_backend_http_settings_name
    require  = !default_redirect_configuration_name
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "default_backend_http_settings_name conflicts with default_redirect_configuration_name"
    remedy   = "Remove default_backend_http_settings_name or default_redirect_configuration_name."
    error    = "between `default_backend_http_settings_name` and"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "path-map-default" {
    block = url_path_map
    require = (
      default_backend_address_pool_name || default_backend_http_settings_name || default_redirect_configuration_name
    )
    versions = ">= 3.30.0"
    on       = "apply"
    message  = "a url_path_map requires a default backend or default_redirect_configuration_name"
    remedy   = "Set default_backend_address_pool_name and default_backend_http_settings_name."
    error    = "both the `default_backend_address_pool_name` and"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "redirect-target" {
    block    = redirect_configuration
    require  = target_listener_name || target_url
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a redirect_configuration requires target_listener_name or target_url"
    remedy   = "Set target_listener_name or target_url."
    error    = "either `target_listener_name` or `target_url`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "redirect-target-conflict" {
    block    = redirect_configuration
    when     = target_listener_name
    require  = !target_url
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a redirect_configuration cannot have both target_listener_name and target_url"
    remedy   = "Remove target_listener_name or target_url."
    error    = "between `target_listener_name` and `target_url`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/application_gateway/r_expand.go"
  }

  row "backend-host-name-conflict" {
    block    = backend_http_settings
    when     = host_name
    require  = !pick_host_name_from_backend_address
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "backend_http_settings cannot have both host_name and pick_host_name_from_backend_address"
    remedy   = "Remove host_name or pick_host_name_from_backend_address."
    error    = "one of `host_name` or `pick_host_name_from_backend_address`"
  }

  row "probe-host" {
    block    = probe
    when     = one_of(protocol, "Http", "Https")
    require  = host || pick_host_name_from_backend_http_settings
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "an HTTP probe requires host or pick_host_name_from_backend_http_settings = true"
    remedy   = "Set host, or set pick_host_name_from_backend_http_settings = true."
    error    = "`host` or `pick_host_name_from_backend_http_settings` must be set"
  }

  row "probe-host-conflict" {
    block    = probe
    when     = one_of(protocol, "Http", "Https") && host
    require  = !pick_host_name_from_backend_http_settings
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "a probe cannot have both host and pick_host_name_from_backend_http_settings = true"
    remedy   = "Remove host or pick_host_name_from_backend_http_settings."
    error    = "one of `host` or `pick_host_name_from_backend_http_settings`"
  }

  row "backend-host-name-conflict-before-4-67" {
    block    = backend_http_settings
    when     = host_name
    require  = !pick_host_name_from_backend_address
    versions = ">= 3.0.0, < 4.67.0"
    on       = "apply"
    message  = "backend_http_settings cannot have both host_name and pick_host_name_from_backend_address"
    remedy   = "Remove host_name or pick_host_name_from_backend_address."
    error    = "one of `host_name` or `pick_host_name_from_backend_address`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/network/application_gateway_resource.go"
  }

  row "probe-host-before-4-67" {
    block    = probe
    when     = one_of(protocol, "Http", "Https")
    require  = host || pick_host_name_from_backend_http_settings
    versions = ">= 3.0.0, < 4.67.0"
    on       = "apply"
    message  = "an HTTP probe requires host or pick_host_name_from_backend_http_settings = true"
    remedy   = "Set host, or set pick_host_name_from_backend_http_settings = true."
    error    = "`host` or `pick_host_name_from_backend_http_settings` must be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/network/application_gateway_resource.go"
  }

  row "probe-host-conflict-before-4-67" {
    block    = probe
    when     = one_of(protocol, "Http", "Https") && host
    require  = !pick_host_name_from_backend_http_settings
    versions = ">= 3.0.0, < 4.67.0"
    on       = "apply"
    message  = "a probe cannot have both host and pick_host_name_from_backend_http_settings = true"
    remedy   = "Remove host or pick_host_name_from_backend_http_settings."
    error    = "one of `host` or `pick_host_name_from_backend_http_settings`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/network/application_gateway_resource.go"
  }

  row "probe-path" {
    block    = probe
    when     = one_of(protocol, "Http", "Https")
    require  = path
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "a probe with protocol ${protocol} requires path"
    remedy   = "Set path, for example to \"/\"."
    error    = "`path` must be specified when"
  }

  row "transport-probe-arguments" {
    block    = probe
    when     = one_of(protocol, "Tcp", "Tls")
    require  = !host && !pick_host_name_from_backend_http_settings && !path
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "a probe with protocol ${protocol} cannot have the arguments of an HTTP probe"
    remedy   = "Remove host, pick_host_name_from_backend_http_settings and path."
    error    = "and `match` cannot be set when"
  }

  row "probe-proxy-protocol" {
    block    = probe
    when     = proxy_protocol_header_enabled
    require  = one_of(protocol, "Tcp", "Tls")
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "proxy_protocol_header_enabled requires protocol \"Tcp\" or \"Tls\", but it is ${protocol}"
    remedy   = "Set protocol to \"Tcp\" or \"Tls\", or remove proxy_protocol_header_enabled."
    error    = "`proxy_protocol_header_enabled` can only be set when"
  }

  row "probe-timeout" {
    block    = probe
    require  = timeout <= interval
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "the timeout of a probe, ${timeout}, exceeds its interval, ${interval}"
    remedy   = "Decrease timeout, or increase interval."
    error    = "`timeout` must not be greater than `interval`"
  }

  row "sni-name" {
    block    = backend_http_settings
    when     = sni_name
    require  = sni_validation_enabled != false
    versions = ">= 4.75.0"
    on       = "plan"
    message  = "sni_name conflicts with sni_validation_enabled = false"
    remedy   = "Remove sni_name or sni_validation_enabled."
    error    = "`sni_name` can only be set when"
  }

  row "tcp-backend-host-name" {
    block    = backend
    when     = protocol == "Tcp"
    require  = !host_name
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "a backend with protocol \"Tcp\" cannot have host_name"
    remedy   = "Remove host_name, or set protocol to \"Tls\"."
    error    = "`host_name` cannot be set when `protocol` is `Tcp`"
  }

  row "tcp-listener-host-names" {
    block    = listener
    when     = protocol == "Tcp"
    require  = !host_names
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "a listener with protocol \"Tcp\" cannot have host_names"
    remedy   = "Remove host_names, or set protocol to \"Tls\"."
    error    = "`host_names` cannot be set when `protocol` is `Tcp`"
  }

  row "tls-listener-certificate" {
    block    = listener
    when     = protocol == "Tls"
    require  = ssl_certificate_name
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "protocol ${protocol} requires ssl_certificate_name"
    remedy   = "Set ssl_certificate_name, or change protocol."
    error    = "`ssl_certificate_name` must be set when"
  }

  row "passthrough-issuer-dn" {
    block    = ssl_profile
    when     = client_authentication_mode == "Passthrough"
    require  = !verify_client_certificate_issuer_dn
    versions = ">= 5.9.0"
    on       = "plan"
    message  = "client_authentication_mode \"Passthrough\" conflicts with verify_client_certificate_issuer_dn"
    remedy   = "Remove verify_client_certificate_issuer_dn."
    error    = "`verify_client_certificate_issuer_dn` cannot be set to"
  }

  row "passthrough-revocation" {
    block    = ssl_profile
    when     = client_authentication_mode == "Passthrough"
    require  = verify_client_certificate_revocation != "OCSP"
    versions = ">= 5.9.0"
    on       = "plan"
    message  = "client_authentication_mode \"Passthrough\" conflicts with verify_client_certificate_revocation"
    remedy   = "Remove verify_client_certificate_revocation."
    error    = "`verify_client_certificate_revocation` cannot be set to"
  }
}

resource "azurerm_web_application_firewall_policy" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appgateway/resources/web_application_firewall_policy/resource.go"

  row "primary-rule-set" {
    block    = managed_rules
    when     = managed_rule_set
    require  = some(managed_rule_set, !type || one_of(type, "OWASP", "Microsoft_DefaultRuleSet"))
    versions = ">= 5.14.0"
    on       = "plan"
    message  = "managed_rules requires a managed_rule_set of type \"OWASP\" or \"Microsoft_DefaultRuleSet\""
    remedy   = "Add a managed_rule_set block with type \"Microsoft_DefaultRuleSet\"."
    error    = "must contain exactly one primary rule set"
  }
}
