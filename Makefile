# ARGS goes to the game or the benchmark: make run ARGS="-scene swarm"

# The packages that need neither cgo nor a display.
CORE = $(shell go list -f '{{.ImportPath}} {{.Deps}}' ./... | grep -v -e go-gl/gl/ -e ebitengine/oto/ | cut -d' ' -f1)
# Between them: each system, a processor with none of the assembly, and 32 bits.
PLATFORMS = windows/amd64 darwin/arm64 linux/arm64 linux/386 js/wasm
# The examples that are modules of their own, as a user's would be.
MODULES = examples/workload examples/plugin
# The latest release, whose public API must not break. To compare with another commit: make api-check BASE=<commit>
BASE = a3394ef
FIRST_BUILD = The first build compiles the OpenGL binding, which takes a minute or two.

.PHONY: run test bench lint test-race test-core soak dist windows notices api-check

run:
	@scripts/setup run
	@test -e bin/game || echo "$(FIRST_BUILD)" >&2
	@go build -o bin/game ./cmd/game
	@scripts/play $(ARGS)

test:
	@scripts/setup test
	@test -e bin/game || echo "$(FIRST_BUILD)" >&2
	go build -o bin/game ./cmd/game
	go test ./...
	for module in $(MODULES); do go -C $$module test ./... || exit; done

bench:
	@go run ./cmd/bench $(ARGS)

lint:
	@scripts/setup run
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted" >&2; exit 1; }
	@scripts/notices | cmp -s - NOTICES || { echo "NOTICES does not match the dependencies. Run make notices, and read what changed." >&2; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	staticcheck=$$(go tool -n staticcheck); for module in $(MODULES); do (cd $$module && go vet ./... && $$staticcheck ./...) || exit; done

test-race:
	@scripts/setup test
	go test -race -timeout 40m ./...

# The core must work without cgo, and build everywhere. Vetting covers the tests too.
test-core:
	@CGO_ENABLED=0 DISPLAY= go test $(CORE) ./render/window
	@core="$(CORE)"; for platform in $(PLATFORMS); do \
		echo "Building and vetting the core for $$platform"; \
		export CGO_ENABLED=0 GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
		go build $$core && go vet $$core || exit; \
	done

dist:
	@scripts/setup run
	@scripts/dist

windows:
	@scripts/setup windows
	CGO_ENABLED=1 GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc go build -o bin/game.exe ./cmd/game

notices:
	@notices=$$(scripts/notices) && printf '%s\n' "$$notices" > NOTICES

api-check:
	@scripts/api-check "$(BASE)"

# The long tests, which CI runs only at a tiny size: make soak SEED=7. FROM=N begins near a failure's operation N.
# clobberfree spoils freed memory, so that a pointer hidden from the collector shows at once.
soak:
	GODEBUG=clobberfree=1 go test ./internal/soak -v -count=1 -timeout=2h -soak.full -soak.seed=$(or $(SEED),1) -soak.from=$(or $(FROM),0)
