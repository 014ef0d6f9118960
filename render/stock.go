package render

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/facet/facet/ecs"
	"github.com/facet/facet/internal/values/grow"
	"github.com/facet/facet/systems/animation"
	"github.com/facet/facet/systems/particles"
	"github.com/facet/facet/systems/physics"
	"github.com/facet/facet/systems/transform"
)

// The two shelves. Scenery stays on the first, and costs nothing while other tables change.
const (
	still = iota
	lively
	shelfCount
)

// A table counts as still again once it has been left alone for calmFrames, or for longer each time that it has not stayed so.
// Moving one costs a refill of all the scenery, which one of under calmRows is not worth.
const (
	calmFrames = 120
	calmRows   = 256
)

// stock keeps the shelves in step with the tables.
type stock struct {
	tree    *transform.Tree
	between *between
	shelves [shelfCount]shelf

	meshes     ecs.Column[MeshRenderer]
	models     ecs.Column[ModelRenderer]
	animators  ecs.Column[animation.Animator]
	matrices   ecs.Column[transform.WorldMatrix]
	alphas     ecs.Column[Alpha]
	layers     ecs.Column[transform.Layer]
	billboards ecs.Column[Billboard]
	emitters   ecs.Column[particles.Emitter]
	terrains   ecs.Column[physics.Terrain]
	drawn      []*ecs.Query // between them, each table that draws, once
	watch      *ecs.Watch

	frame    uint64
	tables   []tableNote // by Table.Index
	counts   [shelfCount]int
	modeller modeller
	composed transform.WorldMatrix
}

type tableNote struct {
	rows          int
	seen, changed uint64 // frames
	shelf         int
	relapses      uint8
	interpolated  bool // something in it is drawn between two steps, and so moves in every frame
}

func (n *tableNote) calm(frame uint64) bool {
	return n.shelf == lively && n.rows >= calmRows && (frame-n.changed)>>(2*n.relapses) > calmFrames
}

func (s *stock) init(w *ecs.World, between *between) {
	s.tree = transform.TreeOf(w)
	s.between = between
	s.frame = 1
	meshes := ecs.Read[MeshRenderer](w)
	models := ecs.Read[ModelRenderer](w)
	animators := ecs.Read[animation.Animator](w)
	s.meshes, s.models, s.animators = meshes.Optional(), models.Optional(), animators.Optional()
	s.matrices, s.alphas, s.layers = ecs.Read[transform.WorldMatrix](w).Optional(), ecs.Read[Alpha](w).Optional(), ecs.Read[transform.Layer](w).Optional()
	billboards := ecs.Read[Billboard](w)
	emitters := ecs.Read[particles.Emitter](w)
	terrains := ecs.Read[physics.Terrain](w)
	s.billboards, s.emitters, s.terrains = billboards.Optional(), emitters.Optional(), terrains.Optional()
	var without []ecs.Term
	for _, kind := range [][2]ecs.Term{
		{meshes, ecs.Without[MeshRenderer](w)}, {models, ecs.Without[ModelRenderer](w)}, {animators, ecs.Without[animation.Animator](w)},
		{billboards, ecs.Without[Billboard](w)}, {emitters, ecs.Without[particles.Emitter](w)}, {terrains, ecs.Without[physics.Terrain](w)},
	} {
		s.drawn = append(s.drawn, w.Query(append(without, kind[0])...))
		without = append(without, kind[1])
	}
	s.watch = w.Watch(meshes, models, animators, billboards, emitters, terrains, s.matrices, s.alphas, s.layers,
		ecs.Read[transform.Position](w), ecs.Read[transform.Rotation](w), ecs.Read[transform.Scale](w))
}

func (s *stock) eachTable(visit func(ecs.Table, *tableNote)) {
	for _, query := range s.drawn {
		for table := range query.Tables() {
			s.tables = grow.ToLen(s.tables, table.Index()+1)
			visit(table, &s.tables[table.Index()])
		}
	}
}

func (s *stock) update() {
	stale := s.review()
	for i := range s.shelves {
		stale[i] = stale[i] || s.shelves[i].outdated()
		if stale[i] {
			s.shelves[i].reset()
		}
	}
	if stale[still] || stale[lively] {
		s.eachTable(func(table ecs.Table, note *tableNote) {
			if stale[note.shelf] {
				note.interpolated = s.shelve(table, &s.shelves[note.shelf])
			}
		})
		s.shelves[still].trim()
		s.shelves[still].group()
		s.shelves[lively].group()
	}
}

