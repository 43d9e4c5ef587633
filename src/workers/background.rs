//! One thread that works on a job while the job's owner does something else.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::{Builder, JoinHandle};

const NEVER_POISONED: &str = "jobs run without the lock";

/// Where the job is. Whoever takes a posted job runs it.
enum Stage<T> {
    Idle,
    Posted(T),
    Running,
    Done(T, std::thread::Result<()>),
}

struct State<T> {
    stage: Stage<T>,
    closing: bool,
}

struct Shared<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    work: fn(&mut T),
}

/// A thread that takes one job at a time, and gives it back when `work` has been done on it.
pub(crate) struct BackgroundThread<T> {
    shared: Arc<Shared<T>>,
    /// None on a platform without threads, such as the Web.
    thread: Option<JoinHandle<()>>,
}

impl<T: Send + 'static> BackgroundThread<T> {
    /// Waits for the thread to start, so that no later frame pays for that.
    pub fn new(work: fn(&mut T)) -> Self {
        // The thread changes the stage to say that it has started.
        let state = State {
            stage: Stage::Running,
            closing: false,
        };
        let shared = Arc::new(Shared {
            state: Mutex::new(state),
            changed: Condvar::new(),
            work,
        });
        let threads_share = Arc::clone(&shared);
        let builder = Builder::new().name("foewise".into());
        let thread = builder.spawn(move || threads_share.serve()).ok();
        if thread.is_some() {
            drop(shared.wait_until(|state| matches!(state.stage, Stage::Idle)));
        }
        Self { shared, thread }
    }

    /// Hands over a job. The one before it must have been [finished](Self::finish).
    pub fn start(&mut self, job: T) {
        self.shared.change(|state| state.stage = Stage::Posted(job));
    }

    /// Takes the job back once it is done, with its panic if it had one. If the thread has not yet begun the
    /// job, the caller does it.
    pub fn finish(&mut self) -> (T, std::thread::Result<()>) {
        let mut state = self
            .shared
            .wait_until(|state| !matches!(state.stage, Stage::Running));
        let stage = std::mem::replace(&mut state.stage, Stage::Idle);
        drop(state);
        match stage {
            Stage::Posted(job) => self.shared.run(job),
            Stage::Done(job, ending) => (job, ending),
            Stage::Idle | Stage::Running => unreachable!("a job was started"),
        }
    }
}

impl<T> Drop for BackgroundThread<T> {
    fn drop(&mut self) {
        self.shared.change(|state| state.closing = true);
        if let Some(thread) = self.thread.take() {
            // The thread catches its jobs' panics, so there is no failure to report.
            let _ = thread.join();
        }
    }
}

impl<T> Shared<T> {
    fn change(&self, change: impl FnOnce(&mut State<T>)) {
        change(&mut self.state.lock().expect(NEVER_POISONED));
        self.changed.notify_all();
    }

    fn wait_until(&self, is_ready: impl Fn(&State<T>) -> bool) -> MutexGuard<'_, State<T>> {
        let state = self.state.lock().expect(NEVER_POISONED);
        let ready = self.changed.wait_while(state, |state| !is_ready(state));
        ready.expect(NEVER_POISONED)
    }

    fn run(&self, mut job: T) -> (T, std::thread::Result<()>) {
        let ending = catch_unwind(AssertUnwindSafe(|| (self.work)(&mut job)));
        (job, ending)
    }

    fn serve(&self) {
        self.change(|state| state.stage = Stage::Idle);
        while let Some(job) = self.next_job() {
            let (job, ending) = self.run(job);
            self.change(|state| state.stage = Stage::Done(job, ending));
        }
    }

    /// Sleeps until there is a job. Gives none when the thread is to end.
    fn next_job(&self) -> Option<T> {
        let mut state = self.wait_until(|state| state.closing || matches!(state.stage, Stage::Posted(_)));
        match std::mem::replace(&mut state.stage, Stage::Running) {
            Stage::Posted(job) if !state.closing => Some(job),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_job_runs_while_its_owner_does_something_else() {
        let mut background = BackgroundThread::new(|(meeting, runs): &mut (Arc<Barrier>, u32)| {
            meeting.wait();
            *runs += 1;
        });
        let meeting = Arc::new(Barrier::new(2));
        background.start((Arc::clone(&meeting), 0));
        meeting.wait();
        assert_eq!(background.finish().0.1, 1);
    }

    #[test]
    fn each_job_runs_once_whichever_thread_takes_it() {
        let mut background = BackgroundThread::new(|runs: &mut u32| *runs += 1);
        let mut runs = 0;
        for round in 0..200 {
            background.start(runs);
            (0..round % 3).for_each(|_| std::thread::yield_now());
            runs = background.finish().0;
        }
        assert_eq!(runs, 200);
    }

    #[test]
    fn a_panic_comes_back_with_the_job() {
        let mut background = BackgroundThread::new(|_: &mut u32| panic!("from the job"));
        background.start(7);
        let (job, ending) = background.finish();
        assert_eq!(
            (job, ending.unwrap_err().downcast_ref()),
            (7, Some(&"from the job"))
        );
    }
}
