package bots_test

import (
	"regexp"
	"slices"
	"testing"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
)

func TestEveryBossIsFoundByItsKeyAndHasTextInBothLanguages(t *testing.T) {
	for _, boss := range bots.Bosses {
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
	for _, key := range []string{"", "wood-0", "wood-7", "tutorial"} {
		if boss, ok := bots.FindBoss(key); ok {
			t.Errorf("FindBoss(%q) gave %s", key, boss.Key)
		}
	}
}

func TestRatingsRiseFromAThousand(t *testing.T) {
	if len(bots.Bosses) != 6 || bots.Bosses[0].Rating != 1000 {
		t.Fatalf("%d bosses, starting at %v", len(bots.Bosses), bots.Bosses[0].Rating)
	}
	for i, boss := range bots.Bosses[1:] {
		if below := bots.Bosses[i]; boss.Rating <= below.Rating {
			t.Errorf("%s is rated %v, and %s %v", boss.Key, boss.Rating, below.Key, below.Rating)
		}
	}
}

func TestBossesUseOnlyArithmeticThatEveryEngineAgreesOn(t *testing.T) {
	exact := []string{"Math.sqrt", "Math.min", "Math.max", "Math.abs", "Math.floor"}
	for _, boss := range bots.Bosses {
		for _, use := range regexp.MustCompile(`Math\.?\w*|\*\*`).FindAllString(boss.Source, -1) {
			if !slices.Contains(exact, use) {
				t.Errorf("%s uses %s", boss.Key, use)
			}
		}
	}
}
