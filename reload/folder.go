package reload

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long a file must be left alone before it counts as changed, since a save is often several writes.
const settleTime = 60 * time.Millisecond

// Watcher watches a folder and those beneath it, except for linked ones and those whose names start with a dot.
type Watcher struct {
	folder string
	events *fsnotify.Watcher
	// listened is closed once the goroutine that takes the events has ended.
	listened chan struct{}
	// game is nil unless it is from Watch.
	game *game

	mutex sync.Mutex
	// touched has the time of the last event for each file that Changed has yet to return.
	touched map[string]time.Time
}

// NewWatcher starts to watch a folder. The caller asks Changed, and ends with Close.
func NewWatcher(folder string) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("reload: %s: %w", folder, err)
	}
	w := &Watcher{
		folder:   filepath.Clean(folder),
		events:   events,
		listened: make(chan struct{}),
		touched:  map[string]time.Time{},
	}
	go w.listen()
	if err := w.addTree(w.folder, func(string) {}); err != nil {
		w.Close()
		return nil, fmt.Errorf("reload: %s: %w", folder, err)
	}
	return w, nil
}

// Changed returns the files that have been written, added or removed, and left alone for a moment since. It does not wait.
// The paths are sorted, and start with the folder as it was given.
// It panics for a Watcher from Watch, whose scene takes the changes.
func (w *Watcher) Changed() []string {
	if w.game != nil {
		panic("reload: Changed: a Watcher from Watch gives its changes to the scene; make this one with NewWatcher")
	}
	return w.takeSettled()
}

func (w *Watcher) takeSettled() []string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var paths []string
	for path, at := range w.touched {
		if time.Since(at) >= settleTime {
			paths = append(paths, path)
			delete(w.touched, path)
		}
	}
	slices.Sort(paths)
	return paths
}

// Close ends the watching. It may be called again. After Watch, call it from the goroutine that steps the scene.
func (w *Watcher) Close() error {
	if w.game != nil {
		w.game.leave()
	}
	err := w.events.Close()
	<-w.listened
	w.mutex.Lock()
	defer w.mutex.Unlock()
	clear(w.touched)
	return err
}

func (w *Watcher) listen() {
	defer close(w.listened)
	for {
		var err error
		select {
		case event, open := <-w.events.Events:
			if !open {
				return
			}
			err = w.handle(event)
		case err = <-w.events.Errors:
		}
		if errors.Is(err, fsnotify.ErrEventOverflow) {
			// Events were lost, so any file may have changed.
			err = w.addTree(w.folder, w.touch)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fsnotify.ErrClosed) {
			log.Printf("reload: %s: %v", w.folder, err)
		}
	}
}

func (w *Watcher) handle(event fsnotify.Event) error {
	path := filepath.Clean(event.Name)
	if event.Op == fsnotify.Chmod {
		return nil
	}
	if event.Has(fsnotify.Rename) {
		w.removeTree(path)
	}
	info, err := os.Lstat(path)
	if err != nil || !info.IsDir() {
		w.touch(path)
		return nil
	}
	if !event.Has(fsnotify.Create) || isHidden(info.Name()) {
		return nil
	}
	// A new folder may have been given files before it is watched.
	return w.addTree(path, w.touch)
}

func (w *Watcher) touch(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.touched[path] = time.Now()
}

// addTree watches a folder and those beneath it, and gives found their files. It is folders that are watched,
// because editors save by renaming a new file over the old one.
func (w *Watcher) addTree(folder string, found func(path string)) error {
	return fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		path := filepath.Join(folder, filepath.FromSlash(name))
		switch {
		case err != nil:
		case name == "." && !entry.IsDir():
			err = errors.New("it is not a folder") // Windows takes file\. for the file, where other systems fail.
		case !entry.IsDir():
			found(path)
		case name != "." && isHidden(entry.Name()):
			return fs.SkipDir
		default:
			err = w.events.Add(path)
		}
		if name != "." && (errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)) {
			return fs.SkipDir // Nothing can be loaded from it either.
		}
		return err
	})
}

// removeTree stops watching what has been moved away, whose events would otherwise come under its old name.
func (w *Watcher) removeTree(folder string) {
	for _, watched := range w.events.WatchList() {
		if watched == folder || strings.HasPrefix(watched, folder+string(filepath.Separator)) {
			_ = w.events.Remove(watched) // It fails only if the system has dropped the watch already.
		}
	}
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }
