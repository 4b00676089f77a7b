// Package hugeheap has a sandbox child keep Go's heap on huge pages. Import it for that effect alone.
//
// A child that plays one match touches about 5 MB of heap, and the faults for those small pages take a quarter of its
// time. This package imports next to nothing, so that Go initialises it before those that allocate.
package hugeheap

// Variable is set in the environment of a process that should do so.
const Variable = "ARENA_HUGE_HEAP"
