package mcp

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/football-code-arena/arena/internal/locale"
)

// MaxReply is in bytes. Clients refuse or cut a reply of more than about 25,000 tokens, and JSON that is full of
// numbers takes a token for every two bytes.
const MaxReply = 40_000

// cutRoom is kept for the note on what was cut.
const cutRoom = 600

// cut tells the model that a list is not whole.
type cut struct {
	List string `json:"list"`
	Kept int    `json:"kept"`
	Of   int    `json:"of"`
	Hint string `json:"hint"`
}

// encodeToFit returns a reply's JSON. If that is over MaxReply, its longest list loses items from the end, and a field
// called cut says so. Nothing else is shortened, so code always comes whole.
func encodeToFit(reply any, lang locale.Lang) ([]byte, error) {
	whole, err := encode(reply)
	var fields map[string]json.RawMessage
	if err != nil || len(whole) <= MaxReply || json.Unmarshal(whole, &fields) != nil {
		return whole, err
	}
	var name string
	for _, field := range slices.Sorted(maps.Keys(fields)) {
		if value := fields[field]; value[0] == '[' && len(value) > len(fields[name]) {
			name = field
		}
	}
	var items []json.RawMessage
	if json.Unmarshal(fields[name], &items) != nil || len(items) < 2 {
		return whole, nil
	}
	kept := len(items)
	for size := len(whole) + cutRoom; size > MaxReply && kept > 1; size -= len(items[kept]) + len(",") {
		kept--
	}
	shortened := map[string]any{"cut": cut{name, kept, len(items), lang.T("mcp.cut")}}
	for field, value := range fields {
		shortened[field] = value
	}
	shortened[name] = items[:kept]
	return encode(shortened)
}

func encode(value any) ([]byte, error) {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false) // a model reads code from it
	err := encoder.Encode(value)
	return encoded.Bytes(), err
}
