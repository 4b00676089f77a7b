// Package script turns a bot's source, as people save or paste it, into a script for the engine, and explains what is
// wrong with it.
//
// A Project is a bot of several files. It is bundled into one source, whose last line says where each part came from.
//
// esbuild checks every source. Plain JavaScript then runs as it was written, so its names, positions and op counts
// owe nothing to a compiler. Only TypeScript, modules and syntax that must be lowered run as esbuild prints them.
package script

import (
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
)

// maxNesting bounds the brackets open at once, and with them the stacks of esbuild's parser and the engine's.
const maxNesting = 200

// Compile checks a source and prepares it for the engine. The Program is nil if a Diagnostic is an Error.
//
// A few hundred bytes can keep esbuild busy for minutes, so call it only in a process whose CPU time is capped.
func Compile(source string) (*Program, []Diagnostic) {
	if len(source) > MaxBytes {
		message := locale.M("script.too_large", "bytes", len(source), "limit", MaxBytes)
		return nil, diagnose("", []finding{refusal("too_large", nowhere, message)})
	}
	text := strings.ToValidUTF8(strings.TrimPrefix(source, "\ufeff"), "\ufffd")
	unfenced, findings := unfence(text)
	if refused(findings) {
		return nil, diagnose(text, findings)
	}
	program, more := compile(dropShebang(unfenced))
	from := readOrigins(text)
	if program != nil {
		program.origins = from
	}
	return program, from.relocate(diagnose(text, append(findings, more...)))
}

func compile(text string) (*Program, []finding) {
	code, _ := scan(text)
	if len(code) == 0 {
		return nil, []finding{refusal("empty", nowhere, locale.M("script.empty"))}
	}
	if i := slices.IndexFunc(code, func(t token) bool { return t.depth > maxNesting }); i >= 0 {
		return nil, []finding{
			refusal("too_complex", code[i-1].offset, locale.M("script.too_deep", "limit", maxNesting)),
		}
	}
	built, findings := build(text, code)
	if refused(findings) {
		return nil, findings
	}
	findings = slices.Concat(findings, checkImports(code, built.output), checkDecide(code))
	if refused(findings) {
		return nil, findings
	}
	return link(text, code, built), findings
}
