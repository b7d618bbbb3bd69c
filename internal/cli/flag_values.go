package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"willapply/internal/config"
	"willapply/internal/monorepo"
	"willapply/internal/paths"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// choiceFlag is a flag that accepts one of a fixed set of values.
type choiceFlag struct {
	// choices lists the accepted values. The first element is the default.
	choices []string
	// value is empty unless the flag is set.
	value string
}

func addChoiceFlag(cmd *cobra.Command, name, usage string, choices ...string) *choiceFlag {
	flag := &choiceFlag{choices: choices}
	cmd.Flags().Var(flag, name, usage+": "+textfmt.FormatList(choices, "or"))
	completer := cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)
	_ = cmd.RegisterFlagCompletionFunc(name, completer) // The flag exists, so registration succeeds.
	return flag
}

func addFormatFlag(cmd *cobra.Command, formats ...string) *choiceFlag {
	return addChoiceFlag(cmd, "format", "output format", formats...)
}

func (f *choiceFlag) String() string { return cmp.Or(f.value, f.choices[0]) }
func (f *choiceFlag) Type() string   { return "VALUE" }

func (f *choiceFlag) Set(value string) error {
	if err := validateChoice(value, f.choices); err != nil {
		return err
	}
	f.value = value
	return nil
}

func validateChoice(value string, choices []string) error {
	if !slices.Contains(choices, value) {
		return fmt.Errorf("expected %s", textfmt.FormatList(choices, "or"))
	}
	return nil
}

// variableFlag implements --var and --var-file. Both append to one slice, because order determines precedence.
type variableFlag struct {
	values *[]config.VarFlag
	isFile bool
	// pipeContents stores the content of a pipe such as <(sops -d FILE), which can be read only once.
	// The map is nil if the engine must read the pipe.
	pipeContents source.EditorOverlay
}

func (variableFlag) String() string { return "" }

func (f variableFlag) Type() string {
	if f.isFile {
		return "FILE"
	}
	return "NAME=VALUE"
}

func (f variableFlag) Set(value string) error {
	*f.values = append(*f.values, config.VarFlag{Value: value, IsFile: f.isFile})
	if !f.isFile || f.pipeContents == nil || !filepath.IsAbs(value) || !source.IsPipe(value) {
		return nil
	}
	content, err := source.ReadUpTo(value, source.MaxFileSize, source.ErrTooLarge)
	f.pipeContents[paths.ResolveSymlinks(value)] = content
	return err
}

// shardFlag parses --shard=I/N into options.
type shardFlag struct{ options *monorepo.Options }

func (shardFlag) String() string { return "" }
func (shardFlag) Type() string   { return "I/N" }

func (f shardFlag) Set(value string) error {
	numberString, countString, _ := strings.Cut(value, "/")
	number, numberErr := strconv.Atoi(numberString)
	count, countErr := strconv.Atoi(countString)
	if numberErr != nil || countErr != nil || number < 1 || number > count {
		return errors.New("expected I/N, such as 1/4, with I from 1 to N")
	}
	f.options.ShardNumber = number
	f.options.ShardCount = count
	return nil
}
