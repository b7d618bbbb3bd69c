terraform {
  required_providers {
    google     = { source = "hashicorp/google", version = "~> 7.0" }
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.38" }
  }
}

variable "project" {}

provider "google" {
  project = var.project
  region  = "europe-west1"
}

module "network" {
  source   = "./modules/network"
  pods     = "10.4.0.0/14"
  services = "10.8.0.0/20"
  subnets = {
    databases = "10.1.0.0/24"
    tools     = "10.6.0.0/20"
  }
}

resource "google_container_cluster" "main" {
  name               = "main"
  location           = "europe-west1"
  initial_node_count = 1
  network            = module.network.id
  subnetwork         = module.network.nodes

  ip_allocation_policy {
    cluster_secondary_range_name  = "pods"
    services_secondary_range_name = "services"
  }
  private_cluster_config {
    enable_private_nodes   = true
    master_ipv4_cidr_block = "172.16.0.0/28"
  }
}

resource "google_service_account" "build" {
  account_id  = "build-runner"
  description = "Hands over to ${google_service_account.test.email}"
}

resource "google_service_account" "test" {
  account_id  = "test-runner"
  description = "Hands over to ${google_service_account.deploy.email}"
}

resource "google_service_account" "deploy" {
  account_id = "deploy-runner"
  depends_on = [google_service_account.build]
}

provider "kubernetes" {
  host = "https://${google_container_cluster.main.endpoint}"
}

resource "kubernetes_manifest" "shop" {
  manifest = { apiVersion = "v1", kind = "Namespace", metadata = { name = "shop" } }
}
