resource "google_compute_network" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_network.go"

  row "compare-med-deleted" {
    when     = delete_bgp_always_compare_med
    require  = !bgp_always_compare_med
    versions = ">= 7.13.0"
    on       = "apply"
    message  = "bgp_always_compare_med and delete_bgp_always_compare_med cannot both be true"
    remedy   = "Set bgp_always_compare_med to false, or remove delete_bgp_always_compare_med."
    error    = "Cannot set BgpAlwaysCompareMed to true while DeleteBgpAlwaysCompareMed is also true"
  }
}
