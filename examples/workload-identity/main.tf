terraform {
  required_providers {
    google     = { source = "hashicorp/google", version = "~> 7.0" }
    kubernetes = { source = "hashicorp/kubernetes", version = "~> 2.0" }
  }
}

variable "project" { default = "example-project" }
variable "team" { default = "shop" }

provider "google" {
  project = var.project
  region  = "europe-west1"
}

module "cluster" {
  source  = "./modules/cluster"
  project = var.project
  labels  = { team = var.team }
}

data "google_client_config" "current" {}

provider "kubernetes" {
  host                   = "https://${module.cluster.endpoint}"
  token                  = data.google_client_config.current.access_token
  cluster_ca_certificate = module.cluster.ca_certificate
}

resource "kubernetes_config_map_v1" "settings" {
  metadata { name = "settings" }
}
