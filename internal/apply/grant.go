package apply

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/fix/bootstrap"
	"willapply/internal/plan"
	"willapply/internal/textfmt"
)

// offerGrants applies the bootstrap roots that the findings require. Each needs its own approval.
func (r *run) offerGrants(ctx context.Context) error {
	findings := slices.DeleteFunc(slices.Clone(r.initial.Findings), func(f diag.Finding) bool {
		return !f.IsError() && !r.Grant || !r.isRelevant(f, r.initial)
	})
	hasOtherErrors := slices.ContainsFunc(findings, func(f diag.Finding) bool {
		return f.IsError() && f.Grant.Terraform == ""
	})
	for _, root := range bootstrap.BuildRoots(r.initial.Input, findings) {
		r.printStatus("The account needs %s. Grants are kept in a separate root module, %s, "+
			"so that destroying this one does not remove them.", textfmt.FormatList(root.ListAddresses(), "and"), root.Dir)
		if hasOtherErrors {
			r.printStatus("Nothing was granted, because other errors stop the run.")
			continue
		}
		if !r.requestGrantApproval(ctx) {
			r.printStatus("Nothing was granted. --grant applies the module, and willapply fix --live only writes it.")
			continue
		}
		if err := root.WriteFiles(); err != nil {
			return err
		}
		err := r.applyBootstrap(ctx, root)
		if _, ok := errors.AsType[*engine.CommandError](err); ok {
			r.printStatus("The grant failed. Run the same command again to resume it. Nothing else was changed.")
			return ErrStopped
		}
		if err != nil {
			return err
		}
		r.hasGranted = true
	}
	return nil
}

// requestGrantApproval reports whether a bootstrap root may be applied. --auto-approve does not approve it.
func (r *run) requestGrantApproval(ctx context.Context) bool {
	if r.DryRun {
		return false
	}
	return r.Grant || r.Prompt != nil && !r.AutoApprove && r.Prompt(ctx, "Apply that module?")
}

// applyBootstrap initializes, plans and applies root. It rejects a plan that does more than create the offered grants.
func (r *run) applyBootstrap(ctx context.Context, root *bootstrap.Root) error {
	executable := r.initial.Root.Engine
	options := engine.StreamOptions{
		Dir:     r.initial.Files.Path(root.Dir),
		Env:     slices.Concat(r.Environ, []string{"TF_WORKSPACE=default", "TF_DATA_DIR=.terraform"}, root.SecretEnv),
		Stdout:  r.Stdout,
		Stderr:  r.Stderr,
		Signals: r.signals,
	}
	runCommand := func(command string, args ...string) error {
		flags := []string{command, "-input=false"}
		if !r.UseColor {
			flags = append(flags, "-no-color")
		}
		return executable.Stream(ctx, options, append(flags, args...)...)
	}

	planFile := filepath.Join(r.planDirectory, "bootstrap")
	planArgs := []string{"-out=" + planFile}
	if root.HasEarlierGrants() {
		planArgs = append(planArgs, formatFlags("-target", root.ListAddresses())...)
	}
	if err := runCommand("init"); err != nil {
		return err
	}
	if err := runCommand("plan", planArgs...); err != nil {
		return err
	}
	planJSON, err := executable.Run(ctx, options.Dir, options.Env, "show", "-json", planFile)
	if err != nil {
		return err
	}
	bootstrapPlan, err := plan.Parse(planJSON)
	if err != nil {
		return err
	}
	for _, c := range bootstrapPlan.Changes {
		isOffered := c.Actions == "create" && slices.Contains(root.ListAddresses(), c.String())
		if c.Actions != "no-op" && !isOffered {
			return fmt.Errorf("the plan of %s would also %s %s; apply that module with the engine",
				root.Dir, strings.ReplaceAll(c.Actions, ",", " and "), c.Target)
		}
	}
	return runCommand("apply", planFile)
}
