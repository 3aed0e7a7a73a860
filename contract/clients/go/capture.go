// Turns a live call into plain JSON, and shortens it to fit in a request.

package seasoned

import (
	"encoding/json"
	"slices"
	"strings"
)

const (
	maxText = 32_000
	// maxRequest leaves room within the 8 MiB that a server accepts by default.
	maxRequest = 6 << 20
	// A list keeps one item for this many bytes that a text may have.
	bytesPerItem = 100
)

// toJSON copies value as maps, slices and scalars, since the caller may change or reuse its own.
func toJSON(value any) (any, error) {
	text, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	return decodeJSON(string(text))
}

func decodeJSON(text string) (value any, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, err
}

// fitToRequest calls build with an ever lower limit on texts, until what it builds fits in a request.
func fitToRequest[T any](build func(limit int) T) T {
	for limit := maxText; ; limit /= 2 {
		body := build(limit)
		if text, err := json.Marshal(body); err != nil || len(text) <= maxRequest || limit <= 250 {
			return body
		}
	}
}

func (run RunDocument) clip(limit int) RunDocument {
	clipCalls := func(calls []Call) []Call {
		return mapped(calls, func(call Call) Call { return call.clip(limit) })
	}
	run.Attempts = mapped(run.Attempts, func(attempt Attempt) Attempt { return Attempt{clipCalls(attempt.Calls)} })
	run.Earlier = mapped(run.Earlier, func(turn Turn) Turn {
		return Turn{clipText(turn.Message, limit), clipCalls(turn.Calls)}
	})
	return run
}

func (c Call) clip(limit int) Call {
	c.Arguments, c.Output, c.Error = clipValue(c.Arguments, limit), clipText(c.Output, limit), clipText(c.Error, limit)
	return c
}

// clipValue gives a copy in which each long text and long list keeps only its two ends.
func clipValue(value any, limit int) any {
	switch value := value.(type) {
	case string:
		return clipText(value, limit)
	case []any:
		if end := max(limit/bytesPerItem/2, 1); len(value) > 2*end {
			value = slices.Concat(value[:end], value[len(value)-end:])
		}
		return mapped(value, func(item any) any { return clipValue(item, limit) })
	case map[string]any:
		fields := make(map[string]any, len(value))
		for name, field := range value {
			fields[name] = clipValue(field, limit)
		}
		return fields
	}
	return value
}

// clipText cuts at white space, because the server's sanitizer would not recognize half a secret.
func clipText(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	// JSON must stay JSON, or the server would miss a field such as isError.
	if strings.HasPrefix(strings.TrimSpace(text), "{") && json.Valid([]byte(text)) {
		if value, err := decodeJSON(text); err == nil {
			if short, err := json.Marshal(clipValue(value, limit)); err == nil {
				return string(short)
			}
		}
	}
	head, tail := text[:limit/2], text[len(text)-limit/2:]
	end, start := 0, len(tail)
	for _, gap := range []string{" ", "\n"} {
		if at := strings.LastIndex(head, gap); at >= 0 {
			end = at
		}
		if at := strings.Index(tail, gap); at >= 0 {
			start = at
		}
	}
	return head[:end] + "\n…" + tail[start:]
}

func mapped[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}
