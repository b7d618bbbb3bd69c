resource "kubernetes_job_v1" "app" {
  metadata { name = "app" }
  wait_for_completion = false
  spec {
    template {
      metadata {}
      spec {
        container {
          name  = "app"
          image = "nginx"
          volume_mount {
            mount_path = "/cache"
            name       = "caches"
            # instead: name = "cache"
          }
        }
        volume {
          name = "cache"
          empty_dir {}
        }
      }
    }
  }
}
