resource "kubernetes_deployment_v1" "app" {
  metadata { name = "app" }
  wait_for_rollout = false
  spec {
    # add: selector { match_labels = { app = "web" } }
    template {
      metadata { labels = { app = "web" } }
      spec {
        container {
          name  = "app"
          image = "nginx"
        }
      }
    }
  }
}
