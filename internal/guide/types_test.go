package guide_test

import (
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/cli"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/testenv"
)

func typeCheck(t *testing.T, dir string, args ...string) {
	t.Helper()
	testenv.Program(t, "node")
	installed, _ := filepath.Abs("../../node_modules/.bin/tsc")
	tsc := exec.Command(testenv.Program(t, "tsc", installed), args...)
	tsc.Dir = dir
	if output, err := tsc.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestAStarterFolderChecksCleanlyAndCatchesAMistake(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if cli.Main([]string{"init", dir}, io.Discard, io.Discard) != 0 {
		t.Fatal("init failed")
	}
	for i, source := range blocks(t, guide.Markdown(locale.English, base, game.Lowest()), "js") {
		write(t, dir, fmt.Sprintf("example%d.js", i), source)
	}
	for _, league := range game.Leagues {
		write(t, dir, league.Name+".js", bots.Starter(league))
	}
	write(t, dir, "mistaken.js", `/** @param {View} view  @returns {Decision} */
		function decide(view) {
			// @ts-expect-error
			view.ball.position;
			// @ts-expect-error
			return { orders: [{ player: 1, kick: view.ball.pos }] };
		}`)
	typeCheck(t, dir, "-p", "jsconfig.json")
}

// An object literal may have neither a field too many nor one too few, so the types cannot drift either way.
func TestTheTypesAreThoseOfWhatABotReallySees(t *testing.T) {
	t.Parallel()
	globals := play(t, game.Lowest(), `const names = o => Object.fromEntries(Object.getOwnPropertyNames(o).map(name => [name, 0]));
		console.log(JSON.stringify([names(arena), names(arena.draw), arena.opsLeft()]));
		function decide() { return { orders: [] } }`, nil).Bots[game.Home].Logs[0].Text
	dir := t.TempDir()
	write(t, dir, "arena.d.ts", guide.Types)
	write(t, dir, "bot.ts", fmt.Sprintf(`const loose: View = %s;
		const owned: View = %s;
		const decision: Decision = %s;
		const globals: [Record<keyof typeof arena, 0>, Record<keyof typeof arena.draw, 0>, ReturnType<typeof arena.opsLeft>] = %s;`,
		realView(t, game.Lowest(), "true"), realView(t, game.Highest(), "view.ball.owner"),
		blocks(t, guide.Markdown(locale.English, base, game.Highest()), "json")[1], globals))
	typeCheck(t, dir, "--strict", "--noEmit", "--skipDefaultLibCheck", "--lib", "es2023,dom", "arena.d.ts", "bot.ts")
}
