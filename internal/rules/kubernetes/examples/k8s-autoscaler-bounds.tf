resource "kubernetes_horizontal_pod_autoscaler_v2" "app" {
  metadata { name = "app" }
  spec {
    min_replicas = 5
    # instead: min_replicas = 1
    max_replicas = 3
    scale_target_ref {
      api_version = "apps/v1"
      kind        = "Deployment"
      name        = "app"
    }
  }
}
