package detmath

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// A function is one member of Math, with the way to work out its true value.
type function struct {
	name  string
	arity int
	ours  func(v ...float64) float64
	truth func(v ...*big.Float) *big.Float
}

func unary(name string, ours func(float64) float64, truth func(*big.Float) *big.Float) function {
	return function{
		name, 1, func(v ...float64) float64 { return ours(v[0]) }, func(v ...*big.Float) *big.Float {
			return truth(v[0])
		},
	}
}

func binaryOf(name string, ours func(a, b float64) float64, truth func(a, b *big.Float) *big.Float) function {
	return function{name, 2, func(v ...float64) float64 { return ours(v[0], v[1]) }, func(v ...*big.Float) *big.Float {
		return truth(v[0], v[1])
	}}
}

func longAtan2(y, x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return plus(longAtan(over(y, x)), times(longHalfPi(), long(float64(2*y.Sign()))))
	}
	return longAtan(over(y, x))
}

func longHypot(values ...*big.Float) *big.Float {
	sum := long(0)
	for _, v := range values {
		sum = plus(sum, times(v, v))
	}
	return root(sum)
}

func longSinh(x *big.Float) *big.Float { return minus(longCosh(x), over(long(1), longExp(x))) }
func longCosh(x *big.Float) *big.Float {
	return over(plus(longExp(x), over(long(1), longExp(x))), long(2))
}
func longLeg(x *big.Float) *big.Float   { return root(minus(long(1), times(x, x))) }
func magnitude(x *big.Float) *big.Float { return new(big.Float).Abs(x) }

// The true values are compared by size, so that these need not work out a sign. Node judges the signs.
var functions = []function{
	unary("sin", Sin, longSin),
	unary("cos", Cos, longCos),
	unary("tan", Tan, func(x *big.Float) *big.Float { return over(longSin(x), longCos(x)) }),
	unary("asin", Asin, func(x *big.Float) *big.Float { return longAtan2(x, longLeg(x)) }),
	unary("acos", Acos, func(x *big.Float) *big.Float { return longAtan2(longLeg(x), x) }),
	unary("atan", Atan, longAtan),
	binaryOf("atan2", Atan2, longAtan2),
	unary("sinh", Sinh, longSinh),
	unary("cosh", Cosh, longCosh),
	unary("tanh", Tanh, func(x *big.Float) *big.Float { return over(longSinh(x), longCosh(x)) }),
	unary("asinh", Asinh, func(x *big.Float) *big.Float { return longLog(plus(magnitude(x), longHypot(x, long(1)))) }),
	unary("acosh", Acosh, func(x *big.Float) *big.Float { return longLog(plus(x, root(minus(times(x, x), long(1))))) }),
	unary("atanh", Atanh, func(x *big.Float) *big.Float {
		return longLog(root(over(plus(long(1), x), minus(long(1), x))))
	}),
	unary("exp", Exp, longExp),
	unary("expm1", Expm1, func(x *big.Float) *big.Float { return minus(longExp(x), long(1)) }),
	unary("log", Log, longLog),
	unary("log1p", Log1p, func(x *big.Float) *big.Float { return longLog(plus(long(1), x)) }),
	unary("log2", Log2, func(x *big.Float) *big.Float { return over(longLog(x), longLn2()) }),
	unary("log10", Log10, func(x *big.Float) *big.Float { return over(longLog(x), longLog(long(10))) }),
	unary("cbrt", Cbrt, func(x *big.Float) *big.Float { return longExp(over(longLog(magnitude(x)), long(3))) }),
	binaryOf("pow", Pow, func(x, y *big.Float) *big.Float { return longExp(times(y, longLog(magnitude(x)))) }),
	{"hypot", 2, Hypot, longHypot},
	{"hypot", 3, Hypot, longHypot},
}

// edges are the arguments at which ECMAScript has a special case, or an algorithm changes its method or its range.
var edges = []float64{
	0, 5e-324, 1e-310, 0x1p-1022, 1e-300, 0x1p-60, 0x1p-54, 0x1p-53, tiny,
	1.0 / 3, 0.5, 0.75, math.Pi / 4, 1 - 0x1p-53, 1,
	1 + 0x1p-52, 1.5, math.Pi / 2, 2, 2.5, 3, math.Pi, 4, 10, 32, 33, oneSided, 709.78, 709.79, 710.4, 710.5,
	745.13, 745.14,
	1023, 1024, 1074, 1075, 1 << 20, 1<<53 - 1, 1 << 53, 1 << 60, 1 << 63, 1e22, 0x1.6ac5b262ca1ffp+849, 1e300,
	math.MaxFloat64, math.Inf(1), math.NaN(),
}

// edgeCases gives every edge with either sign, and every pair of those for a function of more arguments.
func edgeCases(arity int) [][]float64 {
	var signed []float64
	for _, edge := range edges {
		signed = append(signed, edge, math.Copysign(edge, -1))
	}
	var cases [][]float64
	for _, a := range signed {
		if arity == 1 {
			cases = append(cases, []float64{a})
			continue
		}
		for _, b := range signed {
			cases = append(cases, []float64{a, b, 0}[:arity])
		}
	}
	return cases
}

// draw gives an argument from a mix of ranges. It is as careful about fusion as the package is.
func draw(random *rand.Rand) float64 {
	unit := float64(float64(int64(random.Uint64())>>10) * 0x1p-53) // from -1 to 1
	switch random.Uint64() % 8 {
	case 0:
		return math.Float64frombits(random.Uint64())
	case 1:
		return unit
	case 2:
		return unit * 60
	case 3:
		return unit * 750
	case 4:
		return 1 + scale(unit, -int(random.Uint64()%52))
	case 5:
		return scale(unit, int(random.Uint64()%120)-60)
	case 6:
		return nearest(unit * 40)
	}
	return float64(nearest(scale(unit, int(random.Uint64()%24)))) * (math.Pi / 2)
}

// samples gives the same arguments on every run and platform.
func (f function) samples(count int) [][]float64 {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([][]float64, count)
	for i := range all {
		for range f.arity {
			all[i] = append(all[i], draw(random))
		}
		if v := all[i]; f.name == "pow" && i%4 == 0 { // spread the results over the whole range
			v[0] = math.Abs(v[0])
			v[1] = float64(int(random.Uint64()%1400)-700) / Log(v[0])
		}
	}
	return all
}

var sink float64

// BenchmarkFunctions uses arguments of the size that bots do.
func BenchmarkFunctions(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var xs [1024]float64
	for i := range xs {
		xs[i] = random.Float64()*12 - 6
	}
	for name, f := range map[string]func(x, y float64) float64{
		"sin":    func(x, _ float64) float64 { return Sin(x) },
		"cos":    func(x, _ float64) float64 { return Cos(x) },
		"exp":    func(x, _ float64) float64 { return Exp(x) },
		"log":    func(x, _ float64) float64 { return Log(x + 7) },
		"square": func(x, _ float64) float64 { return Pow(x, 2) },
		"cube":   func(x, _ float64) float64 { return Pow(x, 3) },
		"pow":    func(x, y float64) float64 { return Pow(x+7, y) },
		"hypot":  func(x, y float64) float64 { return Hypot(x, y) },
		"atan2":  Atan2,
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				sink = f(xs[i&1023], xs[(i+1)&1023])
			}
		})
	}
}
