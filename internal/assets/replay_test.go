package assets

import "testing"

// In this match the ball rolls into the goal in tick 2, and is kicked from the centre in tick 3.
const replayScript = `
import { Replay } from "../viewer/replay";
const frames = [56, 58, 60, 28, 26].map((x, tick) => ({ tick, ball: [x, 20], owner: null, home: [[x - 10, 20]], away: [] }));
const events = [
	{ tick: 0, type: "kickoff", side: null },
	{ tick: 2, type: "goal", side: "home", score: { home: 1, away: 0 } },
	{ tick: 3, type: "kickoff", side: "away" },
];
window.replay = new Replay({ events, field: { length: 60, width: 40, runSpeed: 4 } }, frames);`

func TestAReplayMovesSmoothlyExceptAcrossAKickOff(t *testing.T) {
	page := openPage(t, withFiles(t, map[string]string{"browser/pages/test.ts": replayScript}), "")
	page.Await(`Boolean(window.replay)`, "true")
	for expression, want := range map[string]string{
		"replay.sceneAt(0.25).ball":                                       "56.5,20,0",
		"replay.sceneAt(1.5).home[0].at":                                  "49,20",
		"replay.sceneAt(2.9).ball":                                        "60,20,0",
		"replay.sceneAt(4).ball":                                          "26,20,0",
		"replay.sceneSeenAt(2).ball":                                      "58,20,0",
		"replay.sceneSeenAt(3).ball":                                      "30,20,0",
		"replay.sceneSeenAt(3).owner.side":                                "away",
		"[0, 1, 3].map((tick) => replay.sceneAt(tick).home[0].sprinting)": "false,true,false", // a kick-off is no sprint
		"replay.trailAt(2).map(([x]) => x)":                               "58,56",
		"replay.trailAt(4).map(([x]) => x)":                               "26,28",
	} {
		if got := page.Eval(expression); got != want {
			t.Errorf("%s is %s, want %s", expression, got, want)
		}
	}
}
