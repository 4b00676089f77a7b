package queue

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestOfficialStepsRestOnlyWhileATournamentIsPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var way rightOfWay
		expect := func(lane Lane, work, total time.Duration) {
			t.Helper()
			began := time.Now()
			err := way.run(t.Context(), lane, func() error {
				time.Sleep(work)
				return nil
			})
			if took := time.Since(began); err != nil || took != total {
				t.Errorf("%v in the %s lane took %v, %v", work, lane, took, err)
			}
		}
		const quick = 100 * time.Millisecond
		expect(OfficialLane, quick, quick)
		go expect(TournamentLane, time.Minute, time.Minute)
		expect(OfficialLane, quick, (1+restFactor)*quick)
		expect(SlowLane, 10*time.Second, 10*time.Second+longestRest)
		expect(CompareLane, quick, quick)
		time.Sleep(time.Minute)
		expect(OfficialLane, quick, quick)
	})
}
