variable "labels" { default = { team = "shop", tier = "gold" } }
variable "datapath" { default = "DATAPATH_PROVIDER_UNSPECIFIED" }
variable "maximum_nodes" { default = 3 }
variable "is_spot" { default = false }

provider "google" {
  project = "shop-prod"
  region  = "europe-west1"
}

resource "google_container_cluster" "main" {
  name                     = "main"
  location                 = "europe-west1"
  network                  = "projects/shop-prod/global/networks/apps"
  subnetwork               = "nodes"
  initial_node_count       = 1
  remove_default_node_pool = true
  min_master_version       = "1.35"
  datapath_provider        = var.datapath
  description              = ""
  node_locations           = ["europe-west1-d", "europe-west1-b", "europe-west1-c"]
  resource_labels          = var.labels

  ip_allocation_policy {
    cluster_secondary_range_name  = "pods"
    services_secondary_range_name = "services"
  }
  network_policy {
    enabled  = false
    provider = "PROVIDER_UNSPECIFIED"
  }
  workload_identity_config {
    workload_pool = "shop-prod.svc.id.goog"
  }
  lifecycle {
    ignore_changes = [resource_labels["mesh_id"]]
  }
}

resource "google_container_node_pool" "general" {
  name    = "general"
  cluster = google_container_cluster.main.id

  autoscaling {
    min_node_count = 0
    max_node_count = var.maximum_nodes
  }
  node_config {
    machine_type = "e2-medium"
    image_type   = "cos_containerd"
    oauth_scopes = ["logging-write", "storage-ro", "https://www.googleapis.com/auth/logging.write"]
    labels       = {}
    tags         = []
  }
}

resource "google_container_node_pool" "batch" {
  name       = "batch"
  cluster    = "main"
  location   = google_container_cluster.main.location
  node_count = 1

  node_config {
    machine_type = "e2-medium"
    spot         = var.is_spot
  }
}
