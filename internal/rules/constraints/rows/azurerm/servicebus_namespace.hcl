# The provider checks network_rule_set after its first write.
resource "azurerm_servicebus_namespace" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/servicebus/resources/servicebus_namespace/r_create.go"

  row "capacity-sku" {
    when     = capacity
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "capacity requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove capacity."
    error    = "only supports `capacity` of 0"
  }

  row "capacity-sku-update" {
    when     = changed(capacity) && capacity
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "update"
    message  = "capacity requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove capacity."
    error    = "only supports `capacity` of 0"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/servicebus/resources/servicebus_namespace/r_update.go"
  }

  row "premium-capacity" {
    when     = sku == "Premium"
    require  = capacity
    versions = ">= 3.0.0"
    on       = "create"
    message  = "sku \"Premium\" requires capacity"
    remedy   = "Set capacity to 1, 2, 4, 8 or 16."
    error    = "only supports `capacity` of 1, 2, 4, 8 or 16"
  }

  row "premium-messaging-partitions-sku" {
    when     = premium_messaging_partitions
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.93.0"
    on       = "create"
    message  = "premium_messaging_partitions requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove premium_messaging_partitions."
    error    = "messaging partition is not supported by"
  }

  row "premium-partitions" {
    when     = sku == "Premium"
    require  = premium_messaging_partitions
    versions = ">= 3.93.0"
    on       = "create"
    message  = "sku \"Premium\" requires premium_messaging_partitions"
    remedy   = "Set premium_messaging_partitions to 1, 2 or 4."
    error    = "only supports `premium_messaging_partitions` of 1, 2, 4"
  }

  row "deny-without-rules" {
    block       = network_rule_set
    when        = default_action == "Deny"
    require     = ip_rules || network_rules
    versions    = ">= 4.10.0"
    on          = "create"
    after_write = true
    message     = "default_action \"Deny\" requires ip_rules or network_rules"
    remedy      = "Set ip_rules or add a network_rules block, or set default_action to \"Allow\"."
    error       = "`default_action` of `network_rule_set` can only be set to `Allow`"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/servicebus/resources/servicebus_namespace/r_expand.go"
  }
}
