package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/explain"
	"willapply/internal/explain/runlog"
	"willapply/internal/report"
	"willapply/internal/settings"
	"willapply/internal/source"
)

// explainFlags contains the flags of the explain command.
type explainFlags struct {
	root          *rootModuleFlags
	rootDirectory string
	format        *choiceFlag
}

func newExplainCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "explain [LOG]",
		Short: "Show the cause and the remedy of each error in an engine log",
		Long: `Show the cause and the remedy of each error in LOG, or on standard input.
If standard input is a pipe, explain echoes the engine's output and reads until end of file.

Exit status: 0 the log shows no failure, 1 the log shows an error or an incomplete run, 2 could not run.`,
		Example: "  terraform apply 2>&1 | willapply explain\n  willapply explain apply.log --dir envs/prod",
		Args:    cobra.MaximumNArgs(1),
	}
	f := &explainFlags{root: addRootModuleFlags(cmd), format: addFormatFlag(cmd, "text", "json")}
	cmd.Flags().StringVar(&f.rootDirectory, "dir", ".", "locate the errors in the root module in `DIR`")
	cmd.RunE = f.runExplain
	return cmd
}

func (f *explainFlags) runExplain(cmd *cobra.Command, args []string) error {
	isJSON := f.format.value == "json"
	echoWriter := cmd.OutOrStdout()
	if isJSON {
		echoWriter = cmd.ErrOrStderr()
	}
	log, err := readLog(args, echoWriter, cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	diagnoses := explain.DiagnoseLog(log)

	var files *source.Files
	isDirectoryExplicit := cmd.Flags().Changed("dir")
	if len(diagnoses) > 0 || isDirectoryExplicit {
		result, err := f.checkRootModule(cmd.Context())
		if err == nil {
			explain.AttachFindings(diagnoses, result)
			files = result.Files
		} else if isDirectoryExplicit {
			return err
		}
	}

	if isJSON {
		err = report.WriteExplanationJSON(cmd.OutOrStdout(), log, diagnoses)
	} else {
		err = report.WriteExplanation(cmd.OutOrStdout(), log, diagnoses, files, shouldUseColor(cmd))
	}
	if err == nil && len(diagnoses) > 0 {
		return Failed
	}
	return err
}

// checkRootModule checks the root module that produced the log.
func (f *explainFlags) checkRootModule(ctx context.Context) (*check.EvaluatedResult, error) {
	args := []string{f.rootDirectory}
	options, err := f.root.resolveOptions(args, (*settings.Settings).SelectCheck)
	if _, isAmbiguous := errors.AsType[settings.AmbiguousInputsError](err); isAmbiguous {
		// A check without an input set still locates errors and finds the secrets to redact.
		options = f.root.buildRequest(args).Options
	} else if err != nil {
		return nil, err
	}
	// An error in the log confirms a finding, even if the finding is ignored.
	options.KeepIgnored = func(diag.Finding) bool { return true }
	// The interrupt that stopped the engine also canceled ctx.
	return check.Run(context.WithoutCancel(ctx), options)
}

// readLog parses the file args[0], or standard input if args is empty or "-".
// Input from a pipe is copied to echoWriter. If the input is a terminal, promptWriter receives instructions.
func readLog(args []string, echoWriter, promptWriter io.Writer) (*runlog.Log, error) {
	input := os.Stdin
	switch {
	case len(args) > 0 && args[0] != "-":
		file, err := os.Open(args[0])
		if err != nil {
			return nil, fmt.Errorf("%s: %w", args[0], source.UnwrapPathError(err))
		}
		defer func() { _ = file.Close() }() // The file is read-only.
		input = file
	case isPipeOrSocket(input):
		return readPipedLog(input, echoWriter)
	case term.IsTerminal(int(input.Fd())):
		_, _ = fmt.Fprintln(promptWriter, "Paste the log, then press Ctrl-D (on Windows, Ctrl-Z and Enter).")
	}
	signal.Reset(os.Interrupt, syscall.SIGTERM) // No cleanup is required, so a signal may terminate a blocked read.
	return runlog.Read(input)
}

func isPipeOrSocket(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0
}

// readPipedLog parses pipe and copies it to echoWriter. It ignores SIGINT and SIGPIPE and reads until end of file,
// because a broken pipe could terminate the engine before the state is saved.
func readPipedLog(pipe io.Reader, echoWriter io.Writer) (*runlog.Log, error) {
	ignoredSignals := make(chan os.Signal, 1)
	signal.Notify(ignoredSignals, os.Interrupt, syscall.SIGPIPE)
	defer signal.Stop(ignoredSignals)

	teeReader := io.TeeReader(pipe, engine.BestEffortWriter{Writer: echoWriter})
	log, err := runlog.Read(teeReader)
	_, _ = io.Copy(io.Discard, teeReader)   // Drain the input that remains after an error.
	_, _ = io.WriteString(echoWriter, "\n") // The output pipe may be closed.
	return log, err
}
