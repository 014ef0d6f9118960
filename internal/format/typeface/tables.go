package typeface

import (
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-text/typesetting/font/opentype"
)

// The sizes of a file's parts, in bytes.
const (
	headerSize = 12
	recordSize = 16
)

var (
	requiredTables = []string{"cmap", "head", "hhea", "hmtx", "maxp"}
	// usedTables is in the order of a font's directory. The rest, such as pictures and glyph names, would only take memory.
	usedTables = []string{
		"CFF ", "CFF2", "GDEF", "GPOS", "GSUB", "OS/2", "ankr", "cmap", "feat", "fvar",
		"glyf", "head", "hhea", "hmtx", "kern", "kerx", "loca", "maxp", "morx",
	}
	errCutShort = errors.New("it ends within its list of tables")
)

// readTables returns the tables of a file's first font, by their tags. They may start at any byte.
// The library would take as much memory as a table claims before it found that the file is shorter.
func readTables(data []byte) (map[string][]byte, error) {
	start := uint32(0)
	if len(data) >= headerSize+4 && string(data[:4]) == "ttcf" {
		start = binary.BigEndian.Uint32(data[headerSize:])
	}
	header, ok := section(data, start, headerSize)
	if !ok {
		return nil, errCutShort
	}
	switch string(header[:4]) {
	case "\x00\x01\x00\x00", "OTTO", "true":
	default:
		return nil, fmt.Errorf("it begins with %+q", header[:4])
	}
	count := binary.BigEndian.Uint16(header[4:])
	records, ok := section(data, start+headerSize, uint32(count)*recordSize)
	if !ok {
		return nil, errCutShort
	}

	tables := map[string][]byte{}
	for ; len(records) > 0; records = records[recordSize:] {
		tag := string(records[:4])
		tables[tag], ok = section(data, binary.BigEndian.Uint32(records[8:]), binary.BigEndian.Uint32(records[12:]))
		if !ok {
			return nil, fmt.Errorf("its table %+q reaches past the end of the file", tag)
		}
	}
	for _, tag := range requiredTables {
		if len(tables[tag]) == 0 {
			return nil, fmt.Errorf("it has no table %q", tag)
		}
	}
	return tables, nil
}

// section returns a part of the data with no room to append to, and whether the data has all of it.
func section(data []byte, offset, length uint32) ([]byte, bool) {
	end := uint64(offset) + uint64(length)
	if end > uint64(len(data)) {
		return nil, false
	}
	return data[offset:end:end], true
}

func usedOf(tables map[string][]byte) (used []opentype.Table) {
	for _, tag := range usedTables {
		if len(tables[tag]) > 0 {
			used = append(used, opentype.Table{Tag: opentype.MustNewTag(tag), Content: tables[tag]})
		}
	}
	return used
}
