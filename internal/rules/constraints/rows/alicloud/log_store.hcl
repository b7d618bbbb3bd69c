resource "alicloud_log_store_index" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_log_store_index.go"

  row "no-index" {
    require = full_text || field_search
    on      = "create"
    message = "an index requires a full_text or field_search block"
    remedy  = "Add a full_text block, or a field_search block for each field."
    error   = "At least one of the 'full_text' and 'field_search' should be specified"
  }
}
