// Gets live runs to the server, even when it is down for a while.

package seasoned

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
)

const maxWaiting = 100

// queuedRun is a run, and the client whose project and user it belongs to.
type queuedRun struct {
	from *Client
	run  RunDocument
}

type outbox struct {
	// draining is held while waiting runs are sent. It is a channel so that Flush can give up.
	draining chan struct{}
	mu       sync.Mutex
	waiting  []queuedRun
}

func newOutbox() *outbox {
	return &outbox{draining: make(chan struct{}, 1)}
}

// Flush stores the runs that ended while the server was away, or says why one is not stored.
// Call it before the program exits.
func (c *Client) Flush(ctx context.Context) error {
	select {
	case c.outbox.draining <- struct{}{}:
		defer func() { <-c.outbox.draining }()
		return c.outbox.drain(ctx)
	case <-ctx.Done():
		return ctx.Err()
	}
}

// flushInBackground keeps the agent from waiting for other runs than its own.
func (c *Client) flushInBackground() {
	select {
	case c.outbox.draining <- struct{}{}:
		go func() {
			defer func() { <-c.outbox.draining }()
			if err := c.outbox.drain(context.Background()); err != nil {
				c.degrade("store", err)
			}
		}()
	default:
	}
}

func (o *outbox) drain(ctx context.Context) error {
	var failures error
	for next, found := o.take(); found; next, found = o.take() {
		_, err := o.deliver(ctx, next)
		failures = errors.Join(failures, err)
		if isRetryable(err) {
			break
		}
	}
	return failures
}

// deliver keeps a run that may yet be accepted: storing it twice changes nothing.
func (o *outbox) deliver(ctx context.Context, queued queuedRun) (Learned, error) {
	learned, err := queued.from.Learn(ctx, queued.run)
	if problem := new(Problem); errors.As(err, &problem) && problem.Pointer == "/delivery" && queued.run.Delivery != nil {
		// A token that the server no longer knows costs the feedback, not the lesson.
		queued.from.degrade("store", err)
		queued.run.Delivery = nil
		return o.deliver(ctx, queued)
	}
	if isRetryable(err) {
		o.keep(queued)
	}
	return learned, err
}

func isRetryable(err error) bool {
	if problem := new(Problem); errors.As(err, &problem) {
		return problem.Status >= 500 ||
			problem.Status == http.StatusRequestTimeout || problem.Status == http.StatusTooManyRequests
	}
	return errors.Is(err, ErrUnreachable)
}

func (o *outbox) keep(queued queuedRun) {
	o.mu.Lock()
	o.waiting = append(o.waiting, queued)
	full := len(o.waiting) > maxWaiting
	if full {
		o.waiting = o.waiting[1:]
	}
	o.mu.Unlock()
	if full {
		queued.from.degrade("store", fmt.Errorf("seasoned: a run is lost: %d newer ones are waiting", maxWaiting))
	}
}

// take gives the newest, so that one which is kept again has its old place.
func (o *outbox) take() (next queuedRun, found bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	end := len(o.waiting) - 1
	if end < 0 {
		return queuedRun{}, false
	}
	next, o.waiting[end] = o.waiting[end], queuedRun{}
	o.waiting = o.waiting[:end]
	return next, true
}
