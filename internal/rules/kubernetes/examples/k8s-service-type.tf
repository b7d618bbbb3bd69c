resource "kubernetes_service_v1" "app" {
  metadata { name = "app" }
  spec {
    external_traffic_policy = "Local"
    # instead: nothing
    port { port = 80 }
  }
}
