//! Limits of interaction.

/// The number of collider layers.
pub const LAYER_COUNT: u32 = 32;

/// The most vertices, and the most triangles, of one collider mesh.
pub const MAX_COLLIDER_MESH_SIZE: usize = 1 << 22;

/// The most samples along a side of a heightfield. Unity's largest terrain has as many.
pub const MAX_HEIGHTFIELD_SIDE: u32 = 4097;

/// The most corners of a convex hull. A rounder mesh is simplified to as many, as it is in Unity.
pub const MAX_HULL_VERTICES: usize = 256;

/// The most rules of one interactor.
pub const MAX_RULES: usize = 64;

/// The longest time for which a rule may need the button to be held, in seconds.
pub const MAX_HOLD_SECONDS: f32 = 3600.0;

/// The most results of one batch of queries, or of one explanation.
pub const MAX_BATCH_RESULTS: usize = 1 << 22;
