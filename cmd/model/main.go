// Command model describes a glTF file, or shows it.
package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/systems/animation"
)

const usage = `Describes a glTF 2.0 file (.gltf or .glb), or shows it.

Usage:
  model info [flags] FILE   print its size, joints and clips
  model view [flags] FILE   show it in a window, or write a picture

Give either -h for its flags.
`

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) int {
	verb := ""
	if len(args) > 0 {
		verb = args[0]
	}
	switch verb {
	case "info":
		return infoCommand(stdout).Main(args[1:], stdout, stderr)
	case "view":
		return viewCommand().Main(args[1:], stdout, stderr)
	case "-h", "-help", "--help", "help":
		fmt.Fprint(stdout, usage)
		return 0
	}
	fmt.Fprintf(stderr, "model: the first argument must be info or view, not %q; -h explains\n", verb)
	return 2
}

// request is the file and the pose that a call asks about.
type request struct {
	file, root, clip string
	time             float64
}

func (r *request) command(verb, summary string) cli.Command {
	flags := cli.NewFlags("model " + verb)
	flags.StringVar(&r.clip, "clip", "", "the clip to play, by its `index` or its name (default: the rest pose)")
	flags.Float64Var(&r.time, "time", 0, "the place in the clip, in `seconds`; past its end, the last pose")
	flags.StringVar(&r.root, "root", "", "the `folder` that the file's textures and buffers may be anywhere in (default: its own)")
	return cli.Command{Flags: flags, Summary: summary, File: &r.file, Check: r.check}
}

func (r *request) check() error {
	if !(r.time >= 0 && r.time <= math.MaxFloat32) {
		return fmt.Errorf("-time is %v; give seconds from 0 up", r.time)
	}
	if r.time != 0 && r.clip == "" {
		return errors.New("-time needs -clip, to say which clip it is a place in")
	}
	return nil
}

func (r *request) load() (*asset.Model, error) {
	if r.root == "" {
		return asset.LoadModel(r.file)
	}
	root, err := filepath.Abs(r.root)
	if err != nil {
		return nil, err
	}
	file, err := filepath.Abs(r.file)
	if err != nil {
		return nil, err
	}
	name, err := filepath.Rel(root, file)
	if err != nil || !filepath.IsLocal(name) {
		return nil, cli.WrongCall(fmt.Errorf("%s is not inside the -root %s", r.file, r.root))
	}
	folder, err := os.OpenRoot(root)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	return asset.NewLibrary(folder.FS()).Model(filepath.ToSlash(name))
}

// animator loads the model and poses it.
func (r *request) animator() (animation.Animator, error) {
	model, err := r.load()
	if err != nil {
		return animation.Animator{}, err
	}
	a := animation.NewAnimator(model)
	clip := r.clip
	if _, err := strconv.Atoi(clip); err == nil {
		clip = "#" + clip
	}
	if clip != "" {
		if _, err := model.FindClip(clip); err != nil {
			return a, cli.WrongCall(err)
		}
	}
	err = a.Play(animation.Motion{Clip: clip})
	a.SetTime(float32(r.time))
	return a, err
}
