package script

import (
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
)

// An importation is an import, or a require that is sure to run. A require behind a guard is for Node, and never runs
// here.
type importation struct {
	path    string
	offset  int
	printed string // what esbuild's output has unless it was only of types
}

func importsOf(code tokens) []importation {
	var all []importation
	ownRequire := declares(code, "require")
	for i, t := range code {
		switch {
		case isKeyword(code, i, "import") && code.match(i+1, "("):
			if path := unquote(code.at(i + 2)); code.at(i+2).kind == quoted {
				all = append(all, importation{path, t.offset, `import("` + path + `"`})
			}
		case t.depth == 0 && isKeyword(code, i, "import", "export"):
			if path, ok := importedPath(code, i); ok {
				all = append(all, importation{path, t.offset, `require("` + path + `")`})
			}
		case t.depth == 0 && isKeyword(code, i, "require") && code.match(i+1, "(") &&
			!ownRequire && isUnconditional(code, i):
			all = append(all, importation{path: unquote(code.at(i + 2)), offset: t.offset})
		}
	}
	return all
}

// checkImports refuses every import that is left once types are stripped.
func checkImports(code tokens, output string) []finding {
	var findings []finding
	for _, needed := range importsOf(code) {
		if len(findings) < maxDiagnostics && strings.Contains(output, needed.printed) {
			findings = append(findings, refusal("import", needed.offset, locale.M("script.import")))
		}
	}
	return findings
}

func unquote(t token) string { return strings.Trim(t.text, `"'`) }

// importedPath gives the file that the import or export statement at index i names, if it names one.
func importedPath(code tokens, i int) (string, bool) {
	for j := i + 1; j < len(code) && code[j].text != ";" && !isKeyword(code, j, "import", "export"); j++ {
		if code[j].kind == quoted && code[j].depth == 0 && (j == i+1 || code.match(j-1, "from")) {
			return unquote(code[j]), true
		}
	}
	return "", false
}

// isUnconditional reports whether the top-level expression at index i is a whole statement or a declaration's value.
func isUnconditional(code tokens, i int) bool {
	if !code.match(i-1, "=") {
		return i == 0 || code.match(i-1, ";")
	}
	for i -= 2; code.at(i).depth > 0 || code.match(i, "}") || code.match(i, "]"); {
		i--
	}
	return isKeyword(code, i-1, "const", "let", "var", "import")
}

func declares(code tokens, name string) bool {
	return code.has("function", name) || code.has(name, "=")
}

// checkDecide refuses a source that plainly has no decide, or one that cannot return orders. What only running can
// tell is left to the loader.
func checkDecide(code tokens) []finding {
	named := slices.ContainsFunc(code, func(t token) bool { return strings.Trim(t.text, "\"'`") == "decide" })
	function := -1 // where the last definition's function starts
	for i, t := range code {
		switch {
		case t.depth > 0:
		case t.text == "decide":
			function = max(function, definitionAt(code, i))
		case !named && (code.match(i, "export", "default") || code.match(i, "export", "=")):
			function = i + 2
		case !named && code.match(i, "module", ".", "exports", "="):
			function = i + 4
		}
	}
	switch {
	case code.match(function, "async") && (startsFunction(code, function+1) || code.match(function+1, "(")):
		return []finding{refusal("async_decide", code[function].offset, locale.M("script.async_decide"))}
	case code.match(function, "function", "*"):
		return []finding{refusal("generator_decide", code[function].offset, locale.M("script.generator_decide"))}
	case !named && function < 0 && !mayDefineNames(code):
		return []finding{missingDecide(code)}
	}
	return nil
}

// definitionAt gives the index at which the function starts that the word decide at index i is defined as, or -1.
func definitionAt(code tokens, i int) int {
	for _, keywords := range [][]string{
		{"async", "function", "*"}, {"async", "function"}, {"function", "*"}, {"function"},
	} {
		if code.match(i-len(keywords), keywords...) {
			return i - len(keywords)
		}
	}
	if code.isProperty(i) && !slices.Contains([]string{"exports", "globalThis", "this"}, code.at(i-2).text) {
		return -1
	}
	if code.match(i+1, ":") && code.at(i+2).kind == word { // a type's name
		i += 2
	}
	if code.match(i+1, "=") {
		return i + 2
	}
	return -1
}

// mayDefineNames reports whether the code has a way to define decide without spelling it.
func mayDefineNames(code tokens) bool {
	return code.has("eval") || code.has("Function") || code.has("globalThis") || code.has("this", "[") ||
		code.has("exports") || code.has("as", "default") || code.has("export", "*") || code.has("\\")
}

// missingDecide says that there is no decide, and points to the nearest thing to one.
func missingDecide(code tokens) finding {
	for i, t := range code {
		if t.text == "decide" && t.depth > 0 && (code.match(i+1, "(") || code.match(i+1, "=") || code.match(i+1, ":")) {
			return refusal("no_decide", t.offset, locale.M("script.nested_decide"))
		}
	}
	var takesView token
	for i, t := range code {
		if t.depth > 0 || t.kind != word || t.text == "decide" ||
			!isKeyword(code, i-1, "function", "const", "let", "var") && !code.match(i+1, "=") {
			continue
		}
		if resemblesDecide(t.text) {
			return refusal("no_decide", t.offset, locale.M("script.misnamed_decide", "name", t.text))
		}
		if code.match(i+1, "(", "view", ")") {
			takesView = t // the last one, since helpers tend to come first
		}
	}
	if takesView.text != "" {
		return refusal("no_decide", takesView.offset, locale.M("script.misnamed_decide", "name", takesView.text))
	}
	return refusal("no_decide", nowhere, locale.M("script.no_decide"))
}

// resemblesDecide allows another letter case, a prefix or suffix, and a slip of up to two neighbouring letters.
func resemblesDecide(name string) bool {
	const want = "decide"
	name = strings.ToLower(name)
	same := 0
	for same < min(len(name), len(want)) && name[same] == want[same] {
		same++
	}
	for tail := 1; same < min(len(name), len(want)) && name[len(name)-tail] == want[len(want)-tail]; tail++ {
		same++
	}
	return strings.Contains(name, want) || name == "decision" || same >= 4 && max(len(name), len(want))-same <= 2
}
