resource "azurerm_firewall" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/firewall/resources/firewall/r_read.go"

  row "subnet-required" {
    when     = ip_configuration
    require  = some(ip_configuration, subnet_id)
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "exactly one ip_configuration block must have subnet_id, but none has"
    remedy   = "Set subnet_id in the first ip_configuration block."
    error    = "one \"subnet_id\" should be set among all \"ip_configuration\" blocks"
  }

  row "subnet-repeated" {
    when     = length(ip_configuration) > 1
    require  = some(ip_configuration, !subnet_id)
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "exactly one ip_configuration block must have subnet_id, but all have"
    remedy   = "Remove subnet_id from all ip_configuration blocks but the first."
    error    = "one \"subnet_id\" should be set among all \"ip_configuration\" blocks"
  }

  row "management-configuration-name" {
    block    = ip_configuration
    require  = name != resource.management_ip_configuration.name
    versions = ">= 3.49.0"
    on       = "apply"
    message  = "ip_configuration and management_ip_configuration have the same name, ${name}"
    remedy   = "Change management_ip_configuration.name."
    error    = "`management_ip_configuration.0.name` must not be the same as"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/firewall/resources/firewall/r_update.go"
  }
}

resource "azurerm_firewall_policy_rule_collection_group" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/firewall/resources/firewall_policy_rule_collection_group/r_expand.go"

  row "translated-target-conflict" {
    block    = nat_rule_collection
    require  = !some(rule, translated_address && translated_fqdn)
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a NAT rule cannot have both translated_address and translated_fqdn"
    remedy   = "Remove translated_address or translated_fqdn."
    error    = "specify both `translated_address` and `translated_fqdn`"
  }

  row "translated-target" {
    block    = nat_rule_collection
    require  = every(rule, translated_address || translated_fqdn)
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a NAT rule requires translated_address or translated_fqdn"
    remedy   = "Set translated_address or translated_fqdn in each rule block."
    error    = "should specify either `translated_address` or `translated_fqdn`"
  }
}

resource "azurerm_firewall_application_rule_collection" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/firewall/resources/firewall_application_rule_collection/r_create.go"

  row "source" {
    block    = rule
    require  = source_addresses || source_ip_groups
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a rule requires source_addresses or source_ip_groups"
    remedy   = "Set source_addresses or source_ip_groups."
    error    = "must be specified for each rule"
  }

  row "fqdn-tags-conflict" {
    block    = rule
    when     = fqdn_tags
    require  = !target_fqdns && !protocol
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "fqdn_tags conflicts with target_fqdns and protocol"
    remedy   = "Move fqdn_tags to a separate rule block."
    error    = "`fqdn_tags` cannot be used with"
  }
}

resource "azurerm_firewall_network_rule_collection" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/firewall/resources/firewall_network_rule_collection/r_create.go"

  row "source" {
    block    = rule
    require  = source_addresses || source_ip_groups
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a rule requires source_addresses or source_ip_groups"
    remedy   = "Set source_addresses or source_ip_groups."
    error    = "must be specified for each rule"
  }

  row "destination" {
    block    = rule
    require  = destination_addresses || destination_ip_groups || destination_fqdns
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a rule requires destination_addresses, destination_ip_groups or destination_fqdns"
    remedy   = "Set destination_addresses, destination_ip_groups or destination_fqdns."
    error    = "must be specified for each rule"
  }
}

resource "azurerm_firewall_nat_rule_collection" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/firewall/resources/firewall_nat_rule_collection/r_create.go"

  row "source" {
    block    = rule
    require  = source_addresses || source_ip_groups
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a rule requires source_addresses or source_ip_groups"
    remedy   = "Set source_addresses or source_ip_groups."
    error    = "must be specified for each rule"
  }
}
