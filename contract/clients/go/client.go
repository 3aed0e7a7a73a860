// Package seasoned gives an agent a memory that keeps only what your own checks verified.
//
// It is a client of `seasoned serve`. [Client.Run] wraps any loop, and fails open: the agent
// goes on without memory. The direct calls, such as [Client.Recall], return their errors.
package seasoned

import (
	"cmp"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"net/url"
	"os"
	"runtime"
	"strings"
	"time"
)

// Settings say where the memory is, and whose. The zero value works.
type Settings struct {
	// URL is SEASONED_URL by default, or else http://127.0.0.1:7878.
	URL string
	// Key is an API key, which fixes the tenant. It is SEASONED_API_KEY by default.
	Key string
	// Project and User are needed only where the key does not fix them.
	Project, User string
	// Environment holds for every live run and recall. Its "os" is this machine's by default.
	Environment Environment
	// RecallTimeout is how long a run waits for a block or a hint: 500 ms by default.
	RecallTimeout time.Duration
	// Timeout is how long any request may take: 5 s by default.
	Timeout time.Duration
	// VerifyTimeout is how long each check may take: 5 minutes by default.
	VerifyTimeout time.Duration
	// OnDegradation is told of each failure that an agent is spared, from any goroutine.
	// By default it is logged with slog.
	OnDegradation func(Degradation)
	// Transport is http.DefaultTransport by default.
	Transport http.RoundTripper
}

// Degradation is a failure that an agent was spared.
type Degradation struct {
	// Stage is "recall", "capture", "verify" or "store".
	Stage string
	Err   error
}

// Client is safe for concurrent use.
type Client struct {
	settings Settings
	base     string
	outbox   *outbox
}

// New checks the settings. It does not connect.
func New(settings Settings) (*Client, error) {
	// Neither the URL nor the key is quoted in an error: each may hold a secret.
	base, err := url.Parse(cmp.Or(settings.URL, os.Getenv("SEASONED_URL"), "http://127.0.0.1:7878"))
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Host == "" ||
		base.User != nil || strings.ContainsAny(base.String(), "?#") {
		return nil, errors.New("seasoned: URL is the server's address, such as http://127.0.0.1:7878")
	}
	settings.Key = strings.TrimSpace(cmp.Or(settings.Key, os.Getenv("SEASONED_API_KEY")))
	if strings.ContainsFunc(settings.Key, func(c rune) bool { return c < '!' || c > '~' }) {
		return nil, errors.New("seasoned: Key has a character that no API key has")
	}
	if min(settings.RecallTimeout, settings.Timeout, settings.VerifyTimeout) < 0 {
		return nil, errors.New("seasoned: a timeout is negative")
	}
	settings.RecallTimeout = cmp.Or(settings.RecallTimeout, 500*time.Millisecond)
	settings.Timeout = cmp.Or(settings.Timeout, 5*time.Second)
	settings.VerifyTimeout = cmp.Or(settings.VerifyTimeout, 5*time.Minute)
	settings.Environment = Environment{"os": runtime.GOOS}.with(settings.Environment)
	return &Client{settings: settings, base: strings.TrimRight(base.String(), "/"), outbox: newOutbox()}, nil
}

// ActingAs gives a client for another project or user. An empty one stays as it is.
// One Flush serves both clients.
func (c *Client) ActingAs(project, user string) *Client {
	other := *c
	other.settings.Project = cmp.Or(project, c.settings.Project)
	other.settings.User = cmp.Or(user, c.settings.User)
	return &other
}

func (e Environment) with(more Environment) Environment {
	both := maps.Clone(e)
	maps.Copy(both, more)
	return both
}

func (c *Client) degrade(stage string, err error) {
	if c.settings.OnDegradation != nil {
		c.settings.OnDegradation(Degradation{stage, err})
		return
	}
	cause := err.Error()
	// An error from the caller's own code may hold a secret, so its text is not logged.
	if own := new(callerError); errors.As(err, &own) {
		cause = own.what
	}
	slog.Warn("seasoned: memory degraded", "stage", stage, "cause", cause)
}

// callerError wraps an error from the caller's code.
type callerError struct {
	what  string
	cause error
}

func (e *callerError) Error() string { return e.what + ": " + e.cause.Error() }
func (e *callerError) Unwrap() error { return e.cause }
