package main

const (
	white  rgb = 0xffffff
	shadow rgb = 0x1b1820

	mortar rgb = 0x565159

	oak     rgb = 0x94633a
	darkOak rgb = 0x634026
	leather rgb = 0x6b4630
	cork    rgb = 0xc79c68

	iron   rgb = 0x646a78
	mail   rgb = 0x858ea1
	steel  rgb = 0xc2cbda
	silver rgb = 0xe8eef7
	rust   rgb = 0x9a7f6e
	gold   rgb = 0xf2bb3c

	bone    rgb = 0xece2c6
	oldBone rgb = 0xbfb292

	blue    rgb = 0x2f5fc4
	crimson rgb = 0xb32a35
	violet  rgb = 0x5d3580
	rag     rgb = 0x7d4038

	ember  rgb = 0xff7a14
	fire   rgb = 0xffc23a
	elixir rgb = 0xe82c48
	spirit rgb = 0x4fe6d2
)

// Each kind of stone comes in several tints. The first is for stones that go on into the next piece.
var (
	wallStone  = []rgb{0x94939d, 0x8a8d9c, 0xa19c9c, 0x82838f, 0x9a948d, 0x8b9590, 0xa5a4ad}
	floorStone = []rgb{0x9b948b, 0xa49b8f, 0x908b87, 0x96918c, 0xa8a094, 0x919289}
	trimStone  = []rgb{0xbdb29c, 0xb2a792, 0xc6bca8, 0xb5ad9e}
)
