package testutil

import (
	"maps"
	"slices"
	"strings"
)

const azureRMPin = `terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "4.74.0" }
  }
}
`

// PinAzureRM returns the files of a root module, with a file that selects azurerm 4 if they use azurerm and have
// no provider requirements. Most test configurations omit blocks that azurerm 5 requires.
func PinAzureRM(files map[string]string) map[string]string {
	content := strings.Join(slices.Collect(maps.Values(files)), "\n")
	if !strings.Contains(content, `"azurerm_`) || strings.Contains(content, "required_providers") ||
		files[".terraform.lock.hcl"] != "" {
		return files
	}
	pinned := maps.Clone(files)
	pinned["pinned_versions.tf"] = azureRMPin
	return pinned
}
