package jsvm

import (
	"reflect"
	"testing"

	q "modernc.org/libquickjs"
)

func TestOurViewsOfAnObjectsUnionMatchItsMembers(t *testing.T) {
	for member, ours := range map[string]reflect.Type{
		"Farray": reflect.TypeFor[elements](), "Fcfunc": reflect.TypeFor[native](), "Ffunc1": reflect.TypeFor[closure](),
	} {
		theirs, _ := reflect.TypeOf(q.TJSObject{}.Fu).FieldByName(member)
		for i := range ours.NumField() {
			if got, want := ours.Field(i), theirs.Type.Elem().Field(i); theirs.Offset != 0 || got.Offset != want.Offset || got.Type.Size() > want.Type.Size() {
				t.Errorf("%s.%s is not where %s is", ours.Name(), got.Name, want.Name)
			}
		}
	}
}

func TestBitFieldsMeanWhatWeTakeThemFor(t *testing.T) {
	vm := engineVM()
	playBody(t, vm, `var plain = { a: 1, get b() {} }, sealed = Object.preventExtensions({}), list = [1], frozen = Object.freeze([1]),
		arrow = () => {}, base = class {}, derived = class extends base {}, prototype = Array.prototype, wide = '球' + list, narrow = 'name'`, "", 1)
	global := func(name string) value { return vm.get(vm.context.Fglobal_obj, vm.atom(name)) }
	for name, want := range map[string]uint8{
		"plain": isExtensible, "sealed": 0, "list": isExtensible | isExotic | isDense, "frozen": isExotic,
		"arrow": isExtensible, "base": isExtensible | isConstructor, "prototype": isExtensible | isExotic | isDense | isStandardArrayPrototype,
	} {
		const known = isExtensible | isExotic | isDense | isConstructor | isStandardArrayPrototype
		if got := objectOf(global(name)).F__ccgo16 & known; got != want {
			t.Errorf("%s has flags %08b, want %08b", name, got, want)
		}
	}
	if closureOf(global("base")).code.F__ccgo17&isDerived != 0 || closureOf(global("derived")).code.F__ccgo17&isDerived == 0 {
		t.Error("isDerived is another bit")
	}
	if fields := fieldsOf(objectOf(global("plain"))); len(fields) != 2 || fields[0].flags() != q.MJS_PROP_C_W_E || fields[1].flags()&q.MJS_PROP_TMASK != q.MJS_PROP_GETSET {
		t.Errorf("the fields are %x", fields)
	}
	if wide, narrow := global("wide"), global("narrow"); textOf(wide, 9) != "球1" || textOf(narrow, 9) != "name" || isInterned(wide) || !isInterned(narrow) {
		t.Error("a string's header is read wrongly")
	}
	if *translationOf(closureOf(global("arrow")).code) != untranslated {
		t.Error("the engine uses the padding of a function's bytecode")
	}
}
