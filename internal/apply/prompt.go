package apply

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/textfmt"
)

// maxPrintedHazards limits the hazards that are listed for one stage.
const maxPrintedHazards = 10

// requestApproval returns nil if the first stage of s may be applied. It prompts for what is not approved yet.
func (r *run) requestApproval(ctx context.Context, s *schedule) error {
	deviations := r.approval.findDeviations(s.actions)
	needsApproval := len(deviations) > 0 || !r.approval.isGiven && !s.stages[0].hasNoChanges()
	unconfirmedIDs := r.listUnconfirmedStages(s)
	if !needsApproval && len(unconfirmedIDs) == 0 {
		if len(s.stages) > 1 && len(r.upcomingStages) == 0 {
			r.printSchedule(s) // The approved single stage failed on a cycle.
		}
		return nil
	}

	if r.approval.isGiven && len(deviations) > 0 {
		r.printDeviations(deviations)
		if r.AutoApprove && !r.approval.permitsUnattended(deviations) {
			return r.stop("--auto-approve covers only the plan at the start of the run.")
		}
	}
	question := "Apply this"
	if len(s.stages) > 1 || len(unconfirmedIDs) > 0 || r.approval.isGiven {
		r.printSchedule(s)
		question = "Apply these stages"
	}
	if r.AutoApprove && len(unconfirmedIDs) > 0 {
		return r.stop("--auto-approve does not confirm a stage with a caution. "+
			"Run without --auto-approve, or add --confirm-stage=%s.", strings.Join(unconfirmedIDs, ","))
	}
	if r.inputs.isNamedWorkspace() {
		question += fmt.Sprintf(" in workspace %q", r.inputs.workspace)
	}
	if needsApproval && !r.AutoApprove && !r.Prompt(ctx, question+"?") {
		return r.stop("The plan was not approved.")
	}
	if err := r.promptForHazards(ctx, s); err != nil {
		return err
	}
	r.approval.add(s)
	return nil
}

// listUnconfirmedStages applies --confirm-stage, and returns the IDs of the stages that still need confirmation.
func (r *run) listUnconfirmedStages(s *schedule) []string {
	var ids []string
	for _, stage := range s.stages {
		if r.approval.isConfirmed(stage) {
			continue
		}
		id := stage.computeID(r.inputs.workspace)
		if slices.Contains(r.ConfirmedStages, id) {
			r.approval.confirmHazards(stage)
			continue
		}
		ids = append(ids, id)
	}
	return ids
}

// promptForHazards asks for a separate confirmation of each stage with hazards, before any stage is applied.
func (r *run) promptForHazards(ctx context.Context, s *schedule) error {
	for index, stage := range s.stages {
		if r.approval.isConfirmed(stage) {
			continue
		}
		r.printStatus("Stage %d is less safe than a single run:%s", index+1, formatHazards(stage.hazards))
		if !r.Prompt(ctx, fmt.Sprintf("Apply stage %d despite the caution?", index+1)) {
			return r.stop("Stage %d was not confirmed.", index+1)
		}
		r.approval.confirmHazards(stage)
	}
	return nil
}

func (r *run) printDeviations(deviations []deviation) {
	var text strings.Builder
	for _, d := range deviations {
		fmt.Fprintf(&text, "\n  - %s: %s", d.action, d.reason)
	}
	r.printStatus("The remaining plan has actions that were not approved:%s", text.String())
}

func (r *run) printSchedule(s *schedule) {
	var text strings.Builder
	for index, stage := range s.stages {
		fmt.Fprintf(&text, "\n\n%d. %s%s", index+1, stage.title, formatHazards(stage.hazards))
		if stage.failureRisk != "" {
			fmt.Fprintf(&text, "\n   Note: this stage may fail, because %s.", stage.failureRisk)
		}
		if stage.actions == nil {
			text.WriteString("\n   This stage cannot be planned yet. Its plan is shown before it is applied.")
		}
		text.WriteString(formatActions(stage.actions.listSorted()))
	}
	for _, repeated := range s.repeats {
		fmt.Fprintf(&text, "%s (again, %s)", formatActions([]action{repeated.action}), repeated.reason)
	}
	if len(s.stages) == 1 {
		r.printStatus("One stage remains:%s", text.String())
		return
	}
	r.printStatus("A single run can fail on the order of its operations. It takes %s:%s",
		textfmt.FormatCount(len(s.stages), "stage"), text.String())
}

func formatHazards(hazards []hazard) string {
	var text strings.Builder
	for _, h := range hazards[:min(len(hazards), maxPrintedHazards)] {
		fmt.Fprintf(&text, "\n   Caution: %s.", h)
	}
	if len(hazards) > maxPrintedHazards {
		fmt.Fprintf(&text, "\n   Caution: and %d more.", len(hazards)-maxPrintedHazards)
	}
	return text.String()
}
