package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"golang.org/x/sys/unix"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/testenv"
)

func init() {
	roles["filtered"] = func() { underFilter(); RunIfChild() }
	roles["filtered-later"] = func() {
		serveOne(func(*match.Runner, *job) message { underFilter(); lockDown(false); return message{} })
	}
	roles["prober"] = probe
	roles["parent"] = busyParent
}

// probe tries what a child must not be able to do, on the test's own scratch file. The socket is never connected.
func probe() {
	scratch := os.Args[1]
	if len(os.Args) > 2 {
		fmt.Printf("missing %q\n", lockDown(false))
	}
	var threads sync.WaitGroup // the runtime must still be able to start them
	for range 8 {
		threads.Add(1)
		go func() { runtime.LockOSThread(); threads.Done(); time.Sleep(time.Hour) }()
	}
	threads.Wait()
	runtime.GC()
	_, open := unix.Open(scratch, unix.O_RDONLY, 0)
	_, socket := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM, 0)
	fmt.Printf("open %v\nsocket %v\n", open, socket)
	fmt.Printf("exec %v\n", unix.Exec(scratch, []string{scratch}, nil))
}

// buildTests builds this package's tests for another platform or with other settings.
func buildTests(t *testing.T, environment ...string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the engine again")
	}
	binary := filepath.Join(t.TempDir(), "sandbox.test")
	build := exec.Command(testenv.Program(t, "go"), "test", "-c", "-vet=off", "-ldflags=-s -w", "-o", binary, ".")
	build.Env = append(os.Environ(), environment...)
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return binary
}

func TestAChildCannotOpenAFileMakeASocketOrExec(t *testing.T) {
	scratch := filepath.Join(t.TempDir(), "scratch")
	if err := os.WriteFile(scratch, []byte("#!/bin/sh\necho exec worked\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	for _, cgo := range []string{"0", "1"} {
		t.Run("cgo="+cgo, func(t *testing.T) {
			binary := thisBinary(t)
			if info, err := buildinfo.ReadFile(binary); err != nil || !slices.Contains(info.Settings, debug.BuildSetting{Key: "CGO_ENABLED", Value: cgo}) {
				if cgo == "1" {
					testenv.Program(t, "gcc")
				}
				binary = buildTests(t, "CGO_ENABLED="+cgo)
			}
			prober := inRole(t, binary, "prober")
			if free, _ := exec.Command(prober, scratch).CombinedOutput(); string(free) != "open <nil>\nsocket <nil>\nexec worked\n" {
				t.Fatalf("without the lock-down: %s", free)
			}
			const want = "missing \"\"\nopen operation not permitted\nsocket operation not permitted\nexec operation not permitted\n"
			if locked, _ := exec.Command(prober, scratch, "locked").CombinedOutput(); string(locked) != want {
				t.Errorf("with the lock-down: %s", locked)
			}

			t.Setenv("ARENA_SECRET", "the database's password")
			pool := newPool(t, Options{Program: binary})
			play(t, pool, against(t, testenv.Bot(t, "numbers")))
			pid := pool.idle[0].cmd.Process.Pid
			if status(pid, "Seccomp") != "2" || status(pid, "NoNewPrivs") != "1" {
				t.Error("a real child has no filter")
			}
			environment, err := os.ReadFile(fmt.Sprintf("/proc/%d/environ", pid))
			names := regexp.MustCompile("=[^\x00]*\x00").ReplaceAllString(string(environment), " ")
			if err != nil || names != "GOMAXPROCS GOGC TZ "+firstChild+" " {
				t.Errorf("a real child's environment is %q, %v", environment, err)
			}
		})
	}
}

// status returns the first word of a field of a process's status, or "" if the process is gone.
func status(pid int, field string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := strings.Cut(string(text), "\n"+field+":")
	return append(strings.Fields(rest), "")[0]
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting until %s", what)
		}
	}
}

// busyParent names a spare child and a busy one, and waits to be killed.
func busyParent() {
	pool, err := NewPool(Options{Program: os.Args[1]})
	if err != nil {
		panic(err)
	}
	spare, _ := pool.take("", true)
	_ = spare.greet()
	fmt.Println(spare.cmd.Process.Pid, pool.spares[0].cmd.Process.Pid)
	for {
		_, _ = pool.Play(context.Background(), "", match.Spec{Sources: [2]string{marathon, marathon}})
	}
}

func TestNoChildOutlivesAKilledParent(t *testing.T) {
	parent := exec.CommandContext(t.Context(), inRole(t, thisBinary(t), "parent"), thisBinary(t))
	output, _ := parent.StdoutPipe()
	if err := parent.Start(); err != nil {
		t.Fatal(err)
	}
	var spare, busy int
	if _, err := fmt.Fscan(bufio.NewReader(output), &spare, &busy); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the match starts", func() bool {
		const userTime = 13 // in hundredths of a second
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", busy))
		return len(strings.Fields(string(stat))[userTime]) > 1
	})
	_ = parent.Process.Kill()
	_ = parent.Wait()
	for _, pid := range []int{spare, busy} {
		eventually(t, "the child ends", func() bool {
			return status(pid, "State") == "" || status(pid, "State") == "Z"
		})
	}
}

