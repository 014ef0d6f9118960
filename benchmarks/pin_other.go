//go:build !linux

package benchmarks

func pinToOneCore() {}
