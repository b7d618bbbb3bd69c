resource "google_logging_project_sink" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/logging/resource_logging_project_sink.go"

  row "bigquery-writer-identity" {
    when     = bigquery_options
    require  = unique_writer_identity != false
    versions = ">= 3.51.0"
    on       = "create"
    message  = "bigquery_options requires unique_writer_identity"
    remedy   = "Set unique_writer_identity to true."
    error    = "unique_writer_identity must be true when bigquery_options is supplied"
  }

  row "bigquery-default-writer-identity" {
    when     = bigquery_options
    require  = unique_writer_identity != null
    versions = ">= 3.51.0, < 5.0.0"
    on       = "create"
    message  = "bigquery_options requires unique_writer_identity, which defaults to false before google 5"
    remedy   = "Set unique_writer_identity to true."
    error    = "unique_writer_identity must be true when bigquery_options is supplied"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v4.85.0/google/services/logging/resource_logging_project_sink.go"
  }
}
