package ui

import (
	"fmt"
	"testing"

	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/testutil/expect"
	"github.com/facet/facet/systems/input"
)

// busyList is a plain column of rows in a scroll view, beside a counter.
type busyList struct {
	*stage
	view, counter ecs.Entity
	rows          []ecs.Entity
	frames        int
}

func newBusyList(count int) *busyList {
	l := &busyList{stage: newStage()}
	panel := l.add(0, sized(400, 700), Layout{Flow: Column}, Skin{Role: RolePanel})
	l.counter = l.add(panel, Widget{Kind: Text, Text: "0"}, Skin{Role: RoleLabel})
	l.view = l.add(panel, sized(0, 0), ScrollView{}, Layout{Grow: 1})
	column := l.add(l.view, sized(0, 0), Layout{Flow: Column, Gap: 2})
	for i := range count {
		row := l.add(column, sized(0, 0), Layout{Flow: Row}, Button{}, Skin{Role: RoleButton})
		l.add(row, Widget{Size: vec{30, 30}, Color: white})
		l.add(row, Widget{Kind: Text, Text: fmt.Sprintf("Row %05d", i)}, Skin{Role: RoleLabel})
		l.rows = append(l.rows, row)
	}
	l.SetFocus(l.rows[count/2])
	l.frame()
	return l
}

// frame scrolls, moves the mouse, changes the counter and a row's colour, and draws.
// The list turns round only at its ends, so a long one keeps showing new rows.
func (l *busyList) frame() {
	l.frames++
	notches := float32(-0.3)
	if sweep := (len(l.rows) - 25) * 32 / 18; (l.frames+sweep/2)/sweep%2 == 1 {
		notches = 0.3
	}
	l.Input.Scroll(vec{0, notches})
	l.Input.MoveMouse(vec{100, float32(100 + l.frames%400)})
	ecs.Get[Widget](l.world, l.counter).Text = [...]string{"1", "22"}[l.frames%2]
	ecs.Get[Widget](l.world, l.rows[l.frames%50]).Color[0] = float32(l.frames%2) / 2
	l.Wait(1)
	l.draw()
}

func TestALongListIsNoMoreWorkThanAShortOne(t *testing.T) {
	var scrolling, navigating, shaped [2]int
	for i, count := range []int{100, 10_000} {
		l := newBusyList(count)
		before := l.offsetOf(l.view)
		l.screen.work = 0
		l.screen.fonts.textsSet = 0
		for range 30 {
			l.frame()
		}
		scrolling[i] = l.screen.work
		shaped[i] = l.screen.fonts.textsSet
		expect.Within(t, l.offsetOf(l.view)-before, 30*18, 1)

		l.screen.work = 0
		l.Tap(input.KeyDown, input.KeyDown, input.KeyTab, input.KeyUp)
		navigating[i] = l.screen.work
		expect.Equal(t, l.Focused(), l.rows[count/2+2])
		expect.NoAllocations(t, 10, func() {
			l.Wait(1)
			l.draw()
		})
	}
	t.Log(scrolling, navigating, shaped)
	expect.Between(t, scrolling[0], 30*100, 30*300)
	expect.Between(t, scrolling[1], scrolling[0]*9/10, scrolling[0]*11/10)
	expect.Between(t, navigating[1], navigating[0]*9/10, navigating[0]*11/10)
	expect.AtMost(t, shaped[1], 30)
}

func BenchmarkList(b *testing.B) {
	for _, count := range []int{100, 10_000} {
		b.Run(fmt.Sprint("scrolling/", count), func(b *testing.B) {
			l := newBusyList(count)
			b.ReportAllocs()
			for b.Loop() {
				l.frame()
			}
		})
		b.Run(fmt.Sprint("resizing_a_row/", count), func(b *testing.B) {
			l := newBusyList(count)
			for b.Loop() {
				ecs.Get[Widget](l.world, l.rows[0]).Size[down] = float32(30 + l.frames%2)
				l.frame()
			}
		})
		b.Run(fmt.Sprint("building/", count), func(b *testing.B) {
			for b.Loop() {
				newBusyList(count)
			}
		})
	}
}
