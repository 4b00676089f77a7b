//go:build race

package sandbox

// instrumented builds run many times slower, and map far more memory than they use.
const instrumented = true
