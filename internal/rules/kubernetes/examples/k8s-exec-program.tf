provider "kubernetes" {
  exec {
    api_version = "client.authentication.k8s.io/v1beta1"
    command     = "get-token"
    # instead: command = "./get-token"
  }
}
resource "kubernetes_namespace_v1" "app" {
  metadata { name = "app" }
}
