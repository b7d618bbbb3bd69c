resource "google_container_cluster" "main" {
  # add: initial_node_count = 1
  name                     = "main"
  min_master_version       = "1.35"
  remove_default_node_pool = true
}
