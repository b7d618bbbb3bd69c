resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/main"
  vpc_config { subnet_ids = ["subnet-a", "subnet-b"] }
}
provider "helm" { kubernetes = { host = aws_eks_cluster.main.endpoint } }
resource "helm_release" "app" {
  name      = "app"
  chart     = "charts/app"
  namespace = "shop"
  # add: create_namespace = true
}
