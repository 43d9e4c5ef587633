//! Spreads large jobs over threads that belong to one world.

mod background;
mod pool;

use std::sync::atomic::{AtomicBool, Ordering};

use arrayvec::ArrayVec;
use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};

use crate::limits::MAX_THREADS;
pub(crate) use background::BackgroundThread;
use pool::{CALLER, ThreadPool};

/// By default a world leaves the rest of a large machine to the engine's own threads.
const DEFAULT_THREAD_CAP: usize = 8;
/// Tasks are handed out in rounds of this many, so that their list fits on the stack.
const TASKS_PER_ROUND: usize = 128;

/// A world's threads. None is started until a job is large enough to need them.
///
/// They help with one job at a time. A caller that finds them busy does all of its job itself.
pub(crate) struct Workers {
    thread_count: usize,
    pool: Mutex<Option<ThreadPool>>,
}

impl Workers {
    /// Makes the workers of a world. `thread_count` includes the calling thread, and zero means one for each
    /// core.
    pub fn new(thread_count: u32) -> Self {
        let thread_count = match thread_count {
            0 => std::thread::available_parallelism().map_or(1, |cores| cores.get().min(DEFAULT_THREAD_CAP)),
            chosen => chosen as usize,
        };
        Self {
            thread_count,
            pool: Mutex::new(None),
        }
    }

    /// The length of scratch that [`for_each_with`](Self::for_each_with) can use.
    pub fn thread_count(&self) -> usize {
        self.thread_count
    }

    /// Runs `work` on each task, such as a `chunks_mut` of the output. A lone task starts no thread.
    ///
    /// Which thread takes which task is not fixed, so a task may write only to what it holds.
    pub fn for_each<T: Send>(&self, tasks: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
        let mut no_scratch = vec![(); self.thread_count];
        self.for_each_with(&mut no_scratch, tasks, |(), task| work(task));
    }

    /// As [`for_each`](Self::for_each), lending each thread one element of `scratch`, which is not empty.
    ///
    /// A thread may get its first task in any frame, so scratch must be at its full size already.
    pub fn for_each_with<S: Send, T: Send>(
        &self,
        scratch: &mut [S],
        mut tasks: impl ExactSizeIterator<Item = T>,
        work: impl Fn(&mut S, T) + Sync,
    ) {
        let is_large = self.thread_count.min(scratch.len()).min(tasks.len()) > 1;
        let Some(mut pool) = is_large.then(|| self.free_pool()).flatten() else {
            return tasks.for_each(|task| work(&mut scratch[0], task));
        };
        while tasks.len() > 0 {
            self.run_round(&mut pool, scratch, &mut tasks, &work);
        }
    }

    /// Runs the next round of tasks. This is not inlined, so that a lone task does not pay for the large
    /// stack frame.
    #[inline(never)]
    fn run_round<S: Send, T: Send>(
        &self,
        pool: &mut ThreadPool,
        scratch: &mut [S],
        tasks: impl Iterator<Item = T>,
        work: &(impl Fn(&mut S, T) + Sync),
    ) {
        // No thread ever waits for one of these locks, since waiting may allocate.
        let round: ArrayVec<_, TASKS_PER_ROUND> = tasks
            .take(TASKS_PER_ROUND)
            .map(|task| Mutex::new(Some(task)))
            .collect();
        let scratch: ArrayVec<_, { MAX_THREADS as usize }> = scratch.iter_mut().map(Mutex::new).collect();
        let thread_count = self.thread_count;
        pool.run(&|thread| {
            let Some(mut scratch) = scratch.get(thread).map(Mutex::lock) else {
                return;
            };
            for at in order_of_tasks(round.len(), thread, thread_count) {
                let task = round[at].try_lock().and_then(|mut task| task.take());
                if let Some(task) = task {
                    work(&mut scratch, task);
                }
            }
        });
    }

    /// Runs two jobs, side by side if the world has a thread to spare.
    pub fn join(&self, mut first: impl FnMut() + Send, mut second: impl FnMut() + Send) {
        let jobs: [&mut (dyn FnMut() + Send); 2] = [&mut first, &mut second];
        self.for_each(jobs.into_iter(), |job| job());
    }

    /// Runs `work` on a thread other than the caller's, if the world has one.
    pub fn on_helper(&self, work: impl Fn() + Sync) {
        let Some(mut pool) = self.free_pool().filter(|pool| pool.has_helpers()) else {
            return work();
        };
        let taken = AtomicBool::new(false);
        pool.run(&|thread| {
            if thread != CALLER && !taken.swap(true, Ordering::Relaxed) {
                work();
            }
            while !taken.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
        });
    }

    fn free_pool(&self) -> Option<MappedMutexGuard<'_, ThreadPool>> {
        let start = || ThreadPool::start(self.thread_count - 1);
        let pool = self.pool.try_lock()?;
        Some(MutexGuard::map(pool, |pool| pool.get_or_insert_with(start)))
    }
}

/// Reads from each cache line of `items`, to bring them all into this core's cache.
pub(crate) fn prefetch<T>(items: &[T], read: impl Fn(&T) -> u32) {
    const LINE_BYTES: usize = 64;
    let samples = items.iter().step_by(LINE_BYTES.div_ceil(size_of::<T>()));
    std::hint::black_box(samples.fold(0, |all, item| all ^ read(item)));
}

/// The order in which a thread tries the tasks. It starts on the same share each time, since that data is
/// still in its cache. Then it steals from the other threads' shares, starting at the end that they reach
/// last.
fn order_of_tasks(count: usize, thread: usize, thread_count: usize) -> impl Iterator<Item = usize> {
    let [first, end] = [thread, thread + 1].map(|thread| (count * thread).div_ceil(thread_count));
    (first..end).chain((0..first).rev()).chain((end..count).rev())
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;

    fn square_all(workers: &Workers, numbers: &mut [u64]) {
        workers.for_each(numbers.chunks_mut(7), |chunk| {
            chunk.iter_mut().for_each(|number| *number *= *number);
        });
    }

    #[test]
    fn every_task_runs_once_at_any_thread_count() {
        for thread_count in [1, 2, 8] {
            let workers = Workers::new(thread_count);
            for length in (0..200).chain([2000]) {
                let mut numbers: Vec<u64> = (0..length).collect();
                square_all(&workers, &mut numbers);
                assert!(numbers.into_iter().eq((0..length).map(|number| number * number)));
            }
        }
    }

    #[test]
    fn a_caller_that_finds_the_threads_busy_works_alone() {
        let (workers, mut numbers) = (Workers::new(2), [3; 100]);
        let _busy = workers.free_pool();
        square_all(&workers, &mut numbers);
        assert_eq!(numbers, [9; 100]);
    }

    #[test]
    fn a_lone_task_starts_no_thread() {
        let workers = Workers::new(8);
        square_all(&workers, &mut [1, 2, 3]);
        assert!(workers.pool.lock().is_none());
    }

    #[test]
    fn a_panic_on_a_worker_reaches_the_caller_with_its_message() {
        let workers = Workers::new(2);
        let caller = std::thread::current().id();
        let job = || workers.on_helper(|| assert!(std::thread::current().id() == caller, "from the worker"));
        let payload = catch_unwind(AssertUnwindSafe(job)).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"from the worker"));
    }
}
