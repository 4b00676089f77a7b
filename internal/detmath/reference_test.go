package detmath

import (
	"math/big"
	"sync"
)

// This file is slow, plain arithmetic on long numbers: the source of the tables and the judge of accuracy.

const precision = 256

func long(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

func plus(a, b *big.Float) *big.Float  { return new(big.Float).Add(a, b) }
func minus(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func times(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func over(a, b *big.Float) *big.Float  { return new(big.Float).Quo(a, b) }
func root(a *big.Float) *big.Float     { return new(big.Float).Sqrt(a) }

func short(x *big.Float) float64 {
	rounded, _ := x.Float64()
	return rounded
}

// series sums first, first*factor*ratio(1), that times factor*ratio(2), and so on.
func series(first, factor *big.Float, ratio func(n float64) (above, below float64)) *big.Float {
	sum, term := first, first
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(sum.Prec()); n++ {
		above, below := ratio(n)
		term = over(times(times(term, factor), long(above)), long(below))
		sum = plus(sum, term)
	}
	return sum
}

func oddReciprocals(n float64) (above, below float64) { return 2*n - 1, 2*n + 1 }

func longAtan(x *big.Float) *big.Float {
	for range 3 { // halve the angle
		x = over(x, plus(long(1), root(plus(long(1), times(x, x)))))
	}
	return times(long(8), series(x, times(times(x, x), long(-1)), oddReciprocals))
}

var longHalfPi = sync.OnceValue(func() *big.Float { return times(long(2), longAtan(long(1).SetPrec(1500))) })

func logNearOne(x *big.Float) *big.Float {
	s := over(minus(x, long(1)), plus(x, long(1)))
	return times(long(2), series(s, times(s, s), oddReciprocals))
}

var longLn2 = sync.OnceValue(func() *big.Float { return logNearOne(long(2)) })

func longLog(x *big.Float) *big.Float {
	fraction := new(big.Float)
	power := x.MantExp(fraction)
	if short(fraction) < 0.7 {
		fraction, power = plus(fraction, fraction), power-1
	}
	return plus(logNearOne(fraction), times(long(float64(power)), longLn2()))
}

// divide gives the whole quotient of x and unit, and the remainder.
func divide(x, unit *big.Float) (*big.Int, *big.Float) {
	whole, _ := over(x, unit).Int(nil)
	return whole, minus(x, times(new(big.Float).SetInt(whole), unit)).SetPrec(precision)
}

func longExp(x *big.Float) *big.Float {
	power, rest := divide(x, longLn2())
	sum := series(long(1), rest, func(n float64) (float64, float64) { return 1, n })
	return new(big.Float).SetMantExp(sum, int(power.Int64()))
}

func longSin(x *big.Float) *big.Float {
	_, rest := divide(x, times(long(4), longHalfPi()))
	return series(rest, times(rest, rest), func(n float64) (float64, float64) { return -1, 2 * n * (2*n + 1) })
}

func longCos(x *big.Float) *big.Float { return longSin(plus(x, longHalfPi())) }
