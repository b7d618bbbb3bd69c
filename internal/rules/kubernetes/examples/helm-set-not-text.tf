resource "helm_release" "app" {
  name  = "app"
  chart = "charts/app"
  set   = [{ name = "annotations.scrape", value = "true" }]
  # instead: set = [{ name = "annotations.scrape", value = "true", type = "string" }]
}
