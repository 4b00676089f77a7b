package detmath

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"math"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"testing"

	"github.com/football-code-arena/arena/internal/testenv"
)

// Stored matches replay only while this holds. Changing it needs a new rules version.
const goldenDigest = "bd48d8c362c1b6598c664e0d5e105f9e3fc51da8b43a0c88b1e537552a6deb0c"

func TestEveryBitIsAsReleased(t *testing.T) {
	digest := sha256.New()
	for _, f := range functions {
		for _, args := range append(edgeCases(f.arity), f.samples(10_000)...) {
			digest.Write(binary.LittleEndian.AppendUint64(nil, math.Float64bits(f.ours(args...))))
		}
	}
	if got := hex.EncodeToString(digest.Sum(nil)); got != goldenDigest {
		t.Errorf("on %s the digest is %s", runtime.GOARCH, got)
	}
}

func goForArm64(t *testing.T, args ...string) []byte {
	t.Helper()
	command := exec.Command(testenv.Program(t, "go"), args...)
	command.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64", "CGO_ENABLED=0")
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return output
}

func TestArm64GivesTheSameBits(t *testing.T) {
	if runtime.GOARCH == "arm64" {
		t.Skip("the digest was just checked on arm64 itself")
	}
	qemu := testenv.Program(t, "qemu-aarch64", "qemu-aarch64-static")
	output := goForArm64(t, "test", "-exec", qemu, "-vet=off", "-v", "-run", "^TestEveryBitIsAsReleased$", ".")
	if !regexp.MustCompile(`--- PASS: TestEveryBitIsAsReleased`).Match(output) {
		t.Errorf("the digest was not checked:\n%s", output)
	}
}

// A fused product changes about one result in thousands, and only on some paths, so samples alone could miss one.
func TestTheCompilerFusesNothing(t *testing.T) {
	assembly := goForArm64(t, "build", "-gcflags=-S", ".")
	if !regexp.MustCompile(`\bFMULD\b`).Match(assembly) {
		t.Fatalf("no arithmetic in the listing:\n%.500s", assembly)
	}
	for _, fused := range regexp.MustCompile(`\(.*\)\s+FN?M(ADD|SUB)D`).FindAll(assembly, -1) {
		t.Errorf("%s", fused)
	}
}
