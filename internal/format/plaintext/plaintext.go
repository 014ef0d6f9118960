// Package plaintext cleans text that comes from a player.
package plaintext

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line drops invalid UTF-8 and control characters, and cuts the rest between characters to at most limit bytes.
func Line(text string, limit int) string { return clean(text, limit, false) }

// Lines is Line for text that keeps its tabs and line breaks. CRLF and CR become LF.
func Lines(text string, limit int) string { return clean(text, limit, true) }

func clean(text string, limit int, multiline bool) string {
	var kept strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		if r == '\r' && !strings.HasPrefix(text, "\n") {
			r = '\n'
		}
		invalid := r == utf8.RuneError && size == 1
		isLayout := multiline && (r == '\n' || r == '\t')
		if invalid || (unicode.IsControl(r) && !isLayout) {
			continue
		}
		if kept.Len()+size > limit {
			break
		}
		kept.WriteRune(r)
	}
	return kept.String()
}
