// Package facet is a 3D game engine with one copy of the game's data and two ways to reach it.
// This package holds no code. Start at:
//
//   - facade, to write a game with GameObjects and scripts;
//   - systems and ecs, to write systems over the same tables;
//   - asset, to load models, textures, sounds and fonts;
//   - render/window, to put a game on screen;
//   - editor, to build levels by hand, and reload, to see saved files in the running game;
//   - app, for the save folder and the log of a game that ships;
//   - benchmarks, to compare data layouts.
package facet
