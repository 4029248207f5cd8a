version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - nolintlint
    - rowserrcheck
    - unconvert
    - wastedassign
  settings:
    # Imports point down the table in docs/architecture.md. Each rule lists all of this
    # module that some folders may import. Tests may import anything.
    depguard:
      rules:
        values:
          files: ["${base-path}/pkg/geom/**", "${base-path}/pkg/mc/**", "${base-path}/pkg/world/**", "!$test"]
          list-mode: lax
          deny: &module [{pkg: github.com/roundhouse-mc/roundhouse/, desc: imports point down the table in docs/architecture.md}]
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base/spelling
        base:
          files: ["${base-path}/internal/base/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
        wire:
          files: ["${base-path}/internal/wire/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/wire
        engine:
          files: ["${base-path}/internal/engine/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base/prefetch
            - github.com/roundhouse-mc/roundhouse/internal/wire/mc
            - github.com/roundhouse-mc/roundhouse/internal/engine
        matchmaker:
          files: ["${base-path}/internal/matchmaker/**", "!$test"]
          list-mode: lax
          deny: *module
        archive:
          files: ["${base-path}/internal/archive/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/archive
        contract:
          files: ["${base-path}/internal/play/match/**", "${base-path}/internal/play/journal/**", "${base-path}/internal/play/watchdog/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/wire/mc
            - github.com/roundhouse-mc/roundhouse/internal/archive/stats
            - github.com/roundhouse-mc/roundhouse/internal/play/match
            - github.com/roundhouse-mc/roundhouse/internal/play/watchdog
        maps:
          files: ["${base-path}/internal/maps/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/wire/mc
            - github.com/roundhouse-mc/roundhouse/internal/engine
            - github.com/roundhouse-mc/roundhouse/internal/play/match
            - github.com/roundhouse-mc/roundhouse/internal/maps
        sdk:
          files: ["${base-path}/pkg/game/**", "${base-path}/internal/play/inspect/**", "${base-path}/internal/play/replay/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/wire/mc
            - github.com/roundhouse-mc/roundhouse/internal/engine
            - github.com/roundhouse-mc/roundhouse/internal/archive/stats
            - github.com/roundhouse-mc/roundhouse/internal/play
            - github.com/roundhouse-mc/roundhouse/internal/maps
            - github.com/roundhouse-mc/roundhouse/pkg/game
        games:
          files: ["${base-path}/gamesrv/games/**", "${base-path}/examples/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg
            - github.com/roundhouse-mc/roundhouse/gamesrv/games
        client:
          files: ["${base-path}/pkg/bot/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/wire/socket
            - github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables
            - github.com/roundhouse-mc/roundhouse/internal/engine/physics
            - github.com/roundhouse-mc/roundhouse/pkg/bot
        cluster:
          files: ["${base-path}/internal/cluster/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/archive/stats
            - github.com/roundhouse-mc/roundhouse/internal/matchmaker
            - github.com/roundhouse-mc/roundhouse/internal/cluster
        community:
          files: ["${base-path}/internal/community/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/wire/mc
            - github.com/roundhouse-mc/roundhouse/internal/wire/backend
            - github.com/roundhouse-mc/roundhouse/internal/archive/stats
            - github.com/roundhouse-mc/roundhouse/internal/play/match
            - github.com/roundhouse-mc/roundhouse/internal/play/journal
            - github.com/roundhouse-mc/roundhouse/internal/maps
            - github.com/roundhouse-mc/roundhouse/internal/cluster
            - github.com/roundhouse-mc/roundhouse/internal/community
        proxy:
          files: ["${base-path}/proxy/**", "!$test"]
          list-mode: lax
          deny: *module
          allow:
            - github.com/roundhouse-mc/roundhouse/pkg/geom
            - github.com/roundhouse-mc/roundhouse/pkg/mc
            - github.com/roundhouse-mc/roundhouse/pkg/world
            - github.com/roundhouse-mc/roundhouse/internal/base
            - github.com/roundhouse-mc/roundhouse/internal/wire
            - github.com/roundhouse-mc/roundhouse/internal/cluster
            - github.com/roundhouse-mc/roundhouse/internal/archive/stats
            - github.com/roundhouse-mc/roundhouse/internal/community
            - github.com/roundhouse-mc/roundhouse/proxy
        lobby:
          files: ["${base-path}/lobby/**", "!$test"]
          deny:
            - {pkg: github.com/roundhouse-mc/roundhouse/proxy, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/gamesrv, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/api, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/agent, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/cli, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/pkg/app, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/pkg/game, desc: a lobby works from descriptions of games}
        gamesrv:
          files: ["${base-path}/gamesrv/**", "!$test"]
          deny:
            - {pkg: github.com/roundhouse-mc/roundhouse/proxy, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/lobby, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/api, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/agent, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/cli, desc: no role imports another or the command line}
        api:
          files: ["${base-path}/internal/api/**", "!$test"]
          deny:
            - {pkg: github.com/roundhouse-mc/roundhouse/proxy, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/lobby, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/gamesrv, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/agent, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/cli, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/pkg/app, desc: no role imports another or the command line}
        hosting:
          files: ["${base-path}/internal/agent/**", "${base-path}/internal/hosting/**", "!$test"]
          deny:
            - {pkg: github.com/roundhouse-mc/roundhouse/proxy, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/lobby, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/gamesrv, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/api, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/internal/cli, desc: no role imports another or the command line}
            - {pkg: github.com/roundhouse-mc/roundhouse/pkg/app, desc: no role imports another or the command line}
        redis:
          files: ["$all", "!${base-path}/internal/cluster/**", "!${base-path}/internal/base/testenv/**", "!$test"]
          deny: [{pkg: github.com/redis/go-redis, desc: only package cluster talks to Redis}]
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing
    paths:
      - node_modules

formatters:
  enable:
    - gofmt
  exclusions:
    paths:
      - node_modules

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
