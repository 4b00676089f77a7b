package script

import (
	"bytes"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/football-code-arena/arena/internal/locale"
)

// PowGlobal names the global function (base, exponent) that stands for the ** operator. The engine's binding supplies
// it, for numbers and BigInts. It is as long as "Math.pow", which it replaces without moving the source map.
const PowGlobal = "__powOp$"

// maxOutput caps what esbuild may make of MaxBytes of source. TypeScript enums, the wordiest case, grow a few times.
const maxOutput = 16 * MaxBytes

// A translation is what esbuild made of a source, and how to make it again.
type translation struct {
	options api.TransformOptions
	output  string
	needed  bool // the source cannot run as it was written
}

func transformOptions(code tokens) api.TransformOptions {
	options := api.TransformOptions{
		Loader:           api.LoaderJS,
		Sourcefile:       "bot",
		Platform:         api.PlatformNeutral,
		Charset:          api.CharsetUTF8,
		LegalComments:    api.LegalCommentsNone,
		TreeShaking:      api.TreeShakingFalse,
		MinifyWhitespace: true, // indentation would grow with the square of the nesting
		Supported: map[string]bool{
			"exponent-operator": false, // the engine's own differs between platforms
			"top-level-await":   false,
			"decorators":        false,
			"using":             false,
		},
	}
	if isModule(code) {
		options.Format = api.FormatCommonJS
	}
	return options
}

// parse reads the source in the options' language or, if that is JavaScript and fails, as TypeScript.
func parse(text string, code tokens, options api.TransformOptions) (translation, []finding) {
	result := transform(text, options)
	if len(result.Errors) > 0 {
		asJavaScript := syntaxErrors(text, code, result.Errors)
		options.Loader = api.LoaderTS
		if result = transform(text, options); len(result.Errors) > 0 {
			return translation{}, explainFailure(text, code, asJavaScript, syntaxErrors(text, code, result.Errors))
		}
	}
	return translation{options: options, output: string(result.Code)}, warnings(text, result.Warnings)
}

// build checks a whole bot, and translates it.
func build(text string, code tokens) (translation, []finding) {
	built, findings := parse(text, code, transformOptions(code))
	if refused(findings) {
		return built, findings
	}
	options := built.options
	built.needed = options.Loader == api.LoaderTS || options.Format == api.FormatCommonJS || hasHelpers(built.output)
	if built.needed && mayMissNames(code, built.output) {
		built.options.KeepNames = true
		built.output = string(transform(text, built.options).Code)
	}
	if len(built.output) > maxOutput {
		return translation{}, []finding{
			refusal("too_complex", nowhere, locale.M("script.output_too_large", "limit", maxOutput)),
		}
	}
	return built, findings
}

// transform is api.Transform for a script, where await may be a name. esbuild reads every file as a possible module,
// where it may not, so such a name goes through it under another of the same length.
func transform(text string, options api.TransformOptions) api.TransformResult {
	const standIn = "$wa1t"
	result := api.Transform(text, options)
	if len(result.Errors) == 0 || options.Format == api.FormatCommonJS || !strings.Contains(text, "await") ||
		strings.Contains(text, standIn) {
		return result
	}
	code, _ := scan(text)
	renamed, isName := []byte(text), false
	for i, t := range code {
		if !isKeyword(code, i, "await") {
			continue
		}
		next := code.at(i + 1)
		surely := isKeyword(code, i-1, "var", "let", "const", "function", "class") ||
			next.kind == punctuation && strings.ContainsAny(next.text[:1], "=,;.)]}*%<>&|^?")
		if isName = isName || surely; surely || !code.has("async") {
			copy(renamed[t.offset:], standIn)
		}
	}
	if !isName {
		return result
	}
	retried := api.Transform(string(renamed), options)
	if len(retried.Errors) > 0 {
		return result
	}
	retried.Code = bytes.ReplaceAll(retried.Code, []byte(standIn), []byte("await"))
	return retried
}

// withoutSourceMap keeps esbuild from following a map that another compiler left in a text. It moves nothing.
func withoutSourceMap(text string) string {
	if !strings.Contains(text, "sourceMappingURL=") {
		return text
	}
	_, comments := scan(text)
	blanked := []byte(text)
	for _, c := range comments {
		copy(blanked[c.offset:], strings.ReplaceAll(c.text, "sourceMappingURL=", "sourceMappingOff="))
	}
	return string(blanked)
}

// explainFailure believes the language that read further, and the characters that neither can read.
func explainFailure(text string, code tokens, asJavaScript, asTypeScript []finding) []finding {
	findings := asJavaScript
	if asTypeScript[len(asTypeScript)-1].offset > asJavaScript[len(asJavaScript)-1].offset {
		findings = asTypeScript
	}
	strays := strayCharacters(text, code)
	// What follows an opener was read inside out, so its strings may look like stray characters.
	opener, ok := blameOpener(text, findings[len(findings)-1].offset)
	if ok && (len(strays) == 0 || strays[0].offset > opener.offset) {
		return []finding{opener}
	}
	if len(strays) > 0 {
		findings = slices.DeleteFunc(findings, func(f finding) bool { return f.offset >= strays[0].offset })
	}
	return append(findings, strays...)
}

func isModule(code tokens) bool {
	for i, t := range code {
		if t.depth == 0 && isKeyword(code, i, "export", "import") ||
			t.text == "import" && code.match(i+1, ".", "meta") {
			return true
		}
	}
	return false
}

// hasHelpers reports whether esbuild lowered any syntax. Whatever it lowers brings along a helper, such as var __pow.
func hasHelpers(output string) bool {
	if !strings.Contains(output, "var __") {
		return false
	}
	printed, _ := scan(output)
	first := slices.IndexFunc(printed, func(t token) bool { return t.kind != quoted && t.text != ";" }) // after the directives
	return printed.match(first, "var") && strings.HasPrefix(printed.at(first+1).text, "__")
}

// mayMissNames reports whether the bot could see that esbuild renamed a function or class, as it does to one that
// shadows another name (Vec becomes Vec2). Keeping names costs a call whenever a closure is made, so it is done only
// then.
func mayMissNames(code tokens, output string) bool {
	if !code.has("name") && !code.has(`"name"`) && !code.has("'name'") {
		return false
	}
	written := map[string]bool{}
	for _, t := range code {
		written[t.text] = true
	}
	printed, _ := scan(output)
	for i, t := range printed {
		if t.kind != word || written[t.text] || strings.HasPrefix(t.text, "__") {
			continue
		}
		if isKeyword(printed, i-1, "function", "class") || printed.match(i-2, "function", "*") ||
			printed.match(i+1, "=") && startsFunction(printed, i+2) {
			return true
		}
	}
	return false
}

// startsFunction reports whether a function, class or arrow function starts at index i.
func startsFunction(code tokens, i int) bool {
	if code.match(i, "(") {
		depth := code[i].depth
		for i++; code.at(i).depth > depth; {
			i++
		}
	}
	return isKeyword(code, i, "function", "class", "async") || code.match(i+1, "=>")
}

// withOurPow points esbuild's helper for **, which comes before any of the bot's code, at PowGlobal.
func withOurPow(output string) string {
	if !strings.Contains(output, "var __pow") {
		return output
	}
	printed, _ := scan(output)
	for i, t := range printed {
		// The helper is numbered if the bot has a __pow of its own.
		if strings.TrimRight(t.text, "0123456789") == "__pow" && printed.match(i+1, "=", "Math", ".", "pow", ";") {
			return output[:printed[i+2].offset] + PowGlobal + output[printed[i+5].offset:]
		}
	}
	return output
}
