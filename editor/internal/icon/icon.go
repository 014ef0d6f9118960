// Package icon has the editor's small pictures. They are white, for a widget to tint.
package icon

import (
	"sync"

	"github.com/facet/facet/asset"
)

// Size is the side of an icon, in points. Figures are given in these, from the top left.
const Size = 16

// Icon is a picture that is drawn when it is first asked for.
type Icon func() *asset.Texture

func of(figures ...figure) Icon {
	return sync.OnceValue(func() *asset.Texture { return draw(figures) })
}

// The icons of the toolbar.
var (
	Save  = of(line(2.5, 2.5, 11, 2.5, 13.5, 5, 13.5, 13.5, 2.5, 13.5, 2.5, 2.5), solid(5, 2.5, 10, 2.5, 10, 6, 5, 6), line(5.5, 13.5, 5.5, 9.5, 10.5, 9.5, 10.5, 13.5))
	Undo  = of(line(5.5, 2.5, 2.5, 5.5, 5.5, 8.5), line(2.5, 5.5, 9.5, 5.5), arc(9.5, 9.5, 4, -90, 90), line(9.5, 13.5, 5.5, 13.5))
	Redo  = of(line(10.5, 2.5, 13.5, 5.5, 10.5, 8.5), line(13.5, 5.5, 6.5, 5.5), arc(6.5, 9.5, 4, 90, 270), line(6.5, 13.5, 10.5, 13.5))
	Move  = of(line(8.5, 3, 8.5, 14), line(3, 8.5, 14, 8.5), solid(8.5, 1, 11, 4, 6, 4), solid(16, 8.5, 13, 11, 13, 6), solid(8.5, 16, 6, 13, 11, 13), solid(1, 8.5, 4, 6, 4, 11))
	Turn  = of(arc(8, 8, 5.5, 20, 320), solid(14.5, 1.5, 14.5, 7, 9, 7))
	Scale = of(line(6.5, 2.5, 2.5, 2.5, 2.5, 13.5, 13.5, 13.5, 13.5, 9.5), solid(2, 9, 7, 9, 7, 14, 2, 14), line(7, 9, 13, 3), solid(9, 2, 14, 2, 14, 7))
	Play  = of(solid(4, 2.5, 13.5, 8, 4, 13.5))
	Pause = of(solid(4, 3, 7, 3, 7, 13, 4, 13), solid(9, 3, 12, 3, 12, 13, 9, 13))
	Step  = of(solid(3, 3, 10.5, 8, 3, 13), solid(11, 3, 13, 3, 13, 13, 11, 13))
	Stop  = of(solid(3, 3, 13, 3, 13, 13, 3, 13))
)

// The icons of lists and menus.
var (
	Folded   = of(solid(6, 4.5, 11, 8, 6, 11.5))
	Unfolded = of(solid(4.5, 6, 11.5, 6, 8, 11))
	Check    = of(line(3.5, 8.5, 6.5, 11.5, 12.5, 4.5))
	Plus     = of(line(8.5, 4, 8.5, 13), line(4, 8.5, 13, 8.5))
)

// The icons of objects and files.
var (
	Empty  = of(arc(8, 8, 3, 0, 360))
	Model  = of(line(8, 2, 13.5, 5, 13.5, 11, 8, 14, 2.5, 11, 2.5, 5, 8, 2), line(2.5, 5, 8, 8, 13.5, 5), line(8, 8, 8, 14))
	Prefab = of(solid(8, 1.5, 13.5, 4.4, 8, 7.3, 2.5, 4.4), solid(2, 5.3, 7.5, 8.2, 7.5, 14.5, 2, 11.5), solid(14, 5.3, 14, 11.5, 8.5, 14.5, 8.5, 8.2))
	Light  = of(arc(8, 6.5, 4, 125, 415), line(5.8, 9.8, 6.5, 11.5, 9.5, 11.5, 10.2, 9.8), line(6.5, 13.5, 9.5, 13.5))
	Camera = of(line(1.5, 4.5, 10.5, 4.5, 10.5, 11.5, 1.5, 11.5, 1.5, 4.5), solid(10.5, 8, 15, 4.5, 15, 11.5))
)
