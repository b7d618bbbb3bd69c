resource "azurerm_eventhub" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/eventhub/resources/eventhub/resource.go"

  row "partition-count-decreased" {
    when     = changed(partition_count)
    require  = partition_count >= prior.partition_count
    versions = ">= 3.76.0"
    on       = "update"
    message  = "partition_count cannot be decreased to ${partition_count}"
    remedy   = "Restore partition_count, or replace the event hub with -replace."
    error    = "`partition_count` cannot be decreased"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/eventhub/resources/eventhub/r_update.go"
  }

  row "initial-status" {
    require  = status != "SendDisabled"
    versions = ">= 5.1.0"
    on       = "create"
    message  = "a new event hub cannot have status \"SendDisabled\""
    remedy   = "Create the event hub with status \"Active\", and change it in a later apply."
    error    = "when creating an Event Hub"
  }

  row "storage-authentication-id-required" {
    block    = capture_description.destination
    when     = storage_authentication_type == "UserAssigned"
    require  = storage_authentication_id
    versions = ">= 4.71.0"
    on       = "plan"
    message  = "storage_authentication_type ${storage_authentication_type} requires storage_authentication_id"
    remedy   = "Set storage_authentication_id, or change storage_authentication_type."
    error    = "`storage_authentication_id` must be specified when"
  }
}

# The provider checks network_rulesets after its first write.
resource "azurerm_eventhub_namespace" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/eventhub/resources/eventhub_namespace/r_create.go"

  row "network-rulesets-sku" {
    when        = network_rulesets
    require     = sku != "Basic"
    versions    = ">= 3.16.0"
    on          = "create"
    after_write = true
    message     = "sku \"Basic\" does not support network_rulesets"
    remedy      = "Set sku to \"Standard\" or \"Premium\", or remove network_rulesets."
    error       = "network_rulesets cannot be used when the SKU is basic"
  }

  row "public-network-access" {
    when        = network_rulesets && public_network_access_enabled == false
    require     = network_rulesets.public_network_access_enabled == false
    versions    = ">= 3.23.0"
    on          = "create"
    after_write = true
    message     = "public_network_access_enabled is false for the namespace, but not in network_rulesets"
    remedy      = "Set network_rulesets.public_network_access_enabled = false."
    error       = "should be the same as of the network rulesets"
  }

  row "ruleset-public-network-access" {
    when        = network_rulesets.public_network_access_enabled == false
    require     = public_network_access_enabled == false
    versions    = ">= 3.23.0"
    on          = "create"
    after_write = true
    message     = "public_network_access_enabled is false in network_rulesets, but not for the namespace"
    remedy      = "Set public_network_access_enabled = false for the namespace."
    error       = "should be the same as of the network rulesets"
  }
}
