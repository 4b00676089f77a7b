package agent

import (
	"reflect"
	"slices"
	"testing"

	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// A field of any depth counts, so a new dependency cannot bring one of these in unseen.
func TestNothingThatAKeyReachesCanPublishOrChangeAnAccount(t *testing.T) {
	forbidden := []reflect.Type{
		reflect.TypeFor[team.Publisher](), reflect.TypeFor[team.Accounts](), reflect.TypeFor[tournament.Organiser](),
	}
	seen := map[reflect.Type]bool{}
	var walk func(path string, of reflect.Type)
	walk = func(path string, of reflect.Type) {
		if of.Kind() == reflect.Pointer {
			of = of.Elem()
		}
		if slices.Contains(forbidden, of) {
			t.Errorf("%s is a %s", path, of)
		}
		if of.Kind() == reflect.Struct && !seen[of] {
			seen[of] = true
			for field := range of.Fields() {
				walk(path+"."+field.Name, field.Type)
			}
		}
	}
	if walk("Service", reflect.TypeFor[Service]()); !seen[reflect.TypeFor[team.Drafts]()] {
		t.Error("the walk did not reach the drafts")
	}
}
