# `make run` and `make build` need only Go. `make test` also uses Node.js, Java and
# redis-server, and says which tests it skipped for want of them.

ARGS       ?=
PACKAGES   ?= $(shell grep -rlE --include='*_test.go' --exclude-dir=node_modules '^func Benchmark.*$(firstword $(subst /, ,$(BENCH)))' . | xargs -n 1 dirname | sort -u)
RACE       ?=
FUZZTIME   ?= 100000x
FUZZED     ?=
BENCH      ?= Table
BENCHTIME  ?= $(if $(filter Table% Capacity%,$(BENCH)),1x,1s)
RAPID_SEED ?= 1

NPM   := test/node_modules/.package-lock.json
TABLE := $(CURDIR)/bin/table.md
SKIPS := $(CURDIR)/bin/skipped-tests.txt

.PHONY: run build test lint fuzz bench

run: build
	exec bin/roundhouse up $(ARGS)

build:
	CGO_ENABLED=0 go build -trimpath -o bin/roundhouse .

# Archives for owners who have no Go, in dist/. TARGETS=linux/arm64 builds only that.
VERSION ?= $(shell git describe --tags --always --dirty)
TARGETS ?=
.PHONY: dist
dist:
	go run ./deploy/dist -version '$(VERSION)' -targets '$(TARGETS)'

# The race detector runs on every package but two kinds, unless RACE=-race.
# STEPPED ones compute on one goroutine, and it would make them ten times slower.
# The flows run whole networks against the clock, so they have the machine to themselves.
STEPPED := '/(engine|games|game|geom|journal|maps|match|matchmaker|tables|world|spleef)(/|$$)'
GOTEST  := go test -count=1 -vet=off -timeout 30m

test: export RAPID_SEED := $(RAPID_SEED)
test: export ROUNDHOUSE_TEST_SKIPS := $(SKIPS)
test: $(if $(shell command -v npm),$(NPM))
	@mkdir -p bin && rm -f "$(SKIPS)"
	@status=0; units=$$(go list ./... | grep -v '/roundhouse/test/'); \
	$(GOTEST) $(RACE) $$(echo "$$units" | grep -E $(STEPPED)) || status=1; \
	$(GOTEST) -race $$(echo "$$units" | grep -vE $(STEPPED)) || status=1; \
	$(GOTEST) $(RACE) -p 1 ./test/... || status=1; \
	if [ -s "$(SKIPS)" ]; then \
		echo; echo "Skipped tests:"; sort -u "$(SKIPS)" | sed 's/^/  /'; \
	fi; exit $$status

# The linter's cache keeps findings with the absolute path of the checkout that made them.
# Shared with another, it looks for exclusions and nolint comments in the wrong files.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: $(NPM)
	golangci-lint run
	cd test && npm run --silent lint
	@if home=$$(java/home) && command -v mvn >/dev/null; then \
		cd java && JAVA_HOME="$$home" mvn --batch-mode --quiet checkstyle:check; \
	else echo "Checkstyle did not run: it needs JDK 25 and Maven."; [ "$$CI" != true ]; fi

# go test fuzzes one target at a time. FUZZTIME is a count of inputs: given a duration,
# Go before 1.27 now and then fails with "context deadline exceeded" (go.dev/issue/75804).
fuzz:
	@grep -r --include='*_test.go' --exclude-dir=node_modules -o '^func Fuzz[A-Za-z0-9_]*' ./$(FUZZED) | sort | \
	while IFS=: read -r file func; do \
		echo "$${func#func } in $${file%/*}"; \
		go test -run '^$$' -fuzz "^$${func#func }\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1s "$${file%/*}" || exit; \
	done

# The table of docs/performance.md. BENCH=Capacity finds the most players that
# the machine holds, and any other benchmark runs by its name.
bench: export ROUNDHOUSE_TEST_TABLE := $(TABLE)
bench:
	@mkdir -p bin && rm -f "$(TABLE)"
	go test -p 1 -v -run '^$$' -bench '$(BENCH)' -benchtime $(BENCHTIME) -timeout 1h $(PACKAGES) $(ARGS)
	@if [ -s "$(TABLE)" ]; then \
		echo; echo '| What | Figure | Baseline | Ratio | At most |'; echo '|---|---|---|---|---|'; cat "$(TABLE)"; \
	fi

%/node_modules/.package-lock.json: %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# Full matches of bots play ROUNDS rounds of each game, against the targets in docs/games/balance.md.
ROUNDS ?= 100
.PHONY: soak
soak:
	go test ./gamesrv/games -run Balance -v -timeout 1h -rounds $(ROUNDS)

# A whole round of bots in each mode, with every packet read by the strict client of every protocol.
.PHONY: strict
strict:
	go test ./pkg/bot -run BotsRound -v -timeout 30m -whole

# The long forms of two tests in test/faults. docs/faults.md explains both.
CHAOS   ?= 5m
BOTS    ?= 30
SEED    ?= 1
MATCHES ?= 1000
.PHONY: chaos endurance
chaos:
	go test ./test/faults -count=1 -v -timeout 0 -run Chaos -chaos $(CHAOS) -bots $(BOTS) -seed $(SEED)

endurance:
	go test ./test/faults -count=1 -v -timeout 0 -run MatchesInARow -matches $(MATCHES)

# The long form of a test in test/e2e: visitors to one `up`, and then a round that outlives kill -9.
VISITORS ?= 50000
.PHONY: visitors
visitors: $(NPM)
	go test ./test/e2e -count=1 -v -timeout 0 -run AfterUpIsKilled -visitors $(VISITORS)
