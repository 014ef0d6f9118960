# ARGS goes to the game or the benchmark: make run ARGS="-scene swarm"

# The packages that need neither cgo nor a display.
CORE = $(shell go list -f '{{.ImportPath}} {{.Deps}}' ./... | grep -v -e go-gl/gl/ -e ebitengine/oto/ | cut -d' ' -f1)
FIRST_BUILD = The first build compiles the OpenGL binding, which takes a minute or two.

.PHONY: run test bench lint test-race test-core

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
	go -C examples/workload test ./...

bench:
	@go run ./cmd/bench $(ARGS)

lint:
	@scripts/setup run
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted" >&2; exit 1; }
	go vet ./...
	go tool staticcheck ./...
	staticcheck=$$(go tool -n staticcheck) && cd examples/workload && go vet ./... && $$staticcheck ./...

test-race:
	@scripts/setup test
	go test -race ./...

# The core must work without cgo, and build for a processor that has none of the assembly.
test-core:
	@CGO_ENABLED=0 DISPLAY= go test $(CORE)
	@CGO_ENABLED=0 GOARCH=arm64 go vet $(CORE)
	@CGO_ENABLED=0 GOARCH=arm64 go build $(CORE)
