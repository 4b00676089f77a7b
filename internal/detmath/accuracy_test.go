package detmath

import (
	"bytes"
	"encoding/binary"
	"flag"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"testing"

	"github.com/football-code-arena/arena/internal/testenv"
)

var effort = flag.Int("effort", 1, "multiplies the number of samples in the accuracy tests")

// canJudge leaves to Node what the reference cannot reach: special cases, subnormal results, arguments that vanish
// beside 1 in its precision, and the flat ends of tanh and expm1.
func (f function) canJudge(args []float64, got float64) bool {
	for _, arg := range args {
		if size := math.Abs(arg); size < 0x1p-100 || size == 1 || !isFinite(arg) || size > 1e3 && math.Abs(got) == 1 {
			return false
		}
	}
	return isFinite(got) && math.Abs(got) >= 0x1p-1022
}

// errorInUlps is how far got's size is from the truth's, in units of got's last bit.
func (f function) errorInUlps(args []float64, got float64) float64 {
	var longArgs []*big.Float
	for _, arg := range args {
		longArgs = append(longArgs, long(arg))
	}
	got = math.Abs(got)
	miss := minus(long(got), magnitude(f.truth(longArgs...)))
	return math.Abs(short(over(miss, long(scale(1, exponent(got)-fractionBits)))))
}

func TestResultsAreAlmostCorrectlyRounded(t *testing.T) {
	for _, f := range functions {
		limit, worst, judged := 0.53, 0.0, 0
		if f.name == "hypot" {
			limit = 3 // it rounds as Node does
		}
		for _, args := range f.samples(600 * *effort) {
			got := f.ours(args...)
			if !f.canJudge(args, got) {
				continue
			}
			miss := f.errorInUlps(args, got)
			if miss > limit {
				t.Errorf("%s%v = %v, %.3f ulp from the truth", f.name, args, got, miss)
			}
			worst, judged = max(worst, miss), judged+1
		}
		if judged < 100 {
			t.Errorf("%s: only %d samples were judged", f.name, judged)
		}
		t.Logf("%-6s at most %.4f ulp from the truth in %d samples", f.name, worst, judged)
	}
}

// onNode evaluates a function for each list of arguments.
func onNode(t *testing.T, f function, cases [][]float64) []float64 {
	t.Helper()
	const program = `
		const [name, arity] = [process.argv[1], +process.argv[2]];
		const input = new Float64Array(new Uint8Array(require('fs').readFileSync(0)).buffer);
		const results = new Float64Array(input.length / arity);
		for (let i = 0; i < results.length; i++) results[i] = Math[name](...input.subarray(i * arity, (i + 1) * arity));
		process.stdout.write(Buffer.from(results.buffer));`
	var input []byte
	for _, args := range cases {
		input, _ = binary.Append(input, binary.NativeEndian, args)
	}
	node := exec.Command(testenv.Program(t, "node"), "-e", program, f.name, strconv.Itoa(f.arity))
	node.Stdin = bytes.NewReader(input)
	output, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	results := make([]float64, len(cases))
	if _, err := binary.Decode(output, binary.NativeEndian, results); err != nil {
		t.Fatal(err)
	}
	return results
}

