//! Mazes and grid maps.
