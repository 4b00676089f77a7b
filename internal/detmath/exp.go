package detmath

import "math"

const (
	expSteps = 64 // entries of expTable per doubling
	// expLimit is a size beyond which e^x is zero or infinite.
	expLimit = 750
	// oneSided is a size beyond which e^-x is lost beside e^x, and beside 1.
	oneSided = 50
)

// expTail is e^r - 1 - r, for |r| up to half a step of expTable.
func expTail(r float64) float64 {
	square := float64(r * r)
	high := mulAdd(square, mulAdd(r, 1.0/5040, 1.0/720), mulAdd(r, 1.0/120, 1.0/24))
	return float64(square * mulAdd(square, high, mulAdd(r, 1.0/6, 0.5)))
}

// expParts gives e^x as m * 2^power, for |x| up to expLimit.
func expParts(x wide) (m wide, power int) {
	steps := nearest(x.hi * (expSteps / math.Ln2))
	r := exactSum(x.hi-float64(steps*(ln2Head/expSteps)), x.lo-float64(steps*(ln2Tail/expSteps)))
	base := expTable[int(steps)&(expSteps-1)]
	linear := exactProduct(base.hi, r.hi)
	head := orderedSum(base.hi, linear.hi)
	rest := mulAdd(base.hi, r.lo+expTail(r.hi), mulAdd(base.lo, r.hi, base.lo)+linear.lo)
	return orderedSum(head.hi, head.lo+rest), int(steps) >> 6
}

// expScaled is e^x * 2^shift, for any x but NaN.
func expScaled(x wide, shift int) float64 {
	switch {
	case x.hi > expLimit:
		return math.Inf(1)
	case x.hi < -expLimit:
		return 0
	}
	m, power := expParts(x)
	return scale(m.hi, power+shift)
}

// expm1Wide is e^x - 1, for |x| up to twice oneSided.
func expm1Wide(x float64) wide {
	if math.Abs(x) < math.Ln2/expSteps/2 {
		return orderedSum(x, expTail(x))
	}
	m, power := expParts(wide{x, 0})
	return wide{scale(m.hi, power), scale(m.lo, power)}.add(one.neg())
}

// Exp is Math.exp.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return math.NaN()
	}
	return expScaled(wide{x, 0}, 0)
}

// Expm1 is Math.expm1.
func Expm1(x float64) float64 {
	switch {
	case x == 0:
		return x
	case math.Abs(x) <= oneSided:
		return expm1Wide(x).hi
	}
	return itself(Exp(x) - 1)
}

// Sinh is Math.sinh.
func Sinh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < tiny || math.IsNaN(x):
		return itself(x)
	case size > oneSided:
		return math.Copysign(expScaled(wide{size, 0}, -1), x)
	}
	grown := expm1Wide(size)
	return math.Copysign(grown.add(grown.div(grown.add(one))).hi/2, x)
}

// Cosh is Math.cosh.
func Cosh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case size < tiny:
		return 1
	case size > oneSided:
		return expScaled(wide{size, 0}, -1)
	}
	exp := expm1Wide(size).add(one)
	return exp.add(one.div(exp)).hi / 2
}

// Tanh is Math.tanh.
func Tanh(x float64) float64 {
	size := math.Abs(x)
	switch {
	case size < tiny || math.IsNaN(x):
		return itself(x)
	case size > oneSided:
		return math.Copysign(1, x)
	}
	grown := expm1Wide(float64(2 * size))
	return math.Copysign(grown.div(grown.add(wide{2, 0})).hi, x)
}
