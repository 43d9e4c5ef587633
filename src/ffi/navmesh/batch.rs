//! The batched edits that links and obstacles have in common.

use std::mem::MaybeUninit;

use crate::ffi::Handle;
use crate::ffi::handle::WorldTag;
use crate::ffi::pointers::{convert_all, write_all};
use crate::ffi::status::Outcome;
use crate::{Id, Result};

/// The converted arguments of edits of one kind of object.
pub(super) struct Batch<K, D> {
    pub ids: Vec<K>,
    pub defs: Vec<D>,
    pub updates: Vec<(K, D)>,
}

impl<K, D> Default for Batch<K, D> {
    fn default() -> Self {
        Self {
            ids: Vec::new(),
            defs: Vec::new(),
            updates: Vec::new(),
        }
    }
}

impl<K: Id, D> Batch<K, D> {
    /// Decodes the definitions, has `add` add them, and writes the ids that it passes on.
    pub fn add<A>(
        &mut self,
        tag: WorldTag,
        defs: &[A],
        outputs: &mut [MaybeUninit<Handle<K>>],
        decode: impl FnMut(&A) -> Outcome<D>,
        add: impl FnOnce(&[D], &mut dyn FnMut(K)) -> Result<()>,
    ) -> Outcome {
        convert_all("defs", defs, &mut self.defs, decode)?;
        self.ids.clear();
        add(&self.defs, &mut |id| self.ids.push(id))?;
        write_all(outputs, self.ids.iter().map(|&id| tag.handle(id)));
        Ok(())
    }
}
