// Package ecs stores entities and their components in archetype tables, and runs systems over them.
//
// By task:
//
//   - Make and change entities: [World.Spawn], [Template], [World.Despawn], [Set], [Get], [Has], [Remove].
//   - Loop over them: [World.Query], [Read], [Write], [Query.Tables], [Each], [Query.Entities], [Query.Parallel].
//   - Narrow a query: [With], [Without], [Changed], [Column.Optional], [IncludeInactive].
//   - Learn what has changed: [Query.Changes], [Watch.ChangedRows].
//   - Point from one entity to another: [NewRelation].
//   - Spawn many at once, and release memory: [Template.SpawnBatch], [Template.Reserve], [World.Shrink].
//   - Change all that match: [SetAll], [RemoveAll], [Query.DespawnAll].
//   - Keep one value for the world: [SetResource], [ReadResource], [WriteResource].
//   - Run systems side by side: [System], [Commands], [WithAccessChecks].
//   - Pass messages: [NewSender], [NewReceiver].
//   - Observe changes: [OnAdd], [OnRemove], [World.OnDespawn].
//   - Remove systems, observers and queries: [Schedule.Remove], [ObserveAdd] with [Observer.Close], [Query.Close].
//   - Compare and roll back: [World.Hash], [World.Snapshot], [World.Restore].
//
// Most programs get their World from a systems.Engine, which adds time and the phases of a frame.
package ecs
