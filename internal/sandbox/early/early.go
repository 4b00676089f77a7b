// Package early makes a sandbox child start work before the rest of the program has been initialised. Import it for
// that effect alone.
//
// A child is started for most matches, and libraries that it never uses, the workbook reader above all, take
// milliseconds to initialise. Go initialises a package as soon as its imports are ready, in order of import path,
// which puts this one before them. If that order changes, children only start more slowly, and a test in e2e says so.
package early

import "github.com/football-code-arena/arena/internal/sandbox"

func init() {
	if sandbox.IsChild() {
		go sandbox.RunIfChild() // this goroutine is tied to its thread, which would make every wait dearer
		select {}
	}
}
