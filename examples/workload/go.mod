module example.com/workload

go 1.26.0

require github.com/facet/facet v0.0.0

require (
	github.com/cespare/xxhash/v2 v2.3.0 // indirect
	github.com/go-gl/mathgl v1.2.0 // indirect
	github.com/go-text/typesetting v0.3.5 // indirect
	github.com/hajimehoshi/go-mp3 v0.3.4 // indirect
	github.com/jfreymuth/vorbis v1.0.2 // indirect
	github.com/mlange-42/arche v0.15.3 // indirect
	github.com/mlange-42/ark v0.8.1 // indirect
	github.com/qmuntal/gltf v0.28.0 // indirect
	github.com/yohamta/donburi v1.15.7 // indirect
	golang.org/x/image v0.48.0 // indirect
	golang.org/x/sys v0.50.0 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/facet/facet => ../..
