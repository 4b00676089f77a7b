package jsvm

import (
	"math/bits"
	"slices"

	q "modernc.org/libquickjs"
)

// What an op buys inside a built-in. docs/sandbox.md gives players this price list, and a change to it needs a new
// rules version. Work that it misses is still bounded, by CPU time.
const (
	itemsPerOp      = 8  // elements or properties visited one by one
	charactersPerOp = 32 // of a string
	blockItemsPerOp = 64 // elements moved or filled as one block
	opsPerRegexRun  = 8  // a run is otherwise free until the matcher first polls
	opsPerJob       = 8  // a promise's callback
)

// A tariff is how a built-in is charged, beyond the op for calling it.
type tariff uint8

const (
	flat         tariff = iota
	arithmetic          // flat, and needs no frame when given numbers
	relays              // leads back to the fast path
	extremum            // flat, with a short cut
	clock               // flat, with the match's time
	readsThis           // the whole receiver
	readsArgs           // all its arguments
	readsRest           // all its arguments but the first
	readsBoth           // the receiver and all its arguments
	hashesKey           // its first argument, if that is a string
	makesResult         // as much as it returns
	visits              // holes only: each element costs a callback anyway
	shifts              // the whole receiver as a block, in the variant that works at the front
	adds                // shifts, with a short cut
	slicesArray         // the result, and for splice what follows as a block
	fills               // a range of the receiver
	searches            // as far as the first hit
	searchesText        // likewise, in a string
	sorts
	joins // the receiver and the result
	parsesJSON
	writesJSON
	runsRegex
)

// tariffs goes by the names in the source, the engine's or ours. The rest are flat.
var tariffs = func() map[string]tariff {
	all := map[string]tariff{}
	for tariff, names := range map[tariff][]string{
		arithmetic: {"onInexact", "onAtan2", "onPow", "onHypot", "onPowOperator"},
		relays:     {"onRelay"},
		extremum:   {"math_min_max"},
		clock:      {"date_constructor"},
		readsThis: {
			"array_with", "array_reverse", "array_toReversed", "array_toSpliced",
			"array_copyWithin", "array_lastIndexOf",
			"typed_array_with", "typed_array_reverse", "typed_array_toReversed", "typed_array_copyWithin", "map_clear",
			"string_toLowerCase", "string_trim", "string_normalize", "string_isWellFormed", "string_toWellFormed",
			"bigint_toString",
		},
		readsArgs: {
			"array_from", "typed_array_from", "typed_array_set", "math_sumPrecise", "object_keys",
			"object_getOwnPropertyNames", "object_getOwnPropertyDescriptors", "object_defineProperties", "object_seal",
			"object_isSealed", "object_fromEntries", "reflect_ownKeys",
			"reflect_construct", "function_constructor", "global_eval", "regexp_constructor", "parseInt", "parseFloat",
			"bigint_constructor", "global_encodeURI", "global_decodeURI", "global_escape", "global_unescape",
		},
		readsBoth: {
			"array_concat", "string_localeCompare", "string_replace", "set_union", "set_intersection", "set_difference",
			"set_symmetricDifference", "set_isSubsetOf", "set_isSupersetOf", "set_isDisjointFrom",
		},
		readsRest:    {"object_assign", "function_apply", "reflect_apply"},
		hashesKey:    {"map_get", "map_set", "map_has", "map_delete", "map_getOrInsert"},
		makesResult:  {"string_substring", "string_substr", "string_slice", "string_pad", "string_repeat"},
		visits:       {"array_every", "array_reduce", "array_find", "typed_array_find", "map_forEach"},
		shifts:       {"array_pop"},
		adds:         {"array_push"},
		slicesArray:  {"array_slice"},
		fills:        {"array_fill", "typed_array_fill"},
		searches:     {"array_includes", "array_indexOf", "typed_array_indexOf"},
		searchesText: {"string_indexOf", "string_includes"},
		sorts:        {"array_sort", "array_toSorted", "typed_array_sort", "typed_array_toSorted"},
		joins:        {"array_join", "array_flatten", "typed_array_join", "string_split"},
		parsesJSON:   {"json_parse"},
		writesJSON:   {"json_stringify"},
		runsRegex:    {"regexp_exec", "regexp_Symbol_replace"},
	} {
		for _, name := range names {
			all[name] = tariff
		}
	}
	return all
}()

