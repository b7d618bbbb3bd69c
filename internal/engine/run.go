package engine

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
)

// Run runs one engine command in dir and returns its standard output. env is added to the process environment.
func (e Engine) Run(ctx context.Context, dir string, env []string, args ...string) ([]byte, error) {
	if e.Path == "" {
		return nil, fmt.Errorf("%s is not on PATH; install it, or select an executable with --engine", e.Product)
	}
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, e.Path, args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.Env = removeEnvironmentArgs(append(os.Environ(), env...))
	cmd.Env = append(cmd.Env, "CHECKPOINT_DISABLE=1", "TF_IN_AUTOMATION=1", "TF_INPUT=0")
	output, err := cmd.Output()
	if err != nil {
		return output, fmt.Errorf("%s %s: %w\n%s", e.Path, args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return output, nil
}
