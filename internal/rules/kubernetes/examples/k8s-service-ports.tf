resource "kubernetes_service_v1" "app" {
  metadata { name = "app" }
  spec {
    port {
      name = "http"
      port = 80
    }
    port {
      # add: name = "https"
      port = 443
    }
  }
}
