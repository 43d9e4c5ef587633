//! Many queries in one call, spread over the world's threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::limits::MAX_BATCH_RESULTS;
use crate::spatial::{Cast, CastHit, Colliders, Hit, Hits, QueryFilter, Region};
use crate::workers::Workers;
use crate::{Result, check};

/// The results of a batch of queries. Reusing one avoids allocation.
#[derive(Clone, Debug, Default)]
pub struct BatchHits {
    hits: Vec<Hit>,
    ends: Vec<usize>,
    tasks: Vec<Task>,
}

/// One thread's share of a batch.
#[derive(Clone, Debug, Default)]
struct Task {
    scratch: Hits,
    hits: Vec<Hit>,
    counts: Vec<usize>,
}

impl BatchHits {
    /// The results of every query, one query after another.
    pub fn all(&self) -> &[Hit] {
        &self.hits
    }

    /// The results of each query in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Hit]> {
        let start = |query: usize| query.checked_sub(1).map_or(0, |before| self.ends[before]);
        (0..self.ends.len()).map(move |query| &self.hits[start(query)..self.ends[query]])
    }
}

/// How many queries of a batch make one task. A small batch is a single task, and starts no thread.
pub(crate) fn task_size(query_count: usize) -> usize {
    const MIN_TASK_SIZE: usize = 512;
    const MAX_TASKS: usize = 16;
    query_count.div_ceil(MAX_TASKS).max(MIN_TASK_SIZE)
}

impl Colliders {
    /// Runs `query` for each of `queries`.
    fn run_batch<Q: Sync>(
        workers: &Workers,
        queries: &[Q],
        results: &mut BatchHits,
        query: impl Fn(&Q, &mut Hits) + Sync,
    ) -> Result<()> {
        let shares = queries.chunks(task_size(queries.len()));
        let task_count = shares.len();
        if results.tasks.len() < task_count {
            results.tasks.resize_with(task_count, Task::default);
        }
        let total = AtomicUsize::new(0);
        workers.for_each(shares.zip(&mut results.tasks), |(share, task)| {
            task.hits.clear();
            task.counts.clear();
            for each in share {
                query(each, &mut task.scratch);
                if total.fetch_add(task.scratch.len(), Ordering::Relaxed) > MAX_BATCH_RESULTS {
                    return;
                }
                task.hits.extend_from_slice(&task.scratch);
                task.counts.push(task.scratch.len());
            }
        });
        results.hits.clear();
        results.ends.clear();
        check::count("results of one batch", total.into_inner(), MAX_BATCH_RESULTS)?;
        let mut end = 0;
        for task in &results.tasks[..task_count] {
            results.hits.extend_from_slice(&task.hits);
            for count in &task.counts {
                end += count;
                results.ends.push(end);
            }
        }
        Ok(())
    }

    pub(crate) fn overlap_batch(
        &self,
        workers: &Workers,
        regions: &[Region],
        filter: &QueryFilter,
        results: &mut BatchHits,
    ) -> Result<()> {
        check::each("regions", regions, Region::check)?;
        Self::run_batch(workers, regions, results, |region, hits| {
            self.overlap_checked(region, filter, hits)
        })
    }

    pub(crate) fn nearest_batch(
        &self,
        workers: &Workers,
        points: &[glam::Vec3],
        (count, max_distance): (usize, f32),
        filter: &QueryFilter,
        results: &mut BatchHits,
    ) -> Result<()> {
        super::overlap::checked_max_distance(max_distance)?;
        check::each("points", points, |point| check::position("point", *point))?;
        Self::run_batch(workers, points, results, |point, hits| {
            self.nearest(*point, count, max_distance, filter, hits)
                .expect("the query was checked");
        })
    }

    pub(crate) fn cast_batch(
        &self,
        workers: &Workers,
        casts: &[Cast],
        filter: &QueryFilter,
        results: &mut Vec<Option<CastHit>>,
    ) -> Result<()> {
        check::each("casts", casts, |cast| cast.checked().map(drop))?;
        results.resize(casts.len(), None);
        let size = task_size(casts.len());
        workers.for_each(
            casts.chunks(size).zip(results.chunks_mut(size)),
            |(casts, results)| {
                for (cast, result) in casts.iter().zip(results) {
                    *result = self.cast(cast, filter).expect("the cast was checked");
                }
            },
        );
        Ok(())
    }
}
