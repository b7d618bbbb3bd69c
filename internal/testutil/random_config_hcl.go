package testutil

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

const randomConfigManifest = `{"Modules": [
  {"Key": "", "Dir": "."},
  {"Key": "once", "Source": "./once", "Dir": "once"},
  {"Key": "each", "Source": "./each", "Dir": "each"}
]}`

// RenderFiles returns the configuration's files by name, including the module manifest that init would write.
func (c RandomConfig) RenderFiles() map[string]string {
	bodies := map[string]string{"": c.renderProviders()}
	callArguments := map[string]string{"each": renderForEach(c.moduleKeys) + c.renderModuleDependency()}
	isPassed := map[string]bool{}
	for index, resource := range c.resources {
		if resource.isForgotten {
			bodies[""] += fmt.Sprintf("removed {\n from = %s\n lifecycle { destroy = false }\n}\n", c.formatAddress(index))
		}
		if resource.isRemoved {
			continue
		}
		bodies[resource.module] += c.renderResource(index) + c.renderRefactoring(index)
		bodies[resource.module] += fmt.Sprintf("output \"t%d\" { value = %s }\n", index, c.renderID(index, resource.module))
		if resource.module == "" {
			continue
		}
		for _, dependency := range slices.Sorted(maps.Keys(resource.links)) {
			key := fmt.Sprint(resource.module, dependency)
			if c.resources[dependency].module != resource.module && !isPassed[key] {
				isPassed[key] = true
				bodies[resource.module] += fmt.Sprintf("variable \"t%d\" {}\n", dependency)
				callArguments[resource.module] += fmt.Sprintf(" t%d = %s\n", dependency, c.renderID(dependency, ""))
			}
		}
	}
	for _, module := range []string{"once", "each"} {
		bodies[""] += fmt.Sprintf("module %q {\n source = \"./%[1]s\"\n%s}\n", module, callArguments[module])
	}
	return map[string]string{
		"main.tf":                         bodies[""],
		"once/main.tf":                    bodies["once"],
		"each/main.tf":                    bodies["each"],
		".terraform/modules/modules.json": randomConfigManifest,
	}
}

// String returns the configuration with one block on each line and without default settings.
func (c RandomConfig) String() string {
	files := c.RenderFiles()
	text := "-- root\n" + files["main.tf"] + "-- once\n" + files["once/main.tf"] + "-- each\n" + files["each/main.tf"]
	defaults := []string{" depends_on = []\n", "  create_before_destroy = false\n", "  replace_triggered_by = []\n"}
	for _, setting := range append(defaults, " lifecycle {\n }\n") {
		text = strings.ReplaceAll(text, setting, "")
	}
	return strings.NewReplacer("\n}", " }", "\n ", " ").Replace(text)
}

func (c RandomConfig) formatAddress(index int) string {
	resource := c.resources[index]
	address := fmt.Sprintf("%s_object.%s", resource.provider, c.formatLabel(index))
	if resource.isData {
		return "data." + address
	}
	return address
}

func (c RandomConfig) formatLabel(index int) string {
	if c.resources[index].isRenamed {
		return fmt.Sprint("renamed", index)
	}
	return fmt.Sprint("t", index)
}

// renderID returns an expression, valid in module, for the id of a resource.
func (c RandomConfig) renderID(index int, module string) string {
	resource := c.resources[index]
	isLocal := resource.module == module
	switch {
	case resource.isRemoved:
		return `"removed"`
	case isLocal && resource.keys == nil:
		return c.formatAddress(index) + ".id"
	case isLocal && index%2 == 0:
		return c.formatAddress(index) + `["x"].id`
	case isLocal:
		return "values(" + c.formatAddress(index) + ")[0].id"
	case module != "":
		return fmt.Sprint("var.t", index)
	case resource.module == "each":
		return fmt.Sprint(`module.each["a"].t`, index)
	}
	return fmt.Sprint("module.once.t", index)
}

func renderForEach(keys []string) string {
	return fmt.Sprintf(" for_each = toset([\"%s\"])\n", strings.Join(keys, `", "`))
}

func (c RandomConfig) renderProviders() string {
	return fmt.Sprintf(`locals { host = %s }
provider "kube" { host = local.host }
provider "kube" {
 alias = "other"
 host = %s
}
`, c.renderID(c.hostIndexes[0], ""), c.renderID(c.hostIndexes[1], ""))
}

func (c RandomConfig) renderModuleDependency() string {
	switch index := c.moduleDependency; {
	case index >= 0 && c.resources[index].module == "once":
		return " depends_on = [module.once]\n"
	case index >= 0 && !c.resources[index].isRemoved:
		return " depends_on = [" + c.formatAddress(index) + "]\n"
	}
	return ""
}

// renderRefactoring returns the moved and import blocks that accompany a resource.
func (c RandomConfig) renderRefactoring(index int) string {
	resource := c.resources[index]
	address := c.formatAddress(index)
	var text strings.Builder
	if resource.isRenamed {
		fmt.Fprintf(&text, "moved {\n from = %s_object.t%d\n to = %s\n}\n", resource.provider, index, address)
	}
	if resource.hasImportedDependent {
		fmt.Fprintf(&text, "resource \"cloud_object\" \"new%d\" { value = %s.id }\n", index, address)
		fmt.Fprintf(&text, "import {\n to = cloud_object.new%d\n id = \"imported%[1]d\"\n}\n", index)
	}
	return text.String()
}

func (c RandomConfig) renderResource(index int) string {
	resource := c.resources[index]
	name := fmt.Sprintf("t%d-%d", index, resource.nameVersion)
	if resource.isVolatile {
		// The value is constant, so that states are comparable, but it is unknown in every plan.
		name += "${substr(timestamp(), 0, 1)}"
	}
	value := fmt.Sprint(resource.valueVersion)
	var dependsOn, triggers []string
	for _, dependencyIndex := range slices.Sorted(maps.Keys(resource.links)) {
		dependency := c.resources[dependencyIndex]
		isLocal := dependency.module == resource.module && !dependency.isRemoved
		canTrigger := isLocal && !resource.isData && !dependency.isData && dependency.keys == nil
		reference := " ${" + c.renderID(dependencyIndex, resource.module) + "}"
		switch kind := resource.links[dependencyIndex]; {
		case kind == linkByDependsOn && isLocal:
			dependsOn = append(dependsOn, c.formatAddress(dependencyIndex))
		case kind == linkByTrigger && canTrigger:
			triggers = append(triggers, c.formatAddress(dependencyIndex))
		case kind == linkByName:
			name += reference
		default:
			value += reference
		}
	}

	body := fmt.Sprintf(" name = \"%s\"\n value = \"%s\"\n", name, value)
	body += fmt.Sprintf(" depends_on = [%s]\n", strings.Join(dependsOn, ", "))
	if resource.keys != nil {
		body += renderForEach(resource.keys)
	}
	if resource.alias != "" {
		body += " provider = kube.other\n"
	}
	if resource.isData {
		return fmt.Sprintf("data \"%s_object\" %q {\n%s}\n", resource.provider, c.formatLabel(index), body)
	}
	body += fmt.Sprintf(" lifecycle {\n  create_before_destroy = %t\n", resource.createBeforeDestroy)
	body += fmt.Sprintf("  replace_triggered_by = [%s]\n", strings.Join(triggers, ", "))
	if resource.hasPostcondition {
		body += "  postcondition {\n   condition = self.id != \"\"\n   error_message = \"id is empty.\"\n  }\n"
	}
	return fmt.Sprintf("resource \"%s_object\" %q {\n%s }\n}\n", resource.provider, c.formatLabel(index), body)
}
