name: willapply
description: Find what would make a Terraform or OpenTofu apply fail
branding:
  icon: check-circle
  color: purple

inputs:
  directory:
    description: The directory of a root module, or with recursive the directory to search
    default: .
  recursive:
    description: Whether to check every root module in and below the directory, true or false
    default: "false"
  changed:
    description: A git ref. Only the root modules that changed since then are checked.
  shard:
    description: I/N, to check shard I of N, counted from 1
  fail-on:
    description: The lowest severity that fails the step, one of error, warning or unchecked
  engine:
    description: An executable, or a version such as terraform@1.15.5 or tofu@1.11.5
  sarif-file:
    description: A file to write the findings to as SARIF
  args:
    description: More flags of willapply check, separated by white space. Quotes and variables are not interpreted.

runs:
  using: composite
  steps:
    - name: Identify the source
      id: source
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        digest=$(find cmd internal go.mod go.sum -type f | LC_ALL=C sort | xargs cat | git hash-object --stdin)
        echo "key=willapply-$RUNNER_OS-$RUNNER_ARCH-$digest" >>"$GITHUB_OUTPUT"

    - uses: actions/cache/restore@v5
      id: built
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/willapply

    - uses: actions/setup-go@v6
      if: steps.built.outputs.cache-hit != 'true'
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build
      if: steps.built.outputs.cache-hit != 'true'
      shell: bash
      working-directory: ${{ github.action_path }}
      run: CGO_ENABLED=0 GOWORK=off go build -trimpath -buildvcs=false -ldflags='-s -w' -o "$RUNNER_TEMP/willapply/" ./cmd/willapply

    # actions/cache would not save the executable after a failed check.
    - uses: actions/cache/save@v5
      if: steps.built.outputs.cache-hit != 'true'
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/willapply

    - name: Check
      shell: bash
      env:
        INPUT_DIRECTORY: ${{ inputs.directory }}
        INPUT_RECURSIVE: ${{ inputs.recursive }}
        INPUT_CHANGED: ${{ inputs.changed }}
        INPUT_SHARD: ${{ inputs.shard }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_ENGINE: ${{ inputs.engine }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_ARGS: ${{ inputs.args }}
      run: |
        read -r -d '' -a extra_args <<<"$INPUT_ARGS" || true # read returns 1 at the end of its input.
        "$RUNNER_TEMP/willapply/willapply" check --format=github --output="markdown=$GITHUB_STEP_SUMMARY" \
          ${INPUT_RECURSIVE:+"--recursive=$INPUT_RECURSIVE"} \
          ${INPUT_CHANGED:+"--changed=$INPUT_CHANGED"} \
          ${INPUT_SHARD:+"--shard=$INPUT_SHARD"} \
          ${INPUT_FAIL_ON:+"--fail-on=$INPUT_FAIL_ON"} \
          ${INPUT_ENGINE:+"--engine=$INPUT_ENGINE"} \
          ${INPUT_SARIF_FILE:+"--output=sarif=$INPUT_SARIF_FILE"} \
          "${extra_args[@]}" -- "${INPUT_DIRECTORY:-.}"
