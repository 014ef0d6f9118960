package main

import (
	"errors"
	"fmt"
	"math"

	"github.com/facet/facet/internal/sys/cli"
	"github.com/facet/facet/render/window"
	"github.com/facet/facet/systems/input"
)

const (
	pictureWidth  = 1280
	pictureHeight = 720
)

func viewCommand() cli.Command {
	var r request
	c := r.command("view",
		"Shows a model. Drag to orbit, and turn the wheel to zoom. Left and Right choose a clip, Space pauses, and Esc quits.")
	screenshot := c.Flags.String("screenshot", "", "write a PNG `file` instead of opening a window; needs no display")
	yaw := c.Flags.Float64("yaw", 25, "where the camera starts, in `degrees` around the model from its front")
	pitch := c.Flags.Float64("pitch", 15, "where the camera starts, in `degrees` above the model")
	c.Run = func() error {
		if !(math.Abs(*yaw) <= 360 && math.Abs(*pitch) <= 90) {
			return cli.WrongCall(errors.New("give a -yaw from -360 to 360, and a -pitch from -90 to 90"))
		}
		if cli.SameFile(*screenshot, r.file) {
			return cli.WrongCall(errors.New("-screenshot would overwrite the model; give it another file"))
		}
		a, err := r.animator()
		if err != nil {
			return err
		}
		v, err := newViewer(&a, *yaw, *pitch)
		if err != nil {
			return err
		}
		if *screenshot != "" {
			return writeScreenshot(v, *screenshot)
		}
		return show(v)
	}
	return c
}

func writeScreenshot(v *viewer, file string) error {
	picture, err := window.NewOffscreen(pictureWidth, pictureHeight)
	if err != nil {
		return err
	}
	defer picture.Close()
	picture.Draw(v.Scene().World())
	return cli.WriteScreenshot(file, picture.Image())
}

func show(v *viewer) error {
	w, err := window.Open(window.Config{Title: v.title()})
	if errors.Is(err, window.ErrNoDisplay) {
		err = fmt.Errorf("%w with -screenshot model.png", err)
	}
	if err != nil {
		return err
	}
	defer w.Close()
	scene := v.Scene()
	title := v.title()
	for w.Poll(scene.World()) && !scene.Input().JustPressed(input.KeyEscape) {
		scene.Step(w.FrameTime())
		w.Draw(scene.World())
		if title != v.title() {
			title = v.title()
			w.SetTitle(title)
		}
	}
	return nil
}
