//! Pictures of a world.
