variable "tags" { default = { team = "shop", tier = "gold" } }
variable "actions" { default = ["s3:PutObject", "s3:GetObject"] }
variable "instance_type" { default = "m5.large" }
variable "port" { default = 443 }
variable "retention" { default = 7 }
variable "cluster_name" { default = "main" }

provider "aws" {
  region = "us-east-1"
  default_tags {
    tags = { owner = "platform" }
  }
}

resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = var.tags
}

resource "aws_subnet" "private" {
  for_each          = { a = 1, b = 2 }
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, each.value)
  availability_zone = "us-east-1${each.key}"
  tags              = {}
}

resource "aws_security_group" "nodes" {
  name   = "nodes"
  vpc_id = aws_vpc.main.id

  ingress {
    protocol    = "6"
    from_port   = var.port
    to_port     = var.port
    cidr_blocks = ["10.0.2.0/24", "10.0.1.0/24"]
  }
  ingress {
    protocol  = "TCP"
    from_port = 22
    to_port   = 22
    self      = true
  }
  egress {
    protocol    = "all"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_iam_role" "cluster" {
  name = "cluster"
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Sid       = ""
      Effect    = "Allow"
      Action    = ["sts:AssumeRole"]
      Principal = { Service = ["eks.amazonaws.com", "ec2.amazonaws.com"] }
    }]
  })
}

resource "aws_iam_policy" "storage" {
  name   = "storage"
  policy = <<-JSON
    {
      "Version": "2012-10-17",
      "Statement": [{"Effect": "Allow", "Action": ${jsonencode(var.actions)}, "Resource": "*"}]
    }
  JSON
}

resource "aws_cloudwatch_log_group" "cluster" {
  name              = "/aws/eks/main/cluster"
  retention_in_days = var.retention
}

resource "aws_eks_cluster" "main" {
  name                      = var.cluster_name
  role_arn                  = aws_iam_role.cluster.arn
  version                   = "1.35"
  enabled_cluster_log_types = ["audit", "api"]

  vpc_config {
    subnet_ids             = [for subnet in aws_subnet.private : subnet.id]
    endpoint_public_access = true
  }
}

resource "aws_eks_node_group" "general" {
  cluster_name    = aws_eks_cluster.main.name
  node_group_name = "general"
  node_role_arn   = aws_iam_role.cluster.arn
  subnet_ids      = [for subnet in aws_subnet.private : subnet.id]
  instance_types  = [var.instance_type]

  scaling_config {
    min_size     = 1
    desired_size = 1
    max_size     = 2
  }
  remote_access {
    ec2_ssh_key = "admin"
  }
}
