resource "azurerm_data_protection_backup_vault" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/dataprotection/resources/data_protection_backup_vault/resource.go"

  row "cross-region-restore-redundancy" {
    when     = cross_region_restore_enabled != null
    require  = redundancy == "GeoRedundant"
    versions = ">= 4.2.0"
    on       = "plan"
    message  = "cross_region_restore_enabled, even if false, requires redundancy \"GeoRedundant\", not ${redundancy}"
    remedy   = "Set redundancy to \"GeoRedundant\", or remove cross_region_restore_enabled."
    error    = "`cross_region_restore_enabled` can only be specified when"
  }
}
