package probe

import (
	"embed"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsimple"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/recorder"
	"willapply/internal/providers/sample"
	"willapply/internal/schema"
)

//go:embed profiles/*.hcl
var profileFiles embed.FS

// Profile contains what is needed to probe all versions of one provider.
type Profile struct {
	// Settings are the arguments of the provider block, with placeholder credentials. Any value adds a nested block.
	Settings map[string]string `hcl:"settings"`
	// Types are the resource types that commonly stand in a cluster's root module.
	Types []string `hcl:"types"`
	// SkippedPattern matches the fields not to vary, in the form TYPE.KEY.
	SkippedPattern string              `hcl:"skipped"`
	Hints          []sample.Hint       `hcl:"hint,block"`
	Responses      []recorder.Response `hcl:"response,block"`
}

// LoadProfile returns the profile of the named provider.
func LoadProfile(providerName string) (*Profile, error) {
	filePath := "profiles/" + strings.TrimSuffix(providerName, "-beta") + ".hcl"
	content, err := profileFiles.ReadFile(filePath)
	if err != nil {
		return nil, err
	}
	var profile Profile
	return &profile, hclsimple.Decode(filePath, content, nil, &profile)
}

// buildSettings returns the provider block, which has fields, with the settings that are not deprecated in fields.
func (p *Profile) buildSettings(fields schema.Fields) cty.Value {
	settings := sample.Config{}
	for name, primitive := range p.Settings {
		switch field := fields.Get(name); {
		case field == nil, field.Is(schema.Deprecated):
		case field.Nesting != schema.Leaf:
			settings[schema.Key(name)] = sample.OneBlock
		default:
			settings[schema.Key(name)], _ = sample.BuildValue(field, primitive)
		}
	}
	generator := sample.Generator{Resource: &schema.Resource{Fields: fields}}
	return generator.BuildObject(settings)
}
