resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/main"
  vpc_config { subnet_ids = ["subnet-a", "subnet-b"] }
}
data "aws_eks_cluster_auth" "main" {
  name = "main"
  # instead: name = aws_eks_cluster.main.name
}
provider "kubernetes" {
  host  = aws_eks_cluster.main.endpoint
  token = data.aws_eks_cluster_auth.main.token
}
resource "kubernetes_namespace_v1" "app" {
  metadata { name = "app" }
}
