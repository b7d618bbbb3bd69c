resource "google_compute_network" "main" { name = "main" }
resource "google_compute_subnetwork" "nodes" {
  name          = "nodes"
  network       = google_compute_network.main.id
  ip_cidr_range = "10.0.0.0/20"
  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = "10.0.0.0/14"
    # instead: ip_cidr_range = "10.4.0.0/14"
  }
}
