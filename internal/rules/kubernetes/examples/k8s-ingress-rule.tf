resource "kubernetes_ingress_v1" "app" {
  metadata { name = "app" }
  spec {
    rule {
      http {
        path {
          path = "api"
          # instead: path = "/api"
          backend {
            service {
              name = "app"
              port { number = 80 }
            }
          }
        }
      }
    }
  }
}
