.PHONY: run build editor test race race-libraries lint generate bench bosses load fuzz release

# Each tool has a module of its own, so that its dependencies stay out of the product's.
tool = go tool -modfile=$(CURDIR)/tools/$(1)/go.mod

CODEMIRROR = internal/assets/generated/codemirror.js
NODE_MODULES = node_modules/.package-lock.json

run: build
	./arena serve $(ARGS)

build: editor
	go build -o arena ./cmd/arena

ifneq ($(shell command -v npm),)
editor: $(CODEMIRROR)
else
editor:
	@echo "npm was not found, so the site's editor will be a plain text area."
endif

$(NODE_MODULES): package-lock.json
	npm ci --no-audit --no-fund

$(CODEMIRROR): $(NODE_MODULES) $(wildcard internal/assets/browser/editor/*.ts)
	npm run --silent bundle

# The summary lists the tests that were skipped, and what each needs. The site's tests spend most of their time waiting
# for a browser, so they start first and the others run meanwhile. `make lint` does the vetting.
test: editor
	$(call tool,test) gotestsum --format pkgname -- -vet=off ./internal/web ./...

# The race detector needs everything compiled again, and makes a match many times slower. To stay near two minutes it
# runs the tests in which things happen at once, found by these words in their names, on code that is not optimised.
RACE_PACKAGES = $(addprefix ./internal/,sandbox store queue quota team ladder tournament web)
RACE_TESTS = Concurrent|Simultaneous|SameMoment|SentTwice|TwoServers|TwoSchedulers|Worker|Lane.*Drained|RestsOnly|Throttle|OrClosing|UsedChild
# The engine and SQLite manage memory of their own, which the detector and Go's checks of pointers cannot follow.
# The linker may take sync.Map's code from these packages, so their atomics must stay calls that the detector sees.
UNWATCHED = modernc.org/... ./internal/jsvm
UNWATCHED_FLAGS = -N -race=false -dwarf=false -d=checkptr=0,ssa/intrinsics/off
RACE_FLAGS = -race -gcflags='all=-N -l -dwarf=false -d=checkptr=0' \
	$(foreach package,$(UNWATCHED),-gcflags='$(package)=$(UNWATCHED_FLAGS)')
race:
	go test $(RACE_FLAGS) -vet=off -ldflags='-s -w' -run '$(RACE_TESTS)' $(ARGS) $(RACE_PACKAGES)

# Most of what `make race` has to compile, for CI to get ready while the other tests run.
race-libraries:
	go build $(RACE_FLAGS) ./internal/server/servertest ./internal/testenv/browsertest

GOLANGCI_LINT = $(call tool,lint) golangci-lint
lint: $(NODE_MODULES)
	$(GOLANGCI_LINT) run
	npm run --silent lint
	npm run --silent typecheck

generate:
	cd internal/store && $(call tool,sqlc) sqlc generate

bench:
	go run ./tools/bench $(ARGS)

bosses:
	go run ./tools/bosses $(ARGS)

load:
	go test ./e2e -run '^$$' -bench . -benchtime 1x -timeout 30m

FUZZTIME = 30s
fuzz:
	@grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z0-9]*' cmd game internal | while IFS=': ' read -r file _ name; do \
		go test "./$$(dirname $$file)" -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) || exit; \
	done

release: $(CODEMIRROR)
	go run ./tools/release -name "$$(git describe --tags --always --dirty)"
