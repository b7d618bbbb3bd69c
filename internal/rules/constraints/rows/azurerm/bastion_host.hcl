resource "azurerm_bastion_host" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/bastion_host/r_create.go"

  row "file-copy-sku" {
    when     = file_copy_enabled
    require  = one_of(sku, "Standard", "Premium")
    versions = ">= 4.5.0"
    on       = "apply"
    message  = "file_copy_enabled requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove file_copy_enabled."
    error    = "`file_copy_enabled` is only supported when `sku` is `Standard`"
  }

  row "file-copy-sku-before-4-5" {
    when     = file_copy_enabled
    require  = sku && sku != "Basic"
    versions = ">= 3.0.0, < 4.5.0"
    on       = "create"
    message  = "file_copy_enabled requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove file_copy_enabled."
    error    = "`file_copy_enabled` is only supported when `sku` is `Standard`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.4.0/internal/services/network/bastion_host_resource.go"
  }

  row "ip-connect-sku" {
    when     = ip_connect_enabled
    require  = one_of(sku, "Standard", "Premium")
    versions = ">= 4.5.0"
    on       = "apply"
    message  = "ip_connect_enabled requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove ip_connect_enabled."
    error    = "`ip_connect_enabled` is only supported when `sku` is `Standard`"
  }

  row "ip-connect-sku-before-4-5" {
    when     = ip_connect_enabled
    require  = sku && sku != "Basic"
    versions = ">= 3.0.0, < 4.5.0"
    on       = "create"
    message  = "ip_connect_enabled requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove ip_connect_enabled."
    error    = "`ip_connect_enabled` is only supported when `sku` is `Standard`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.4.0/internal/services/network/bastion_host_resource.go"
  }

  row "kerberos-sku" {
    when     = kerberos_enabled
    require  = one_of(sku, "Standard", "Premium")
    versions = ">= 4.5.0"
    on       = "create"
    message  = "kerberos_enabled requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove kerberos_enabled."
    error    = "`kerberos_enabled` is only supported when `sku` is `Standard`"
  }

  row "shareable-link-sku" {
    when     = shareable_link_enabled
    require  = one_of(sku, "Standard", "Premium")
    versions = ">= 4.5.0"
    on       = "apply"
    message  = "shareable_link_enabled requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove shareable_link_enabled."
    error    = "`shareable_link_enabled` is only supported when `sku` is `Standard`"
  }

  row "shareable-link-sku-before-4-5" {
    when     = shareable_link_enabled
    require  = sku && sku != "Basic"
    versions = ">= 3.0.0, < 4.5.0"
    on       = "create"
    message  = "shareable_link_enabled requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove shareable_link_enabled."
    error    = "`shareable_link_enabled` is only supported when `sku` is `Standard`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.4.0/internal/services/network/bastion_host_resource.go"
  }

  row "tunneling-sku" {
    when     = tunneling_enabled
    require  = one_of(sku, "Standard", "Premium")
    versions = ">= 4.5.0"
    on       = "apply"
    message  = "tunneling_enabled requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove tunneling_enabled."
    error    = "`tunneling_enabled` is only supported when `sku` is `Standard`"
  }

  row "tunneling-sku-before-4-5" {
    when     = tunneling_enabled
    require  = sku && sku != "Basic"
    versions = ">= 3.0.0, < 4.5.0"
    on       = "create"
    message  = "tunneling_enabled requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove tunneling_enabled."
    error    = "`tunneling_enabled` is only supported when `sku` is `Standard`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.4.0/internal/services/network/bastion_host_resource.go"
  }

  row "scale-units-sku" {
    when     = scale_units > 2
    require  = one_of(sku, "Standard", "Premium")
    versions = ">= 4.5.0"
    on       = "apply"
    message  = "scale_units above 2 requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove scale_units."
    error    = "`scale_units` only can be changed when"
  }

  row "scale-units-sku-before-4-5" {
    when     = scale_units > 2
    require  = sku && sku != "Basic"
    versions = ">= 3.0.0, < 4.5.0"
    on       = "create"
    message  = "scale_units above 2 requires sku \"Standard\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\", or remove scale_units."
    error    = "`scale_units` only can be changed when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.4.0/internal/services/network/bastion_host_resource.go"
  }

  row "session-recording-sku" {
    when     = session_recording_enabled
    require  = sku == "Premium"
    versions = ">= 4.5.0"
    on       = "apply"
    message  = "session_recording_enabled requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove session_recording_enabled."
    error    = "`session_recording_enabled` is only supported when"
  }

  row "virtual-network-id-sku" {
    when     = virtual_network_id
    require  = sku == "Developer"
    versions = ">= 3.106.0"
    on       = "create"
    message  = "virtual_network_id requires sku \"Developer\", but it is ${sku}"
    remedy   = "Set sku to \"Developer\", or remove virtual_network_id."
    error    = "`virtual_network_id` is only supported when"
  }

  row "virtual-network-id-required" {
    when     = sku == "Developer"
    require  = virtual_network_id
    versions = ">= 3.106.0"
    on       = "create"
    message  = "sku ${sku} requires virtual_network_id"
    remedy   = "Set virtual_network_id, or change sku."
    error    = "`virtual_network_id` is required when"
  }

  row "ip-configuration-required" {
    when     = !one_of(sku, "Developer", "Premium")
    require  = ip_configuration
    versions = ">= 4.68.0"
    on       = "plan"
    message  = "the SKUs \"Basic\" and \"Standard\" require an ip_configuration block"
    remedy   = "Add an ip_configuration block with public_ip_address_id."
    error    = "`ip_configuration` with `public_ip_address_id` is required"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/bastion_host/resource.go"
  }

  row "public-ip-address-required" {
    when     = ip_configuration && !one_of(sku, "Developer", "Premium")
    require  = ip_configuration.public_ip_address_id
    versions = ">= 4.68.0"
    on       = "plan"
    message  = "the SKUs \"Basic\" and \"Standard\" require ip_configuration.public_ip_address_id"
    remedy   = "Set ip_configuration.public_ip_address_id, or set sku to \"Premium\"."
    error    = "`public_ip_address_id` must be set in `ip_configuration`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/bastion_host/resource.go"
  }
}
