package document

import "bytes"

// patch turns one text into another. Its splices are in the order of the first.
type patch []splice

// splice replaces the bytes from start to end.
type splice struct {
	start, end int
	text       []byte
}

func (p patch) apply(from []byte) []byte {
	size := len(from)
	for _, s := range p {
		size += len(s.text) - (s.end - s.start)
	}
	to := make([]byte, 0, size)
	at := 0
	for _, s := range p {
		to = append(to, from[at:s.start]...)
		to = append(to, s.text...)
		at = s.end
	}
	return append(to, from[at:]...)
}

// inverse returns the patch that leads back to the text that this one applies to.
func (p patch) inverse(from []byte) patch {
	back := make(patch, len(p))
	shift := 0
	for i, s := range p {
		back[i] = splice{s.start + shift, s.start + shift + len(s.text), bytes.Clone(from[s.start:s.end])}
		shift += len(s.text) - (s.end - s.start)
	}
	return back
}

// anchorSize is the bytes by which a place in one text is found in the other. It spans an entry or so, and so is seldom found twice.
const anchorSize = 256

// diff returns a patch that is small if the texts differ in few places, however far apart those are.
func diff(from, to []byte) patch { return appendDiff(nil, from, to, 0) }

// appendDiff trims what the two have in common at their ends, and splits the rest at a piece that both have.
func appendDiff(p patch, from, to []byte, offset int) patch {
	prefix := 0
	for prefix < min(len(from), len(to)) && from[prefix] == to[prefix] {
		prefix++
	}
	from = from[prefix:]
	to = to[prefix:]
	offset += prefix
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from = from[:len(from)-1]
		to = to[:len(to)-1]
	}
	if len(from) == 0 && len(to) == 0 {
		return p
	}

	for _, at := range [...]int{len(from) / 2, len(from) / 4, len(from) / 4 * 3} {
		if len(from) < 4*anchorSize {
			break
		}
		// The piece has moved by about the difference in length at most, and to look only there keeps this quick.
		growth := len(to) - len(from)
		first := min(max(at+min(growth, 0)-anchorSize*16, 0), len(to))
		last := max(min(at+max(growth, 0)+anchorSize*17, len(to)), first)
		if found := bytes.Index(to[first:last], from[at:at+anchorSize]); found >= 0 {
			p = appendDiff(p, from[:at], to[:first+found], offset)
			return appendDiff(p, from[at:], to[first+found:], offset+at)
		}
	}
	return append(p, splice{offset, offset + len(from), bytes.Clone(to)})
}
