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
          liveness_probe {
            tcp_socket { port = 80 }
            success_threshold = 2
            # instead: nothing
          }
        }
      }
    }
  }
}
