// The direct calls, one for each route.

package seasoned

import (
	"context"
	"iter"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// maxDeadline is the longest deadline_ms that the server accepts.
const maxDeadline = time.Minute

// Recall gives the block for a task, or the hint for an error or a call. It writes nothing.
func (c *Client) Recall(ctx context.Context, query Query) (Recall, error) {
	query.Environment = c.settings.Environment.with(query.Environment)
	wait := min(c.settings.Timeout, maxDeadline)
	if deadline, found := ctx.Deadline(); found {
		wait = min(wait, time.Until(deadline))
	}
	return post[Recall](ctx, c, "recall", struct {
		Query
		DeadlineMS int64 `json:"deadline_ms"`
	}{query, max(wait.Milliseconds(), 1)})
}

// Learn stores a run. A check with a result needs the key's verify right.
func (c *Client) Learn(ctx context.Context, run RunDocument) (Learned, error) {
	return post[Learned](ctx, c, "learn", run)
}

// SignOff gives the result of a stored run's pending check.
func (c *Client) SignOff(ctx context.Context, runID, check string, passed bool) (Learned, error) {
	return post[Learned](ctx, c, "sign-off", map[string]any{"run_id": runID, "check": check, "passed": passed})
}

// Feedback says that a stored run followed a lesson that it was shown, where its calls do not show it.
func (c *Client) Feedback(ctx context.Context, runID, lesson string, worked bool) (Feedback, error) {
	return post[Feedback](ctx, c, "feedback", map[string]any{"run_id": runID, "lesson": lesson, "worked": worked})
}

// Filter chooses lessons. The zero value takes all.
type Filter struct {
	Status   string
	PageSize int
}

// Lessons gives the lessons, newest first, fetching a page at a time. It ends after an error.
func (c *Client) Lessons(ctx context.Context, filter Filter) iter.Seq2[Lesson, error] {
	type page struct {
		Lessons    []Lesson `json:"lessons"`
		NextCursor string   `json:"next_cursor"`
	}
	return func(yield func(Lesson, error) bool) {
		query := map[string]string{"status": filter.Status}
		if filter.PageSize != 0 {
			query["limit"] = strconv.Itoa(filter.PageSize)
		}
		for {
			got, err := send[page](ctx, c, request{method: http.MethodGet, path: "lessons", query: query})
			if err != nil {
				yield(Lesson{}, err)
				return
			}
			for _, lesson := range got.Lessons {
				if !yield(lesson, nil) {
					return
				}
			}
			if query["cursor"] = got.NextCursor; got.NextCursor == "" {
				return
			}
		}
	}
}

// Lesson gives one lesson.
func (c *Client) Lesson(ctx context.Context, id string) (Lesson, error) {
	return send[Lesson](ctx, c, request{method: http.MethodGet, path: pathOf(id)})
}

// Approve lets agents be shown a draft.
func (c *Client) Approve(ctx context.Context, id string) (Lesson, error) {
	return post[Lesson](ctx, c, pathOf(id)+"/approve", nil)
}

// Revoke withdraws a lesson for good: no later run brings it back. The reason may be empty.
func (c *Client) Revoke(ctx context.Context, id, reason string) (Lesson, error) {
	return post[Lesson](ctx, c, pathOf(id)+"/revoke", struct {
		Reason string `json:"reason,omitempty"`
	}{reason})
}

// Delete deletes a lesson, and gives it as it was. It can be learned again.
func (c *Client) Delete(ctx context.Context, id string) (Lesson, error) {
	return send[Lesson](ctx, c, request{method: http.MethodDelete, path: pathOf(id)})
}

func pathOf(id string) string {
	return "lessons/" + url.PathEscape(id)
}