// review gives each table its shelf, and returns which shelves must be filled again.
func (s *stock) review() (stale [shelfCount]bool) {
	s.frame++
	var stayed, counts [shelfCount]int
	calm := false
	s.eachTable(func(table ecs.Table, note *tableNote) {
		isNew := note.seen != s.frame-1
		changed := s.watch.Changed(table)
		if !isNew {
			stayed[note.shelf]++
		}
		if changed || isNew || note.interpolated || note.rows != table.Len() {
			// Only what is there at first counts as scenery at once. Later comers are mostly shots and effects.
			if note.shelf == still && !isNew {
				stale[still] = true
				note.relapses = min(note.relapses+1, 8)
			}
			note.changed = s.frame
			if s.shelves[still].version > 0 {
				note.shelf = lively
			}
			stale[note.shelf] = true
		}
		note.rows = table.Len()
		note.seen = s.frame
		calm = calm || note.calm(s.frame)
		counts[note.shelf]++
	})
	for i := range stale {
		stale[i] = stale[i] || stayed[i] != s.counts[i]
	}
	// A frame in which nothing has changed must cost nothing, so tables go back only when there is work anyway.
	s.counts = counts
	if calm && stale[lively] {
		stale[still] = true
		s.eachTable(func(_ ecs.Table, note *tableNote) {
			if note.calm(s.frame) {
				note.shelf, s.counts[still], s.counts[lively] = still, s.counts[still]+1, s.counts[lively]-1
			}
		})
	}
	return stale
}

// shelve reports whether anything in the table is drawn between two steps.
func (s *stock) shelve(table ecs.Table, into *shelf) (interpolated bool) {
	meshes := s.meshes.In(table)
	models := s.models.In(table)
	animators := s.animators.In(table)
	matrices := s.matrices.In(table)
	alphas := s.alphas.In(table)
	layers := s.layers.In(table)
	billboards := s.billboards.In(table)
	emitters := s.emitters.In(table)
	terrains := s.terrains.In(table)
	for i, e := range table.Entities() {
		matrix := s.between.matrix(e)
		if matrix != nil {
			interpolated = true
		} else if matrices != nil {
			matrix = &matrices[i]
		} else {
			s.composed, matrix = s.tree.WorldMatrix(e), &s.composed
		}
		o := owner{entity: e}
		alpha := float32(1)
		if alphas != nil {
			alpha = float32(alphas[i])
		}
		if layers != nil {
			o.layer = layers[i]
		}
		if r := rowOf(meshes, i); r != nil && r.Mesh != nil && o.dress(&r.Tint, alpha, r.NoShadow) {
			into.add(Look{Mesh: r.Mesh, Material: cmp.Or(r.Material, &defaultMaterial)}, (*mgl32.Mat3x4)(matrix), &r.Mesh.Bounds().Box, &o)
		}
		if b := rowOf(billboards, i); b != nil && o.dress(&b.Tint, alpha, true) {
			into.addBillboard(b, (*mgl32.Mat3x4)(matrix), &o)
		}
		if emitters != nil {
			into.addParticles(&emitters[i], alpha, &o)
		}
		if terrains != nil {
			shelveTerrain(into, &terrains[i], (*mgl32.Mat3x4)(matrix), o, alpha)
		}
		if models == nil && animators == nil {
			continue
		}
		if r := cmp.Or(rowOf(models, i), &plainModel); o.dress(&r.Tint, alpha, r.NoShadow) {
			s.modeller.shelve(into, r, rowOf(animators, i), (*mgl32.Mat3x4)(matrix), &o)
		}
	}
	return interpolated
}

var plainModel ModelRenderer

// dress reports whether anything is left to be seen.
func (o *owner) dress(tint *mgl32.Vec4, alpha float32, noShadow bool) bool {
	r, g, b, a := tint[0], tint[1], tint[2], tint[3]
	if a == 0 && r == 0 && g == 0 && b == 0 {
		r = 1
		g = 1
		b = 1
		a = 1
	}
	o.tint[0], o.tint[1], o.tint[2], o.tint[3], o.noShadow = r, g, b, a*alpha, noShadow
	return a*alpha > 0
}

func rowOf[T any](column []T, row int) *T {
	if column == nil {
		return nil
	}
	return &column[row]
}
