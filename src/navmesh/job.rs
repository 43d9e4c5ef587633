//! Work on a thread of its own, which never outlives its owner, since the host may then unload the library.

use std::thread::JoinHandle;

pub(super) struct Job<T>(Option<JoinHandle<T>>);

impl<T: Send + 'static> Job<T> {
    /// Where there are no threads, `work` is dropped without being done.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let thread = std::thread::Builder::new().name("foewise-navmesh".into());
        Self(thread.spawn(work).ok())
    }

    pub fn is_running(&self) -> bool {
        self.0.as_ref().is_some_and(|thread| !thread.is_finished())
    }

    /// Waits for the result. There is none where there are no threads.
    pub fn finish(mut self) -> Option<T> {
        let outcome = self.0.take()?.join();
        Some(outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            _ = thread.join();
        }
    }
}
