# This configuration is valid in the default fakeeks account, and triggers every API call.

resource "aws_eks_cluster" "main" {
  name     = "main"
  version  = "1.34"
  role_arn = "arn:aws:iam::123456789012:role/cluster"
  vpc_config {
    subnet_ids = ["subnet-a", "subnet-b"]
  }
}
resource "aws_eks_node_group" "main" {
  cluster_name    = aws_eks_cluster.main.name
  node_group_name = "main"
  node_role_arn   = "arn:aws:iam::123456789012:role/nodes"
  subnet_ids      = ["subnet-b", "subnet-a"]
  instance_types  = ["m5.large"]
  scaling_config {
    desired_size = 2
    min_size     = 1
    max_size     = 300
  }
}
resource "aws_eks_node_group" "more" {
  cluster_name    = "old"
  node_group_name = "more"
  node_role_arn   = "arn:aws:iam::123456789012:role/nodes"
  subnet_ids      = ["subnet-a"]
  scaling_config {
    desired_size = 1
    min_size     = 1
    max_size     = 1
  }
}
resource "aws_eks_addon" "cni" {
  cluster_name  = aws_eks_cluster.main.name
  addon_name    = "vpc-cni"
  addon_version = "v1.20.4-eksbuild.2"
}
resource "aws_iam_role_policy_attachment" "team" {
  role       = "other"
  policy_arn = "arn:aws:iam::123456789012:policy/team"
}
resource "aws_eip" "nat" {}
resource "aws_vpc" "extra" {
  cidr_block = "10.9.0.0/16"
}
