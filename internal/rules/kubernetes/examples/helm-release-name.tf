resource "helm_release" "app" {
  name = "my_app"
  # instead: name = "my-app"
  chart = "charts/app"
}
