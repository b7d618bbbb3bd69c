package apply

import (
	"bytes"
	"errors"

	"willapply/internal/engine"
	"willapply/internal/explain/runlog"
)

// parseEngineErrors returns the errors that a failed engine command printed. The log is empty for any other err.
func parseEngineErrors(err error) *runlog.Log {
	commandErr, ok := errors.AsType[*engine.CommandError](err)
	if !ok {
		return &runlog.Log{}
	}
	log, err := runlog.Read(bytes.NewReader(commandErr.Stderr))
	if err != nil {
		return &runlog.Log{}
	}
	return log
}

// listCycleAddresses returns the addresses in the cycles that err reports, or nil if it reports none.
func listCycleAddresses(err error) []string {
	var addresses []string
	for _, engineErr := range parseEngineErrors(err).Errors {
		for _, node := range engineErr.ParseCycle() {
			addresses = append(addresses, node.Address)
		}
	}
	return addresses
}

// recordCycle adds the addresses of the cycles in err to r.cycleAddresses, and reports whether err has any.
func (r *run) recordCycle(err error) bool {
	addresses := listCycleAddresses(err)
	r.cycleAddresses = append(r.cycleAddresses, addresses...)
	return addresses != nil
}
