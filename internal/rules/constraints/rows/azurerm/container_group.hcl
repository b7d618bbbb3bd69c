resource "azurerm_container_group" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_group/r_expand.go"

  row "spot-ip-address-type" {
    when     = priority == "Spot"
    require  = ip_address_type == "None"
    versions = ">= 3.87.0"
    on       = "plan"
    message  = "priority \"Spot\" requires ip_address_type \"None\", but it is ${ip_address_type}"
    remedy   = "Set ip_address_type to \"None\", or remove priority."
    error    = "`ip_address_type` has to be `None`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_group/resource.go"
  }

  row "volume-sources" {
    block = container
    require = (
      !some(volume,
        empty_dir && (git_repo || secret || share_name) || git_repo && (secret || share_name) || secret && share_name
      )
    )
    versions = ">= 3.28.0"
    on       = "create"
    message  = "a volume can have only one of empty_dir, git_repo, secret and share_name"
    remedy   = "Use a separate volume block for each source."
    error    = "only one of `empty_dir` volume"
  }

  row "volume-source" {
    block = container
    require = (
      every(volume, empty_dir || git_repo || secret || share_name || storage_account_name || storage_account_key)
    )
    versions = ">= 3.28.0"
    on       = "create"
    message  = "a volume requires empty_dir, git_repo, secret or share_name"
    remedy   = "Set empty_dir, git_repo, secret or share_name in the volume block."
    error    = "exactly one of `empty_dir` volume"
  }

  row "volume-share" {
    block = container
    require = (
      !some(volume,
        !empty_dir &&
        !git_repo &&
        !secret &&
        (share_name || storage_account_name || storage_account_key) &&
        !(share_name && storage_account_name && storage_account_key)
      )
    )
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a file share volume requires share_name, storage_account_name and storage_account_key"
    remedy   = "Set share_name, storage_account_name and storage_account_key in the volume block."
    error    = "when using a storage account volume, all of"
  }
}
