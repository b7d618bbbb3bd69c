resource "google_bigtable_instance" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/bigtable/resource_bigtable_instance.go"

  row "cluster-missing" {
    require = cluster
    on      = "plan"
    message = "a Bigtable instance requires at least one cluster block"
    remedy  = "Add a cluster block with cluster_id and zone."
    error   = "Too few cluster blocks"
  }
}

resource "google_bigtable_gc_policy" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/bigtable/resource_bigtable_gc_policy.go"

  row "mode-missing" {
    when    = max_age && max_version
    require = mode
    on      = "create"
    message = "a policy with both max_age and max_version requires mode"
    remedy  = "Set mode to \"UNION\" or \"INTERSECTION\"."
    error   = "policies are set, mode can't be empty"
  }
}
