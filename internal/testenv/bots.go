package testenv

import (
	"embed"
	"testing"
)

//go:embed testdata
var samples embed.FS

// Bot returns the source of a sample bot that several packages' tests play, such as "chase" or "styles/vec_wings".
func Bot(t testing.TB, name string) string {
	t.Helper()
	source, err := samples.ReadFile("testdata/" + name + ".js")
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}
