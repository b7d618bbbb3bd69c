resource "kubernetes_deployment_v1" "app" {
  metadata { name = "app" }
  wait_for_rollout = false
  spec {
    selector { match_labels = { app = "web" } }
    template {
      metadata { labels = { app = "web" } }
      spec {
        container {
          name  = "app"
          image = "nginx"
        }
      }
    }
    strategy {
      rolling_update {
        max_surge = 0
        # instead: max_surge = 1
        max_unavailable = 0
      }
    }
  }
}
