package main

import (
	"fmt"
	"slices"

	"willapply/internal/providers/probe"
	"willapply/internal/rules/constraints"
	"willapply/internal/schema"
)

// verifyRows prints the verdict on each reviewed row that applies to the provider's version.
// It returns an error if the provider contradicts a row.
func (j job) verifyRows() error {
	counts := map[probe.Verdict]int{}
	for _, name := range j.snapshot.Names() {
		if name.Kind != schema.Managed || !j.included.MatchString(name.Type) {
			continue
		}
		rows := slices.DeleteFunc(slices.Clone(constraints.ListRows(name.Type)), func(row schema.Row) bool {
			return !row.AppliesTo(j.snapshot.Version)
		})
		verifications, err := j.session.VerifyRows(name.Type, j.snapshot.Schema(name), rows)
		if err != nil {
			return err
		}
		for i, verification := range verifications {
			counts[verification.Verdict]++
			fmt.Printf("%s %s/%s\n", verification.Verdict, name.Type, rows[i].Name)
			if verification.Verdict != probe.Confirmed {
				fmt.Printf("  input: %s\n  error: %.400s\n", verification.Change.Config, verification.Message)
			}
		}
	}
	fmt.Printf("%d confirmed, %d unreached\n", counts[probe.Confirmed], counts[probe.Unreached])
	if count := counts[probe.Contradicted]; count > 0 {
		return fmt.Errorf("%s contradicts %d rows", j.snapshot, count)
	}
	return nil
}