// ulpsApart counts the steps between two numbers. A different sign, even of zero, or a lone NaN or infinity is far.
func ulpsApart(a, b float64) uint64 {
	switch {
	case math.IsNaN(a) && math.IsNaN(b):
		return 0
	case isFinite(a) != isFinite(b) || math.IsNaN(a) != math.IsNaN(b) || math.Signbit(a) != math.Signbit(b):
		return math.MaxUint64
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	return max(x, y) - min(x, y)
}

func TestResultsAndSpecialCasesAgreeWithNode(t *testing.T) {
	for _, f := range functions {
		cases := append(edgeCases(f.arity), f.samples(20_000**effort)...)
		worst, same := uint64(0), 0
		for i, want := range onNode(t, f, cases) {
			got := f.ours(cases[i]...)
			apart := ulpsApart(got, want)
			if f.name == "pow" && apart > 1 && apart < 1000 && math.Abs(cases[i][1]) > 1<<31 &&
				f.errorInUlps(cases[i], got) < 0.53 {
				continue // with such an exponent, Node 20 is itself hundreds of ulp from the truth
			}
			if apart > 3 && worst <= 3 {
				t.Errorf("%s%v = %v; Node gives %v", f.name, cases[i], got, want)
			}
			if apart == 0 {
				same++
			} else if f.name == "hypot" && !isExactLength(got, cases[i]) {
				t.Errorf("hypot%v = %v, which is neither exact nor Node's %v", cases[i], got, want)
			}
			worst = max(worst, apart)
		}
		t.Logf("%-6s at most %d ulp from Node; %.2f%% identical", f.name, worst, 100*float64(same)/float64(len(cases)))
	}
}

func isExactLength(length float64, sides []float64) bool {
	rest := times(long(length), long(length))
	for _, side := range sides {
		rest = minus(rest, times(long(side), long(side)))
	}
	return math.Abs(short(over(rest, times(long(length), long(length))))) < 0x1p-100
}

func expect(t *testing.T, got, want float64, call ...any) {
	t.Helper()
	if ulpsApart(got, want) != 0 {
		t.Errorf("%v = %v, want %v", call, got, want)
	}
}

func TestPowersOfTwoAndTenAndTheirLogarithmsAreExact(t *testing.T) {
	for n := -1074; n <= 1023; n++ {
		expect(t, Pow(2, float64(n)), math.Ldexp(1, n), "pow", 2, n)
		expect(t, Pow(0.5, float64(-n)), math.Ldexp(1, n), "pow", 0.5, -n)
		expect(t, Log2(math.Ldexp(1, n)), float64(n), "log2 of 2 to the", n)
	}
	for n := -307; n <= 308; n++ {
		literal, _ := strconv.ParseFloat(fmt.Sprint("1e", n), 64)
		expect(t, Pow(10, float64(n)), literal, "pow", 10, n)
		expect(t, Log10(literal), float64(n), "log10", literal)
	}
}

func TestWholePowersAndRootsAreExact(t *testing.T) {
	for base := 2.0; base < 3000; base++ {
		for n, power := 1.0, base; power < 1<<53; n, power = n+1, power*base {
			expect(t, Pow(base, n), power, "pow", base, n)
			expect(t, Pow(-base/4, n), math.Ldexp(power, -2*int(n))*float64(1-int(n)%2*2), "pow", -base/4, n)
		}
		expect(t, Cbrt(-base*base*base), -base, "cbrt of the cube of", -base)
		expect(t, Pow(base*base, 0.5), base, "root of the square of", base)
		expect(t, Pow(base*base, 1.5), base*base*base, "power 1.5 of the square of", base)
		expect(t, Pow(base*base*base*base, 0.25), base, "fourth root of the fourth power of", base)
	}
	expect(t, Pow(8, 1.0/3), 2, "pow", 8, "1/3")
	expect(t, Pow(27, 1.0/3), 3, "pow", 27, "1/3")
}

func TestWholeLengthsAreExactAtAnyScale(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		limit := int64(2) << random.IntN(25)
		m, n, p := random.Int64N(limit), random.Int64N(limit), random.Int64N(limit)
		power := []int{0, -3, -1074, 960}[random.IntN(4)]
		size := func(whole int64) float64 { return math.Ldexp(float64(whole), power) }
		expect(t, Hypot(size(m*m-n*n), size(2*m*n)), size(m*m+n*n), "triple", m, n, power)
		expect(t, Hypot(size(m*m+n*n-p*p), size(2*m*p), size(2*n*p)), size(m*m+n*n+p*p), "quadruple", m, n, p, power)
	}
	expect(t, Hypot(), 0, "hypot")
	expect(t, Hypot(-0.1), 0.1, "hypot", -0.1)
}

func TestFamiliarValuesAreTheNearestNumbers(t *testing.T) {
	for i, c := range [][2]float64{
		{Exp(0), 1}, {Exp(1), math.E}, {Log(1), 0}, {Log(math.E), 1}, {Log(2), math.Ln2}, {Log(10), math.Ln10},
		{Cos(0), 1}, {Cos(math.Pi), -1}, {Sin(math.Pi / 2), 1}, {Cosh(0), 1}, {Acosh(1), 0}, {Acos(1), 0},
		{Acos(-1), math.Pi}, {Acos(0), math.Pi / 2}, {Asin(1), math.Pi / 2}, {Atan(1), math.Pi / 4},
		{Atan2(0, -1), math.Pi}, {Atan2(-1, 0), -math.Pi / 2}, {Atan2(1, -1), 3 * math.Pi / 4},
	} {
		expect(t, c[0], c[1], "case", i)
	}
}

func TestHypotDoesNotAllocate(t *testing.T) {
	if n := testing.AllocsPerRun(10, func() { sink = Hypot(sink, 1) + Hypot(sink, 1, 2) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
