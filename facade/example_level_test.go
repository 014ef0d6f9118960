package facade_test

import (
	"fmt"
	"log"

	"github.com/facet/facet/asset"
	"github.com/facet/facet/facade"
)

func ExampleScene_LoadLevel() {
	// Without a library, paths lead to the disk.
	scene := facade.NewScene(facade.WithLibrary(asset.NewLibrary(kitFiles())))

	room, err := scene.LoadLevel("room.gltf", facade.LevelOptions{Lights: true})
	if err != nil {
		log.Fatal(err)
	}
	wall := scene.Find("Wall")
	wall.AddComponent(facade.NewMeshCollider(wall.GetMeshRenderer().GetMesh()))
	start := scene.Find("Spawn").GetTransform().GetPosition()
	scene.Find("Door").Destroy()

	fmt.Println(room.GetName(), start)
	// Output: room [1 2 3]
}
