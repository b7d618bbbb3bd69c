package apply

import (
	"maps"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/report"
	"willapply/internal/rules/kubernetes"
	"willapply/internal/textfmt"
)

// PredictStages derives stages from the findings of result, without an engine.
// It returns a schedule for each root module that needs more than one stage.
func PredictStages(result *check.Result) []report.Schedule {
	findingsByRoot := map[string][]diag.Finding{}
	for _, f := range result.Findings {
		// A finding of --sweep applies to other input values.
		if f.Input == "" {
			findingsByRoot[f.Root] = append(findingsByRoot[f.Root], f)
		}
	}
	var schedules []report.Schedule
	for _, root := range slices.Sorted(maps.Keys(findingsByRoot)) {
		schedule := predictRootStages(root, findingsByRoot[root])
		if len(schedule.Stages) > 1 {
			schedules = append(schedules, schedule)
		}
	}
	return schedules
}

// predictRootStages orders the stages as runPreflight and search.findStages do.
func predictRootStages(root string, findings []diag.Finding) report.Schedule {
	schedule := report.Schedule{Root: root}
	var grants, stranded, unreachable, cycles []diag.Finding
	var cycleRemedies []string
	for _, f := range findings {
		switch {
		case f.Grant != diag.Grant{}:
			grants = append(grants, f)
		case f.Rule == kubernetes.StrandedObject:
			stranded = append(stranded, f)
		case len(f.Prerequisites) > 0:
			unreachable = append(unreachable, f)
		case isResolvedByStaging(f):
			cycles = append(cycles, f)
			cycleRemedies = append(cycleRemedies, f.Remedy)
		case f.IsError():
			schedule.BlockingErrors = append(schedule.BlockingErrors, f)
		}
	}
	targetFlags := textfmt.QuoteShellCommand(formatFlags("-target", listPrerequisites(unreachable))...)
	stages := []report.Stage{
		{Title: "Grant the missing account prerequisites", Reasons: grants},
		{Title: clusterCleanupTitle, Reasons: stranded},
		{Title: prerequisiteTitle, Reasons: unreachable, Instructions: "Pass these flags to the engine:\n" + targetFlags},
		{
			Title:        "Apply the changes that break the dependency cycle",
			Reasons:      cycles,
			Instructions: strings.Join(cycleRemedies, "\n"),
		},
	}
	schedule.Stages = slices.DeleteFunc(stages, func(s report.Stage) bool { return s.Reasons == nil })
	schedule.Stages = append(schedule.Stages, report.Stage{Title: finalTitle})
	return schedule
}
