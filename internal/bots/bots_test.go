package bots_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
)

func TestEveryBossIsFoundByItsKeyAndHasTextInBothLanguages(t *testing.T) {
	for _, boss := range bots.All {
		if found, ok := bots.FindBoss(boss.Key); !ok || found != boss {
			t.Errorf("FindBoss(%q) gave %q, %v", boss.Key, found.Key, ok)
		}
		for _, text := range []locale.Message{boss.Name(), boss.Lesson()} {
			if english := text.In(locale.English); english == text.ID || english == text.In(locale.Chinese) {
				t.Errorf("%s lacks a language", text.ID)
			}
		}
	}
}

func TestAnUnknownKeyFindsNoBoss(t *testing.T) {
	for _, key := range []string{"", "wood-0", "wood-99", "tutorial"} {
		if boss, ok := bots.FindBoss(key); ok {
			t.Errorf("FindBoss(%q) gave %s", key, boss.Key)
		}
	}
}

func TestRatingsRiseFromAThousandInEachLeague(t *testing.T) {
	for i, boss := range bots.All {
		if boss.Level == 1 && boss.Rating != 1000 || boss.Level > 1 && boss.Rating <= bots.All[i-1].Rating {
			t.Errorf("%s is rated %v", boss.Key, boss.Rating)
		}
	}
}

func TestReleasedAnchorsKeepTheirRatings(t *testing.T) {
	for i, want := range []float64{1000, 1440, 1830, 2110, 2430, 3730} {
		if boss := bots.Of(&game.Wood)[i]; boss.Rating != want {
			t.Errorf("%s is rated %v, want %v", boss.Key, boss.Rating, want)
		}
	}
}

func TestBossesUseOnlyArithmeticThatEveryEngineAgreesOn(t *testing.T) {
	exact := []string{"Math.sqrt", "Math.min", "Math.max", "Math.abs", "Math.floor"}
	for _, boss := range bots.All {
		for _, use := range regexp.MustCompile(`Math\.?\w*|\*\*`).FindAllString(boss.Source, -1) {
			if !slices.Contains(exact, use) {
				t.Errorf("%s uses %s", boss.Key, use)
			}
		}
	}
}

func TestEveryStarterGivesItsViewAType(t *testing.T) {
	for _, league := range game.Leagues {
		if !strings.Contains(bots.Starter(league), "/** @param {View} view */\nfunction decide(view)") {
			t.Errorf("%s's does not", league.Name)
		}
	}
	if hash := script.Hash(bots.FirstTutorial); hash != "1683efa451e382bdfba889c0a8ec14e1145d0d3af27489ed579b570772defed1" {
		t.Errorf("the first release's tutorial is no longer recognised: %s", hash)
	}
}
