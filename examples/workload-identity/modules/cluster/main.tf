# A cluster and its node pool. As in the public GKE module, the outputs depend on both.
variable "project" {}
variable "labels" {}

resource "google_container_cluster" "this" {
  name                     = "main"
  location                 = "europe-west1"
  initial_node_count       = 1
  remove_default_node_pool = true
  deletion_protection      = false
  resource_labels          = var.labels

  workload_identity_config {
    workload_pool = "${var.project}.svc.id.goog"
  }
}

resource "google_container_node_pool" "general" {
  name       = "general"
  cluster    = google_container_cluster.this.id
  node_count = 1

  node_config {
    machine_type = "e2-medium"
    workload_metadata_config {
      mode = "GKE_METADATA"
    }
  }
}

output "name" {
  value      = google_container_cluster.this.name
  depends_on = [google_container_node_pool.general]
}

output "endpoint" {
  value      = google_container_cluster.this.endpoint
  depends_on = [google_container_node_pool.general]
}

output "ca_certificate" {
  value = base64decode(google_container_cluster.this.master_auth[0].cluster_ca_certificate)
}
