package jsvm

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unsafe"

	q "modernc.org/libquickjs"
)

const (
	maxNesting = 2   // deeper objects show as [Object], as in Node
	maxItems   = 100 // of an array, Map or Set
)

// A printer shows values as Node's console does, but on one line. It reads the engine's structures, so it runs no
// getter, costs no ops, and stops at its limit however large the value is.
type printer struct {
	vm      *VM
	limit   int // bytes
	text    []byte
	parents []uintptr
}

func (p *printer) full() bool { return len(p.text) > p.limit }

func (p *printer) write(parts ...string) {
	for _, part := range parts {
		if !p.full() {
			p.text = append(p.text, part...)
		}
	}
}

func (p *printer) String() string {
	if !p.full() {
		return string(p.text)
	}
	return strings.ToValidUTF8(string(p.text[:p.limit-len("…")]), "") + "…"
}

// plain is inspect, but for strings without their quotes.
func (p *printer) plain(v value) {
	if isString(v) {
		p.write(textOf(v, p.limit+1))
	} else {
		p.inspect(v, 0)
	}
}

// engineText writes and releases what one of the engine's conversions gave.
func (p *printer) engineText(converted value) {
	if isException(converted) {
		p.vm.release(q.XJS_GetException(p.vm.tls, p.vm.ctx))
		p.write("[unprintable]")
		return
	}
	p.plain(converted)
	p.vm.release(converted)
}

