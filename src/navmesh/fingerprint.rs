//! The hash by which snapshots tell one mesh from another.

use std::sync::{Arc, LazyLock};

use super::job::Job;

type LazyHash = LazyLock<u64, Box<dyn FnOnce() -> u64 + Send>>;

/// A hash of a mesh's triangles, and of the agent's radius and height. Working it out means sorting every triangle,
/// and only a snapshot needs it, so a mesh that is made of tiles does not wait for it.
pub(super) struct Fingerprint {
    hash: Arc<LazyHash>,
    head_start: Option<Job<()>>,
}

impl Fingerprint {
    pub fn new(work_out: impl FnOnce() -> u64 + Send + 'static) -> Self {
        Self {
            hash: Arc::new(LazyLock::new(Box::new(work_out))),
            head_start: None,
        }
    }

    /// Has another thread work the hash out, so that it is probably there when it is needed.
    pub fn start(&mut self) {
        let hash = self.hash.clone();
        self.head_start = Some(Job::start(move || _ = LazyLock::force(&hash)));
    }

    #[inline]
    pub fn get(&self) -> u64 {
        **self.hash
    }
}
