package detmath

import (
	"math"
	"math/bits"
)

// angleSteps is the number of entries of sinCosTable and atanTable per unit of their argument.
const angleSteps = 32

type sinCos struct{ sin, cos wide }

// reduce writes a finite x >= 0 as a number of quarter turns and a rest of at most about π/4 either way.
func reduce(x float64) (quarters int, rest wide) {
	if x <= math.Pi/4 {
		return 0, wide{x, 0}
	}
	if x < 1<<20 {
		n := nearest(x * (2 / math.Pi))
		rest = exactSum(x-float64(n*halfPiHead), float64(n*-halfPiMiddle))
		rest = orderedSum(rest.hi, mulAdd(n, -halfPiTail, rest.lo))
		if math.Abs(rest.hi) > 0x1p-30 { // otherwise too many bits cancelled
			return int(n), rest
		}
	}
	return reduceExactly(x)
}

// reduceExactly multiplies x by 2/π in whole numbers. It needs only 192 bits of 2/π: the earlier ones add whole
// turns, and the later ones add less than 2^-137.
func reduceExactly(x float64) (quarters int, rest wide) {
	first := exponent(x) - fractionBits - 2 + 64 // the table starts with 64 zeros
	window := func(i int) uint64 {
		return twoOverPi[first/64+i]<<(first%64) | twoOverPi[first/64+i+1]>>(64-first%64)
	}
	lowCarry, low := bits.Mul64(significand(x), window(2))
	middleCarry, middle := bits.Mul64(significand(x), window(1))
	middle, carry := bits.Add64(middle, lowCarry, 0)
	high := significand(x)*window(0) + middleCarry + carry

	// The top two bits count quarter turns. The others, read with a sign, are the distance to the nearest one.
	upper, lower := high<<2|middle>>62, middle<<2|low>>62
	fraction := exactSum(float64(int64(upper>>32<<32)), float64(uint32(upper)))
	fraction = fraction.add(exactSum(scale(float64(lower>>32), -32), scale(float64(uint32(lower)), -64)))
	return int((high + 1<<61) >> 62), fraction.mul(halfPi).mul(wide{0x1p-64, 0})
}

// sine is sin(quarters*π/2 + rest), for a rest that reduce gave.
func sine(quarters int, rest wide) wide {
	negative := quarters&2 != 0
	if rest.hi < 0 {
		rest, negative = rest.neg(), negative != (quarters&1 == 0)
	}
	steps := nearest(rest.hi * angleSteps)
	entry := &sinCosTable[int(steps)]
	value, slope := entry.sin, entry.cos
	if quarters&1 != 0 {
		value, slope = entry.cos, entry.sin.neg()
	}

	// f(a+d) = f(a) cos d + f'(a) sin d, for f either sin or cos.
	d := mulAdd(steps, -1.0/angleSteps, rest.hi)
	square := float64(d * d)
	sinTail := mulAdd(d*square, mulAdd(square, mulAdd(square, -1.0/5040, 1.0/120), -1.0/6), rest.lo)
	cosSeries := mulAdd(square, mulAdd(square, mulAdd(square, 1.0/40320, -1.0/720), 1.0/24), -0.5)
	cosTail := mulAdd(square, cosSeries, float64(-d*rest.lo))
	linear := exactProduct(slope.hi, d)
	head := orderedSum(value.hi, linear.hi)
	small := mulAdd(slope.lo, d, value.lo) + linear.lo + head.lo
	result := orderedSum(head.hi, mulAdd(value.hi, cosTail, mulAdd(slope.hi, sinTail, small)))
	if negative {
		return result.neg()
	}
	return result
}

// odd extends an odd function's value at |x| to x.
func odd(value, x float64) float64 { return value * math.Copysign(1, x) }

// Sin is Math.sin.
func Sin(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !isFinite(x):
		return math.NaN()
	}
	return odd(sine(reduce(math.Abs(x))).hi, x)
}

// Cos is Math.cos.
func Cos(x float64) float64 {
	if !isFinite(x) {
		return math.NaN()
	}
	quarters, rest := reduce(math.Abs(x))
	return sine(quarters+1, rest).hi
}

// Tan is Math.tan.
func Tan(x float64) float64 {
	switch {
	case math.Abs(x) < tiny:
		return x
	case !isFinite(x):
		return math.NaN()
	}
	quarters, rest := reduce(math.Abs(x))
	return odd(sine(quarters, rest).div(sine(quarters+1, rest)).hi, x)
}

// arctan is the angle whose tangent is t, for t from 0 to 1.
func arctan(t wide) wide {
	// atan t = atan c + atan u, where u = (t-c) / (1+tc).
	steps := nearest(t.hi * angleSteps)
	c := float64(steps / angleSteps)
	high, low := halves(t.hi) // c has few bits, so these multiply exactly
	below := orderedSum(1, float64(high*c))
	u := exactSum(t.hi-c, t.lo).div(orderedSum(below.hi, mulAdd(low+t.lo, c, below.lo)))

	square := float64(u.hi * u.hi)
	series := mulAdd(square, mulAdd(square, mulAdd(square, -1.0/11, 1.0/9), -1.0/7), 1.0/5)
	tail := mulAdd(u.hi*square, mulAdd(square, series, -1.0/3), u.lo)
	base := atanTable[int(steps)]
	head := orderedSum(base.hi, u.hi)
	return orderedSum(head.hi, head.lo+base.lo+tail)
}

// direction is the angle, from 0 to π, of a point at height y >= 0 that lies x >= 0 ahead, or as far behind.
func direction(y, x wide, behind bool) float64 {
	steep := y.hi > x.hi
	if steep {
		y, x = x, y
	}
	var angle wide
	if y.hi*0x1p60 < x.hi {
		angle.hi = y.hi / x.hi
	} else {
		angle = arctan(y.div(x))
	}
	switch {
	case steep && behind:
		return halfPi.add(angle).hi
	case steep:
		return halfPi.add(angle.neg()).hi
	case behind:
		return halfPi.add(halfPi).add(angle.neg()).hi
	}
	return angle.hi
}

// Atan2 is Math.atan2.
func Atan2(y, x float64) float64 {
	height, run := math.Abs(y), math.Abs(x)
	switch longer := max(height, run); {
	case math.IsNaN(longer):
		return math.NaN()
	case longer == 0:
		run = 1
	case !isFinite(height) && !isFinite(run):
		height, run = 1, 1
	case !isFinite(height):
		height, run = 1, 0
	case !isFinite(run):
		height, run = 0, 1
	case longer > 0x1p800:
		height, run = float64(height*0x1p-300), float64(run*0x1p-300)
	case longer < 0x1p-800:
		height, run = float64(height*0x1p300), float64(run*0x1p300)
	}
	return math.Copysign(direction(wide{height, 0}, wide{run, 0}, math.Signbit(x)), y)
}

// Atan is Math.atan.
func Atan(x float64) float64 { return Atan2(x, 1) }

// otherLeg is sqrt(1 - x²).
func otherLeg(x float64) wide { return exactSum(1, x).mul(exactSum(1, -x)).sqrt() }

// Asin is Math.asin.
func Asin(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return math.Copysign(direction(wide{size, 0}, otherLeg(size), false), x)
	}
	return math.NaN()
}

// Acos is Math.acos.
func Acos(x float64) float64 {
	if size := math.Abs(x); size <= 1 {
		return direction(otherLeg(size), wide{size, 0}, x < 0)
	}
	return math.NaN()
}
