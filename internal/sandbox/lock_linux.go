package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/landlock-lsm/go-landlock/landlock"
	"golang.org/x/sys/unix"
)

// runningProgram is this very build, even after an upgrade has replaced its file.
const runningProgram = "/proc/self/exe"

// maxData caps a child's writable memory, touched or not. The bots' two regions take 128 MB of it.
const maxData = 640 << 20

// childAttributes keeps a terminal's Ctrl-C from children, so that a server can finish its matches.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
}

// lockDown leaves this process its pipes, its memory and its clocks. It says what it could not take away.
// A command's output, unlike a child's, may have been sent to a file, which must then be free to grow.
func lockDown(isCommand bool) (missing string) {
	// The first timer opens the runtime's poller, which could not be done afterwards.
	time.AfterFunc(time.Hour, func() {}).Stop()
	// Both are courtesies: a name for process listings, and to be the first to go when memory runs out.
	_ = os.WriteFile("/proc/self/comm", []byte(filepath.Base(os.Args[0])), 0)
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("500"), 0)

	// Landlock only backs the filter up, and many kernels and containers lack it, so its absence alone is no news.
	noLandlock := landlock.V1.RestrictPaths()
	err := limitResources(isCommand)
	if noFilter := seccomp.LoadFilter(filter(isCommand)); noFilter != nil {
		err = errors.Join(err, fmt.Errorf("seccomp: %w", noFilter), noLandlock)
	}
	if err != nil {
		return strings.ReplaceAll(err.Error(), "\n", "; ")
	}
	return ""
}

func limitResources(isCommand bool) error {
	limits := map[int]uint64{
		unix.RLIMIT_DATA: maxData, unix.RLIMIT_CORE: 0, unix.RLIMIT_FSIZE: 0, unix.RLIMIT_NOFILE: 0,
	}
	if instrumented {
		delete(limits, unix.RLIMIT_DATA)
	}
	if isCommand {
		delete(limits, unix.RLIMIT_FSIZE)
	}
	for resource, most := range limits {
		var limit unix.Rlimit
		if err := unix.Getrlimit(resource, &limit); err != nil {
			return fmt.Errorf("rlimit: %w", err)
		}
		most = min(most, limit.Max)
		if err := unix.Setrlimit(resource, &unix.Rlimit{Cur: most, Max: most}); err != nil {
			return fmt.Errorf("rlimit: %w", err)
		}
	}
	return nil
}

// filter allows what Go's runtime needs, and fails every other system call with EPERM.
func filter(isCommand bool) seccomp.Filter {
	when := func(name string, operation seccomp.Operation, firstArgument uint64) seccomp.NameWithConditions {
		condition := seccomp.Condition{Operation: operation, Value: firstArgument}
		return seccomp.NameWithConditions{Name: name, Conditions: []seccomp.Condition{condition}}
	}
	conditional := []seccomp.NameWithConditions{
		when("clone", seccomp.BitsSet, unix.CLONE_THREAD),
		when("tgkill", seccomp.Equal, uint64(os.Getpid())),
		when("prctl", seccomp.Equal, unix.PR_SET_VMA),
	}
	if isCommand { // Input asks how many bytes are waiting
		conditional = append(conditional, seccomp.NameWithConditions{
			Name: "ioctl", Conditions: []seccomp.Condition{{Argument: 1, Operation: seccomp.Equal, Value: unix.TIOCINQ}},
		})
	}
	return seccomp.Filter{NoNewPrivs: true, Flag: seccomp.FilterFlagTSync, Policy: seccomp.Policy{
		DefaultAction: seccomp.ActionErrno,
		Syscalls: []seccomp.SyscallGroup{{
			// glibc falls back to clone, whose flags a filter can see, only on ENOSYS.
			Action: seccomp.ActionErrno | seccomp.Action(unix.ENOSYS),
			Names:  []string{"clone3"},
		}, {
			Action: seccomp.ActionAllow,
			Names: []string{
				"read", "write", "mmap", "munmap", "madvise", "futex", "nanosleep", "sched_yield", "epoll_pwait",
				"clock_gettime", "getrusage", "getpid", "gettid", "rt_sigaction", "rt_sigprocmask", "rt_sigreturn",
				"sigaltstack", "restart_syscall", "exit", "exit_group",
				"mprotect", "set_robust_list", "rseq", // for glibc, which a build with cgo links
			},
			NamesWithCondtions: conditional,
		}},
	}}
}
