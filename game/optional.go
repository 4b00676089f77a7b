package game

import "encoding/json"

// Optional is a value that only some leagues or orders have. As a field tagged omitzero, it is in JSON only if Present.
type Optional[T any] struct {
	Value   T
	Present bool
}

// Some makes a value that is present.
func Some[T any](value T) Optional[T] { return Optional[T]{value, true} }

// Or returns the value, or the one given if it is absent.
func (o Optional[T]) Or(otherwise T) T {
	if o.Present {
		return o.Value
	}
	return otherwise
}

// MarshalJSON writes the bare value, or null.
func (o Optional[T]) MarshalJSON() ([]byte, error) {
	if !o.Present {
		return []byte("null"), nil
	}
	return json.Marshal(o.Value)
}

// UnmarshalJSON takes null as absent.
func (o *Optional[T]) UnmarshalJSON(data []byte) error {
	*o = Optional[T]{Present: string(data) != "null"}
	return json.Unmarshal(data, &o.Value)
}
