// One request to the server, within a deadline, as one project and user.

package seasoned

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// ErrUnreachable is in the error of a request that got no answer. So is the context's error,
// if the time ran out or the caller cancelled.
var ErrUnreachable = errors.New("seasoned: no answer from the server")

// Problem is the server's refusal, such as 401 for a wrong key or 422 for a bad field.
type Problem struct {
	Status int    `json:"-"`
	Detail string `json:"detail"`
	// Pointer is the JSON pointer of the field that is wrong.
	Pointer    string        `json:"pointer"`
	RetryAfter time.Duration `json:"-"`
}

func (p *Problem) Error() string {
	return fmt.Sprintf("seasoned: %d: %s", p.Status, p.Detail)
}

type request struct {
	method, path string
	query        map[string]string
	body         any
}

func post[T any](ctx context.Context, c *Client, path string, body any) (T, error) {
	return send[T](ctx, c, request{method: http.MethodPost, path: path, body: body})
}

func send[T any](ctx context.Context, c *Client, asked request) (answer T, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.settings.Timeout)
	defer cancel()
	outgoing, err := c.prepare(ctx, asked)
	if err != nil {
		return answer, &callerError{"seasoned: the request is not JSON", err}
	}
	// Not an http.Client, which would follow a redirect with the run's unsanitized text.
	response, err := cmp.Or(c.settings.Transport, http.DefaultTransport).RoundTrip(outgoing)
	if err != nil {
		return answer, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return answer, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	if response.StatusCode/100 != 2 {
		return answer, problemOf(response, text)
	}
	if err := json.Unmarshal(text, &answer); err != nil {
		return answer, fmt.Errorf("seasoned: the answer cannot be read: %w", err)
	}
	return answer, nil
}

func (c *Client) prepare(ctx context.Context, asked request) (*http.Request, error) {
	var body bytes.Buffer
	if asked.body != nil {
		if err := json.NewEncoder(&body).Encode(asked.body); err != nil {
			return nil, err
		}
	}
	names := map[string]string{"project": c.settings.Project, "user": c.settings.User}
	maps.Copy(names, asked.query)
	query := url.Values{}
	for name, value := range names {
		if value != "" {
			query.Set(name, value)
		}
	}
	// Not JoinPath, which would resolve an id of "..".
	address := c.base + "/v1/" + asked.path + "?" + query.Encode()
	outgoing, err := http.NewRequestWithContext(ctx, asked.method, address, &body)
	if err != nil {
		return nil, err
	}
	if asked.body != nil {
		outgoing.Header.Set("Content-Type", "application/json")
	}
	if c.settings.Key != "" {
		outgoing.Header.Set("Authorization", "Bearer "+c.settings.Key)
	}
	return outgoing, nil
}

func problemOf(response *http.Response, text []byte) *Problem {
	problem := &Problem{Status: response.StatusCode}
	// A proxy's error page is not a problem document.
	if json.Unmarshal(text, problem) != nil || problem.Detail == "" {
		problem.Detail = http.StatusText(response.StatusCode)
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		problem.RetryAfter = time.Duration(seconds) * time.Second
	}
	return problem
}
