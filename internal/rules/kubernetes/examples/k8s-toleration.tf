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
        }
        toleration {
          key      = "spot"
          operator = "Exists"
          value    = "true"
          # instead: nothing
        }
      }
    }
  }
}
