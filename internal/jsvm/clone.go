package jsvm

import (
	_ "embed"

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

//go:embed clone.js
var cloneSource string

// defineClone makes structuredClone of two parts. Searching bots copy their state many times a tick, so plain objects
// and arrays are copied here, for about an op each. Anything else is left to clone.js.
func (vm *VM) defineClone(global value) {
	vm.defineFunction(global, "structuredClone", 1, onClonePlain, 0)
	clone := vm.must(q.XJS_EvalFunction(vm.tls, vm.ctx, vm.must(vm.compile(cloneSource, "<arena>"))))
	vm.define(global, "structuredClone", clone, builtIn)
}

// onClonePlain gives undefined for a value that is not plain throughout.
func onClonePlain(_ *libc.TLS, _ uintptr, _ value, _ int32, argv uintptr, _ int32) value {
	c := cloner{vm: running, copies: map[uintptr]value{}}
	cloned := c.clone(*at[value](argv), 0)
	if c.gaveUp {
		c.vm.release(cloned)
		return undefined
	}
	return cloned
}

type cloner struct {
	vm     *VM
	copies map[uintptr]value // of the objects that could be met twice
	gaveUp bool
}

func (c *cloner) clone(v value, depth int) value {
	const deepest = 100
	if !isObject(v) && v.Ftag != q.EJS_TAG_SYMBOL {
		return retain(v)
	}
	if known, ok := c.copies[address(v)]; ok {
		return retain(known)
	}
	from, ok := c.vm.plainContents(v)
	if c.gaveUp = c.gaveUp || !ok || depth == deepest; c.gaveUp {
		return undefined
	}
	c.vm.charge(1 + int64(len(from))/itemsPerOp)

	// The collector may run before the copy is filled, so it starts with its own references to the originals.
	for _, item := range from {
		retain(item)
	}
	var cloned value
	if classOf(v) == q.EJS_CLASS_ARRAY {
		cloned = c.vm.newArray(from...)
	} else {
		cloned = c.vm.newObject(objectOf(v).Fshape, from...)
	}
	if depth == 0 || *references(address(v)) > 2 { // its parent's, and the parent's copy's
		c.copies[address(v)] = cloned
	}
	to := contentsOf(cloned)
	for i, item := range from {
		to[i] = c.clone(item, depth+1)
		c.vm.release(item)
	}
	return cloned
}

// contentsOf returns the elements of an Array or the property values of any other object.
func contentsOf(v value) []value {
	if classOf(v) == q.EJS_CLASS_ARRAY {
		return denseValues(v)
	}
	return sliceAt[value](objectOf(v).Fprop, int(shapeOf(objectOf(v)).Fprop_count))
}

// plainContents reports false unless a copy of v could have the very same shape.
func (vm *VM) plainContents(v value) ([]value, bool) {
	switch o := objectOf(v); classOf(v) {
	case q.EJS_CLASS_ARRAY:
		return contentsOf(v), o.Fshape == vm.context.Farray_shape && arrayLength(v) == denseCount(v)
	case q.EJS_CLASS_OBJECT:
		if shapeOf(o).Fis_hashed == 0 || shapeOf(o).Fproto != at[q.TJSShape](vm.layouts.empty).Fproto {
			return nil, false
		}
		for _, f := range fieldsOf(o) {
			if _, isText := vm.atomString(f.atom); f.flags() != q.MJS_PROP_C_W_E || !isText && f.atom&indexAtom == 0 {
				return nil, false
			}
		}
		return contentsOf(v), true
	default:
		return nil, false
	}
}
