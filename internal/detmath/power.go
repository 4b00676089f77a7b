package detmath

import "math"

// Pow is Math.pow and the ** operator.
func Pow(x, y float64) float64 {
	switch {
	case y == 2:
		return itself(float64(x * x))
	case y == 0:
		return 1
	case math.IsNaN(x) || math.IsNaN(y):
		return math.NaN()
	case math.Abs(x) == 1 && !isFinite(y): // C says 1
		return math.NaN()
	case !math.Signbit(x):
		return positivePow(x, y)
	case y != math.Trunc(y) && x != 0 && isFinite(x):
		return math.NaN()
	case isOdd(y):
		return -positivePow(-x, y)
	}
	return positivePow(-x, y)
}

func isOdd(y float64) bool { return math.Abs(y) < 1<<53 && y == math.Trunc(y) && int64(y)&1 == 1 }

func positivePow(x, y float64) float64 {
	switch {
	case x == 1 || y == 1:
		return x
	case x == 0 || !isFinite(x) || !isFinite(y):
		if (x > 1) == (y > 0) {
			return math.Inf(1)
		}
		return 0
	case y == 0.5:
		return math.Sqrt(x)
	case y == -1:
		return 1 / x
	case y > 0 && y <= 32 && y == math.Trunc(y) && x > 0x1p-25 && x < 0x1p25:
		return wholePow(x, int(y))
	}
	log := logWide(wide{x, 0})
	if rough := float64(y * log.hi); math.Abs(rough) > expLimit { // y may be too large to multiply exactly
		return expScaled(wide{rough, 0}, 0)
	}
	return expScaled(log.mul(wide{y, 0}), 0)
}

// wholePow multiplies x by itself. That is quicker for cubes, and rounds a tie such as 10^23 as the literal 1e23 does.
func wholePow(x float64, n int) float64 {
	result, square := one, wide{x, 0}
	for ; n > 1; n >>= 1 {
		if n&1 == 1 {
			result = result.mul(square)
		}
		square = square.mul(square)
	}
	return result.mul(square).hi
}

// Cbrt is Math.cbrt.
func Cbrt(x float64) float64 {
	if x == 0 || !isFinite(x) {
		return itself(x)
	}
	return math.Copysign(expScaled(logWide(wide{math.Abs(x), 0}).div(wide{3, 0}), 0), x)
}

// Hypot is Math.hypot. It rounds as Node does, so that a bot plays the same there, except that it gives the true
// length whenever a float64 can hold it. Node misses some of those, such as Math.hypot(20, 99).
func Hypot(values ...float64) float64 {
	if len(values) == 2 {
		long, short := math.Abs(values[0]), math.Abs(values[1])
		if long < short {
			long, short = short, long
		}
		if long > 0x1p-900 && long < 0x1p900 && short <= long {
			return planeLength(long, short)
		}
	}
	return length(values)
}

func planeLength(long, short float64) float64 {
	ratio := short / long
	rounded := float64(math.Sqrt(mulAdd(ratio, ratio, 1)) * long)

	// In units of long's last bit, an exact length is a whole number within 4 of the rounded one. The two squares
	// then differ by less than 2^58, so arithmetic that wraps at 2^64 finds that difference.
	perUnit := twoTo(fractionBits - exponent(long))
	a, b, c := int64(significand(long)), int64(short*perUnit), int64(rounded*perUnit)
	excess := a*a + b*b - c*c
	step := int64(nearest(float64(excess) / float64(2*c)))
	if step != 0 && excess == step*(2*c+step) && float64(b) == short*perUnit {
		return float64(c+step) / perUnit
	}
	return rounded
}

func length(values []float64) float64 {
	longest, unknown := 0.0, false
	for _, v := range values {
		if size := math.Abs(v); size > longest {
			longest = size
		}
		unknown = unknown || math.IsNaN(v)
	}
	switch {
	case unknown && isFinite(longest):
		return math.NaN()
	case longest == 0 || !isFinite(longest):
		return longest
	}
	var sum, lost float64 // Kahan's compensated sum of the squared ratios
	var squares wide
	power := exponent(longest)
	for _, v := range values {
		ratio := v / longest
		term := mulAdd(ratio, ratio, -lost)
		next := sum + term
		sum, lost = next, next-sum-term

		scaled := scale(v, -power)
		squares = squares.add(exactProduct(scaled, scaled))
	}
	if root := squares.sqrt(); root.lo == 0 {
		return scale(root.hi, power)
	}
	return math.Sqrt(sum) * longest
}
