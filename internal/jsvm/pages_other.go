//go:build !linux

package jsvm

func preferHugePage([]byte) {}
