package ecs

// commit makes the bare world's contents the real one's, as a snapshot that shares their memory.
func (r *stateReader) commit() {
	w := r.world
	for _, part := range w.parts {
		if part.Complete != nil {
			part.Complete(r.bare)
		}
	}
	w.settleExtension()

	saved := &savedState{world: w, arriving: true, sceneReader: r.scene}
	r.saveTables(saved)
	r.saveResources(saved)
	r.saveEvents(saved)
	r.saveReaders(saved)
	r.assets.Commit()

	w.copier.Shallow = true
	defer func() { w.copier.Shallow = false }()
	saved.restore()
	for _, part := range w.parts {
		if part.Arrived != nil {
			part.Arrived()
		}
	}
}

func (r *stateReader) saveTables(saved *savedState) {
	w := r.world
	realID := make([]uint32, len(r.bare.tables))
	for _, from := range r.bare.order {
		var types mask
		for _, column := range from.columns {
			types.add(w.register(column.component.typ).id)
		}
		t := w.tableWith(types)
		realID[from.id] = t.id
		saved.order = append(saved.order, t)
		saved.tables = resized(saved.tables, len(w.tables))

		rowCount := len(from.entities)
		table := savedTable{entities: from.entities, columns: make([]savedColumn, len(t.columns))}
		table.stamps.SetLen(rowCount)
		for i, column := range t.columns {
			table.columns[i].values = buffer{r.bare.byType.find(column.component.typ).columnIn(from.id).Base, rowCount}
			table.columns[i].stamps.SetLen(rowCount)
		}
		saved.tables[t.id] = table
	}

	saved.slots = r.bare.slots
	for i := range saved.slots {
		saved.slots[i].table = realID[saved.slots[i].table]
	}
	saved.firstFree = r.bare.firstFree
	saved.occupied = r.bare.occupied
}

// saveResources leaves out those that the checks have made, which are outside snapshots.
func (r *stateReader) saveResources(saved *savedState) {
	for _, from := range r.bare.resources {
		if !from.saved() || r.world.isLocal(from.of) {
			continue
		}
		resource := r.world.resourceFor(from.of)
		resource.setUp = resource.setUp && resource.present
		saved.resources = append(saved.resources, savedResource{resource, buffer{from.value, 1}})
	}
}
