resource "kubernetes_service_v1" "app" {
  metadata { name = "app" }
  spec {
    type = "NodePort"
    port {
      port      = 80
      node_port = 8080
      # instead: node_port = 30080
    }
  }
}
