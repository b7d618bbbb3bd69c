# A configuration can read any file, and pre-commit skips deleted files, so the hooks always run.
- id: willapply
  name: willapply
  description: Check the root modules that the commit affects. pre-commit builds the executable.
  language: golang
  entry: willapply check --recursive --changed HEAD
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: willapply-system
  name: willapply
  description: Check the root modules that the commit affects, with the executable on PATH.
  language: system
  entry: willapply check --recursive --changed HEAD
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0
