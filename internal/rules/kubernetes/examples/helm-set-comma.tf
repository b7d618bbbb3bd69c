resource "helm_release" "app" {
  name  = "app"
  chart = "charts/app"
  set   = [{ name = "hosts", value = "a.example,b.example" }]
  # instead: set = [{ name = "hosts", value = "a.example\\,b.example" }]
}
