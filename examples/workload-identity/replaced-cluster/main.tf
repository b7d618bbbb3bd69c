# A minimal example for Terraform 0.13: null_resource represents a cluster that is replaced while an identity is removed.
variable "endpoint" {}
variable "generation" { default = 1 }
variable "identities" { default = ["app"] }

resource "null_resource" "cluster" {
  triggers = { endpoint = var.endpoint, generation = var.generation }
}

provider "kubernetes" {
  host = null_resource.cluster.triggers.endpoint
}

resource "kubernetes_service_account_v1" "identity" {
  for_each = toset(var.identities)
  metadata { name = each.key }
}
