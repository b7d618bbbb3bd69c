resource "helm_release" "app" {
  name  = "app"
  chart = "./app"
  # instead: chart = "charts/app"
}
