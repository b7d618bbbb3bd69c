resource "helm_release" "app" {
  name   = "app"
  chart  = "charts/app"
  values = ["values.yaml"]
  # instead: values = [yamlencode({ replicas = 2 })]
}
