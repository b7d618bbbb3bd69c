resource "azurerm_log_analytics_workspace" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/loganalytics/resources/log_analytics_workspace/r_create.go"

  row "reservation-capacity-sku" {
    when     = reservation_capacity_in_gb_per_day
    require  = one_of_ignoring_case(sku, "CapacityReservation")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "reservation_capacity_in_gb_per_day requires sku \"CapacityReservation\", but it is ${sku}"
    remedy   = "Set sku to \"CapacityReservation\", or remove reservation_capacity_in_gb_per_day."
    error    = "can only be used with the `CapacityReservation` SKU"
  }

  row "reservation-capacity-sku-update" {
    when     = changed(reservation_capacity_in_gb_per_day) && reservation_capacity_in_gb_per_day
    require  = sku != "PerGB2018"
    versions = ">= 3.0.0"
    on       = "update"
    message  = "reservation_capacity_in_gb_per_day requires sku \"CapacityReservation\", but it is ${sku}"
    remedy   = "Set sku to \"CapacityReservation\", or remove reservation_capacity_in_gb_per_day."
    error    = "can only be used with the `CapacityReservation` SKU"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/loganalytics/resources/log_analytics_workspace/r_update.go"
  }

  row "reservation-capacity-required" {
    when     = sku == "CapacityReservation"
    require  = reservation_capacity_in_gb_per_day
    versions = ">= 3.0.0"
    on       = "create"
    message  = "sku ${sku} requires reservation_capacity_in_gb_per_day"
    remedy   = "Set reservation_capacity_in_gb_per_day, or change sku."
    error    = "must be set when using the `CapacityReservation` SKU"
  }

  row "legacy-sku" {
    require  = !one_of(sku, "Standard", "Premium")
    versions = ">= 4.36.0"
    on       = "create"
    message  = "a new workspace cannot have the retired sku ${sku}"
    remedy   = "Set sku to \"PerGB2018\"."
    error    = "`Standard` or `Premium` SKUs is no longer supported"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/loganalytics/resources/log_analytics_workspace/r_read.go"
  }
}

resource "azurerm_log_analytics_workspace_table" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/loganalytics/resources/log_analytics_workspace_table/r_schema.go"

  row "basic-retention" {
    when     = plan == "Basic" && retention_in_days
    require  = retention_in_days == 30
    versions = ">= 4.65.0"
    on       = "plan"
    message  = "retention_in_days is ${retention_in_days}, but plan \"Basic\" has a fixed retention of 30 days"
    remedy   = "Remove retention_in_days."
    error    = "retention is fixed at 30 days on Basic plan"
  }

  row "basic-retention-before-4-65" {
    when     = plan == "Basic"
    require  = !retention_in_days
    versions = ">= 3.86.0, < 4.65.0"
    on       = "plan"
    message  = "plan \"Basic\" has a fixed retention and conflicts with retention_in_days"
    remedy   = "Remove retention_in_days."
    error    = "retention is fixed at eight days on Basic plan"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.64.0/internal/services/loganalytics/log_analytics_workspace_table_resource.go"
  }
}

resource "azurerm_log_analytics_linked_service" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/loganalytics/resources/log_analytics_linked_service/resource.go"

  row "read-access-id" {
    require  = matches(read_access_id, "(?i)/automationAccounts/")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "read_access_id must be the ID of an Automation account, but it is ${read_access_id}"
    remedy   = "Set read_access_id to the ID of an Automation account."
    error    = "'read_access_id' must be an Automation Account"
  }

  row "write-access-id" {
    require  = matches(write_access_id, "(?i)/clusters/")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "write_access_id must be the ID of a Log Analytics cluster, but it is ${write_access_id}"
    remedy   = "Set write_access_id to the ID of a Log Analytics cluster."
    error    = "'write_access_id' must be a Log Analytics Cluster"
  }
}
