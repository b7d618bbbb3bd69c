resource "google_alloydb_cluster" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/alloydb/resource_alloydb_cluster.go"

  row "primary-with-secondary-config" {
    when     = changed(cluster_type) && cluster_type == "PRIMARY"
    require  = !secondary_config
    versions = ">= 5.5.0"
    on       = "update"
    message  = "secondary_config conflicts with cluster_type \"PRIMARY\""
    remedy   = "To promote the cluster, remove secondary_config. Otherwise set cluster_type to \"SECONDARY\"."
    error    = "Can not set secondary config for primary cluster"
  }
}
