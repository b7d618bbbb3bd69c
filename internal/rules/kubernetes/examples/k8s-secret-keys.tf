resource "kubernetes_secret_v1" "app" {
  metadata { name = "app" }
  type = "kubernetes.io/tls"
  data = { "tls.crt" = "...", key = "..." }
  # instead: data = { "tls.crt" = "...", "tls.key" = "..." }
}
