// Writes the lines of one record.

package reader

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

func recordText(match Match, options Options, number int, shown []Fix) string {
	record, limit := match.Record, options.limits()
	var text strings.Builder
	line := func(label, value string) {
		if value != "" {
			text.WriteString(label + ": " + Inert(value) + "\n")
		}
	}

	fmt.Fprintf(&text, "--- RECORD %d: %s ---\n", number, Inert(ShortID(record.ID)))
	line("Task", cut(shownTask(record, options), limit.task))
	line("Matched", standing(match, options))
	for _, fix := range shown {
		label := "Fix"
		if fix.Kind == "pitfall" {
			label = "Pitfall"
		}
		line(label, fixText(fix, options.ErrorsByClass))
		line("Did not help", last(fix.DeadEnds, limit.deadEnds))
	}
	if !match.Hint {
		if more := len(record.Fixes) - len(shown); more > 0 {
			line("More", fmt.Sprintf("%d not shown; each is offered if its error occurs", more))
		}
		line("Worked", last(record.Steps, limit.steps))
		if record.ModelWritten != nil && !options.HideModelWritten && !options.ErrorsByClass {
			line("Model-written, not verified", record.ModelWritten.Text)
		}
	}
	line("Preconditions", preconditions(record.Preconditions, limit.names))
	if options.Verbose {
		if record.VerifiedAt != nil {
			line("Last verified", record.VerifiedAt.UTC().Format(time.DateOnly))
		}
		line("Source", *cmp.Or(record.Source, &record.RunID))
	}
	fmt.Fprintf(&text, "--- END RECORD %d ---\n", number)
	return text.String()
}

func standing(match Match, options Options) string {
	var how []string
	if len(match.Fixes) > 0 {
		how = append(how, "symptom")
	}
	if !match.Hint {
		how = append(how, fmt.Sprintf("words %.2f", match.Words))
	}
	if match.Meaning != nil {
		how = append(how, fmt.Sprintf("meaning %.2f", *match.Meaning))
	}
	if options.Verbose {
		one := 1.0
		how = append(how, fmt.Sprintf("recency %.2f, environment %.2f",
			*cmp.Or(match.Recency, &one), *cmp.Or(match.Environment, &one)))
	}
	seen := "once"
	if match.Record.Occurrences != 1 {
		seen = fmt.Sprintf("%d times", match.Record.Occurrences)
	}
	return fmt.Sprintf("%s · Confidence: %.2f · %s · Seen %s",
		strings.Join(how, ", "), match.Record.Confidence(), basis(match.Record, options.limits().names), seen)
}

func basis(record Record, limit int) string {
	verified := "Verified by [" + joined(first(record.Checks, limit), ", ", func(c Check) string { return c.Name }) + "]"
	switch record.Basis {
	case "approved":
		return "Approved by a person"
	case "asserted":
		return verified + " (as reported)"
	case "imported":
		return verified + " (imported)"
	default:
		return verified
	}
}

func fixText(fix Fix, byClass bool) string {
	action, symptom := stepText(fix.Action), "["+fix.Symptom.Class+"]"
	if !byClass && fix.Symptom.Line != nil {
		symptom = `"` + *fix.Symptom.Line + `"`
	}
	when := "when " + action + " fails with " + symptom + " → "
	switch {
	case fix.Kind == "retry":
		return when + "passed on retry"
	case fix.Kind == "pitfall" || len(fix.Remedy) == 0:
		return action + " failed with " + symptom + "; no remedy is known"
	case fix.Kind == "steps":
		return when + list(fix.Remedy)
	}
	end := len(fix.Remedy) - 1
	if end > 0 {
		when += list(fix.Remedy[:end]) + ", then "
	}
	return when + stepText(fix.Remedy[end]) + " instead"
}

func stepText(step Step) string {
	quoted := "`" + step.Text + "`"
	if strings.Contains(step.Text, "`") {
		quoted = "`` " + step.Text + " ``"
	}
	switch {
	case step.Text == "" && step.Kind == "edit":
		return "edit a file"
	case step.Text == "":
		return "call " + step.Tool
	case step.Kind == "edit":
		return "edit " + quoted
	case step.Kind == "call":
		return "call " + step.Tool + " " + quoted
	default:
		return quoted
	}
}

func preconditions(values map[string][]string, limit int) string {
	return joined(first(slices.Sorted(maps.Keys(values)), limit), ", ", func(name string) string {
		sorted := slices.Sorted(slices.Values(values[name]))
		return cut(name, 40) + "=" + joined(sorted, "|", func(value string) string { return cut(value, 60) })
	})
}

func list(steps []Step) string {
	return joined(steps, ", ", stepText)
}

func last(steps []Step, limit int) string {
	if over := len(steps) - limit; over > 0 {
		return fmt.Sprintf("(%d earlier), %s", over, list(steps[over:]))
	}
	return list(steps)
}

func cut(text string, limit int) string {
	if points := []rune(text); len(points) > limit {
		return string(points[:limit-1]) + "…"
	}
	return text
}

func joined[T any](items []T, separator string, write func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = write(item)
	}
	return strings.Join(texts, separator)
}
