resource "kubernetes_secret_v1" "app" {
  metadata { name = "app" }
  type = "kubernetes.io/dockerconfigjson"
  data = { ".dockerconfigjson" = base64encode(jsonencode({ auths = {} })) }
  # instead: data = { ".dockerconfigjson" = jsonencode({ auths = {} }) }
}
