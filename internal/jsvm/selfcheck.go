package jsvm

import (
	"errors"
	"fmt"
	"hash/fnv"
	"runtime/debug"
	"unsafe"

	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/game"
)

// The engine that this package was written against. docs/engine.md has the steps for moving to another.
const (
	engineModule  = "modernc.org/libquickjs"
	engineVersion = "v0.14.0"
	// opcodesHash covers the size, the operands and the effect on the stack of every opcode.
	opcodesHash = 10408426110490496450
)

// probe makes one of each thing whose bits we read. Its decide does one of each thing that the engine counts, on the
// fast path and then, inside a generator, on the engine's own interpreter.
const probe = `
var plain = { a: 1, get b() { return 2 } }, sealed = Object.preventExtensions({}), list = [1, 2]
var arrow = x => x, base = class {}, derived = class extends base {}, prototype = Array.prototype
var wide = '球' + list, narrow = 'name', frozen = Object.freeze([1])
function work() {
	let sum = 0
	for (let i = 0; i < 3; i++) sum += i && arrow(i)
	for (const x of list.map(arrow)) sum += x * plain.b
	try { new derived().missing.x } catch { sum += Math.max(1, 2) }
	return sum
}
function* slowly() { yield work() }
(() => [{ player: work() + slowly().next().value }])`

const probeOps, probeResult = 71, 22

// SelfCheck returns an error if the engine is not what this package takes it for, in the ways that only a running
// engine shows; layout.go has those that the compiler can see. It forgets the VM's bot.
func (vm *VM) SelfCheck() error {
	if err := errors.Join(checkVersion(), checkOpcodes()); err != nil {
		return err // running code would not be safe
	}
	if failure := vm.Load(probe, 1).Failure; failure != nil {
		return fmt.Errorf("the JavaScript engine cannot load its probe: %+v", *failure)
	}
	return errors.Join(vm.checkBits(), vm.checkPages(), vm.checkCounting())
}

func changed(what string, got, want any) error {
	if got == want {
		return nil
	}
	return fmt.Errorf("the JavaScript engine has changed (see docs/engine.md): %s is %v, not %v", what, got, want)
}

func checkVersion() error {
	if build, known := debug.ReadBuildInfo(); known {
		for _, module := range build.Deps {
			if module.Path == engineModule {
				return changed("its version", module.Version, engineVersion)
			}
		}
	}
	return nil
}

func checkOpcodes() error {
	hash := fnv.New64a()
	for _, opcode := range opcodes {
		hash.Write([]byte{opcode.Fsize, opcode.Fn_pop, opcode.Fn_push, opcode.Ffmt})
	}
	return changed("the hash of its opcodes", hash.Sum64(), uint64(opcodesHash))
}

// checkBits reads the bit fields and the padding of the probe's values.
func (vm *VM) checkBits() error {
	global := func(name string) value { return vm.get(vm.context.Fglobal_obj, vm.atom(name)) }
	flags := func(name string, want uint8) error {
		const known = isExtensible | isExotic | isDense | isConstructor | isStandardArrayPrototype
		return changed("the flags of "+name, objectOf(global(name)).F__ccgo16&known, want)
	}
	code := func(name string) *q.TJSFunctionBytecode { return closureOf(global(name)).code }
	const array = isExtensible | isExotic | isDense
	fields, wide, narrow := fieldsOf(objectOf(global("plain"))), global("wide"), global("narrow")
	_, found := findOwn(objectOf(global("plain")), fields[0].atom)
	return errors.Join(
		flags("plain", isExtensible), flags("sealed", 0), flags("list", array), flags("frozen", isExotic),
		flags("arrow", isExtensible), flags("base", isExtensible|isConstructor),
		flags("prototype", array|isStandardArrayPrototype),
		changed("a base class's mark", code("base").F__ccgo17&isDerived, uint8(0)),
		changed("a derived class's mark", code("derived").F__ccgo17&isDerived, uint8(isDerived)),
		changed("the padding of a function", *translationOf(code("arrow")), uint32(untranslated)),
		changed("a property's flags", fields[0].flags(), uint32(q.MJS_PROP_C_W_E)),
		changed("a getter's flags", fields[1].flags()&q.MJS_PROP_TMASK, uint32(q.MJS_PROP_GETSET)),
		changed("the place of a property", found, slotOf(objectOf(global("plain")), 0)),
		changed("an array's length", arrayLength(global("list")), denseCount(global("list"))),
		changed("the text of strings", textOf(wide, 9)+textOf(narrow, 9), "球1,2name"),
		changed("which strings are names", !isInterned(wide) && isInterned(narrow), true),
		changed("the line of a function", startOf(global("work")).Line, 5),
	)
}

// checkPages has the engine allocate a block of each size that we take from its pages ourselves.
func (vm *VM) checkPages() (err error) {
	for size := uintptr(16); size <= evenClasses; size += 8 {
		pointer := q.Xjs_malloc_rt(vm.tls, vm.rt, uint64(size-blockHeaderSize))
		header := at[q.TJSMallocBlockHeader](pointer - blockHeaderSize)
		if err := changed("a block's class", uintptr(header.Fblock_size_idx), size/8-2); err != nil {
			return err
		}
		page := at[q.TJSMallocArena](uintptr(unsafe.Pointer(header)) - uintptr(header.Fu.Fblock_idx)*size - pageHeaderSize)
		err = errors.Join(err, changed("the blocks in a page", uintptr(page.Fn_blocks), (pageSize-pageHeaderSize)/size))
	}
	return err
}

func (vm *VM) checkCounting() error {
	view := game.NewReferee(vm.League, "").View(game.Home)
	turn := vm.Decide(&view)
	if turn.Failure != nil || len(turn.Reply.Entries) != 1 {
		return fmt.Errorf("the JavaScript engine cannot run its probe: %+v", turn.Failure)
	}
	return errors.Join(
		changed("the probe's result", turn.Reply.Entries[0].Player, float64(probeResult)),
		changed("the probe's count of ops", turn.Ops, int64(probeOps)),
	)
}
