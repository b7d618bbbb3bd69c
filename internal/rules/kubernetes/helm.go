package kubernetes

import (
	"os"
	"strings"

	"willapply/internal/analysis/query"
)

const (
	helmParserURL  = "https://github.com/helm/helm/blob/main/pkg/strvals/parser.go"
	releaseDocsURL = "https://github.com/hashicorp/terraform-provider-helm/blob/main/docs/resources/release.md"
	// stringMapPattern matches the path of a chart value that Kubernetes decodes as a map of strings.
	stringMapPattern = `(^|\.)(\w*[aA]nnotations|nodeSelector|\w*[lL]abels)\.`
	// unescapedCommaPattern matches a set value with an unescaped comma that does not precede a KEY=VALUE pair.
	unescapedCommaPattern = `^(?s)(?:[^\\,{]|\\.)(?:[^\\,]|\\.)*,[^=,\\\[]+(?:,|$)`
)

var releaseTypes = []string{"helm_release"}

var helmRules = []query.Rule{
	releaseNameRule,
	setValueSyntaxRule,
	setNameDotsRule,
	setValueTypeRule,
	valuesYAMLRule,
	localChartRule,
}

var releaseNameRule = query.Rule{
	Name:          "helm-release-name",
	ResourceTypes: releaseTypes,
	Requirement:   "A release is named with at most 53 lower-case letters, digits, dashes and dots.",
	Remedy:        "Rename it.",
	SourceURL:     "https://github.com/helm/helm/blob/release-3.17/pkg/chartutil/validate_name.go",
	ErrorMessages: []string{"invalid release name"},
	Run:           checkReleaseName,
}

func checkReleaseName(release query.Object) {
	label := query.DNSLabel.Pattern
	format := query.StringFormat{Pattern: label + `(\.` + label + `)*`, MaxLength: 53}
	release.ReportErrorIf("$1 is not a valid name for a release", release.Get("name").ViolatesFormat(format))
}

var setValueSyntaxRule = query.Rule{
	Name:          "helm-set-comma",
	ResourceTypes: releaseTypes,
	Requirement: "Helm splits a set value at each comma, and reads what follows as another key. A value that " +
		"starts with a brace is a list.",
	Remedy:        "Put two backslashes before each comma, or move the setting into values.",
	SourceURL:     helmParserURL,
	ErrorMessages: []string{"has no value", "list must terminate with"},
	Run:           checkSetValueSyntax,
}

func checkSetValueSyntax(release query.Object) {
	for _, setting := range release.ListHelmSettings() {
		if setting.Type.MayEqual("literal") {
			continue
		}
		condition := ""
		if setting.Value.AsString() == "" {
			condition = "the unknown parts of the value contain no equals sign, brace or backslash"
		}
		release.ReportWarningIf(condition, "the set value $1 has a comma that is not escaped",
			setting.Value.AlwaysMatches(unescapedCommaPattern))
		release.ReportErrorIf("the set value $1 opens a list, and does not close it",
			setting.Value.Matches(`^\{[^}]*$`))

		generator := setting.Value.FindResource("random_password", "random_string")
		release.ReportWarningIf("one is drawn", "a random value may hold a brace or a comma",
			query.NewCondition(true, setting.Value),
			generator.Get("special").WithDefault("true").Is("true"),
			generator.Get("override_special").WithDefault("{").Matches(`[{,]`),
			generator.WillBeCreated())
	}
}

var setNameDotsRule = query.Rule{
	Name:          "helm-set-dotted-key",
	ResourceTypes: releaseTypes,
	OnlyIf:        "the chart uses that value",
	Requirement:   "Helm splits a set name at each dot, so an annotation or label with a domain becomes nested maps.",
	Remedy:        `Put two backslashes before each dot of the key: annotations.example\\.com/name.`,
	SourceURL:     releaseDocsURL,
	ErrorMessages: []string{"cannot unmarshal object into Go struct field"},
	Run:           checkSetNameDots,
}

func checkSetNameDots(release query.Object) {
	for _, setting := range release.ListHelmSettings() {
		release.ReportErrorIf("the key in $1 has a dot that is not escaped",
			setting.Name.Matches(stringMapPattern+`(?:[^./\\]|\\.)+\.[^/]*/`))
	}
}

var setValueTypeRule = query.Rule{
	Name:          "helm-set-not-text",
	ResourceTypes: releaseTypes,
	OnlyIf:        "the chart does not quote that value",
	Requirement: "Helm reads a set value that looks like a bool or a number as one, and annotations, labels and " +
		"node selectors take only strings.",
	Remedy:    `Add type = "string".`,
	SourceURL: helmParserURL,
	ErrorMessages: []string{
		"cannot unmarshal bool into Go struct field",
		"cannot unmarshal number into Go struct field",
	},
	Run: checkSetValueType,
}

func checkSetValueType(release query.Object) {
	for _, setting := range release.ListHelmSettings() {
		// templates/controller-service.yaml of the ingress-nginx chart quotes each annotation.
		isServiceAnnotation := setting.Name.Matches(`^controller\.service\.annotations\.`)
		if query.All(release.Is("chart", "ingress-nginx"), isServiceAnnotation).IsTrue {
			continue
		}
		release.ReportErrorIf("Helm does not read $1 as a string",
			setting.Value.Matches(`^(?i:true|false|0|[1-9]\d*)$`),
			setting.Name.Matches(stringMapPattern+`(?:[^.\\]|\\.)+$`),
			setting.Type.WithDefault("auto").Is("auto"))
	}
}

var valuesYAMLRule = query.Rule{
	Name:          "helm-values-not-yaml",
	ResourceTypes: releaseTypes,
	Requirement:   "Each element of values is the text of a YAML map.",
	Remedy:        "Read a file with file() or templatefile(), and encode a map with yamlencode().",
	SourceURL:     releaseDocsURL,
	ErrorMessages: []string{"error unmarshaling JSON", "error converting YAML to JSON"},
	Run:           checkValuesYAML,
}

func checkValuesYAML(release query.Object) {
	for _, document := range release.Get("values").Elements() {
		isFileName := document.Matches(`^[^\s:#]+\.(ya?ml|json|tpl)$`)
		if release.ReportErrorIf("$1 is the name of a file, not its text", isFileName) {
			continue
		}
		release.ReportErrorIf("an element of values is not valid YAML", document.IsInvalidYAML())
	}
}

var localChartRule = query.Rule{
	Name:          "helm-chart-missing",
	ResourceTypes: releaseTypes,
	OnlyIf:        "nothing puts it there before the run",
	Requirement:   "A chart that is given as a relative path is looked for from the root module.",
	Remedy:        "Start the path with ${path.module}.",
	SourceURL:     releaseDocsURL,
	ErrorMessages: []string{`" not found`},
	Run:           checkLocalChart,
}

func checkLocalChart(release query.Object) {
	chart := release.Get("chart")
	if path := chart.AsString(); !strings.HasPrefix(path, "./") && !strings.HasPrefix(path, "../") {
		return
	}
	_, err := os.Stat(chart.AsFilePath())
	release.ReportErrorIf("there is no chart at $1",
		query.NewCondition(os.IsNotExist(err), chart), release.IsUnset("repository"))
}
