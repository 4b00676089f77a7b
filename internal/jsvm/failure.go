package jsvm

import (
	"encoding/binary"
	"regexp"
	"runtime/debug"
	"strconv"
	"strings"
	"unicode/utf8"

	q "modernc.org/libquickjs"
)

// Cause is what stopped a bot.
type Cause uint8

// The causes.
const (
	noCause Cause = iota
	Threw
	OutOfOps
	OutOfMemory
	TooDeep
	Interrupted
	NoDecide
	AsyncDecide
	GeneratorDecide
)

// Failure says why and where a bot stopped.
type Failure struct {
	Cause  Cause
	Thrown string  // as the console would show it
	Places []Place // the innermost calls, innermost first
	// InBuiltIn means that a built-in threw, and not the code at the first place.
	InBuiltIn bool
}

// Place is a line and column of the loaded code, from 1, and the function that it is in.
type Place struct {
	Line, Column int
	Function     string
}

// What a Place calls a function that has no name.
const (
	TopLevel  = "(top level)"
	Anonymous = "(anonymous)"
)

const (
	botFile      = "bot.js"
	maxPlaces    = 8
	maxName      = 80   // characters of a function's
	maxThrown    = 500  // bytes
	maxStackRead = 4000 // characters of an error's stack
)

// callStack places the running calls. A function notes where it is only when it calls out, so the innermost place
// is exact for a limit broken in a built-in, and otherwise lies in the right function.
func (vm *VM) callStack() []Place {
	var places []Place
	for frame := range vm.frames {
		if closureOf(frame.Fcur_func).code.Fdebug.Ffilename != vm.atoms.botFile {
			continue
		}
		if places = append(places, placeOf(frame.Fcur_func, vm.offsetIn(frame))); len(places) == maxPlaces {
			break
		}
	}
	return places
}

// offsetIn is where in its function's table of lines a frame last noted that it was.
func (vm *VM) offsetIn(frame *q.TJSStackFrame) uint32 {
	code := closureOf(frame.Fcur_func).code
	offset := frame.Fcur_pc - code.Fbyte_code_buf - 1
	isStub := frame.Fcur_pc > vm.routines.start && frame.Fcur_pc < vm.routines.top
	if !isStub && offset >= uintptr(code.Fbyte_code_len) {
		return 0
	}
	return uint32(offset)
}

// loopStack is callStack at a jump. The engine has no place for a loop such as while (true) {}, and would name what
// comes before it, so the loop is looked for in the source from there.
func (vm *VM) loopStack(f *frame, jump *instruction) []Place {
	places, code := vm.callStack(), closureOf(f.Fframe.Fcur_func).code
	if jump.link > 0 || code.Fdebug.Ffilename != vm.atoms.botFile {
		return places
	}
	last := positionAt(code, jump.offset)
	if last.offset > 0 && last.offset >= jump.target().offset || last.offset == 0 && jump.kind != doJump {
		return places
	}
	loop, from := regexp.MustCompile(`\b(while\s*\(|for\s*\(|do\s*\{)`), places[0]
	for i, line := range strings.Split(vm.source, "\n") {
		for _, found := range loop.FindAllStringIndex(line, -1) {
			at := Place{i + 1, utf8.RuneCountInString(line[:found[0]]) + 1, from.Function}
			if at.Line > from.Line || at.Line == from.Line && at.Column >= from.Column {
				places[0] = at
				return places
			}
		}
	}
	return places
}

// Stalled says where a bot is stuck inside one built-in. It is for another goroutine, in a process that is about to
// end: it reads frames that it cannot lock, and gives up if they have gone.
func (vm *VM) Stalled() (failure *Failure) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { _ = recover() }()
	return &Failure{Cause: Interrupted, Places: vm.callStack()}
}

func placeOf(function value, offset uint32) Place {
	found := positionAt(closureOf(function).code, offset)
	return Place{int(found.line), int(found.column), shownName(textOf(peek(function, q.EJS_ATOM_name), maxName))}
}

// startOf is where a function is defined, with which its table of lines begins.
func startOf(function value) Place {
	debug := &closureOf(function).code.Fdebug
	table := sliceAt[byte](debug.Fpc2line_buf, int(debug.Fpc2line_len))
	line, size := binary.Uvarint(table)
	column, _ := binary.Uvarint(table[size:])
	return Place{int(line) + 1, int(column) + 1, placeOf(function, 0).Function}
}

func shownName(name string) string {
	switch name {
	case "<eval>":
		return TopLevel
	case "", "<anonymous>":
		return Anonymous
	}
	if characters := []rune(name); len(characters) > maxName {
		return string(characters[:maxName])
	}
	return name
}

// knowsItsPlace reports whether a thrown value's stack starts where the trouble is. Other values have no stack, and
// that of a bot's own kind of Error starts in its class.
func knowsItsPlace(thrown value) bool {
	return classOf(thrown) == q.EJS_CLASS_ERROR && !hasBytecode(classOf(peek(thrown, q.EJS_ATOM_constructor)))
}

func (vm *VM) noteThrow(f *frame, in *instruction) {
	if thrown := *f.at(in.a); !knowsItsPlace(thrown) {
		f.note(in)
		vm.thrown, vm.thrownAt = thrown, vm.callStack()
	}
}

func (vm *VM) uncaught() *Failure { return vm.describe(q.XJS_GetException(vm.tls, vm.ctx)) }

// describe reads a thrown value without running any of the bot's code.
func (vm *VM) describe(thrown value) *Failure {
	stack := textOf(peek(thrown, q.EJS_ATOM_stack), maxStackRead)
	places := placesIn(stack)
	if vm.stopping != noCause {
		return &Failure{Cause: vm.stopping, Places: places}
	}
	if !knowsItsPlace(thrown) && identical(thrown, vm.thrown) && vm.thrownAt != nil {
		places = vm.thrownAt
	}
	shown := printer{vm: vm, limit: maxThrown}
	shown.plain(thrown)
	innermost, _, _ := strings.Cut(stack, "\n")
	failure := &Failure{Cause: Threw, Thrown: shown.String(), Places: places}
	failure.InBuiltIn = strings.HasSuffix(innermost, "(native)")
	if failure.Thrown == "InternalError: stack overflow" || failure.Thrown == "SyntaxError: stack overflow" {
		failure.Cause = TooDeep
	}
	return failure
}

// placesIn reads lines such as "    at decide (bot.js:3:14)".
func placesIn(stack string) []Place {
	var places []Place
	for entry := range strings.Lines(stack) {
		name, position, _ := strings.Cut(strings.TrimRight(entry, ")\n"), botFile+":")
		lineText, columnText, _ := strings.Cut(position, ":")
		line, _ := strconv.Atoi(lineText)
		column, _ := strconv.Atoi(columnText)
		if line > 0 && len(places) < maxPlaces {
			name = strings.TrimSuffix(strings.TrimPrefix(name, "    at "), " (")
			places = append(places, Place{line, column, shownName(name)})
		}
	}
	return places
}
