resource "azurerm_container_registry" {
  also = [
    "azurerm_app_configuration",
    "azurerm_application_gateway",
    "azurerm_container_group",
    "azurerm_cosmosdb_account",
    "azurerm_data_protection_backup_vault",
    "azurerm_disk_encryption_set",
    "azurerm_eventhub_namespace",
    "azurerm_firewall_policy",
    "azurerm_linux_virtual_machine",
    "azurerm_linux_virtual_machine_scale_set",
    "azurerm_log_analytics_workspace",
    "azurerm_monitor_data_collection_rule",
    "azurerm_mssql_server",
    "azurerm_redis_cache",
    "azurerm_servicebus_namespace",
    "azurerm_storage_account",
    "azurerm_windows_virtual_machine",
    "azurerm_windows_virtual_machine_scale_set",
  ]
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/vendor/github.com/hashicorp/go-azure-helpers/resourcemanager/identity/system_and_user_assigned_map.go"

  row "system-assigned-identity-ids" {
    when     = identity.type == "SystemAssigned"
    require  = !identity.identity_ids
    versions = ">= 4.0.0"
    on       = "create"
    message  = "identity.type \"SystemAssigned\" conflicts with identity_ids"
    remedy   = "Remove identity.identity_ids, or set identity.type to \"UserAssigned\"."
    error    = "`identity_ids` can only be specified when `type` is set to"
  }
}
