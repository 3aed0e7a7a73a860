// A real server for each test, behind a proxy that can fail.

package seasoned_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"seasoned.invalid/seasoned"
	"seasoned.invalid/seasoned/internal/scripted"
	"seasoned.invalid/seasoned/internal/server"
)

const task = "Run the billing service's tests"

var (
	ctx    = context.Background()
	passes = seasoned.Func("tests", func(context.Context) (bool, error) { return true, nil })
)

func TestMain(m *testing.M) {
	os.Unsetenv("SEASONED_API_KEY")
	m.Run()
}

type fixture struct {
	*seasoned.Client
	folder, url string
	// override answers in the server's place while it is set.
	override atomic.Pointer[http.HandlerFunc]

	mu       sync.Mutex
	stages   []string
	lastSent string
}

func newFixture(t *testing.T, serverOptions ...string) *fixture {
	t.Parallel()
	s := &fixture{folder: t.TempDir()}
	address, stop, err := server.Start(s.folder, serverOptions...)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
	forward := httputil.NewSingleHostReverseProxy(must(url.Parse(address)))
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		s.mu.Lock()
		s.lastSent = string(body)
		s.mu.Unlock()
		if handler := s.override.Load(); handler != nil {
			(*handler)(w, r)
		} else {
			forward.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(proxy.Close)
	s.url = proxy.URL
	s.Client = s.client(seasoned.Settings{})
	return s
}

// client waits long unless told otherwise, since a test machine may be busy.
func (s *fixture) client(settings seasoned.Settings) *seasoned.Client {
	settings.URL, settings.Timeout = s.url, time.Minute
	if settings.RecallTimeout == 0 {
		settings.RecallTimeout = time.Minute
	}
	settings.OnDegradation = func(d seasoned.Degradation) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.stages = append(s.stages, d.Stage)
	}
	return must(seasoned.New(settings))
}

func (s *fixture) answer(handler http.HandlerFunc) { s.override.Store(&handler) }

func (s *fixture) degraded() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return append([]string{}, s.stages...)
}

func (s *fixture) sent() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lastSent
}

func (s *fixture) key(rights string) string {
	return string(must(server.Command(s.folder, "keys", "create", "test", "--rights", rights).Output()))
}

func (s *fixture) lessons(filter seasoned.Filter) (all []seasoned.Lesson) {
	for lesson, err := range s.Lessons(ctx, filter) {
		all = append(all, must(lesson, err))
	}
	return all
}

func work(client *seasoned.Client, task string) (seasoned.Finished, []string) {
	var agent scripted.Agent
	finished := must(client.Run(ctx, task, agent.Tests(), agent.Loop))
	return finished, agent.Commands
}

func shell(command string) map[string]string { return map[string]string{"command": command} }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}

func contains(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Fatalf("%q is not in:\n%.2000s", part, text)
	}
}
