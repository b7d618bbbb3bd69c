package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"willapply/internal/apply"
	"willapply/internal/check"
	"willapply/internal/report"
	"willapply/internal/source"
)

var checkFormats = []string{"text", "compact", "json", "sarif", "github", "junit", "checkstyle", "markdown", "html"}

// outputFlags contains --format and --output. It implements pflag.Value for --output.
type outputFlags struct {
	stdoutFormat *choiceFlag
	files        []outputFile
}

type outputFile struct{ format, path string }

func addOutputFlags(cmd *cobra.Command) *outputFlags {
	f := &outputFlags{stdoutFormat: addFormatFlag(cmd, checkFormats...)}
	cmd.Flags().Var(f, "output", "also write the result to FILE in FORMAT")
	return f
}

func (*outputFlags) String() string { return "" }
func (*outputFlags) Type() string   { return "FORMAT=FILE" }

func (f *outputFlags) Set(value string) error {
	format, path, _ := strings.Cut(value, "=")
	if path == "" {
		return errors.New("expected FORMAT=FILE, such as sarif=willapply.sarif")
	}
	f.files = append(f.files, outputFile{format: format, path: path})
	return validateChoice(format, checkFormats)
}

// hasFormat reports whether standard output or any output file uses format.
func (f *outputFlags) hasFormat(format string) bool {
	return f.stdoutFormat.String() == format ||
		slices.ContainsFunc(f.files, func(file outputFile) bool { return file.format == format })
}

// writeResult writes result to the output files and then to standard output, so that SIGPIPE cannot prevent a file
// from being written. It continues after an error and returns all errors.
func (f *outputFlags) writeResult(cmd *cobra.Command, result *check.Result) error {
	var errs []error
	for _, file := range f.files {
		if err := file.writeResult(result); err != nil {
			errs = append(errs, fmt.Errorf("cannot write %s: %w", file.path, source.UnwrapPathError(err)))
		}
	}
	errs = append(errs, renderResult(cmd.OutOrStdout(), result, f.stdoutFormat.String(), shouldUseColor(cmd)))
	return errors.Join(errs...)
}

func (f outputFile) writeResult(result *check.Result) error {
	var content bytes.Buffer
	if err := renderResult(&content, result, f.format, false); err != nil {
		return err
	}
	return source.Replace(f.path, content.Bytes())
}

func renderResult(w io.Writer, result *check.Result, format string, useColor bool) error {
	workingDirectory, _ := os.Getwd() // If Getwd fails, paths remain absolute.
	switch format {
	case "compact":
		return report.WriteCompact(w, result, workingDirectory)
	case "json":
		return report.WriteJSON(w, result)
	case "sarif":
		return report.WriteSARIF(w, result, workingDirectory)
	case "github":
		return report.WriteGitHub(w, result, workingDirectory)
	case "junit":
		return report.WriteJUnit(w, result, workingDirectory)
	case "checkstyle":
		return report.WriteCheckstyle(w, result, workingDirectory)
	case "markdown":
		return report.WriteMarkdown(w, result)
	case "html":
		return report.WriteHTML(w, result, apply.PredictStages(result))
	}
	return report.WriteText(w, result, useColor)
}
