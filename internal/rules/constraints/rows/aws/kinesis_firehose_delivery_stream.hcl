resource "aws_kinesis_firehose_delivery_stream" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/firehose/delivery_stream.go"

  row "extended-s3-configuration" {
    when     = destination == "extended_s3"
    require  = extended_s3_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"extended_s3\" requires the block extended_s3_configuration"
    remedy   = "Add the block extended_s3_configuration, or change destination."
    error    = "extended_s3_configuration is required"
  }

  row "http-endpoint-configuration" {
    when     = destination == "http_endpoint"
    require  = http_endpoint_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"http_endpoint\" requires the block http_endpoint_configuration"
    remedy   = "Add the block http_endpoint_configuration, or change destination."
    error    = "http_endpoint_configuration is required"
  }

  row "opensearch-configuration" {
    when     = destination == "opensearch"
    require  = opensearch_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"opensearch\" requires the block opensearch_configuration"
    remedy   = "Add the block opensearch_configuration, or change destination."
    error    = "opensearch_configuration is required"
  }

  row "opensearchserverless-configuration" {
    when     = destination == "opensearchserverless"
    require  = opensearchserverless_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"opensearchserverless\" requires the block opensearchserverless_configuration"
    remedy   = "Add the block opensearchserverless_configuration, or change destination."
    error    = "opensearchserverless_configuration is required"
  }

  row "elasticsearch-configuration" {
    when     = destination == "elasticsearch"
    require  = elasticsearch_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"elasticsearch\" requires the block elasticsearch_configuration"
    remedy   = "Add the block elasticsearch_configuration, or change destination."
    error    = "elasticsearch_configuration is required"
  }

  row "redshift-configuration" {
    when     = destination == "redshift"
    require  = redshift_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"redshift\" requires the block redshift_configuration"
    remedy   = "Add the block redshift_configuration, or change destination."
    error    = "redshift_configuration is required"
  }

  row "splunk-configuration" {
    when     = destination == "splunk"
    require  = splunk_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"splunk\" requires the block splunk_configuration"
    remedy   = "Add the block splunk_configuration, or change destination."
    error    = "splunk_configuration is required"
  }

  row "snowflake-configuration" {
    when     = destination == "snowflake"
    require  = snowflake_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"snowflake\" requires the block snowflake_configuration"
    remedy   = "Add the block snowflake_configuration, or change destination."
    error    = "snowflake_configuration is required"
  }

  row "iceberg-configuration" {
    when     = destination == "iceberg"
    require  = iceberg_configuration
    versions = ">= 5.20.0"
    on       = "plan"
    message  = "destination \"iceberg\" requires the block iceberg_configuration"
    remedy   = "Add the block iceberg_configuration, or change destination."
    error    = "iceberg_configuration is required"
  }
}
