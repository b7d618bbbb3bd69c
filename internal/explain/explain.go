// Package explain determines the cause of each error in the log of a failed run, and suggests a remedy.
package explain

import (
	"slices"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/explain/runlog"
	"willapply/internal/explain/signature"
	"willapply/internal/regexcache"
)

// Diagnosis is a logged error with its signature. Name is empty if the error is not recognized.
type Diagnosis struct {
	runlog.Error
	signature.Signature
	// InferredCycle contains the edges inferred from the nodes of a cycle error.
	InferredCycle []diag.Edge
	// Findings are the check findings that correspond to the error. AttachFindings sets them.
	Findings []diag.Finding
}

// failureKeywordPattern distinguishes an unrecognized error fragment from arbitrary input.
const failureKeywordPattern = `(?i)\berror\b|fail|exception|code\W+\w|denied|invalid` +
	`|cannot|could not|unable|refused|timed out|not found`

// incompleteRunSignature describes a log that ends before the run completes.
var incompleteRunSignature = signature.Signature{
	Name:  "incomplete-run",
	Cause: "The log ends in the middle of a run: the engine was killed, or the log is truncated or lacks standard error.",
	Remedy: "Capture the whole log with 2>&1, and check the job's timeout and memory limit. " +
		"After a killed apply, the state may be locked, and may lack the objects that were being created.",
	Retry: signature.RetryMaybe,
}

// DiagnoseLog returns a diagnosis for each error in log. If log has no errors, DiagnoseLog diagnoses the strongest
// other evidence of a failure. The result is empty only if log has no such evidence.
func DiagnoseLog(log *runlog.Log) []Diagnosis {
	var diagnoses []Diagnosis
	for _, logError := range slices.Concat(log.Errors, log.Unconfirmed) {
		diagnoses = append(diagnoses, diagnoseError(logError, log))
	}
	if log.Fragment != nil && !slices.ContainsFunc(diagnoses, Diagnosis.isRecognized) {
		fragment := diagnoseError(*log.Fragment, log)
		if fragment.isRecognized() || len(diagnoses) == 0 && hasFailureKeyword(fragment.Message) {
			return []Diagnosis{fragment}
		}
	}
	if len(diagnoses) > 0 {
		return diagnoses
	}
	if log.Failure != nil {
		diagnoses = append(diagnoses, diagnoseError(*log.Failure, log))
	}
	if log.Incomplete != nil {
		diagnoses = append(diagnoses, Diagnosis{Error: *log.Incomplete, Signature: incompleteRunSignature})
	}
	return diagnoses
}

func (d Diagnosis) isRecognized() bool { return d.Name != "" }

func hasFailureKeyword(message string) bool {
	return regexcache.MustCompile(failureKeywordPattern).MatchString(message)
}

// getEngineCommand returns the executable name of the engine that wrote log.
func getEngineCommand(log *runlog.Log) string {
	if log.IsTofu {
		return string(engine.OpenTofu)
	}
	return string(engine.Terraform)
}

func diagnoseError(logError runlog.Error, log *runlog.Log) Diagnosis {
	if nodes := logError.ParseCycle(); nodes != nil {
		return diagnoseCycle(logError, nodes, log)
	}
	diagnosis := Diagnosis{Error: logError}
	diagnosis.Signature, _ = signature.Match(formatMatchInput(logError))
	ruleNames, conclusiveRules := findMatchingRules(logError)
	isResourceFallback := diagnosis.IsFallback && isResourceAddress(logError.Address)
	if len(conclusiveRules) > 0 && (!diagnosis.isRecognized() || isResourceFallback) {
		diagnosis.Signature = buildRuleSignature(conclusiveRules)
	}
	diagnosis.Rules = slices.Concat(diagnosis.Rules, ruleNames)
	diagnosis.Remedy = strings.ReplaceAll(diagnosis.Remedy, "`terraform ", "`"+getEngineCommand(log)+" ")
	return diagnosis
}

// maxMatchLength is the number of bytes of a message or an excerpt that are matched. The limit bounds the cost per
// error; error codes occur near the start.
const maxMatchLength = 16 << 10

// formatMatchInput formats logError as the input of signature.Match.
func formatMatchInput(logError runlog.Error) string {
	message := logError.Message[:min(len(logError.Message), maxMatchLength)]
	excerpt := logError.Excerpt[:min(len(logError.Excerpt), maxMatchLength)]
	input := message + " " + excerpt
	if logError.Address != "" {
		input += " with " + logError.Address
	}
	return strings.Join(strings.Fields(input), " ")
}

func isResourceAddress(address string) bool { return runlog.ExtractResourceType(address) != "" }

// extractProviderName returns the provider prefix of resourceType, such as "aws" for "data.aws_vpc".
func extractProviderName(resourceType string) string {
	providerName, _, _ := strings.Cut(resourceType[strings.LastIndexByte(resourceType, '.')+1:], "_")
	return providerName
}
