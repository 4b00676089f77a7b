// Command bosses measures the bosses, and prints the tables of docs/bosses.md and docs/leagues.md.
//
//	go run ./tools/bosses [-league L] [-tables bosses|tricks|leads] [-pairs N] [-from LEVEL] [-upto LEVEL]
//
// Run it from the repository's root. Only the CPU times depend on the machine.
package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/sandbox"
)

type options struct {
	league, tables    string
	pairs, trickPairs int
	from, upTo        int
}

func (o options) wants(tables string) bool { return o.tables == "" || o.tables == tables }

func main() {
	sandbox.RunIfChild()
	var o options
	flag.StringVar(&o.league, "league", "", "only this league")
	flag.StringVar(&o.tables, "tables", "", "only one kind: bosses, tricks or leads")
	flag.IntVar(&o.pairs, "pairs", 100, "pairs between a boss and the one below")
	flag.IntVar(&o.trickPairs, "trick-pairs", 30, "pairs between a trick and the last boss")
	flag.IntVar(&o.from, "from", 1, "leave out the bosses below this level")
	flag.IntVar(&o.upTo, "upto", 99, "leave out the bosses above this level")
	flag.Parse()
	if err := run(o); err != nil {
		fmt.Fprintln(os.Stderr, "bosses:", err)
		os.Exit(1)
	}
}

func run(o options) error {
	knownLeague := o.league == "" || game.FindLeague(o.league) != nil
	knownTables := slices.Contains([]string{"", "bosses", "tricks", "leads"}, o.tables)
	if !knownLeague || !knownTables || min(o.pairs, o.trickPairs, o.from) < 1 || o.upTo < o.from {
		flag.Usage()
		return fmt.Errorf("cannot measure %+v", o)
	}
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		return err
	}
	defer pool.Close()
	for _, league := range game.Leagues {
		if o.league != "" && o.league != league.Name {
			continue
		}
		bosses, on := bots.Of(league), ground{pool: pool, league: league}
		bosses = bosses[:min(len(bosses), o.upTo)]
		last := bosses[len(bosses)-1]
		tricks, err := tricksFor(last)
		if err == nil && o.wants("bosses") && o.from <= len(bosses) {
			err = on.printBosses(bosses, o.from, o.pairs)
		}
		if err == nil && o.wants("tricks") && len(tricks) > 0 {
			err = on.printTricks(last, tricks, o.trickPairs)
		}
		if err == nil && o.wants("leads") && len(tricks) > 0 {
			err = on.printLeads(last, tricks, o.trickPairs)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

func printHead(title string, cells ...string) {
	fmt.Printf("\n### %s\n\n", title)
	printRow(cells...)
	fmt.Println(strings.Repeat("|---", len(cells)) + "|")
}
