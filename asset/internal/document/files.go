package document

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
)

// Files resolves and reads one model's URIs, and holds the budget for its load.
type Files struct {
	Root fs.FS
	// Folder is where the model lies in Root.
	Folder string
	// Outside is the error for a URI that leaves Root.
	Outside error
	// Needed, if set, is told each name in Root that is looked for, whether or not it is there.
	Needed  func(name string)
	Budget  Budget
	fetched map[string][]byte
}

var errAbsolute = errors.New("absolute and network URIs are refused; put the file beside the model and give a relative path")

var schemeOrDrive = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*:`)

// IsData says whether a URI holds its own bytes.
func IsData(uri string) bool { return strings.EqualFold(uri[:min(len(uri), 5)], "data:") }

// Fetch returns what a URI holds or names. It reads a file once.
func (f *Files) Fetch(uri string) ([]byte, error) {
	if IsData(uri) {
		return decodeData(uri)
	}
	name, err := f.Locate(uri)
	if err != nil {
		return nil, err
	}
	if data, known := f.fetched[name]; known {
		return data, nil
	}

	data, err := ReadFile(f.Root, name, &f.Budget)
	if err != nil {
		return nil, fmt.Errorf("%.200q: %w", uri, err)
	}
	if f.fetched == nil {
		f.fetched = map[string][]byte{}
	}
	f.fetched[name] = data
	return data, nil
}

// Locate returns the name in Root of the file that a URI refers to.
func (f *Files) Locate(uri string) (string, error) {
	// The scheme is looked for before unescaping, since an escaped colon is part of a name.
	if schemeOrDrive.MatchString(uri) {
		return "", fmt.Errorf("%.200q: %w", uri, errAbsolute)
	}
	decoded, err := url.PathUnescape(uri)
	if err != nil {
		decoded = uri
	}

	name, err := f.resolve(decoded)
	if decoded != uri && errors.Is(err, fs.ErrNotExist) {
		// Some exporters do not escape, so the percent sign may be part of the name.
		if name, err := f.resolve(uri); err == nil {
			return name, nil
		}
	}
	if err != nil {
		return "", fmt.Errorf("%.200q: %w", uri, err)
	}
	return name, nil
}

// resolve joins a relative path to the model's folder, and checks that it names something inside Root.
func (f *Files) resolve(relative string) (string, error) {
	relative = strings.ReplaceAll(relative, `\`, "/")
	if strings.HasPrefix(relative, "/") {
		return "", errAbsolute
	}
	name := path.Join(f.Folder, relative)
	if name == ".." || strings.HasPrefix(name, "../") {
		return "", f.Outside
	}
	if f.Needed != nil {
		f.Needed(name)
	}
	_, err := fs.Stat(f.Root, name)
	err = Cause(err)
	// An os.Root has no exported error for a link that leaves it, so that is known by its text.
	if err != nil && strings.Contains(err.Error(), "escapes from parent") {
		return "", f.Outside
	}
	return name, err
}

func decodeData(uri string) ([]byte, error) {
	header, payload, found := strings.Cut(uri, ",")
	if !found {
		return nil, errors.New("the data URI has no comma")
	}
	payload, err := url.PathUnescape(payload)
	if err != nil {
		return nil, fmt.Errorf("the data URI is broken: %w", err)
	}
	data := []byte(payload)
	if !strings.HasSuffix(strings.ToLower(header), ";base64") {
		return data, nil
	}

	// The padding is trimmed and the raw encoding used, so that a URI works with or without it.
	data, err = base64.RawStdEncoding.AppendDecode(nil, bytes.TrimRight(data, "=\r\n"))
	if err != nil {
		return nil, fmt.Errorf("the data URI is broken: %w", err)
	}
	return data, nil
}

// ReadFile reads a whole file, within the limits. Its errors leave the name to the caller.
func ReadFile(root fs.FS, name string, budget *Budget) ([]byte, error) {
	info, err := fs.Stat(root, name) // before Open, which would wait for ever on a pipe
	switch {
	case err != nil:
		return nil, Cause(err)
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a folder or a device, not a file")
	case info.Size() < 0 || info.Size() > MaxFileBytes:
		return nil, fmt.Errorf("its %d bytes pass the limit of %d for a file", info.Size(), MaxFileBytes)
	}
	size := int(info.Size())
	budget.AddInput(size)
	if err := budget.Charge(size, 1); err != nil {
		return nil, err
	}

	file, err := root.Open(name)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	data := make([]byte, size)
	_, err = io.ReadFull(file, data)
	return data, Cause(err)
}

// Cause drops the operation and the path from a file system's error.
func Cause(err error) error {
	if wrapped, is := errors.AsType[*fs.PathError](err); is {
		return Cause(wrapped.Err)
	}
	return err
}
