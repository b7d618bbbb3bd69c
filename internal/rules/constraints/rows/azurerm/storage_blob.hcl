resource "azurerm_storage_blob" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_blob/blobs.go"

  row "append-source" {
    when     = type == "Append"
    require  = !source && !source_content && !source_uri
    versions = ">= 3.0.0"
    on       = "create"
    message  = "type \"Append\" conflicts with source, source_content and source_uri"
    remedy   = "Set type to \"Block\", or remove the source argument."
    error    = "source cannot be specified for an Append blob"
  }

  row "content-md5-type" {
    when     = content_md5
    require  = !one_of(type, "Append", "Page")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "content_md5 requires type \"Block\", but it is ${type}"
    remedy   = "Set type to \"Block\", or remove content_md5."
    error    = "`content_md5` cannot be specified for a"
  }

  row "content-md5-source" {
    when     = type == "Block" && content_md5
    require  = source || source_content || source_uri
    versions = ">= 3.0.0"
    on       = "create"
    message  = "content_md5 requires source, source_content or source_uri"
    remedy   = "Set source or source_content, or remove content_md5."
    error    = "cannot be specified for empty Block blobs"
  }

  row "empty-page-size" {
    when     = type == "Page" && !source && !source_content && !source_uri
    require  = size
    versions = ">= 3.0.0"
    on       = "create"
    message  = "an empty blob of type \"Page\" requires size"
    remedy   = "Set size to a multiple of 512."
    error    = "`size` cannot be zero for a page blob"
  }

  row "uploaded-page-size" {
    when     = type == "Page" && source
    require  = !size
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a blob of type \"Page\" cannot have both source and size"
    remedy   = "Remove size."
    error    = "`size` cannot be set for an uploaded page blob"
  }
}
