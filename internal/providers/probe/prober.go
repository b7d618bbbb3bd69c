package probe

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// prober is the state of probing one resource type.
type prober struct {
	*Session
	*sample.Generator
	typeName   string
	objectType cty.Type
	behavior   *schema.Behavior
	// keys are the fields to vary. A block precedes its fields.
	keys []schema.Key

	// base is the smallest accepted configuration that was found.
	base sample.Config
	// isPlanOnly is true if no create reaches a write, so that an accepted plan counts as accepted.
	isPlanOnly bool
	// patches each set one field, with the other fields that make the provider accept it.
	patches []patch
	// combinations are accepted configurations that contain many patches.
	combinations []sample.Config
	// expectedReads are the failing reads that an accepted call has made, such as a test for an existing object.
	expectedReads map[string]bool
	timeoutCount  int
	// creates caches the outcomes of probeCreate by Config.String.
	creates map[string]*outcome
	// updateConditions caches the conditions of each error of an update, which many fields may share.
	updateConditions map[string]conditionResult
}

// conditionResult contains the results of rejection.findConditions.
type conditionResult struct {
	conditions []condition
	ok         bool
}

// patch is the difference between the base and an accepted configuration in which key has a certain value.
type patch struct {
	key    schema.Key
	values sample.Config
}

func (s *Session) newProber(typeName string, resource *schema.Resource) *prober {
	p := &prober{
		Session:    s,
		Generator:  &sample.Generator{Resource: resource, Hints: s.profile.Hints},
		typeName:   typeName,
		objectType: resource.Fields.Type(),
		behavior: &schema.Behavior{
			Defaults:    map[schema.Key]string{},
			Transitions: map[schema.Key][]schema.Transition{},
			APIFields:   map[schema.Key]string{},
		},
		expectedReads:    map[string]bool{},
		creates:          map[string]*outcome{},
		updateConditions: map[string]conditionResult{},
	}
	p.collectKeys("", resource.Fields)
	p.Generator = &sample.Generator{Resource: resource, Hints: append(p.collectIDHints(), s.profile.Hints...)}
	return p
}

// collectIDHints returns two valid values for each argument that takes an Azure resource ID.
// The provider's error for an invalid ID shows an example, with the parts that a snapshot omits.
func (p *prober) collectIDHints() (hints []sample.Hint) {
	examplePattern := regexcache.MustCompile(`Expected a .* ID that matched.*\s+> (/subscriptions/\S+/)\S+`)
	for _, key := range p.keys {
		field := p.Fields.Lookup(key)
		isIDPattern := func(c schema.Constraint) bool { return strings.Contains(c.String(), "subscriptions/") }
		if !slices.ContainsFunc(field.Constraints, isIDPattern) {
			continue
		}
		invalidID, _ := sample.BuildValue(field, "/invalid")
		errs, _ := p.validateConfig(p.Set(p.BuildMinimal(), key, invalidID))
		for _, diagnostic := range errs {
			match := examplePattern.FindStringSubmatch(diagnostic.Message())
			if match != nil && strings.Contains(diagnostic.Message(), `"/invalid"`) {
				ids := []string{match[1] + "a", match[1] + "b"}
				hints = append(hints, sample.Hint{Pattern: "^" + string(key) + "$", Values: ids})
			}
		}
	}
	return hints
}

func (p *prober) collectKeys(blockKey schema.Key, fields schema.Fields) {
	for _, field := range fields {
		key := blockKey.Child(field.Name)
		isSkipped := key == "id" || key == "timeouts" || field.Is(schema.Removed|schema.WriteOnly|schema.Pruned) ||
			regexcache.MustCompile(p.profile.SkippedPattern).MatchString(p.typeName+"."+string(key))
		if field.IsSettable() && !isSkipped {
			p.keys = append(p.keys, key)
			p.collectKeys(key, field.Fields)
		}
	}
}
