variable "pods" {}
variable "services" {}
variable "subnets" {}

resource "google_compute_network" "this" {
  name                    = "shop"
  auto_create_subnetworks = false
}

resource "google_compute_subnetwork" "nodes" {
  name          = "nodes"
  network       = google_compute_network.this.id
  ip_cidr_range = "10.0.0.0/20"

  secondary_ip_range {
    range_name    = "pods"
    ip_cidr_range = var.pods
  }
  secondary_ip_range {
    range_name    = "services"
    ip_cidr_range = var.services
  }
}

resource "google_compute_subnetwork" "other" {
  for_each      = var.subnets
  name          = each.key
  network       = google_compute_network.this.id
  ip_cidr_range = each.value
}

output "id" { value = google_compute_network.this.id }
output "nodes" { value = google_compute_subnetwork.nodes.id }
