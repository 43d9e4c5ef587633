//! Runs the sequence for a request, and records the resulting focus, choice and events.

use super::interactors::check_tool;
use super::sequence::{Sequence, SequenceScratch};
use super::{Choice, InteractEvent, InteractPurpose, InteractRequest, InteractorId, Interactors};
use crate::limits::MAX_BATCH_RESULTS;
use crate::spatial::{Colliders, task_size};
use crate::workers::Workers;
use crate::{Result, check};

impl Interactors {
    #[inline]
    pub(crate) fn decide(
        &mut self,
        colliders: &Colliders,
        id: InteractorId,
        request: &InteractRequest,
        accept: impl FnMut(&Choice) -> bool,
    ) -> Result<Option<Choice>> {
        self.check_request(request)?;
        let choice = Sequence::new(colliders, self.all.get(id)?, request).run(&mut self.scratch, accept);
        self.record(id, request.purpose, &choice);
        Ok(choice)
    }

    pub(crate) fn list_choices(
        &mut self,
        colliders: &Colliders,
        id: InteractorId,
        request: &InteractRequest,
        choices: &mut Vec<Choice>,
    ) -> Result<()> {
        check_tool(request.tool.as_ref())?;
        choices.clear();
        Sequence::new(colliders, self.all.get(id)?, request).run(&mut self.scratch, |choice| {
            choices.push(*choice);
            choices.len() > MAX_BATCH_RESULTS
        });
        check::count("choices", choices.len(), MAX_BATCH_RESULTS)
    }

    pub(crate) fn decide_batch(
        &mut self,
        colliders: &Colliders,
        workers: &mut Workers,
        ids: &[InteractorId],
        request: &InteractRequest,
        choices: &mut Vec<Option<Choice>>,
    ) -> Result<()> {
        self.check_request(request)?;
        check::each("interactors", ids, |&id| self.all.get(id).map(drop))?;
        choices.resize(ids.len(), None);
        let size = task_size(ids.len());
        let shares = ids.chunks(size).zip(choices.chunks_mut(size));
        if self.batch_scratch.len() < shares.len() {
            self.batch_scratch
                .resize_with(shares.len(), SequenceScratch::default);
        }
        workers.for_each(
            shares.zip(&mut self.batch_scratch),
            |((ids, choices), scratch)| {
                for (&id, choice) in ids.iter().zip(choices) {
                    *choice = Sequence::new(colliders, &self.all[id], request).run(scratch, |_| true);
                }
            },
        );
        for (&id, choice) in ids.iter().zip(choices.iter()) {
            self.record(id, request.purpose, choice);
        }
        Ok(())
    }

    #[inline]
    fn check_request(&self, request: &InteractRequest) -> Result<()> {
        check_tool(request.tool.as_ref())?;
        match request.purpose {
            InteractPurpose::Preview => Ok(()),
            InteractPurpose::Focus | InteractPurpose::Press => self.events.ensure_room(),
        }
    }

    #[inline]
    fn record(&mut self, interactor: InteractorId, purpose: InteractPurpose, outcome: &Option<Choice>) {
        match (purpose, outcome) {
            (InteractPurpose::Press, Some(choice)) => self.press(interactor, choice),
            (InteractPurpose::Focus, &current) => {
                let previous = std::mem::replace(&mut self.all[interactor].focus, current);
                let is_unchanged = match (&previous, &current) {
                    (Some(previous), Some(current)) => {
                        previous.is_same(current)
                            && (previous.name, previous.tag, previous.prompt)
                                == (current.name, current.tag, current.prompt)
                    }
                    _ => previous == current,
                };
                if !is_unchanged {
                    self.events.push(InteractEvent::FocusChanged {
                        interactor,
                        previous,
                        current,
                    });
                }
            }
            (InteractPurpose::Press, None) | (InteractPurpose::Preview, _) => {}
        }
    }
}
