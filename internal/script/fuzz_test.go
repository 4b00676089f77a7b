package script

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"
)

func addForms(f *testing.F) {
	paths, _ := filepath.Glob("testdata/forms/*.js")
	for _, path := range paths {
		raw, _ := os.ReadFile(path)
		f.Add(string(raw))
	}
	f.Add("~~~\nimport a from 'b'; x = `a${/[/]/.b / 2}\\`` /* c */ + require('\\\r\n')\n~~~")
	f.Add("export enum A { b = 2 ** 3 }; const name = () => { class A {} }; export default async function* () {}")
}

func FuzzDecodeGivesTextThatDecodesToItself(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00=\xd8\x00\xde"))
	f.Add([]byte("\xef\xbb\xbf你好"))
	f.Fuzz(func(t *testing.T, raw []byte) {
		text, err := Decode(raw)
		if utf8.Valid(raw) && (err != nil || text != string(raw)) {
			t.Fatalf("changed UTF-8 to %q, %v", text, err)
		}
		if again, err := Decode([]byte(text)); !utf8.ValidString(text) || again != text || err != nil {
			t.Fatalf("%q, then %q, %v", text, again, err)
		}
	})
}

func FuzzScannersAccountForEveryByte(f *testing.F) {
	addForms(f)
	f.Fuzz(func(t *testing.T, text string) {
		text = strings.ToValidUTF8(text, "?")
		code, comments := scan(text)
		rest := []byte(text)
		for _, token := range append(comments, code...) {
			if token.text == "" || string(rest[token.offset:token.end()]) != token.text {
				t.Fatalf("%+v is empty or overlaps", token)
			}
			copy(rest[token.offset:], strings.Repeat(" ", len(token.text)))
		}
		if left := strings.TrimFunc(string(rest), isSpace); left != "" {
			t.Fatalf("skipped %q", left)
		}
		unfenced, findings := unfence(text)
		if len(unfenced) != len(text) {
			t.Fatalf("a fence moved the text: %q", unfenced)
		}
		for _, more := range [][]finding{strayCharacters(text, code), checkImports(code, text), checkDecide(code)} {
			findings = append(findings, more...)
		}
		for _, found := range findings {
			if found.offset < nowhere || found.offset >= len(text) {
				t.Fatalf("%+v is outside the text", found)
			}
		}
	})
}

func FuzzCompileGivesAProgramOrAnError(f *testing.F) {
	addForms(f)
	f.Fuzz(func(t *testing.T, source string) {
		if strings.Count(source, "?") > 10 {
			t.Skip("nested conditionals take esbuild exponential time; the sandbox caps that")
		}
		program, diagnostics := Compile(source)
		if (program == nil) != HasError(diagnostics) || len(diagnostics) > maxDiagnostics {
			t.Fatalf("program %v with %v", program, diagnostics)
		}
		if program == nil {
			return
		}
		for column := 0; column < 2000; column += 97 {
			program.Callee(1, column/97)
			at, ok := program.Place(column%3, column)
			if ok && at.Line > 1+strings.Count(source, "\n")+strings.Count(source, "\r") {
				t.Fatalf("line %d is outside the source", at.Line)
			}
		}
	})
}
