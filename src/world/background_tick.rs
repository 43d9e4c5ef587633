//! A tick that runs on a thread of its own.
//!
//! The world's contents move to that thread and back, and an empty world holds their place meanwhile. So nothing
//! is shared, and the tick is the very one that [`World::tick`] runs.

use std::panic::resume_unwind;

use super::{World, WorldDef};
use crate::Result;
use crate::workers::BackgroundThread;

struct Job {
    world: World,
    seconds: f32,
}

/// The thread, which lives from a world's first background tick until the world is dropped.
pub(super) struct Ticker {
    thread: BackgroundThread<Box<Job>>,
    /// Between ticks, the job holds the empty world. It is absent during a tick.
    idle_job: Option<Box<Job>>,
}

impl Default for Ticker {
    fn default() -> Self {
        let def = WorldDef {
            thread_count: 1,
            ..WorldDef::default()
        };
        let (world, seconds) = (World::with_checked(def), 0.0);
        let tick = |job: &mut Box<Job>| job.world.tick(job.seconds).expect("the tick was checked");
        Self {
            thread: BackgroundThread::new(tick),
            idle_job: Some(Box::new(Job { world, seconds })),
        }
    }
}

/// A tick that [`World::start_tick`] began. Dropping it waits for the tick, as [`finish`](Self::finish) does.
#[must_use = "dropping it waits for the tick at once"]
pub struct RunningTick<'a> {
    world: &'a mut World,
}

impl RunningTick<'_> {
    /// Waits for the tick to end. A panic inside the tick goes on from here.
    pub fn finish(self) {}
}

impl Drop for RunningTick<'_> {
    fn drop(&mut self) {
        // A second panic would end the process.
        if let Err(panic) = self.world.finish_tick()
            && !std::thread::panicking()
        {
            resume_unwind(panic);
        }
    }
}

impl World {
    /// Begins a [`tick`](Self::tick) on another thread, and returns at once. The result has the same bits.
    ///
    /// ```
    /// let mut world = foewise::World::default();
    /// let tick = world.start_tick(1.0 / 60.0)?;
    /// // Animate, render, or tick another world.
    /// tick.finish();
    /// assert_eq!(world.drain_nav_events().count(), 0);
    /// # Ok::<(), foewise::Error>(())
    /// ```
    pub fn start_tick(&mut self, seconds: f32) -> Result<RunningTick<'_>> {
        self.launch_tick(seconds)?;
        Ok(RunningTick { world: self })
    }

    /// [`start_tick`](Self::start_tick) without the borrow. The caller must leave the world alone until
    /// [`finish_tick`](Self::finish_tick).
    pub(crate) fn launch_tick(&mut self, seconds: f32) -> Result<()> {
        self.check_tick(seconds)?;
        let mut ticker = self.ticker.take().unwrap_or_default();
        let mut job = ticker.idle_job.take().expect("no tick is running");
        job.seconds = seconds;
        std::mem::swap(self, &mut job.world);
        ticker.thread.start(job);
        self.ticker = Some(ticker);
        Ok(())
    }

    #[inline]
    pub(crate) fn is_ticking(&self) -> bool {
        self.ticker
            .as_ref()
            .is_some_and(|ticker| ticker.idle_job.is_none())
    }

    /// Waits for the background tick, if there is one, and gives its panic.
    pub(crate) fn finish_tick(&mut self) -> std::thread::Result<()> {
        let Some(mut ticker) = self.ticker.take_if(|ticker| ticker.idle_job.is_none()) else {
            return Ok(());
        };
        let (mut job, ending) = ticker.thread.finish();
        std::mem::swap(self, &mut job.world);
        ticker.idle_job = Some(job);
        self.ticker = Some(ticker);
        ending
    }
}
