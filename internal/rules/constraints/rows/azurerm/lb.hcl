resource "azurerm_lb" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/loadbalancer/resources/lb/r_create.go"

  row "global-tier-sku" {
    when     = sku_tier == "Global"
    require  = !one_of(sku, "Basic", "Gateway")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "sku_tier \"Global\" requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove sku_tier."
    error    = "global load balancing is only supported for standard SKU"
  }

  row "global-tier-default-sku" {
    when     = sku_tier == "Global"
    require  = sku
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "sku_tier \"Global\" requires sku \"Standard\", but the default is \"Basic\""
    remedy   = "Set sku to \"Standard\", or remove sku_tier."
    error    = "global load balancing is only supported for standard SKU"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/loadbalancer/loadbalancer_resource.go"
  }
}
