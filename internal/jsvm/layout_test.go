package jsvm

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

func TestOurViewsOfAnObjectsUnionMatchItsMembers(t *testing.T) {
	for member, ours := range map[string]reflect.Type{
		"Farray": reflect.TypeFor[elements](), "Fcfunc": reflect.TypeFor[native](),
		"Ffunc1": reflect.TypeFor[closure](),
	} {
		theirs, _ := reflect.TypeOf(q.TJSObject{}.Fu).FieldByName(member)
		for i := range ours.NumField() {
			if got, want := ours.Field(i), theirs.Type.Elem().Field(i); theirs.Offset != 0 || got.Offset != want.Offset || got.Type.Size() > want.Type.Size() {
				t.Errorf("%s.%s is not where %s is", ours.Name(), got.Name, want.Name)
			}
		}
	}
}

func TestTheSelfCheckPasses(t *testing.T) {
	for _, vm := range []*VM{fastVM(), engineVM()} {
		if err := vm.SelfCheck(); err != nil {
			t.Error(err)
		}
	}
}

func TestTheSelfCheckNoticesAChangedEngine(t *testing.T) {
	opcodes[q.EOP_add].Fn_pop++
	err := fastVM().SelfCheck()
	opcodes[q.EOP_add].Fn_pop--
	if err == nil {
		t.Error("a changed opcode went unnoticed")
	}

	defer func(original classCall) { engineCall = original }(engineCall)
	original := engineCall
	engineCall = func(tls *libc.TLS, ctx uintptr, function, this value, argc int32, argv uintptr, flags int32) value {
		running.charge(1)
		return original(tls, ctx, function, this, argc, argv, flags)
	}
	if err := fastVM().SelfCheck(); err == nil || !strings.Contains(err.Error(), "count of ops") {
		t.Errorf("one more op for each built-in gave %v", err)
	}
}

// passedAs lists how a function's parameters and result are passed: as values, pointers or 32-bit numbers.
func passedAs(t *testing.T, declaration string) (kinds []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+declaration, 0)
	if err != nil {
		t.Fatal(err)
	}
	signature := file.Decls[0].(*ast.FuncDecl).Type
	for _, list := range []*ast.FieldList{signature.Params, cmp.Or(signature.Results, &ast.FieldList{})} {
		for _, field := range list.List {
			kind := types.ExprString(field.Type)
			switch kind {
			case "value", "TJSValue":
				kind = "value"
			case "uint32", "int32", "Tuint32_t", "TJSAtom", "TJSClassID", "TBOOL", "TOPCodeEnum":
				kind = "32 bits"
			}
			if kind[0] == '*' {
				kind = "uintptr"
			}
			kinds = append(kinds, slices.Repeat([]string{kind}, max(1, len(field.Names)))...)
		}
		kinds = append(kinds, "|")
	}
	return kinds
}

// The engine has a source file for each system, and the self-check must pass on those where no test runs.
func TestLinkedFunctionsAndOpcodesAreTheSameOnEverySystem(t *testing.T) {
	module, err := exec.Command("go", "list", "-m", "-f", "{{.Version}} {{.Dir}}", engineModule).Output()
	version, folder, _ := strings.Cut(strings.TrimSpace(string(module)), " ")
	if err != nil || version != engineVersion {
		t.Fatalf("go.mod has %q (%v), and this package is for %s", version, err, engineVersion)
	}
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r", "")
	}
	between := func(text, from, to string) string {
		_, rest, _ := strings.Cut(text, from)
		inside, _, _ := strings.Cut(rest, to)
		return inside
	}
	ours, tables := read("engine.go"), map[string]bool{}
	links := regexp.MustCompile(`//go:linkname \w+ `+engineModule+`\.(\w+)\n(func (?s:.*?))\n(?:\n|$)`).
		FindAllStringSubmatch(ours, -1)
	if want := strings.Count(ours, "\nfunc "); len(links) != want {
		t.Fatalf("found %d of %d linked functions", len(links), want)
	}
	for _, system := range []string{"linux_amd64", "linux_arm64", "darwin_amd64", "darwin_arm64", "windows"} {
		source := read(filepath.Join(folder, "ccgo_"+system+".go"))
		for _, link := range links {
			theirs := "func f(" + between(source, "\nfunc "+link[1]+"(", " {\n")
			if !slices.Equal(passedAs(t, link[2]), passedAs(t, theirs)) {
				t.Errorf("on %s, %s is\n%s\nand we declare\n%s", system, link[1], theirs, link[2])
			}
		}
		tables[between(source, "\nvar _opcode_info = ", "\n}\n")] = true
	}
	if len(tables) != 1 || tables[""] {
		t.Errorf("found %d different tables of opcodes", len(tables))
	}
}
