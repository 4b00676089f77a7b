//go:build linux

// Package e2e tests the installed binary from outside: real processes, real signals, real curl.
package e2e

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"

	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
)

var binary string

func TestMain(m *testing.M) { os.Exit(installAndRun(m)) }

func installAndRun(m *testing.M) int {
	bin, err := os.MkdirTemp("", "arena-e2e")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	install := exec.Command("go", "install", "./cmd/arena")
	install.Dir, install.Env = "..", append(os.Environ(), "GOBIN="+bin)
	if out, err := install.CombinedOutput(); err != nil {
		fmt.Printf("go install: %v\n%s", err, out)
		return 1
	}
	binary = filepath.Join(bin, "arena")
	return m.Run()
}

// folder is a working folder, empty at first, with the settings that every command run in it gets.
type folder struct {
	t   testing.TB
	dir string
	env []string
}

func newFolder(t testing.TB, where store.Location) folder {
	f := folder{t: t, dir: t.TempDir()}
	if where.URL != "" {
		f.env = []string{"ARENA_DB=" + where.URL}
	} else if where.Dir != "" {
		f.env = []string{"ARENA_DATA=" + where.Dir}
	}
	return f
}

func (f folder) command(args ...string) *exec.Cmd {
	command := exec.Command(binary, args...)
	command.Dir, command.Env = f.dir, append([]string{"LANG=C"}, f.env...)
	return command
}

// run returns what a successful command prints.
func (f folder) run(args ...string) string {
	f.t.Helper()
	command, stderr := f.command(args...), new(bytes.Buffer)
	command.Stderr = stderr
	out, err := command.Output()
	if err != nil {
		f.t.Fatalf("arena %v: %v\n%s%s", args, err, out, stderr)
	}
	return string(out)
}

func runJSON[T any](f folder, args ...string) (value T) {
	f.t.Helper()
	if err := json.Unmarshal([]byte(f.run(append(args, "--json")...)), &value); err != nil {
		f.t.Fatal(err)
	}
	return value
}

func (f folder) write(name, content string) {
	f.t.Helper()
	if err := os.WriteFile(filepath.Join(f.dir, name), []byte(content), 0o600); err != nil {
		f.t.Fatal(err)
	}
}

// process is a running server or worker.
type process struct {
	servertest.Client
	command *exec.Cmd
	logFile string
}

func (f folder) start(args ...string) (*process, *bufio.Reader) {
	f.t.Helper()
	log, err := os.CreateTemp(f.t.TempDir(), "log")
	if err != nil {
		f.t.Fatal(err)
	}
	defer log.Close()
	p := &process{Client: servertest.Client{T: f.t}, command: f.command(args...), logFile: log.Name()}
	p.command.Stderr = log
	p.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	stdout, err := p.command.StdoutPipe()
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() {
		if p.kill(); f.t.Failed() {
			f.t.Logf("log of arena %v:\n%.4000s", args, p.log())
		}
	})
	return p, bufio.NewReader(stdout)
}

func (f folder) serve(flags ...string) *process {
	f.t.Helper()
	p, stdout := f.start(append([]string{"serve", "--addr", "127.0.0.1:0"}, flags...)...)
	line, err := stdout.ReadString('\n')
	if err != nil {
		f.t.Fatalf("the server did not start: %v", err)
	}
	p.URL = regexp.MustCompile(`http://\S+`).FindString(line)
	return p
}

func (f folder) newTeam(server *process, name string) servertest.Team {
	f.t.Helper()
	return server.As(runJSON[team.Credentials](f, "admin", "team", "create", name))
}

func (p *process) log() string {
	log, _ := os.ReadFile(p.logFile)
	return string(log)
}

func (p *process) kill() {
	_ = p.command.Process.Kill() // it may have ended already
	_ = p.command.Wait()
}

// stop asks the process to end, and expects it to do so cleanly.
func (p *process) stop() {
	p.T.Helper()
	if err := p.command.Process.Signal(syscall.SIGTERM); err != nil {
		p.T.Fatal(err)
	}
	if err := p.command.Wait(); err != nil {
		p.T.Fatalf("after SIGTERM: %v", err)
	}
}
