package detmath

import "math"

// logTable has an entry for each multiple of 1/logSteps from 3/4 to 3/2.
const (
	logSteps = 128
	logFirst = logSteps * 3 / 4
)

// A logEntry holds a number's rounded reciprocal, and minus the logarithm of exactly that reciprocal.
type logEntry struct {
	reciprocal float64
	log        wide
}

// logWide is ln x to about 68 bits, for a finite, positive x. Pow needs them all, as it multiplies the error by up to
// 745.
func logWide(x wide) wide {
	power := 0
	if x.hi < 0x1p-1022 {
		x.hi, power = x.hi*0x1p60, -60
	}
	// x = m * 2^power with m from 3/4 to 3/2, so that nothing cancels when x is near 1.
	shift := int((math.Float64bits(x.hi)+1<<(fractionBits-1))>>fractionBits) - exponentBias
	m := math.Float64frombits(math.Float64bits(x.hi) - uint64(shift)<<fractionBits)
	power += shift

	entry := &logTable[int(mulAdd(m, logSteps, 0.5))-logFirst]
	ratio := exactProduct(m, entry.reciprocal)
	if x.lo != 0 {
		ratio.lo += float64(scale(x.lo, -shift) * entry.reciprocal)
	}
	r := exactSum(ratio.hi-1, ratio.lo)

	// ln(1+r) = r - r²/2 + r³/3 - ...
	square := exactProduct(r.hi, r.hi)
	series := mulAdd(square.hi, mulAdd(r.hi, -1.0/10, 1.0/9), mulAdd(r.hi, -1.0/8, 1.0/7))
	series = mulAdd(square.hi, series, mulAdd(r.hi, -1.0/6, 1.0/5))
	series = mulAdd(square.hi, series, mulAdd(r.hi, -1.0/4, 1.0/3))
	near := orderedSum(r.hi, float64(square.hi*-0.5))
	rest := mulAdd(square.hi*r.hi, series, mulAdd(square.lo, -0.5, mulAdd(r.lo, -r.hi, r.lo)))

	far := orderedSum(float64(float64(power)*ln2Head), entry.log.hi)
	sum := exactSum(far.hi, near.hi)
	return orderedSum(sum.hi, mulAdd(float64(power), ln2Tail, entry.log.lo)+far.lo+near.lo+sum.lo+rest)
}

func hasFiniteLog(x float64) bool { return x > 0 && x <= math.MaxFloat64 }

// edgeLog is the logarithm, to any base, of a number that has no finite one.
func edgeLog(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > 0:
		return x
	}
	return math.NaN()
}

// Log is Math.log.
func Log(x float64) float64 {
	if !hasFiniteLog(x) {
		return edgeLog(x)
	}
	return logWide(wide{x, 0}).hi
}

// Log2 is Math.log2.
func Log2(x float64) float64 {
	if !hasFiniteLog(x) {
		return edgeLog(x)
	}
	return logWide(wide{x, 0}).mul(log2OfE).hi
}

// Log10 is Math.log10.
func Log10(x float64) float64 {
	if !hasFiniteLog(x) {
		return edgeLog(x)
	}
	return logWide(wide{x, 0}).mul(log10OfE).hi
}

// Log1p is Math.log1p.
func Log1p(x float64) float64 {
	switch {
	case math.Abs(x) < tiny*tiny:
		return x
	case !hasFiniteLog(1 + x):
		return edgeLog(1 + x)
	}
	return logWide(exactSum(1, x)).hi
}

// logOfSumWithRoot is ln(x + sqrt(x² + c)), for a finite, positive x.
func logOfSumWithRoot(x, c float64) float64 {
	if x > 0x1p60 { // c is lost, and x² might overflow
		return logWide(wide{x, 0}).add(orderedSum(ln2Head, ln2Tail)).hi
	}
	return logWide(exactProduct(x, x).add(wide{c, 0}).sqrt().add(wide{x, 0})).hi
}

// Asinh is Math.asinh.
func Asinh(x float64) float64 {
	if math.Abs(x) < tiny || !isFinite(x) {
		return itself(x)
	}
	return math.Copysign(logOfSumWithRoot(math.Abs(x), 1), x)
}

// Acosh is Math.acosh.
func Acosh(x float64) float64 {
	switch {
	case x < 1:
		return math.NaN()
	case !isFinite(x):
		return itself(x)
	}
	return logOfSumWithRoot(x, -1)
}

// Atanh is Math.atanh.
func Atanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size < tiny:
		return x
	case size < 1:
		return math.Copysign(logWide(exactSum(1, size).div(exactSum(1, -size))).hi/2, x)
	case size == 1:
		return math.Copysign(math.Inf(1), x)
	}
	return math.NaN()
}
