resource "kubernetes_config_map_v1" "app" {
  metadata { name = "app" }
  data = { "conf/app.ini" = "debug" }
  # instead: data = { "app.ini" = "debug" }
}
