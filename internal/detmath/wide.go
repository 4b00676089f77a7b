// Package detmath is the inexact part of JavaScript's Math, with the same bits on every platform.
//
// It uses only + - * / and the square root, which IEEE 754 defines exactly. Go may fuse a product into a later sum
// unless the product is converted explicitly, so every product that could reach one is written float64(a*b).
//
// Each function reduces its argument with a table, sums a Taylor series, and rounds once from about 65 good bits.
// A result that a float64 can hold is therefore exact. Special cases are ECMAScript's, where those differ from C's.
// Matches depend on these bits: a change to any result needs a new rules version.
package detmath

import "math"

// wide is the number hi + lo, where lo is less than hi's last bit. Its operations are good to about 100 bits of their
// larger operand, between 2^-900 and 2^900.
type wide struct{ hi, lo float64 }

var one = wide{1, 0}

// exactSum is a + b, without rounding.
func exactSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

// orderedSum is a quicker exactSum, for when a is zero or no smaller than b.
func orderedSum(a, b float64) wide {
	sum := a + b
	return wide{sum, b - (sum - a)}
}

// halves splits x into two numbers of 26 bits, whose products are exact.
func halves(x float64) (high, low float64) {
	spread := float64(x * (1<<27 + 1))
	high = spread - (spread - x)
	return high, x - high
}

// exactProduct is a * b, without rounding.
func exactProduct(a, b float64) wide {
	product := float64(a * b)
	aHigh, aLow := halves(a)
	bHigh, bLow := halves(b)
	return wide{
		product, float64(aHigh*bHigh) - product + float64(aHigh*bLow) + float64(aLow*bHigh) + float64(aLow*bLow),
	}
}

func (a wide) neg() wide { return wide{-a.hi, -a.lo} }

func (a wide) add(b wide) wide {
	sum := exactSum(a.hi, b.hi)
	return orderedSum(sum.hi, sum.lo+(a.lo+b.lo))
}

func (a wide) mul(b wide) wide {
	product := exactProduct(a.hi, b.hi)
	return orderedSum(product.hi, product.lo+(float64(a.hi*b.lo)+float64(a.lo*b.hi)))
}

func (a wide) div(b wide) wide {
	quotient := a.hi / b.hi
	back := exactProduct(quotient, b.hi)
	return orderedSum(quotient, (a.hi-back.hi-back.lo+a.lo-float64(quotient*b.lo))/b.hi)
}

func (a wide) sqrt() wide {
	if a.hi == 0 {
		return wide{}
	}
	root := math.Sqrt(a.hi)
	back := exactProduct(root, root)
	return orderedSum(root, (a.hi-back.hi-back.lo+a.lo)/(root+root))
}

// mulAdd is a*b + c, rounded twice.
func mulAdd(a, b, c float64) float64 { return float64(a*b) + c }

// nearest rounds to a whole number, for |x| < 2^51.
func nearest(x float64) float64 { return float64(x) + 0x1.8p52 - 0x1.8p52 }

const (
	fractionBits = 52
	exponentBias = 1023
	// tiny is the size below which x² is lost beside 1, so that an odd function such as sin gives x itself.
	tiny = 0x1p-27
)

// twoTo is 2^n, for n from -1022 to 1023.
func twoTo(n int) float64 { return math.Float64frombits(uint64(n+exponentBias) << fractionBits) }

// scale is x * 2^n, for |n| up to 2,000.
func scale(x float64, n int) float64 { return float64(x * twoTo(n/2) * twoTo(n-n/2)) }

// exponent is the floor of log2(x), for a normal, positive x.
func exponent(x float64) int { return int(math.Float64bits(x)>>fractionBits) - exponentBias }

// significand is the 53 bits of a normal x, as a whole number.
func significand(x float64) uint64 { return math.Float64bits(x)&(1<<fractionBits-1) | 1<<fractionBits }

func isFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// itself returns x, or the one NaN that this package gives: processors disagree on a NaN's other bits.
func itself(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	return x
}
