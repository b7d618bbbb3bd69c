resource "azurerm_public_ip" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/public_ip/r_create.go"

  row "standard-allocation-method" {
    when     = one_of(sku, "Standard", "StandardV2")
    require  = allocation_method == "Static"
    versions = ">= 4.67.0"
    on       = "create"
    message  = "sku ${sku} requires allocation_method \"Static\", but it is ${allocation_method}"
    remedy   = "Set allocation_method to \"Static\"."
    error    = "`allocation_method` must be set to `Static`"
  }

  row "default-sku-allocation-method" {
    when     = !sku
    require  = allocation_method == "Static"
    versions = ">= 4.67.0"
    on       = "create"
    message  = "the default sku, \"Standard\", requires allocation_method \"Static\", but it is ${allocation_method}"
    remedy   = "Set allocation_method to \"Static\"."
    error    = "`allocation_method` must be set to `Static`"
  }

  row "standard-allocation-method-before-4-67" {
    when     = sku == "Standard"
    require  = allocation_method == "Static"
    versions = ">= 3.0.0, < 4.67.0"
    on       = "create"
    message  = "sku ${sku} requires allocation_method \"Static\", but it is ${allocation_method}"
    remedy   = "Set allocation_method to \"Static\"."
    error    = "IP allocation must be used when creating Standard SKU"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/network/public_ip_resource.go"
  }

  row "default-sku-allocation-method-before-4-67" {
    when     = !sku
    require  = allocation_method == "Static"
    versions = ">= 4.0.0, < 4.67.0"
    on       = "create"
    message  = "the default sku, \"Standard\", requires allocation_method \"Static\", but it is ${allocation_method}"
    remedy   = "Set allocation_method to \"Static\"."
    error    = "IP allocation must be used when creating Standard SKU"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/network/public_ip_resource.go"
  }

  row "ddos-protection-plan" {
    when     = ddos_protection_plan_id
    require  = ddos_protection_mode == "Enabled"
    versions = ">= 3.31.0"
    on       = "create"
    message  = "ddos_protection_plan_id requires ddos_protection_mode \"Enabled\", but it is ${ddos_protection_mode}"
    remedy   = "Set ddos_protection_mode to \"Enabled\", or remove ddos_protection_plan_id."
    error    = "ddos protection plan id can only be set when ddos protection is enabled"
  }

  row "ddos-protection-plan-update" {
    when     = changed(ddos_protection_plan_id) && ddos_protection_plan_id
    require  = ddos_protection_mode == "Enabled"
    versions = ">= 3.31.0"
    on       = "update"
    message  = "ddos_protection_plan_id requires ddos_protection_mode \"Enabled\", but it is ${ddos_protection_mode}"
    remedy   = "Set ddos_protection_mode to \"Enabled\", or remove ddos_protection_plan_id."
    error    = "ddos protection plan id can only be set when ddos protection is enabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/public_ip/r_update.go"
  }

  row "basic-sku-retired" {
    require  = sku != "Basic"
    versions = ">= 4.67.0"
    on       = "create"
    message  = "a new public IP address cannot have the retired sku \"Basic\""
    remedy   = "Set sku to \"Standard\" and allocation_method to \"Static\"."
    error    = "creation of new `Basic` SKU public IP addresses is no longer permitted"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/public_ip/resource.go"
  }

  row "global-tier-sku" {
    when     = sku_tier == "Global"
    require  = !sku || sku == "Standard"
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "sku_tier \"Global\" requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove sku_tier."
    error    = "`sku` must be set to `Standard` when `sku_tier`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/public_ip/resource.go"
  }
}

resource "azurerm_public_ip_prefix" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/public_ip_prefix/resource.go"

  row "global-tier-sku" {
    when     = sku_tier == "Global"
    require  = !sku || sku == "Standard"
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "sku_tier \"Global\" requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove sku_tier."
    error    = "`sku` must be set to `Standard` when `sku_tier`"
  }
}
