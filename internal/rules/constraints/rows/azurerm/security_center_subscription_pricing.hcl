resource "azurerm_security_center_subscription_pricing" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/securitycenter/resources/security_center_subscription_pricing/r_create.go"

  row "extension-tier" {
    when     = extension
    require  = tier == "Standard"
    versions = ">= 3.75.0"
    on       = "apply"
    message  = "extension requires tier \"Standard\", but it is ${tier}"
    remedy   = "Set tier to \"Standard\", or remove extension."
    error    = "extensions cannot be enabled when using free tier"
  }
}
