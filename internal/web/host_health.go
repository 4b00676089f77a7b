package web

import (
	"net/http"
	"os"
	"time"

	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/queue"
)

type healthView struct {
	host.Health
	Official, Tournament, Comparisons int
}

func (s *site) showHealth(v *visit) error {
	health, err := s.Machine.Health(v.ctx)
	if err != nil {
		return err
	}
	return v.render("host-health", healthView{
		Health: health, Official: health.Tasks[queue.OfficialLane] + health.Tasks[queue.SlowLane],
		Tournament:  health.Tasks[queue.TournamentLane] + health.Tasks[queue.SlowTournamentLane],
		Comparisons: health.Tasks[queue.CompareLane],
	})
}

func (s *site) sendBackup(v *visit) error {
	v.takeTime()
	return s.Machine.Backup(v.ctx, v.actor(), func(file *os.File) {
		v.attach(time.Now().Format("arena-2006-01-02-1504.db"), "application/vnd.sqlite3")
		http.ServeContent(v.w, v.r, "", time.Time{}, file)
	})
}
