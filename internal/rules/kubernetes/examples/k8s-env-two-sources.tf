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
          env {
            name  = "NODE"
            value = "unknown"
            # instead: nothing
            value_from {
              field_ref { field_path = "spec.nodeName" }
            }
          }
        }
      }
    }
  }
}
