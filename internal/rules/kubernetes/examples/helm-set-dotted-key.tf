resource "helm_release" "app" {
  name  = "app"
  chart = "charts/app"
  set   = [{ name = "annotations.example.com/team", value = "shop" }]
  # instead: set = [{ name = "annotations.example\\.com/team", value = "shop" }]
}
