package script

import (
	"regexp"
	"strconv"
	"testing"

	"modernc.org/libc"
	quickjs "modernc.org/libquickjs"
)

// An engine is a bare QuickJS, to see what a Program really does.
type engine struct {
	tls     *libc.TLS
	context uintptr
}

// host stands for the binding. Its power function counts its calls, and its globals are configurable.
const host = `
	globalThis.powCalls = 0;
	globalThis.` + PowGlobal + ` = (base, exponent) => (powCalls++, base ** exponent);
	globalThis.arena = { opsLeft: () => 1 };
	globalThis.console = { log() {} };`

func newEngine(t testing.TB) engine {
	tls := libc.NewTLS()
	runtime := quickjs.XJS_NewRuntime(tls)
	e := engine{tls, quickjs.XJS_NewContext(tls, runtime)}
	t.Cleanup(func() {
		quickjs.XJS_FreeContext(tls, e.context)
		quickjs.XJS_FreeRuntime(tls, runtime)
		tls.Close()
	})
	e.eval(host, "result")
	return e
}

// eval runs a script, and stores its value or its exception in a global. It reports whether the script ran to its end.
func (e engine) eval(code, global string) bool {
	texts, _ := libc.CString(code + "\x00bot.js\x00" + global)
	defer libc.Xfree(e.tls, texts)
	file := texts + uintptr(len(code)+1)
	value := quickjs.XJS_Eval(e.tls, e.context, texts, quickjs.Tsize_t(len(code)), file, 0)
	threw := value.Ftag == quickjs.EJS_TAG_EXCEPTION
	if threw {
		value = quickjs.XJS_GetException(e.tls, e.context)
	}
	globals := quickjs.XJS_GetGlobalObject(e.tls, e.context)
	defer quickjs.XFreeValue(e.tls, e.context, globals)
	quickjs.XJS_SetPropertyStr(e.tls, e.context, globals, file+uintptr(len("bot.js\x00")), value)
	return !threw
}

// text evaluates an expression as a string.
func (e engine) text(expression string) string {
	texts, _ := libc.CString(expression)
	defer libc.Xfree(e.tls, texts)
	value := quickjs.XJS_Eval(e.tls, e.context, texts, quickjs.Tsize_t(len(expression)),
		texts+uintptr(len(expression)), 0)
	defer quickjs.XFreeValue(e.tls, e.context, value)
	text := quickjs.XJS_ToCStringLen2(e.tls, e.context, 0, value, 0)
	defer quickjs.XJS_FreeCString(e.tls, e.context, text)
	return libc.GoString(text)
}

const view = `{ tick: 7, score: { me: 0 }, field: { goalY: [16, 24] }, me: { players: [{}] }, opp: { players: [] },
	ball: { pos: { x: 30, y: 20 }, vel: { x: 0, y: 0 }, owner: { side: 'me', player: 1 } } }`

// play loads a Program and calls its decide once. It gives the result as JSON, or else the exception and its stack.
func play(t testing.TB, program *Program) string {
	e := newEngine(t)
	if !e.eval(program.Code, "result") ||
		!e.eval(`result ? JSON.stringify((0, result)(`+view+`)) : 'no decide'`, "result") {
		return e.text(`result + '\n' + result.stack`)
	}
	return e.text(`result`)
}

var frame = regexp.MustCompile(`bot\.js:(\d+):(\d+)`)

// thrownAt gives the user's place for the innermost frame of an exception that play gave.
func thrownAt(t testing.TB, program *Program, exception string) (line, column int) {
	t.Helper()
	for _, found := range frame.FindAllStringSubmatch(exception, -1) {
		line, _ = strconv.Atoi(found[1])
		column, _ = strconv.Atoi(found[2])
		if at, ok := program.Place(line, column); ok {
			return at.Line, at.Column
		}
	}
	t.Fatalf("no place in %q", exception)
	return 0, 0
}
