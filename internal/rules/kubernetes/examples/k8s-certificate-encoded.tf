data "aws_eks_cluster" "main" { name = "main" }
provider "kubernetes" {
  host                   = data.aws_eks_cluster.main.endpoint
  cluster_ca_certificate = data.aws_eks_cluster.main.certificate_authority[0].data
  # instead: cluster_ca_certificate = base64decode(data.aws_eks_cluster.main.certificate_authority[0].data)
}
resource "kubernetes_namespace_v1" "app" {
  metadata { name = "app" }
}
