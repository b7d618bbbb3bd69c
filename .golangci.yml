version: "2"
linters:
  default: standard
  enable:
    - errorlint
    - lll
    - misspell
    - nilerr
    - revive
    - unconvert
    - unparam
    - usetesting
    - wastedassign
  settings:
    lll:
      line-length: 120
    revive:
      rules:
        - name: indent-error-flow
        - name: superfluous-else
        - name: exported
          arguments: [disable-stuttering-check]
  exclusions:
    rules:
      # A URL or a raw string, such as a regular expression, cannot be wrapped.
      - linters: [lll]
        source: "https?://|`"
formatters:
  enable: [gci]
  settings:
    gci:
      sections: [standard, default, localmodule]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
