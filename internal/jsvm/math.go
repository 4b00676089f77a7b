package jsvm

import (
	"slices"

	"modernc.org/libc"
	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/internal/detmath"
)

// inexact lists Math's functions of one argument whose last bits would otherwise differ between platforms.
var inexact = []struct {
	name string
	f    func(float64) float64
}{
	{"sin", detmath.Sin}, {"cos", detmath.Cos}, {"tan", detmath.Tan},
	{"asin", detmath.Asin}, {"acos", detmath.Acos}, {"atan", detmath.Atan},
	{"sinh", detmath.Sinh}, {"cosh", detmath.Cosh}, {"tanh", detmath.Tanh},
	{"asinh", detmath.Asinh}, {"acosh", detmath.Acosh}, {"atanh", detmath.Atanh},
	{"exp", detmath.Exp}, {"expm1", detmath.Expm1}, {"cbrt", detmath.Cbrt},
	{"log", detmath.Log}, {"log1p", detmath.Log1p}, {"log2", detmath.Log2}, {"log10", detmath.Log10},
}

func (vm *VM) defineMath(object value) {
	for i, function := range inexact {
		vm.defineFunction(object, function.name, 1, onInexact, i)
	}
	vm.squareRoot = nativeOf(vm.get(object, vm.atom("sqrt"))).function
	vm.defineFunction(object, "atan2", 2, onAtan2, 0)
	vm.defineFunction(object, "pow", 2, onPow, 0)
	vm.defineFunction(object, "hypot", 2, onHypot, 0)
}

// toNumbers converts arguments as Math does. It reports false if that threw.
func (vm *VM) toNumbers(argv uintptr, numbers []float64) bool {
	for i, argument := range sliceAt[value](argv, len(numbers)) {
		var ok bool
		if numbers[i], ok = numberOf(argument); !ok && !vm.convert(argument, &numbers[i]) {
			return false
		}
	}
	return true
}

func (vm *VM) convert(v value, to *float64) bool {
	converted := vm.tls.Alloc(8)
	defer vm.tls.Free(8)
	ok := q.XJS_ToFloat64(vm.tls, vm.ctx, converted, v) == 0
	*to = *at[float64](converted)
	return ok
}

func onInexact(_ *libc.TLS, _ uintptr, _ value, _ int32, argv uintptr, which int32) value {
	var x [1]float64
	if !running.toNumbers(argv, x[:]) {
		return exception
	}
	return number(inexact[which].f(x[0]))
}

func onAtan2(_ *libc.TLS, _ uintptr, _ value, _ int32, argv uintptr, _ int32) value {
	var yx [2]float64
	if !running.toNumbers(argv, yx[:]) {
		return exception
	}
	return number(detmath.Atan2(yx[0], yx[1]))
}

func onPow(_ *libc.TLS, _ uintptr, _ value, _ int32, argv uintptr, _ int32) value {
	var operands [2]float64
	if !running.toNumbers(argv, operands[:]) {
		return exception
	}
	return number(detmath.Pow(operands[0], operands[1]))
}

func onHypot(_ *libc.TLS, _ uintptr, _ value, argc int32, argv uintptr, _ int32) value {
	sides := slices.Grow(make([]float64, 0, 4), int(argc))[:argc]
	running.charge(int64(argc) / itemsPerOp)
	if !running.toNumbers(argv, sides) {
		return exception
	}
	return number(detmath.Hypot(sides...))
}

// onPowOperator is **, which differs from Math.pow in taking BigInts. The engine's power of those is exact.
func onPowOperator(tls *libc.TLS, ctx uintptr, this value, argc int32, argv uintptr, _ int32) value {
	vm, args := running, sliceAt[value](argv, 2)
	if base, ok := numberOf(args[0]); ok {
		if exponent, ok := numberOf(args[1]); ok {
			return number(detmath.Pow(base, exponent))
		}
	}
	stack := tls.Alloc(2 * int(valueSize))
	defer tls.Free(2 * int(valueSize))
	operands := sliceAt[value](stack, 2)
	if operands[0] = toNumeric(tls, ctx, retain(args[0])); isException(operands[0]) {
		return exception
	}
	if operands[1] = toNumeric(tls, ctx, retain(args[1])); isException(operands[1]) {
		vm.release(operands[0])
		return exception
	}
	if !isBigInt(operands[0]) && !isBigInt(operands[1]) {
		return onPow(tls, ctx, this, argc, stack, 0)
	}
	if binaryArithmetic(tls, ctx, stack+2*valueSize, q.EOP_pow) != 0 {
		return exception
	}
	return operands[0]
}

func isBigInt(v value) bool { return v.Ftag == q.EJS_TAG_BIG_INT || v.Ftag == q.EJS_TAG_SHORT_BIG_INT }

func allNumbers(args []value) bool {
	for i := range args {
		if !isNumber(args[i]) {
			return false
		}
	}
	return true
}

// minOrMax answers the commonest call of Math.min and Math.max, with two numbers. It gives exception for any other.
func minOrMax(isMax bool, first, second value) value {
	if areNumbers(first, second) {
		switch a, b := asFloat(first), asFloat(second); {
		case a < b && !isMax || a > b && isMax || identical(first, second):
			return first
		case a < b || a > b:
			return second
		}
	}
	return exception // also for NaN, and for zeroes that may differ in sign
}
