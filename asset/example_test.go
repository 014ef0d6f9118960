package asset_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/asset"
)

// folder has the sample game's models, icons and sounds.
const folder = "../cmd/game/arena/art"

func ExampleLoadModel() {
	model, err := asset.LoadModel(filepath.Join(folder, "hero.glb"))
	if err != nil {
		log.Fatal(err)
	}
	for _, clip := range model.Clips[:2] {
		fmt.Printf("%s %.1f s\n", clip.Name, clip.Duration)
	}
	// Output:
	// Idle 2.0 s
	// Run 0.6 s
}

func ExampleLibrary() {
	files := os.DirFS(folder)

	library := asset.NewLibrary(files)     // any fs.FS: an embed.FS, a zip, an os.Root's FS
	wolf, err := library.Model("wolf.glb") // or asset.LoadModel(path); likewise Texture and LoadTexture
	if err != nil {
		log.Fatal(err)
	}

	again, err := library.Model("wolf.glb")
	fmt.Println(again == wolf, err)
	// Output: true <nil>
}

func ExampleNewMesh() {
	square, err := asset.NewMesh(asset.MeshData{
		Positions: []mgl32.Vec3{{0, 0, 0}, {2, 0, 0}, {2, 2, 0}, {0, 2, 0}},
		Indices:   []uint32{0, 1, 2, 0, 2, 3},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(square.Bounds().Center)
	// Output: [1 1 0]
}
