package testutil

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// RandomConfig is a generated configuration for the test providers cloud and kube. Its resources are in the root
// module, in the module "once", and in the module "each", which is called with for_each.
type RandomConfig struct {
	resources []randomResource
	// hostIndexes are the resources from which the kube provider and its alias take their hosts.
	hostIndexes [2]int
	// moduleKeys are the instance keys of the module "each".
	moduleKeys []string
	// moduleDependency is the index of the resource on which the module "each" depends. It is negative for none.
	moduleDependency int
}

// randomResource is a managed resource or a data source.
type randomResource struct {
	module, provider, alias string
	isData                  bool
	// keys are the for_each keys, or nil.
	keys []string
	// Incrementing nameVersion replaces the resource, and incrementing valueVersion updates it.
	nameVersion, valueVersion int
	// links are the dependencies by resource index.
	links               map[int]linkKind
	createBeforeDestroy bool
	hasPostcondition    bool

	isRemoved bool
	// isForgotten adds a removed block for a removed resource.
	isForgotten bool
	// isRenamed changes the resource's label and adds a moved block.
	isRenamed bool
	// isVolatile makes the name depend on timestamp().
	isVolatile bool
	// hasImportedDependent adds an imported resource that references this one.
	hasImportedDependent bool
}

// linkKind is the way in which one resource depends on another.
type linkKind uint8

const (
	linkByValue linkKind = iota
	linkByName
	linkByDependsOn
	linkByTrigger
	linkKindCount
)

// resourceModules gives the module of each resource. Links point to lower indexes, so the modules form no cycle.
var resourceModules = []string{"", "", "", "once", "once", "", "each", "each", "", ""}

// NewRandomConfig generates a configuration without cycles.
func NewRandomConfig(random *rand.Rand) RandomConfig {
	config := RandomConfig{
		hostIndexes:      [2]int{random.IntN(5), random.IntN(3)},
		moduleKeys:       []string{"a", "b"},
		moduleDependency: random.IntN(12) - 6,
	}
	for index, module := range resourceModules {
		resource := randomResource{
			module:              module,
			provider:            "cloud",
			links:               map[int]linkKind{},
			createBeforeDestroy: random.IntN(9) == 0,
			hasPostcondition:    random.IntN(12) == 0,
		}
		if index > 4 && random.IntN(3) > 0 {
			resource.provider = "kube"
			if module == "" && random.IntN(4) == 0 {
				resource.alias = "other"
			}
		}
		resource.isData = index > 0 && random.IntN(10) == 0
		if random.IntN(3) == 0 {
			resource.keys = []string{"x", "y", "z"}[:2+random.IntN(2)]
		}
		for dependency := range index {
			if random.IntN(3) == 0 {
				resource.links[dependency] = linkKind(random.IntN(int(linkKindCount)))
			}
		}
		config.resources = append(config.resources, resource)
	}
	return config
}

// Mutate returns a changed copy of c, which may contain cycles.
func (c RandomConfig) Mutate(random *rand.Rand) RandomConfig {
	c.resources = slices.Clone(c.resources)
	for range 3 + random.IntN(5) {
		c.mutateResource(random, random.IntN(len(c.resources)))
	}
	for index := range c.resources {
		resource := &c.resources[index]
		if resource.module != "" || resource.isData || resource.keys != nil {
			continue
		}
		if resource.isRemoved {
			resource.isForgotten = random.IntN(4) == 0
		} else {
			resource.hasImportedDependent = random.IntN(25) == 0
		}
	}
	return c
}

func (c *RandomConfig) mutateResource(random *rand.Rand, index int) {
	resource := &c.resources[index]
	resource.links = maps.Clone(resource.links)
	switch random.IntN(14) {
	case 0, 1, 2:
		resource.valueVersion++
	case 3, 4:
		resource.nameVersion++
	case 5, 6:
		resource.isRemoved = true
	case 7, 8:
		resource.keys = resource.keys[:(len(resource.keys)+1)/2]
	case 9:
		resource.createBeforeDestroy = !resource.createBeforeDestroy
	case 10:
		c.moduleKeys = c.moduleKeys[:1]
	case 11:
		c.reverseFirstLink(index)
	case 12:
		clear(resource.links)
	case 13:
		c.hostIndexes[0] = random.IntN(6)
	}
}

func (c *RandomConfig) reverseFirstLink(index int) {
	links := c.resources[index].links
	if len(links) == 0 {
		return
	}
	dependency := slices.Min(slices.Collect(maps.Keys(links)))
	delete(links, dependency)
	c.resources[dependency].links = maps.Clone(c.resources[dependency].links)
	c.resources[dependency].links[index] = linkByValue
}

// RenameResource returns a copy of c in which a random resource has a new label and a moved block.
func (c RandomConfig) RenameResource(random *rand.Rand) RandomConfig {
	c.resources = slices.Clone(c.resources)
	resource := &c.resources[random.IntN(len(c.resources))]
	resource.isRenamed = !resource.isData && !resource.isRemoved
	return c
}

// AddVolatileTrigger returns a copy of c in which every plan replaces a random resource.
func (c RandomConfig) AddVolatileTrigger(random *rand.Rand) RandomConfig {
	c.resources = slices.Clone(c.resources)
	resource := &c.resources[random.IntN(len(c.resources))]
	resource.isVolatile = !resource.isData
	return c
}
