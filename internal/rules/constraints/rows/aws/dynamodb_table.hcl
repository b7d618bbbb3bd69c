resource "aws_dynamodb_table" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/dynamodb/table.go"

  row "stream-view-type-missing" {
    when     = stream_enabled
    require  = stream_view_type
    versions = ">= 6.29.0"
    on       = "plan"
    message  = "stream_enabled requires stream_view_type"
    remedy   = "Set stream_view_type, such as \"NEW_AND_OLD_IMAGES\"."
    error    = "\"stream_view_type\" must be specified when"
  }

  row "stream-view-type-required" {
    when     = stream_enabled
    require  = stream_view_type
    versions = "< 6.29.0"
    on       = "plan"
    message  = "stream_enabled requires stream_view_type"
    remedy   = "Set stream_view_type, such as \"NEW_AND_OLD_IMAGES\"."
    error    = "stream_view_type is required when stream_enabled"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.28.0/internal/service/dynamodb/table.go"
  }

  row "ttl-attribute-missing" {
    block    = ttl
    when     = enabled
    require  = attribute_name
    versions = ">= 5.55.0"
    on       = "plan"
    message  = "ttl.enabled requires ttl.attribute_name"
    remedy   = "Set attribute_name to the attribute that contains the expiration time."
    error    = "attribute_name\" must be specified when"
  }

  row "hash-key-undefined" {
    when     = hash_key && attribute && !restore_source_name
    require  = some(attribute, name == resource.hash_key)
    versions = ">= 3.28.0"
    on       = "create"
    message  = "hash_key is ${hash_key}, but no attribute block has that name"
    remedy   = "Add an attribute block with this name and its type."
    error    = "indexes must match a defined attribute"
  }

  row "range-key-undefined" {
    when     = range_key && attribute && !restore_source_name
    require  = some(attribute, name == resource.range_key)
    versions = ">= 3.28.0"
    on       = "create"
    message  = "range_key is ${range_key}, but no attribute block has that name"
    remedy   = "Add an attribute block with this name and its type."
    error    = "indexes must match a defined attribute"
  }

  row "attribute-not-indexed" {
    block    = attribute
    when     = !resource.global_secondary_index && !resource.local_secondary_index && !resource.restore_source_name
    require  = name == resource.hash_key || resource.range_key && name == resource.range_key
    versions = ">= 3.28.0"
    on       = "create"
    message  = "attribute ${name} is neither hash_key nor range_key, and the table has no secondary index"
    remedy   = "Remove the attribute block. Only key attributes are declared."
    error    = "attributes must be indexed"
  }

  row "on-demand-read-capacity" {
    when     = billing_mode == "PAY_PER_REQUEST"
    require  = !read_capacity
    versions = ">= 6.29.0"
    on       = "plan"
    message  = "read_capacity conflicts with billing_mode \"PAY_PER_REQUEST\""
    remedy   = "Remove read_capacity, or set billing_mode to \"PROVISIONED\"."
    error    = "read_capacity\" cannot be specified when"
  }

  row "on-demand-write-capacity" {
    when     = billing_mode == "PAY_PER_REQUEST"
    require  = !write_capacity
    versions = ">= 6.29.0"
    on       = "plan"
    message  = "write_capacity conflicts with billing_mode \"PAY_PER_REQUEST\""
    remedy   = "Remove write_capacity, or set billing_mode to \"PROVISIONED\"."
    error    = "write_capacity\" cannot be specified when"
  }
}
