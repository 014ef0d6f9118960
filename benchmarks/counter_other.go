//go:build !linux

package benchmarks

type counter struct{}

func openCacheMisses() *counter { return nil }

func (*counter) read() uint64 { return 0 }
