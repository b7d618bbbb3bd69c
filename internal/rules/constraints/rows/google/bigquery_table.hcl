resource "google_bigquery_table" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/bigquery/resource_bigquery_table.go"

  row "replica-with-definition" {
    when     = table_replication_info
    require  = !schema && !view && !materialized_view
    versions = ">= 5.16.0"
    on       = "create"
    message  = "table_replication_info conflicts with schema, view and materialized_view"
    remedy   = "Remove schema, view and materialized_view. A replica takes them from its source."
    error    = "cannot be specified when table replication info is present"
  }
}
