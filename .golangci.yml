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
        # Imports point down only: each rule keeps a layer from those below it. docs/architecture.md lists the layers.
        program:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/cli
            - pkg: github.com/football-code-arena/arena/internal/server
        interfaces:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/web
            - pkg: github.com/football-code-arena/arena/internal/api$
            - pkg: github.com/football-code-arena/arena/internal/mcp
            - pkg: github.com/football-code-arena/arena/internal/client
            - pkg: github.com/football-code-arena/arena/internal/watch
            - pkg: github.com/football-code-arena/arena/internal/env
        replies:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env,agent,public,apitypes,caller,respond,guide}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/agent
            - pkg: github.com/football-code-arena/arena/internal/public
            - pkg: github.com/football-code-arena/arena/internal/apitypes
            - pkg: github.com/football-code-arena/arena/internal/caller
            - pkg: github.com/football-code-arena/arena/internal/respond
            - pkg: github.com/football-code-arena/arena/internal/guide
        use-cases:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env,agent,public,apitypes,caller,respond,guide,lab,ladder,showcase,tournament,host}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/lab
            - pkg: github.com/football-code-arena/arena/internal/ladder
            - pkg: github.com/football-code-arena/arena/internal/showcase
            - pkg: github.com/football-code-arena/arena/internal/tournament
            - pkg: github.com/football-code-arena/arena/internal/host
        records:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env,agent,public,apitypes,caller,respond,guide,lab,ladder,showcase,tournament,host,team,secret,settings,quota,archive,series}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/team
            - pkg: github.com/football-code-arena/arena/internal/secret
            - pkg: github.com/football-code-arena/arena/internal/settings
            - pkg: github.com/football-code-arena/arena/internal/quota
            - pkg: github.com/football-code-arena/arena/internal/archive
            - pkg: github.com/football-code-arena/arena/internal/series
        machinery:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env,agent,public,apitypes,caller,respond,guide,lab,ladder,showcase,tournament,host,team,secret,settings,quota,archive,series,store,queue,sandbox}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/store
            - pkg: github.com/football-code-arena/arena/internal/queue
            - pkg: github.com/football-code-arena/arena/internal/sandbox
        matches:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env,agent,public,apitypes,caller,respond,guide,lab,ladder,showcase,tournament,host,team,secret,settings,quota,archive,series,store,queue,sandbox,match,profile,tune,replay,compare,position,problem,league}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/match
            - pkg: github.com/football-code-arena/arena/internal/profile
            - pkg: github.com/football-code-arena/arena/internal/tune
            - pkg: github.com/football-code-arena/arena/internal/replay
            - pkg: github.com/football-code-arena/arena/internal/compare
            - pkg: github.com/football-code-arena/arena/internal/position
            - pkg: github.com/football-code-arena/arena/internal/problem
            - pkg: github.com/football-code-arena/arena/internal/league
        parts:
          files: ["!$test", "!**/{cmd,tools}/**", "!**/internal/{cli,server,web,api,mcp,client,watch,env,agent,public,apitypes,caller,respond,guide,lab,ladder,showcase,tournament,host,team,secret,settings,quota,archive,series,store,queue,sandbox,match,profile,tune,replay,compare,position,problem,league,jsvm,script,bots,spreadsheet,assets}/**"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/jsvm
            - pkg: github.com/football-code-arena/arena/internal/script
            - pkg: github.com/football-code-arena/arena/internal/bots
            - pkg: github.com/football-code-arena/arena/internal/spreadsheet
            - pkg: github.com/football-code-arena/arena/internal/assets
        no-publishing:
          files: ["**/internal/{api,mcp}/**", "!$test"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/team
              desc: what a key can reach goes through package agent, which cannot publish
            - pkg: github.com/football-code-arena/arena/internal/host
              desc: a key has none of the host's powers
        no-database:
          files: ["**/internal/{agent,public,api,mcp,web}/**", "!$test"]
          deny:
            - pkg: github.com/football-code-arena/arena/internal/store
              desc: these are given services, so that what they can do is what those services allow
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
