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
          resources {
            limits   = { cpu = "500m" }
            requests = { cpu = "1" }
            # instead: requests = { cpu = "250m" }
          }
        }
      }
    }
  }
}
