//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// These benchmarks are `make load`. Each starts its own server on loopback, and stops by itself.

const classSize = 200

// enrol imports a class, and has each team publish a bot of its own.
func enrol(f folder, server *process, size int, bot func(n int) string) []servertest.Team {
	roster := "name\n"
	for n := range size {
		roster += fmt.Sprintf("team %d\n", n)
	}
	f.write("roster.csv", roster)
	var class []servertest.Team
	for n, credentials := range runJSON[[]team.Credentials](f, "admin", "team", "import", "roster.csv") {
		class = append(class, server.As(credentials))
		class[n].Publish(bot(n))
	}
	return class
}

// tutorialWeight is the tutorial with the lines of its pitch moved a little, so that teams differ.
func tutorialWeight(n int) string {
	return strings.Replace(bots.Tutorial, "function decide(view) {",
		fmt.Sprintf("function decide(view) { view.field.width += %d / 50;", n-classSize/2), 1)
}

type latencies []time.Duration

func (l latencies) percentile(p int) float64 {
	if len(l) == 0 {
		return 0
	}
	slices.Sort(l)
	return float64(l[(len(l)-1)*p/100].Microseconds()) / 1000
}

// timePages asks for each path many times, and reports how long it took under its name.
func timePages(b *testing.B, client servertest.Client, requests int, paths map[string]string) {
	for name, path := range paths {
		var times latencies
		for range requests {
			began := time.Now()
			client.Get(path).Expect(http.StatusOK)
			times = append(times, time.Since(began))
			time.Sleep(20 * time.Millisecond)
		}
		b.ReportMetric(times.percentile(50), name+"-p50-ms")
		b.ReportMetric(times.percentile(95), name+"-p95-ms")
	}
}

// simulateEvery has each team simulate at an interval, starting at a random moment, and returns the times by status.
func simulateEvery(class []servertest.Team, interval, length time.Duration) map[int]latencies {
	var mu sync.Mutex
	var agents sync.WaitGroup
	byStatus, end := map[int]latencies{}, time.Now().Add(length)
	for _, me := range class {
		agents.Go(func() {
			for time.Sleep(rand.N(interval)); time.Now().Before(end); {
				began := time.Now()
				reply := me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":{"kind":"boss","key":"wood-1"}}`)
				mu.Lock()
				byStatus[reply.Status] = append(byStatus[reply.Status], time.Since(began))
				mu.Unlock()
				if reply.Status == http.StatusOK {
					time.Sleep(time.Until(servertest.Decode[apitypes.Simulation](reply).NextSimulateAt))
				}
				time.Sleep(interval - time.Since(began))
			}
		})
	}
	agents.Wait()
	return byStatus
}

// watchMemory returns a function that reports the peak of the server and its children together. The sum of resident
// sizes counts the shared binary once for each process; the sum of proportional sizes counts it once.
func watchMemory(b *testing.B, server *process) (report func()) {
	peaks, field := map[string]int{}, regexp.MustCompile(`(?m)^(Rss|Pss): +(\d+)`)
	stop := store.Repeatedly(250*time.Millisecond, func() {
		pids := []string{strconv.Itoa(server.command.Process.Pid)}
		lists, _ := filepath.Glob("/proc/" + pids[0] + "/task/*/children")
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			pids = append(pids, strings.Fields(string(children))...)
		}
		sums := map[string]int{}
		for _, pid := range pids {
			rollup, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup") // it may just have ended
			for _, found := range field.FindAllStringSubmatch(string(rollup), -1) {
				kilobytes, _ := strconv.Atoi(found[2])
				sums[found[1]] += kilobytes
			}
		}
		for name, sum := range sums {
			peaks[name] = max(peaks[name], sum)
		}
		peaks["processes"] = max(peaks["processes"], len(pids))
	})
	return func() {
		stop()
		b.ReportMetric(float64(peaks["Rss"]>>10), "peak-RSS-MB")
		b.ReportMetric(float64(peaks["Pss"]>>10), "peak-PSS-MB")
		b.ReportMetric(float64(peaks["processes"]), "processes")
	}
}

// watchSteal returns a function that reports the share of the cores that a virtual machine's host has kept for others.
// More than a few percent spoils a run.
func watchSteal(b *testing.B) (report func()) {
	read := func() (stolen, all float64) {
		stat, err := os.ReadFile("/proc/stat")
		if err != nil {
			b.Fatal(err)
		}
		for _, field := range strings.Fields(string(stat))[1:9] { // steal is the last of these
			stolen, _ = strconv.ParseFloat(field, 64)
			all += stolen
		}
		return stolen, all
	}
	stolenBefore, allBefore := read()
	return func() {
		stolen, all := read()
		b.ReportMetric(100*(stolen-stolenBefore)/(all-allBefore), "stolen-%")
	}
}

func reportSimulations(b *testing.B, byStatus map[int]latencies) {
	for status, times := range byStatus {
		b.ReportMetric(float64(len(times)), fmt.Sprintf("%d-count", status))
		for _, p := range []int{50, 95, 100} {
			b.ReportMetric(times.percentile(p), fmt.Sprintf("%d-p%d-ms", status, p))
		}
	}
}

