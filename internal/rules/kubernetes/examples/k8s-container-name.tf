resource "kubernetes_job_v1" "app" {
  metadata { name = "app" }
  wait_for_completion = false
  spec {
    template {
      metadata {}
      spec {
        container {
          name = "my_app"
          # instead: name = "my-app"
          image = "nginx"
        }
      }
    }
  }
}