// opsBefore is the part of a call's price that is known beforehand, so that an endless call is never started.
func opsBefore(tariff tariff, c *call) int64 {
	isVariant := nativeOf(c.function).magic != 0
	switch tariff {
	case readsThis, joins:
		return receiverOps(c.this)
	case readsArgs:
		return argumentOps(c.args)
	case readsRest:
		return argumentOps(c.args[min(1, len(c.args)):])
	case readsBoth:
		return receiverOps(c.this) + argumentOps(c.args)
	case hashesKey:
		if key := c.arg(0); isString(key) {
			return readingOps(key)
		}
	case visits:
		return holes(c.this) / itemsPerOp
	case shifts, adds:
		if isVariant {
			return denseCount(c.this)/blockItemsPerOp + holes(c.this)/itemsPerOp
		}
	case slicesArray:
		if isVariant { // splice
			return span(denseCount(c.this), c.arg(0), undefined)/blockItemsPerOp + holes(c.this)/itemsPerOp
		}
		return min(holes(c.this), span(lengthOf(c.this), c.arg(0), c.arg(1))) / itemsPerOp
	case fills:
		if isTypedArray(classOf(c.this)) {
			return span(lengthOf(c.this), c.arg(1), c.arg(2)) / blockItemsPerOp
		}
		return span(lengthOf(c.this), c.arg(1), c.arg(2)) / itemsPerOp
	case searches:
		return searchOps(c)
	case sorts:
		length := lengthOf(c.this)
		if isObject(c.arg(0)) { // each comparison is a call
			return length / itemsPerOp
		}
		return length * int64(bits.Len64(uint64(length))) / itemsPerOp
	case parsesJSON:
		return 2 * readingOps(c.arg(0))
	case runsRegex:
		return opsPerRegexRun
	}
	return 0
}

// opsAfter is the part of a call's price that its result shows.
func opsAfter(tariff tariff, c *call, result value) int64 {
	switch tariff {
	case makesResult, slicesArray, joins:
		return readingOps(result)
	case writesJSON:
		return 2 * readingOps(result)
	case searchesText:
		const includes = 0 // not startsWith or endsWith, which read only their argument
		variant := nativeOf(c.function).magic
		if result.Ftag == q.EJS_TAG_BOOL && variant != includes || !isString(c.this) {
			return readingOps(c.arg(0))
		}
		from := int64(0)
		if variant == 0 {
			from = index(int64(stringLength(c.this)), c.arg(1), 0)
		}
		if found, _ := numberOf(result); found >= 0 && variant == 0 {
			return max(0, int64(found)-from) / charactersPerOp
		}
		return (int64(stringLength(c.this)) - from) / charactersPerOp
	}
	return 0
}

// searchOps charges includes and indexOf as far as an element that is certainly a hit.
func searchOps(c *call) int64 {
	length := lengthOf(c.this)
	if isTypedArray(classOf(c.this)) {
		return length / blockItemsPerOp
	}
	from := index(length, c.arg(1), 0)
	if wanted := c.arg(0); from < denseCount(c.this) {
		isWanted := func(v value) bool {
			if areNumbers(v, wanted) {
				return asFloat(v) == asFloat(wanted)
			}
			return identical(v, wanted)
		}
		if hit := slices.IndexFunc(denseValues(c.this)[from:], isWanted); hit >= 0 {
			return int64(hit) / itemsPerOp
		}
	}
	return (length - from) / itemsPerOp
}

// readingOps is the price of going once through a value.
func readingOps(v value) int64 {
	switch class := classOf(v); {
	case isString(v):
		return int64(stringLength(v)) / charactersPerOp
	case v.Ftag == q.EJS_TAG_BIG_INT:
		limbs := int64(at[q.TJSBigInt](address(v)).Flen1)
		return limbs * limbs / blockItemsPerOp
	case class == q.EJS_CLASS_ARRAY:
		return arrayLength(v) / itemsPerOp
	case isTypedArray(class):
		return int64(elementsOf(objectOf(v)).count) / blockItemsPerOp
	case class == q.EJS_CLASS_MAP || class == q.EJS_CLASS_SET:
		return int64(at[q.TJSMapState](objectOf(v).Fu.Fopaque).Frecord_count) / itemsPerOp
	case class == q.EJS_CLASS_OBJECT:
		return int64(shapeOf(objectOf(v)).Fprop_count) / itemsPerOp
	}
	return 0
}

func argumentOps(args []value) (ops int64) {
	for _, argument := range args {
		ops += readingOps(argument)
	}
	return ops
}

// receiverOps is readingOps for a method that takes a plain object for an array.
func receiverOps(this value) int64 {
	if classOf(this) == q.EJS_CLASS_OBJECT {
		return lengthOf(this) / itemsPerOp
	}
	return readingOps(this)
}

// lengthOf is what an array method will find, short of running a getter or a proxy's trap.
func lengthOf(this value) int64 {
	if isTypedArray(classOf(this)) {
		return int64(elementsOf(objectOf(this)).count)
	}
	if length, _ := numberOf(peek(this, q.EJS_ATOM_length)); length > 0 {
		return int64(min(length, 1<<40))
	}
	return 0
}

func denseCount(this value) int64 {
	if classOf(this) != q.EJS_CLASS_ARRAY {
		return 0
	}
	return int64(elementsOf(objectOf(this)).count)
}

// holes counts the elements that the engine must look up one by one.
func holes(this value) int64 {
	if isTypedArray(classOf(this)) {
		return 0
	}
	return lengthOf(this) - denseCount(this)
}

// index resolves a position that may count from the end.
func index(length int64, position value, otherwise int64) int64 {
	switch at, _ := numberOf(position); {
	case at >= 0:
		return int64(min(at, float64(length)))
	case at < 0:
		return length - int64(min(-at, float64(length)))
	default:
		return otherwise
	}
}

func span(length int64, from, to value) int64 {
	return max(0, index(length, to, length)-index(length, from, 0))
}
