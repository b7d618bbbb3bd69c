package cli

import (
	"slices"
	"testing"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/monorepo"
)

func TestShardFlagParsesNumberAndCount(t *testing.T) {
	tests := []struct {
		value                         string
		expectedNumber, expectedCount int
	}{
		{value: "1/4", expectedNumber: 1, expectedCount: 4},
		{value: "4/4", expectedNumber: 4, expectedCount: 4},
		{value: "0/4"},
		{value: "5/4"},
		{value: "1"},
		{value: "a/4"},
		{value: "1/99999999999999999999"},
	}
	for _, test := range tests {
		t.Run(test.value, func(t *testing.T) {
			var options monorepo.Options
			err := shardFlag{options: &options}.Set(test.value)
			if expectsError := test.expectedCount == 0; (err != nil) != expectsError {
				t.Errorf("error = %v, expected an error = %t", err, expectsError)
			}
			if options.ShardNumber != test.expectedNumber || options.ShardCount != test.expectedCount {
				t.Errorf("shard = %d/%d, expected %d/%d",
					options.ShardNumber, options.ShardCount, test.expectedNumber, test.expectedCount)
			}
		})
	}
}

func TestNormalizeEngineFlags(t *testing.T) {
	tests := []struct {
		name           string
		args, expected []string
	}{
		{name: "engine flag", args: []string{"-var", "a=1"}, expected: []string{"--var", "a=1"}},
		{name: "inline value", args: []string{"-var-file=a"}, expected: []string{"--var-file=a"}},
		{name: "two dashes", args: []string{"--var=a=1"}, expected: []string{"--var=a=1"}},
		{name: "shorthand and argument", args: []string{"-r", "state"}, expected: []string{"-r", "state"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := normalizeEngineFlags(test.args); !slices.Equal(actual, test.expected) {
				t.Errorf("args = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestFailOnDeterminesExitStatus(t *testing.T) {
	errorFindings := []diag.Finding{{}}
	warningFindings := []diag.Finding{{Certainty: diag.Conditional}}
	fatalItems := []diag.Unchecked{{IsFatal: true}}
	tests := []struct {
		name      string
		findings  []diag.Finding
		unchecked []diag.Unchecked
		failOn    string
		expected  Status
	}{
		{name: "empty result", failOn: "unchecked", expected: Passed},
		{name: "error", findings: errorFindings, failOn: "error", expected: Failed},
		{name: "warning below the level", findings: warningFindings, failOn: "error", expected: Passed},
		{name: "warning at the level", findings: warningFindings, failOn: "warning", expected: Failed},
		{name: "unchecked below the level", unchecked: []diag.Unchecked{{}}, failOn: "warning", expected: Passed},
		{name: "unchecked at the level", unchecked: []diag.Unchecked{{}}, failOn: "unchecked", expected: Failed},
		{name: "fatal item", unchecked: fatalItems, failOn: "unchecked", expected: CouldNotRun},
		{name: "error and fatal item", findings: errorFindings, unchecked: fatalItems, failOn: "error", expected: Failed},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			result := &check.Result{Findings: test.findings, Unchecked: test.unchecked}
			if actual := computeExitStatus(result, test.failOn); actual != test.expected {
				t.Errorf("status = %v, expected %v", actual, test.expected)
			}
		})
	}
}
