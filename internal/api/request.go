package api

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"unicode"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// readURL fills a request's string, boolean and integer fields, by their JSON names, from the path and the query.
func readURL(r *http.Request, request any) error {
	fields, query := reflect.ValueOf(request).Elem(), r.URL.Query()
	for _, field := range reflect.VisibleFields(fields.Type()) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		text := cmp.Or(r.PathValue(name), query.Get(name))
		if field.Anonymous || text == "" {
			continue
		}
		target := fields.FieldByIndex(field.Index)
		if target.Kind() == reflect.String {
			target.SetString(text)
			continue
		}
		if target.Kind() == reflect.Bool {
			truth, err := strconv.ParseBool(text)
			if err != nil {
				return problem.New(problem.BadRequest, "api.wrong_type", "field", name, "example", name+"=true")
			}
			target.SetBool(truth)
			continue
		}
		number, err := strconv.Atoi(apitypes.PlainInteger(text))
		if err != nil && !errors.Is(err, strconv.ErrRange) { // a huge number is left to the field's own limit
			return problem.New(problem.BadRequest, "api.not_a_number", "field", name, "value", problem.Excerpt(text))
		}
		if target.Kind() == reflect.Pointer {
			target.Set(reflect.ValueOf(&number))
		} else {
			target.SetInt(int64(number))
		}
	}
	return nil
}

// readBody goes by what the body is rather than by its content type, which a bare curl -d gets wrong.
func readBody(r *http.Request, request any, example string) error {
	raw, err := io.ReadAll(r.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	}
	if err != nil {
		return problem.New(problem.BadRequest, "problem.hung_up")
	}
	body, err := script.Decode(raw)
	if err != nil {
		return problem.New(problem.BadRequest, "api.not_utf8")
	}
	trimmed := strings.TrimLeftFunc(body, func(c rune) bool { return unicode.IsSpace(c) || c == '\uFEFF' })
	if strings.HasPrefix(trimmed, "'{") {
		return problem.New(problem.BadRequest, "api.quoted_json")
	}
	if strings.HasPrefix(trimmed, "{") {
		return readJSON(trimmed, request, example)
	}
	if save, ok := request.(*apitypes.SaveRequest); ok && isSource(trimmed, r.Header.Get("Content-Type")) {
		query := r.URL.Query()
		*save = apitypes.SaveRequest{
			Code: &body, Note: query.Get("note"), BaseHash: query.Get("baseHash"), League: query.Get("league"),
		}
		return nil
	}
	return problem.New(problem.BadRequest, "api.not_an_object", "example", example)
}

// isSource reports whether a body that is no JSON object was meant as code, and is not a botched request that
// would overwrite the draft.
func isSource(body, contentType string) bool {
	mediaType, _, _ := mime.ParseMediaType(contentType) // "" if there is none
	switch {
	case json.Valid([]byte(body)), strings.HasPrefix(mediaType, "multipart/"):
		return false
	case mediaType == "application/json":
		return strings.Contains(body, "decide") // the guide's header, kept while switching to --data-binary
	default:
		return body != "" || mediaType != ""
	}
}

func readJSON(text string, request any, example string) error {
	err := apitypes.Decode([]byte(text), request)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return problem.New(problem.BadRequest, "api.wrong_type", "field", apitypes.FieldOf(wrong), "example", example)
	}
	if broken, ok := errors.AsType[*json.SyntaxError](err); ok {
		return problem.New(problem.BadRequest, "api.broken_json", "at", broken.Offset, "cause", broken.Error(),
			"example", example)
	}
	return err
}
