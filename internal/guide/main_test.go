package guide_test

import (
	"os"
	"testing"

	"github.com/football-code-arena/arena/internal/sandbox"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}
