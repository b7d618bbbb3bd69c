resource "azurerm_key_vault" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/keyvault/resources/key_vault/r_update.go"

  row "purge-protection-disabled" {
    when     = changed(purge_protection_enabled) && prior.purge_protection_enabled
    require  = purge_protection_enabled != false && purge_protection_enabled != null
    versions = ">= 3.0.0"
    on       = "update"
    message  = "purge_protection_enabled cannot change from true to false"
    remedy   = "Set purge_protection_enabled = true."
    error    = "once Purge Protection has been Enabled"
  }

  row "soft-delete-retention-changed" {
    when     = prior.soft_delete_retention_days && prior.soft_delete_retention_days != 90
    require  = !changed(soft_delete_retention_days)
    versions = ">= 3.0.0"
    on       = "update"
    message  = "soft_delete_retention_days cannot change after the vault is created"
    remedy   = "Restore the previous value of soft_delete_retention_days."
    error    = "once `soft_delete_retention_days` has been configured it cannot be modified"
  }

  row "contact" {
    require  = !contact
    versions = ">= 4.0.0, < 5.0.0"
    on       = "create"
    message  = "a new key vault cannot have contact blocks"
    remedy   = "Move the contact blocks to an azurerm_key_vault_certificate_contacts resource."
    error    = "`contact` field is not supported for new key vaults"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/keyvault/key_vault_resource.go"
  }

  row "network-acl-subnet-ids" {
    block    = network_acls
    require  = every(virtual_network_subnet_ids, matches(element, "(?i)/virtualNetworks/[^/]+/subnets/"))
    versions = ">= 3.63.0"
    on       = "create"
    message  = "each element of virtual_network_subnet_ids must be the resource ID of a subnet"
    remedy   = "Use the id attribute of each azurerm_subnet."
    error    = "Subnet ID"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/keyvault/resources/key_vault/r_create.go"
  }
}

resource "azurerm_key_vault_key" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/keyvault/resources/key_vault_key/r_create.go"

  row "rsa-key-size" {
    when     = one_of(key_type, "RSA", "RSA-HSM")
    require  = key_size
    versions = ">= 3.0.0"
    on       = "create"
    message  = "key_type ${key_type} requires key_size"
    remedy   = "Set key_size to 2048, 3072 or 4096."
    error    = "size is required when creating an RSA key"
  }

  row "release-policy-key-type" {
    when     = release_policy
    require  = one_of(key_type, "RSA-HSM", "EC-HSM")
    versions = ">= 4.76.0"
    on       = "plan"
    message  = "release_policy requires key_type \"RSA-HSM\" or \"EC-HSM\", but it is ${key_type}"
    remedy   = "Set key_type to \"RSA-HSM\" or \"EC-HSM\", or remove release_policy."
    error    = "when `release_policy` is set, `key_type` must be"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/keyvault/resources/key_vault_key/resource.go"
  }
}

resource "azurerm_key_vault_certificate" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/keyvault/resources/key_vault_certificate/r_expand.go"

  row "curve-required" {
    block    = certificate_policy.key_properties
    when     = one_of(key_type, "EC", "EC-HSM")
    require  = curve
    versions = ">= 3.0.0"
    on       = "create"
    message  = "key_type ${key_type} requires curve"
    remedy   = "Set curve, or change key_type."
    error    = "`curve` is required when creating an EC key"
  }

  row "key-size-required" {
    block    = certificate_policy.key_properties
    when     = one_of(key_type, "RSA", "RSA-HSM")
    require  = key_size
    versions = ">= 3.0.0"
    on       = "create"
    message  = "key_type ${key_type} requires key_size"
    remedy   = "Set key_size, or change key_type."
    error    = "`key_size` is required when creating an RSA key"
  }
}
