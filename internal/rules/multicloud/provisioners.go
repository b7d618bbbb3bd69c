package multicloud

import (
	"slices"
	"strings"

	"willapply/internal/analysis/query"
	"willapply/internal/diag"
)

// clusterTools lists executables that provisioners commonly run and that operating systems do not include.
var clusterTools = []string{
	"aliyun", "aws", "az", "eksctl", "gcloud", "helm", "istioctl", "kubectl", "kubelogin", "kustomize",
}

var provisionerExecutableRule = query.Rule{
	Name:          "provisioner-program",
	ResourceTypes: []string{"*"},
	IsCreateOnly:  true,
	Requirement: "A local-exec provisioner fails without its interpreter and the programs that it runs, and " +
		"its resource is then tainted.",
	Remedy:        "Install the program where the engine runs.",
	SourceURL:     "https://opentofu.org/docs/language/resources/provisioners/local-exec/",
	ErrorMessages: []string{"local-exec provisioner error", "exit status 127"},
	OnlyIf:        diag.SameMachineCondition,
	Run:           checkProvisionerExecutables,
}

func checkProvisionerExecutables(resource query.Object) {
	for _, provisioner := range resource.ListLocalExecs() {
		if interpreter := provisioner.Interpreter.Elements(); len(interpreter) > 0 {
			if resource.ReportErrorIf("the interpreter $1 is not on PATH", interpreter[0].IsMissingExecutable()) {
				continue
			}
		}
		// Only the first executable of the command is certain to run, and to run with an unmodified PATH.
		command := provisioner.Command
		executable, _, _ := strings.Cut(strings.TrimSpace(string(command.AsPartialString())), " ")
		if slices.Contains(clusterTools, executable) && provisioner.Environment.Get("PATH").IsAbsent().IsTrue {
			resource.ReportErrorIf("the provisioner runs "+executable+", which is not on PATH",
				query.NewCondition(query.IsExecutableMissing(executable), command))
		}
	}
}
