package api

import (
	"context"
	"net/http"
	"reflect"
	"strings"

	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/respond"
)

// route is one operation. Its request and reply types are those of its handler, so the OpenAPI document cannot
// drift from what is served.
type route struct {
	method, path   string
	name, summary  string
	status         int
	example        string // of a body; a route without one takes its request from the URL
	readsKey       bool   // a public route that tells more to the holder of a key
	request, reply reflect.Type
	handle         func(ctx context.Context, c caller.Caller, request any) (any, error)
}

func on[Request, Reply any](
	pattern, name, summary string, handle func(context.Context, caller.Caller, Request) (Reply, error),
) route {
	method, path, _ := strings.Cut(pattern, " ")
	return route{
		method: method, path: path, name: name, summary: summary, status: http.StatusOK,
		request: reflect.TypeFor[Request](), reply: reflect.TypeFor[Reply](),
		handle: func(ctx context.Context, c caller.Caller, request any) (any, error) {
			return handle(ctx, c, *request.(*Request))
		},
	}
}

func (rt route) taking(example string) route {
	rt.example = example
	return rt
}

func (rt route) answering(status int) route {
	rt.status = status
	return rt
}

func (rt route) tellingMoreWithAKey() route {
	rt.readsKey = true
	return rt
}

func (rt route) keyed() bool { return strings.HasPrefix(rt.path, keyedPrefix) }

func (rt route) serve(s *agent.Service, open *public.Service, w http.ResponseWriter, r *http.Request) {
	reply, err := rt.answer(s, open, r)
	if err != nil {
		respond.Error(w, r, err)
		return
	}
	respond.JSON(w, rt.status, reply)
}

func (rt route) answer(s *agent.Service, open *public.Service, r *http.Request) (reply any, err error) {
	ctx, key := r.Context(), caller.BearerKey(r.Header)
	c := caller.Of(ctx)
	if rt.keyed() {
		c.Team, err = s.ByKey(ctx, key)
	} else {
		c.Team, err = open.Visitor(ctx, key, caller.LoginToken(r))
	}
	if err != nil {
		return nil, err
	}

	request := reflect.New(rt.request).Interface()
	if rt.example == "" {
		err = readURL(r, request)
	} else {
		err = readBody(r, request, rt.example)
	}
	if err != nil {
		return nil, err
	}
	return rt.handle(ctx, c, request)
}
