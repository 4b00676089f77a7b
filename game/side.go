package game

import (
	"encoding/json"
	"fmt"
)

// Side is one of the two teams. Home and Away index per-side arrays.
type Side int8

// The sides. Nobody is the winner of a draw, and is null in JSON.
const (
	Nobody Side = iota - 1
	Home
	Away
)

// Sides lists both, for ranging over.
var Sides = [2]Side{Home, Away}

// Other returns the opposing side.
func (s Side) Other() Side { return 1 - s }

// sign is the direction of attack along x.
func (s Side) sign() float64 { return float64(1 - 2*s) }

func (s Side) String() string {
	switch s {
	case Home:
		return "home"
	case Away:
		return "away"
	default:
		return ""
	}
}

// ParseSide is the inverse of String: anything but "home" and "away" is Nobody.
func ParseSide(name string) Side {
	for _, side := range Sides {
		if side.String() == name {
			return side
		}
	}
	return Nobody
}

// MarshalJSON writes "home", "away" or null.
func (s Side) MarshalJSON() ([]byte, error) {
	if s != Home && s != Away {
		return []byte("null"), nil
	}
	return []byte(`"` + s.String() + `"`), nil
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *Side) UnmarshalJSON(data []byte) error {
	var name string
	if err := json.Unmarshal(data, &name); err != nil {
		return err
	}
	if *s = ParseSide(name); *s == Nobody && name != "" {
		return fmt.Errorf("unknown side %q", name)
	}
	return nil
}

// PlayerID names one of the ten players.
type PlayerID struct {
	Side   Side `json:"side"`
	Player int  `json:"player"`
}

// Score is the goals of each side.
type Score struct {
	Home int `json:"home"`
	Away int `json:"away"`
}

// Of returns one side's goals.
func (s Score) Of(side Side) int {
	if side == Home {
		return s.Home
	}
	return s.Away
}
