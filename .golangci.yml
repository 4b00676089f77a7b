version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - nolintlint
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    misspell:
      ignore-rules: [licence, defence]
    depguard:
      rules:
        unsafe:
          files: ["!**/internal/jsvm/**"]
          deny:
            - pkg: unsafe
              desc: only the JavaScript binding touches raw memory
  exclusions:
    presets: [std-error-handling, common-false-positives]
    rules:
      - path: internal/jsvm/
        linters: [govet]
        text: possible misuse of unsafe.Pointer # the engine's heap is addressed by uintptr, outside Go's collector
formatters:
  enable: [gofmt]
