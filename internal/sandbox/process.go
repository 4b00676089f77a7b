package sandbox

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
)

// A process is a parent's hold on one child.
type process struct {
	cmd    *exec.Cmd
	input  io.Writer
	output *bufio.Reader
	stderr head
	ended  sync.Once

	greeting *greeting
	billed   time.Duration // CPU time that earlier jobs have accounted for

	tenant string
	expiry *time.Timer // while it is idle
}

// head keeps the start of a stream, where a Go program says why it died.
type head struct{ text []byte }

func (h *head) Write(p []byte) (int, error) {
	const limit = 2000
	h.text = append(h.text, p[:min(len(p), limit-len(h.text))]...)
	return len(p), nil
}

// start returns as soon as the process exists. A job can be sent at once, and waits in the pipe.
func start(command []string, environment ...string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], append(command[1:len(command):len(command)], childArgument)...)}
	if command[0] == runningProgram {
		p.cmd.Args[0] = os.Args[0]
	}
	// One core for one match, and nothing of the parent's, whose environment may hold a database's password.
	// With this GOGC, a child that plays one match seldom has to collect.
	p.cmd.Env = append([]string{"GOMAXPROCS=1", "GOGC=300", "TZ=UTC0"}, environment...)
	p.cmd.SysProcAttr = childAttributes()
	p.cmd.Stderr = &p.stderr
	input, err := p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	p.input, p.output = input, bufio.NewReader(output)
	return p, p.cmd.Start()
}

func (p *process) kill() { _ = p.cmd.Process.Kill() } // it fails only if the child has ended

// end kills and reaps the child. Only whoever holds the process may call it.
func (p *process) end() {
	p.ended.Do(func() {
		p.kill()
		_ = p.cmd.Wait() // ProcessState says how it ended
	})
}

func (p *process) greet() error {
	if p.greeting != nil {
		return nil
	}
	var m message
	if err := receive(p.output, maxMessage, &m); err != nil {
		return err
	}
	if p.greeting = m.Greeting; p.greeting == nil {
		return errors.New("it sent no greeting")
	}
	return nil
}

// A loss is the end of a child in the middle of a job.
type loss struct {
	cause   error
	state   *os.ProcessState
	stderr  string
	during  match.Call // if the job was narrated
	cpu     time.Duration
	crashed bool // it ended itself, rather than being killed
}

func (l *loss) Error() string {
	reason, _, _ := strings.Cut(l.stderr, "\n")
	text := fmt.Sprintf("the match process ended (%s): %v %s", ending(l.state, l.stderr), l.cause, reason)
	return strings.TrimSpace(text)
}

// ending says how a child ended and, where a signal points to one, the likely cause.
func ending(state *os.ProcessState, stderr string) string {
	if strings.Contains(state.String(), "bad system call") || strings.HasPrefix(stderr, "SIGSYS") {
		return "SIGSYS, bad system call: a system-call filter around this program probably killed it, such as systemd's " +
			"SystemCallFilter; docs/sandbox.md lists the calls to allow"
	}
	return state.String()
}

// reason reads the Go runtime's last words.
func (l *loss) reason() game.Reason {
	switch {
	case strings.Contains(l.stderr, "stack overflow"):
		return game.Stack
	case strings.Contains(l.stderr, "out of memory") || strings.Contains(l.stderr, "cannot allocate memory") ||
		strings.Contains(l.stderr, "OOM"):
		return game.Memory
	default:
		return game.Exception
	}
}

// do runs a job to its outcome. After a loss the child is gone.
func (p *process) do(ctx context.Context, j *job) (*message, *loss) {
	spare := context.AfterFunc(ctx, p.kill)
	outcome, during, err := p.converse(j)
	if !spare() {
		err = context.Cause(ctx)
	}
	if err == nil {
		return outcome, nil
	}
	p.end()
	state := p.cmd.ProcessState
	const goCrash = 2 // the exit code of a panic or a fatal error
	return nil, &loss{
		cause: err, state: state, stderr: string(p.stderr.text), during: during,
		cpu:     max(0, state.UserTime()+state.SystemTime()-p.billed),
		crashed: state.ExitCode() == goCrash && !bytes.HasPrefix(p.stderr.text, []byte("SIGSYS")),
	}
}

func (p *process) converse(j *job) (outcome *message, during match.Call, err error) {
	if err := errors.Join(send(p.input, j), p.greet()); err != nil {
		return nil, during, err
	}
	limit := uint32(maxMessage)
	if j.Trace != nil || j.Profile != nil {
		limit = maxTracedMessage
	}
	for {
		m := new(message)
		if err := receive(p.output, limit, m); err != nil {
			return nil, during, err
		}
		if m.Report != nil {
			if m.Frames, err = receiveBlock(p.output, maxMessage); err != nil {
				return nil, during, err
			}
		}
		if m.Call == nil || !j.Narrate || !isSide(m.Call.Side) || !isTick(m.Call.Tick) {
			return m, during, vet(j, m)
		}
		during = *m.Call
	}
}
