resource "aws_eks_cluster" "main" {
  name     = "main"
  role_arn = "arn:aws:iam::123456789012:role/main"
  vpc_config { subnet_ids = ["subnet-a", "subnet-b"] }
}
data "aws_eks_cluster" "main" {
  name = "main"
  # instead: name = aws_eks_cluster.main.name
}