// Other systems have no signal for a parent's death, and rely on this.
func TestABusyChildEndsWhenItsPipeCloses(t *testing.T) {
	child := exec.CommandContext(t.Context(), thisBinary(t), childArgument)
	input, _ := child.StdinPipe()
	var output bytes.Buffer
	child.Stdout = &output
	if err := errors.Join(child.Start(), send(input, job{Sources: [2][]byte{[]byte(marathon), []byte(marathon)}})); err != nil {
		t.Fatal(err)
	}
	time.Sleep(100 * time.Millisecond)
	if err := errors.Join(input.Close(), child.Wait()); err != nil || strings.Contains(output.String(), "Report") {
		t.Errorf("it ended with %v after %d bytes", err, output.Len())
	}
}

func TestAChildKilledFromOutsideIsReplaced(t *testing.T) {
	pool, spec := newPool(t, Options{}), against(t, testenv.Bot(t, "styles/es2022_press"))
	want := play(t, pool, spec)
	for _, delay := range []time.Duration{0, 30 * time.Millisecond} {
		time.AfterFunc(delay, pool.idle[len(pool.idle)-1].kill)
		sameMatch(t, play(t, pool, spec), want)
	}
}

func TestTimeWithoutACoreIsNotABotsTime(t *testing.T) {
	pool, spec := newPool(t, Options{}), against(t, testenv.Bot(t, "styles/es2022_press"))
	want, child := play(t, pool, spec), pool.idle[0].cmd.Process
	done := make(chan struct{})
	go func() {
		defer close(done)
		for range 3 {
			time.Sleep(10 * time.Millisecond)
			_ = child.Signal(syscall.SIGSTOP)
			time.Sleep(2 * match.TickCPU)
			_ = child.Signal(syscall.SIGCONT)
		}
	}()
	sameMatch(t, play(t, pool, spec), want)
	<-done
}

func TestArm64PlaysTheSameMatches(t *testing.T) {
	if runtime.GOARCH == "arm64" {
		t.Skip("the released op counts were just checked on arm64 itself")
	}
	qemu := testenv.Program(t, "qemu-aarch64", "qemu-aarch64-static")
	here, arm := newPool(t, Options{}), newPool(t, Options{
		Emulator: qemu, Program: buildTests(t, "GOARCH=arm64", "CGO_ENABLED=0"),
	})
	for _, sources := range [][2]string{
		{testenv.Bot(t, "numbers"), testenv.Bot(t, "tactician")},
		{testenv.Bot(t, "styles/chinese_zone"), testenv.Bot(t, "styles/generator_playbook")},
		{runaway(t, "recursion_catch"), runaway(t, "oom_catch")},
		{deciding("let p = () => 1; for (let i = 0; i < 20000; i++) p = new Proxy(p, {}); p()"), runaway(t, "regex")},
	} {
		spec := match.Spec{Seed: "arm", Sources: sources}
		sameMatch(t, play(t, arm, spec), play(t, here, spec))
	}
}

// Run it with -benchtime=10000x to see whether a child grows.
func BenchmarkOneChildsMemory(b *testing.B) {
	pool, source := newPool(b, Options{}), testenv.Bot(b, "chase")
	child, played := pool.spares[0], 0
	megabytes := func(field string) float64 {
		kilobytes, _ := strconv.ParseFloat(status(child.cmd.Process.Pid, field), 64)
		return kilobytes / 1024
	}
	var early float64
	for b.Loop() {
		different := source + "\n// " + strconv.Itoa(played)
		if report := play(b, pool, match.Spec{Seed: different[len(source):], Sources: [2]string{source, different}}); report.Bots[game.Away].Forfeit != nil || pool.idle[0] != child {
			b.Fatal("the child was replaced, or a bot forfeited")
		}
		if played++; played <= 100 {
			early = megabytes("VmRSS")
		}
	}
	b.ReportMetric(early, "MB-after-100")
	b.ReportMetric(megabytes("VmRSS"), "MB-at-end")
	b.ReportMetric(megabytes("VmHWM"), "MB-peak")
}

// underFilter stands for a service manager whose filter kills a process that tries to lock itself down.
func underFilter() {
	_ = unix.Setrlimit(unix.RLIMIT_CORE, &unix.Rlimit{})
	if err := seccomp.LoadFilter(seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionAllow,
		Syscalls:      []seccomp.SyscallGroup{{Action: seccomp.ActionKillProcess, Names: []string{"seccomp"}}},
	}}); err != nil {
		panic(err)
	}
}

func TestAChildKilledByASystemCallFilterIsReportedAsSuch(t *testing.T) {
	_, atStart := NewPool(Options{Program: inRole(t, thisBinary(t), "filtered")})
	_, later := newPool(t, Options{Program: inRole(t, thisBinary(t), "filtered-later")}).
		Play(t.Context(), "", against(t, deciding("")))
	for _, err := range []error{atStart, later} {
		if err == nil || !strings.Contains(err.Error(), "SIGSYS") ||
			!strings.Contains(err.Error(), "SystemCallFilter") {
			t.Errorf("got %v", err)
		}
	}
}
