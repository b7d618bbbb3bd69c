resource "aws_eks_cluster" "main" {
  name    = "main"
  version = "1.24"
  # instead: version = "1.35"
  role_arn = "arn:aws:iam::123456789012:role/main"
  vpc_config { subnet_ids = ["subnet-a", "subnet-b"] }
}