const officialMatches = "SELECT COUNT(*) FROM matches WHERE kind <> 'simulation'"

func BenchmarkClassSimulatingWhileTheLadderRuns(b *testing.B) {
	for _, interval := range []time.Duration{10 * time.Second, 3 * time.Second} {
		b.Run(fmt.Sprint("every ", interval), func(b *testing.B) {
			where := storetest.SQLite(b)
			f := newFolder(b, where)
			server := f.serve()
			defer watchMemory(b, server)()
			class, raw := enrol(f, server, classSize, tutorialWeight), storetest.Raw(b, where)
			before := storetest.Count(b, raw, officialMatches)
			defer watchSteal(b)()
			reportSimulations(b, simulateEvery(class, interval, time.Minute))
			b.ReportMetric(float64(storetest.Count(b, raw, officialMatches)-before), "official-matches")
			b.ReportMetric(float64(storetest.Count(b, raw, "SELECT COUNT(*) FROM tasks")), "series-still-pending")
		})
	}
}

func BenchmarkNewcomerAmongSlowTeams(b *testing.B) {
	f := newFolder(b, store.Location{})
	server := f.serve()
	enrol(f, server, 4, func(int) string { return slowBot })
	time.Sleep(30 * time.Second)
	me := f.newTeam(server, "newcomer")
	reportSimulations(b, simulateEvery([]servertest.Team{me}, 3*time.Second, 20*time.Second))
	me.Publish(bots.Tutorial)
	timeUntil(b, "s-to-a-rank", func() bool { return me.Status().Ladder.Rank != nil })
}

func timeUntil(b *testing.B, unit string, done func() bool) {
	began := time.Now()
	servertest.Eventually(b, unit, done)
	b.ReportMetric(time.Since(began).Seconds(), unit)
}

// Each time is from the step before it.
func BenchmarkStrongBotOnAnEmptyServer(b *testing.B) {
	for n, league := range game.Leagues {
		b.Run(league.Name, func(b *testing.B) {
			f := newFolder(b, store.Location{})
			me, last := f.newTeam(f.serve(), "strong"), bots.Next(league, len(bots.All))
			me.PublishIn(league.Name, last.Source)
			timeUntil(b, "s-to-a-result", func() bool {
				return strings.Contains(me.Get("/api/agent/matches").Body, "replayUrl")
			})
			timeUntil(b, "s-more-to-a-rank", func() bool {
				place := me.Status().Leagues[n].Ladder
				return place != nil && place.Rank != nil
			})
			timeUntil(b, "s-more-to-every-challenge", func() bool {
				challenge := me.Status().Leagues[n].Challenge
				return challenge.Boss == last.Key && challenge.Status != "running"
			})
		})
	}
}

// Each tournament is timed beside the estimate that its host would see, once the newcomers' placement is over.
func BenchmarkTournaments(b *testing.B) {
	bosses := bots.Of(game.Lowest())
	for _, event := range []struct {
		name  string
		teams int
		bot   func(n int) string
		plan  tournament.Plan
	}{
		{"light Swiss", classSize, tutorialWeight, tournament.Plan{Format: bracket.Swiss, Rounds: 9}},
		{"bosses' knockout", 16, func(n int) string {
			return bosses[n%len(bosses)].Source + fmt.Sprintf("\n// %d", n/len(bosses))
		}, tournament.Plan{Format: bracket.Knockout}},
	} {
		b.Run(event.name, func(b *testing.B) {
			where := storetest.SQLite(b)
			f := newFolder(b, where)
			server := f.serve()
			defer watchMemory(b, server)()
			enrol(f, server, event.teams, event.bot)
			raw := storetest.Raw(b, where)
			for quiet := 0; quiet < 3; time.Sleep(time.Second) {
				const awaited = "SELECT COUNT(*) FROM series WHERE finished_at = 0 AND priority = $1"
				if quiet++; storetest.Count(b, raw, awaited, series.Awaited) > 0 {
					quiet = 0
				}
			}
			organiser, plan := servertest.Records(b, where).Organiser, event.plan
			forecast, err := organiser.Forecast(b.Context(), plan, runtime.NumCPU())
			if err != nil {
				b.Fatal(err)
			}
			b.ReportMetric(forecast.Duration.Seconds(), "s-estimated")
			b.ReportMetric(float64(forecast.Matches), "matches")

			defer watchSteal(b)()
			plan.Name = "Cup"
			id, err := organiser.Create(b.Context(), plan)
			if err != nil {
				b.Fatal(err)
			}
			timeUntil(b, "s", func() bool {
				time.Sleep(500 * time.Millisecond)
				reply := server.Get("/api/tournaments/" + id + "?round=0")
				return servertest.Decode[apitypes.Tournament](reply).Status == "finished"
			})
		})
	}
}

// slowBot compares long strings, which takes CPU that ops do not count: several seconds a match.
const slowBot = `const a = "a".repeat(1e6), b = "a".repeat(1e6); let same;
function decide() { for (let i = 0; i < 200; i++) same = a === b; return { orders: [] } }`
