package gke

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
	"willapply/internal/live/google"
	"willapply/internal/regexcache"
)

// addResource adds a resource to builder and derives its label from the values in arguments,
// which alternates names and values.
func addResource(builder *query.GrantBuilder, resourceType string, arguments ...string) *hclwrite.Body {
	var values []string
	for pair := range slices.Chunk(arguments, 2) {
		values = append(values, pair[1])
	}
	label := regexcache.MustCompile(`[^-\w]+`).ReplaceAllString(strings.Join(values, "_"), "_")
	if !regexcache.MustCompile(`^[A-Za-z]`).MatchString(label) {
		label = "_" + label
	}
	return builder.AddResource(resourceType, label, arguments...)
}

// buildServiceGrant returns the grant that enables service in project.
func buildServiceGrant(project string, service google.Service) diag.Grant {
	var builder query.GrantBuilder
	body := addResource(&builder, serviceType, "service", string(service), "project", project)
	body.SetAttributeValue("disable_on_destroy", cty.False)
	builder.AddCommand("gcloud", "services", "enable", string(service), "--project="+project)
	return builder.Build()
}

// buildAttachmentGrant returns the grant that attaches project to the Shared VPC of hostProject.
func buildAttachmentGrant(hostProject, project string) diag.Grant {
	var builder query.GrantBuilder
	addResource(&builder, attachmentType, "host_project", hostProject, "service_project", project)
	builder.AddCommand("gcloud", "compute", "shared-vpc", "associated-projects", "add", project,
		"--host-project="+hostProject)
	return builder.Build()
}

// iamTarget is a resource on which roles can be granted.
type iamTarget struct {
	// resourceType is the type of the target, and the prefix of its IAM resource types.
	resourceType string
	// arguments alternates the names and values that identify the target in an IAM resource.
	arguments []string
	// commandGroup and commandArgs precede and follow add-iam-policy-binding in the gcloud command.
	commandGroup, commandArgs []string
}

func newProjectTarget(project string) iamTarget {
	return iamTarget{
		resourceType: projectType,
		arguments:    []string{"project", project},
		commandGroup: []string{"projects"},
		commandArgs:  []string{project},
	}
}

func newServiceAccountTarget(project, email string) iamTarget {
	return iamTarget{
		resourceType: serviceAccountType,
		arguments:    []string{"service_account_id", "projects/" + project + "/serviceAccounts/" + email},
		commandGroup: []string{"iam", "service-accounts"},
		commandArgs:  []string{email, "--project=" + project},
	}
}

func newSubnetTarget(subnet google.Link) iamTarget {
	return iamTarget{
		resourceType: subnetType,
		arguments:    []string{"project", subnet.Project, "region", subnet.Region, "subnetwork", subnet.Name},
		commandGroup: []string{"compute", "networks", "subnets"},
		commandArgs:  []string{subnet.Name, "--project=" + subnet.Project, "--region=" + subnet.Region},
	}
}

func newKeyTarget(key google.Key) iamTarget {
	return iamTarget{
		resourceType: keyType,
		arguments:    []string{"crypto_key_id", key.String()},
		commandGroup: []string{"kms", "keys"},
		commandArgs: []string{
			key.Name, "--project=" + key.Project, "--location=" + key.Location, "--keyring=" + key.Ring,
		},
	}
}

// buildGrant returns the grant that binds member to role on t.
func (t iamTarget) buildGrant(role, member string) diag.Grant {
	var builder query.GrantBuilder
	arguments := slices.Concat(t.arguments, []string{"role", role, "member", member})
	addResource(&builder, t.resourceType+"_iam_member", arguments...)

	command := slices.Concat([]string{"gcloud"}, t.commandGroup, []string{"add-iam-policy-binding"}, t.commandArgs)
	builder.AddCommand(append(command, "--member="+member, "--role="+role)...)
	return builder.Build()
}
