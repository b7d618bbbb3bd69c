package query

import (
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/eval"
)

// IsMissingExecutable is true if v is known and IsExecutableMissing returns true for v.
func (v Value) IsMissingExecutable() Condition { return v.Satisfies(IsExecutableMissing) }

// IsExecutableMissing reports whether name is not on PATH. It returns false if name contains a directory.
func IsExecutableMissing(name string) bool {
	if strings.ContainsAny(name, `/\`) {
		return false
	}
	_, err := exec.LookPath(name)
	return err != nil
}

// AsFilePath resolves v, a path that may be relative to the root module, to a path in the local file system.
func (v Value) AsFilePath() string { return v.runner.Files.Path(filepath.FromSlash(v.AsString())) }

// LocalExec contains the command, interpreter and environment arguments of a local-exec provisioner.
type LocalExec struct{ Command, Interpreter, Environment Value }

// ListLocalExecs returns the local-exec provisioners whose failure fails the creation of the resource.
// It skips provisioners that set on_failure or when.
func (o Object) ListLocalExecs() []LocalExec {
	var localExecs []LocalExec
	for _, provisioner := range o.block.Instance.Resource.Config.Provisioners {
		attributes := provisioner.Body.Attributes
		isLocalExec := len(provisioner.Labels) == 1 && provisioner.Labels[0] == "local-exec"
		if !isLocalExec || attributes["on_failure"] != nil || attributes["when"] != nil {
			continue
		}
		localExecs = append(localExecs, LocalExec{
			Command:     o.evalProvisionerArgument(attributes["command"]),
			Interpreter: o.evalProvisionerArgument(attributes["interpreter"]),
			Environment: o.evalProvisionerArgument(attributes["environment"]),
		})
	}
	return localExecs
}

// evalProvisionerArgument evaluates attribute in the scope of o. The result is absent if attribute is nil.
func (o Object) evalProvisionerArgument(attribute *hclsyntax.Attribute) Value {
	if attribute == nil {
		return Value{runner: o.runner, block: o.block, isAbsent: true}
	}
	expr := o.block.Scope().NewScopedExpr(attribute.Expr)
	name := "provisioner." + attribute.Name
	return o.newArgumentValue(&eval.Arg{ScopedExpr: expr, Name: name, Block: o.block, RawValue: expr.Value()})
}
