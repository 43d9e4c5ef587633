//! Batches of collider queries, which may use the world's threads.

use glam::Vec3;

use crate::spatial::{BatchHits, Cast, CastHit, QueryFilter, Region};
use crate::{Result, World};

impl World {
    /// Runs [`Colliders::overlap`](crate::spatial::Colliders::overlap) for each region, and replaces `results`.
    pub fn overlap_batch(
        &self,
        regions: &[Region],
        filter: &QueryFilter,
        results: &mut BatchHits,
    ) -> Result<()> {
        self.colliders
            .overlap_batch(&self.workers, regions, filter, results)
    }

    /// Runs [`Colliders::nearest`](crate::spatial::Colliders::nearest) for each point, and replaces `results`.
    pub fn nearest_batch(
        &self,
        points: &[Vec3],
        count: usize,
        max_distance: f32,
        filter: &QueryFilter,
        results: &mut BatchHits,
    ) -> Result<()> {
        self.colliders
            .nearest_batch(&self.workers, points, (count, max_distance), filter, results)
    }

    /// Runs [`Colliders::cast`](crate::spatial::Colliders::cast) for each cast, and replaces `results`.
    pub fn cast_batch(
        &self,
        casts: &[Cast],
        filter: &QueryFilter,
        results: &mut Vec<Option<CastHit>>,
    ) -> Result<()> {
        self.colliders.cast_batch(&self.workers, casts, filter, results)
    }
}