var quoting = strings.NewReplacer(`\`, `\\`, "'", `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func (p *printer) inspect(v value, depth int) {
	const hugeBigInt = 64 // limbs, beyond which the digits take too long
	switch f, _ := numberOf(v); {
	case p.full():
	case isObject(v):
		p.object(v, depth)
	case isString(v):
		p.write("'", quoting.Replace(textOf(v, p.limit+1)), "'")
	case v.Ftag == q.EJS_TAG_UNDEFINED:
		p.write("undefined")
	case v.Ftag == q.EJS_TAG_SYMBOL:
		p.write("Symbol(", textOf(tagged(q.EJS_TAG_STRING, v.Fu.Fuint641), p.limit), ")")
	case f == 0 && math.Signbit(f):
		p.write("-0")
	case v.Ftag == q.EJS_TAG_BIG_INT && at[q.TJSBigInt](address(v)).Flen1 > hugeBigInt:
		p.write("[BigInt]")
	default:
		p.engineText(q.XJS_ToString(p.vm.tls, p.vm.ctx, v))
		if isBigInt(v) {
			p.write("n")
		}
	}
}

func (p *printer) nameOf(v value) string { return textOf(peek(v, q.EJS_ATOM_name), p.limit) }

func (p *printer) object(v value, depth int) {
	o := objectOf(v)
	if slices.Contains(p.parents, address(v)) {
		p.write("[Circular]")
		return
	}
	p.parents = append(p.parents, address(v))
	defer func() { p.parents = p.parents[:len(p.parents)-1] }()

	kind := "Object"
	if prototype := shapeOf(o).Fproto; prototype != 0 {
		if name := p.nameOf(peek(tagged(q.EJS_TAG_OBJECT, uint64(prototype)), q.EJS_ATOM_constructor)); name != "" {
			kind = name
		}
	}
	switch class := o.Fclass_id; {
	case class == q.EJS_CLASS_PROXY:
		p.write("[Proxy]")
	case q.XJS_IsFunction(p.vm.tls, p.vm.ctx, v) != 0:
		if name := p.nameOf(v); name != "" {
			p.write("[Function: ", name, "]")
		} else {
			p.write("[Function (anonymous)]")
		}
	case class == q.EJS_CLASS_ERROR:
		p.error(v, kind)
	case class == q.EJS_CLASS_DATE:
		p.date(*(*value)(unsafe.Pointer(&o.Fu)))
	case class == q.EJS_CLASS_REGEXP:
		pattern := (*q.TJSRegExp)(unsafe.Pointer(&o.Fu)).Fpattern
		p.write("/", textOf(tagged(q.EJS_TAG_STRING, uint64(pattern)), p.limit), "/")
	case depth > maxNesting:
		p.write("[", kind, "]")
	case class == q.EJS_CLASS_ARRAY || isTypedArray(class):
		if kind != "Array" {
			p.write(kind, "(", strconv.FormatInt(lengthOf(v), 10), ") ")
		}
		p.array(v, depth)
	case class == q.EJS_CLASS_MAP || class == q.EJS_CLASS_SET:
		p.collection(o, kind, depth)
	default:
		if kind != "Object" {
			p.write(kind, " ")
		}
		p.properties(o, depth)
	}
}

func (p *printer) error(v value, kind string) {
	name := p.nameOf(v)
	if name == "" || name == "Error" {
		name = kind
	}
	p.write(name)
	if message := textOf(peek(v, q.EJS_ATOM_message), p.limit+1); message != "" {
		p.write(": ", message)
	}
}

func (p *printer) date(milliseconds value) {
	if ms, _ := numberOf(milliseconds); math.IsNaN(ms) {
		p.write("Invalid Date")
	} else {
		p.write(time.UnixMilli(int64(ms)).UTC().Format("2006-01-02T15:04:05.000Z"))
	}
}

// A list writes items between brackets.
type list struct {
	*printer
	count int
}

func (p *printer) open(bracket string) list {
	p.write(bracket)
	return list{printer: p}
}

func (l *list) item() {
	if l.count++; l.count > 1 {
		l.write(",")
	}
	l.write(" ")
}

func (l *list) counted(format string, count int64) {
	if count > 0 {
		l.item()
		l.write(fmt.Sprintf(format, count, map[bool]string{true: "item", false: "items"}[count == 1]))
	}
}

func (l *list) close(bracket string) {
	if l.count > 0 {
		l.write(" ")
	}
	l.write(bracket)
}

func (p *printer) array(v value, depth int) {
	items, o, length := p.open("["), objectOf(v), lengthOf(v)
	shown, empty := min(length, maxItems), int64(0)
	for i := uint32(0); int64(i) < shown && !p.full(); i++ {
		f, slot := findOwn(o, indexAtom|i)
		if i >= elementsOf(o).count && f == nil {
			empty++
			continue
		}
		items.counted("<%d empty %s>", empty)
		empty = 0
		items.item()
		if f != nil {
			p.property(f, slot, depth)
			continue
		}
		element := q.XJS_GetPropertyUint32(p.vm.tls, p.vm.ctx, v, i)
		p.inspect(element, depth+1)
		p.vm.release(element)
	}
	items.counted("<%d empty %s>", empty)
	items.counted("... %d more %s", length-shown)
	items.close("]")
}

func (p *printer) collection(o *q.TJSObject, kind string, depth int) {
	state := at[q.TJSMapState](o.Fu.Fopaque)
	p.write(kind, "(", strconv.Itoa(int(state.Frecord_count)), ") ")
	items, end := p.open("{"), uintptr(unsafe.Pointer(&state.Frecords))
	for link := state.Frecords.Fnext; link != end && items.count < maxItems && !p.full(); link = listAt(link).Fnext {
		record := at[q.TJSMapRecord](link - unsafe.Offsetof(q.TJSMapRecord{}.Flink))
		if record.F__ccgo4 != 0 { // deleted, but an iterator is still on it
			continue
		}
		items.item()
		p.inspect(record.Fkey, depth+1)
		if o.Fclass_id == q.EJS_CLASS_MAP {
			p.write(" => ")
			p.inspect(record.Fvalue, depth+1)
		}
	}
	items.counted("... %d more %s", int64(state.Frecord_count)-int64(items.count))
	items.close("}")
}

func (p *printer) properties(o *q.TJSObject, depth int) {
	items, fields := p.open("{"), fieldsOf(o)
	for i := 0; i < len(fields) && !p.full(); i++ {
		if f := &fields[i]; f.atom != 0 && f.flags()&q.MJS_PROP_ENUMERABLE != 0 {
			if name, ok := p.key(f.atom); ok {
				items.item()
				p.write(name, ": ")
				p.property(f, slotOf(o, i), depth)
			}
		}
	}
	items.close("}")
}

// key reports false for a symbol or a private name.
func (p *printer) key(atom uint32) (string, bool) {
	if atom&indexAtom != 0 {
		return "'" + strconv.Itoa(int(atom&^indexAtom)) + "'", true
	}
	text, ok := p.vm.atomString(atom)
	if !ok {
		return "", false
	}
	name := textOf(text, p.limit)
	needsQuotes := func(r rune) bool { return r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if name == "" || unicode.IsDigit(rune(name[0])) || strings.ContainsFunc(name, needsQuotes) {
		name = "'" + quoting.Replace(name) + "'"
	}
	return name, true
}

func (p *printer) property(f *field, slot *value, depth int) {
	switch f.flags() & q.MJS_PROP_TMASK {
	case q.MJS_PROP_NORMAL:
		p.inspect(*slot, depth+1)
	case q.MJS_PROP_VARREF: // a global variable
		p.inspect(*at[value](at[q.TJSVarRef](address(*slot)).Fpvalue), depth+1)
	default:
		p.write("[Getter]")
	}
}
