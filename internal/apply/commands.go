package apply

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/provenance"
	"willapply/internal/redact"
	"willapply/internal/textfmt"
)

// printStageCommands prints the stages of s as engine commands. The commands from the first
// unconfirmed stage on are commented out, so that pasting them does not bypass the confirmation.
func (r *run) printStageCommands(s *schedule) {
	if s.stages[0].hasNoChanges() {
		r.printStatus("There is nothing to do.")
		return
	}
	unconfirmedIDs := r.listUnconfirmedStages(s)
	if len(s.stages) > 1 || len(s.stages[0].hazards) > 0 {
		r.printSchedule(s)
	}
	var text strings.Builder
	prefix := ""
	for _, stage := range s.stages {
		if !r.approval.isConfirmed(stage) {
			prefix = "# "
		}
		command := r.formatCommand("apply", r.buildPlanFlags(stage))
		text.WriteString("\n" + prefix + strings.ReplaceAll(command, "\n", "\n"+prefix))
	}
	if len(unconfirmedIDs) > 0 {
		fmt.Fprintf(&text, "\n\nA stage with a caution is commented out unless you add --confirm-stage=%s.",
			strings.Join(unconfirmedIDs, ","))
	}
	r.printStatus("Nothing was changed. The equivalent engine commands are:\n%s%s", &text, r.describeSecretVariables())
}

// formatCommand returns a shell command line that runs an engine command with flags and this run's variables.
func (r *run) formatCommand(command string, flags []string) string {
	words := []string{r.findExecutableName()}
	if r.Dir != "." {
		words = append(words, "-chdir="+r.Dir)
	}
	line := r.formatEnvironment(command) + textfmt.QuoteShellCommand(slices.Concat(words, []string{command}, flags)...)
	for _, flag := range r.initial.VarFlags {
		if name, isSecret := r.findSecretVariable(flag); isSecret {
			line += " " + formatSecretFlag(name)
		} else {
			line += " " + textfmt.QuoteShellWord(flag.String())
		}
	}
	return line
}

// findExecutableName returns the engine's name if PATH resolves it to the same file, and otherwise its path.
func (r *run) findExecutableName() string {
	selected := r.initial.Root.Engine
	path, _ := exec.LookPath(string(selected.Product))
	infoOnPath, _ := os.Stat(path)
	info, _ := os.Stat(selected.Path)
	if os.SameFile(infoOnPath, info) {
		return string(selected.Product)
	}
	return selected.Path
}

// formatEnvironment returns the assignments that precede command. They fix the workspace and clear TF_CLI_ARGS,
// whose flags are already in the command line, and whose -target would widen a destroy.
func (r *run) formatEnvironment(command string) string {
	var assignments strings.Builder
	assign := func(name, value string) {
		if runtime.GOOS == "windows" {
			fmt.Fprintf(&assignments, "$env:%s = '%s'; ", name, strings.ReplaceAll(value, "'", "''"))
		} else {
			fmt.Fprintf(&assignments, "%s=%s ", name, textfmt.QuoteShellWord(value))
		}
	}
	if r.inputs.isNamedWorkspace() {
		assign("TF_WORKSPACE", r.inputs.workspace)
	}
	for _, name := range []string{engine.ArgsVariable, engine.ArgsVariable + "_" + command} {
		if slices.ContainsFunc(r.Environ, func(entry string) bool { return strings.HasPrefix(entry, name+"=") }) {
			assign(name, "")
		}
	}
	return assignments.String()
}

// findSecretVariable returns the name of the variable that flag sets, and whether its value must not be printed.
func (r *run) findSecretVariable(flag config.VarFlag) (name string, isSecret bool) {
	name, value, _ := strings.Cut(flag.Value, "=")
	variable := r.initial.Tree.Module.Variables.Get(name)
	if flag.IsFile {
		return "", false
	}
	if variable == nil || variable.Sensitive || variable.Ephemeral {
		return name, true
	}
	r.initial.RedactSecrets()
	return name, redact.IsSensitiveName(name) || redact.ContainsSecret(value) ||
		r.initial.Files.IsRedacted(variable.Range) || provenance.NewRedactor(r.initial.Eval)(value) != value
}

// formatSecretFlag returns a -var flag whose value the shell reads from the environment. The command fails if that
// variable is unset. Omitting the flag could silently select a default, and a placeholder would be stored.
func formatSecretFlag(name string) string {
	if runtime.GOOS == "windows" {
		return fmt.Sprintf(`"-var=%s=$(Get-Content Env:%s -ErrorAction Stop)"`, name, formatSecretName(name))
	}
	return fmt.Sprintf(`"-var=%s=${%s:?}"`, name, formatSecretName(name))
}

// formatSecretName returns the environment variable for the input variable name. Shell names cannot contain "-".
func formatSecretName(name string) string { return "TF_VAR_" + strings.ReplaceAll(name, "-", "_") }

// describeSecretVariables returns a line that names the environment variables which printed commands read, or "".
func (r *run) describeSecretVariables() string {
	var names []string
	for _, flag := range r.initial.VarFlags {
		if name, isSecret := r.findSecretVariable(flag); isSecret {
			names = append(names, formatSecretName(name))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return "\nSecret values are not printed. Set " + textfmt.FormatList(names, "and") + " first."
}
