package apitypes

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"strconv"
	"strings"
)

// Decode reads a request's JSON. Unlike json.Unmarshal it takes 10.0 and 1e1 for an integer, as JSON Schema does, and
// as clients that keep every number in a float write them.
func Decode(data []byte, request any) error {
	err := json.Unmarshal(data, request)
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
		return json.Unmarshal(withPlainIntegers(data), request)
	}
	return err
}

// PlainInteger spells a whole number such as 10.0 as 10, and returns any other text as it is.
func PlainInteger(text string) string {
	const largestExact = 1 << 53
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value != math.Trunc(value) || math.Abs(value) > largestExact || !json.Valid([]byte(text)) {
		return text
	}
	return strconv.FormatFloat(value, 'f', 0, 64)
}

// withPlainIntegers respells the numbers of valid JSON, except a seed, whose spelling is its value.
func withPlainIntegers(data []byte) []byte {
	var out []byte
	var copied int
	var previous string
	tokens := json.NewDecoder(bytes.NewReader(data))
	tokens.UseNumber()
	for {
		token, err := tokens.Token()
		if err != nil {
			return append(out, data[copied:]...)
		}
		if number, ok := token.(json.Number); ok && !strings.EqualFold(previous, "seed") {
			end := int(tokens.InputOffset())
			out = append(append(out, data[copied:end-len(number)]...), PlainInteger(number.String())...)
			copied = end
		}
		previous, _ = token.(string)
	}
}
