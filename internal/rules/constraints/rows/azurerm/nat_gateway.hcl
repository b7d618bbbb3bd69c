resource "azurerm_nat_gateway" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/nat_gateway/resource.go"

  row "standard-v2-zones" {
    when     = sku_name == "StandardV2"
    require  = zones == null
    versions = ">= 4.67.0"
    on       = "plan"
    message  = "sku_name \"StandardV2\" is zone-redundant and conflicts with zones"
    remedy   = "Remove zones."
    error    = "The `zones` argument must be omitted"
  }
}
