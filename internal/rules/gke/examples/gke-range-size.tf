resource "google_container_cluster" "main" {
  name               = "main"
  initial_node_count = 1
  ip_allocation_policy {
    services_ipv4_cidr_block = "10.8.0.0/29"
    # instead: services_ipv4_cidr_block = "10.8.0.0/20"
  }
}
