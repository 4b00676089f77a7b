package bots_test

import (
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
