# Facts about providers that their snapshots do not record. ../metadata.go documents the arguments.

namespaces = ["hashicorp", "opentofu"]

provider "alicloud" {
  namespaces = { aliyun = ">= 1", hashicorp = ">= 1" }

  offline_settings = {
    access_key             = "none"
    secret_key             = "none"
    region                 = "cn-hangzhou"
    account_id             = "1234567890123456"
    account_type           = "Domestic"
    skip_region_validation = true
  }
}

provider "aws" {
  final_versions = ["4.67.0", "5.100.0"]

  offline_settings = {
    access_key                  = "none"
    secret_key                  = "none"
    region                      = "us-east-1"
    max_retries                 = 1
    skip_credentials_validation = true
    skip_requesting_account_id  = true
    skip_metadata_api_check     = "true"
  }
}

provider "azapi" {
  namespaces = { azure = ">= 0" }
}

provider "azuread" {
  final_versions = ["2.53.1"]
}

provider "azurerm" {
  final_versions = ["2.99.0"]
}

provider "google" {
  supersets      = ["google-beta"]
  final_versions = ["3.90.0", "7.46.2"]

  offline_settings = {
    access_token = "none"
    project      = "wxyzst"
    region       = "us-east1"
    zone         = "us-east1-b"
  }
}

provider "helm" {
  final_versions = ["2.17.0"]
}

provider "kubectl" {
  # alekc/kubectl is a fork, whose own releases start at 2.0.0.
  namespaces = { gavinbunney = "< 2", alekc = ">= 2" }
}

provider "kubernetes" {
  final_versions = ["2.38.0"]
}
