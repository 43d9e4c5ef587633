//! Adding, changing and removing links.

use super::links::Link;
use super::meshes::{MeshChange, check_removal};
use super::{LinkDef, LinkId, MeshId, NavMeshes};
use crate::id::Id;
use crate::limits::MAX_LINKS;
use crate::{Result, check};

impl NavMeshes {
    pub(super) fn attach_links(&mut self, id: MeshId) {
        if let Some(mesh) = &mut self.meshes[id.index()] {
            let links = self.links.iter().filter(|(_, link)| link.mesh == id);
            mesh.attach_links(links, self.placements[id].anchor);
        }
    }

    pub(crate) fn add_links(&mut self, defs: &[LinkDef], mut added: impl FnMut(LinkId)) -> Result<()> {
        check::count("links", self.links.len() + defs.len(), MAX_LINKS)?;
        check::each("links", defs, |def| self.check_link(def))?;
        for def in defs {
            added(self.links.insert(Link::new(def, self.shift)));
            self.note_link(def.mesh);
        }
        self.relink();
        Ok(())
    }

    pub(crate) fn set_link_defs(&mut self, updates: &[(LinkId, LinkDef)]) -> Result<()> {
        check::each("links", updates, |(id, def)| {
            self.links.get(*id).and_then(|_| self.check_link(def))
        })?;
        for &(id, ref def) in updates {
            let link = Link::new(def, self.shift);
            if self.links[id] != link {
                self.note_link(self.links[id].mesh);
                self.note_link(link.mesh);
                self.links[id] = link;
            }
        }
        self.relink();
        Ok(())
    }

    pub(crate) fn remove_links(&mut self, ids: &[LinkId]) -> Result<()> {
        check_removal(&self.links, ids, &mut self.indices)?;
        for &id in ids {
            let link = self.links.remove(id)?;
            self.note_link(link.mesh);
        }
        self.relink();
        Ok(())
    }

    fn check_link(&self, def: &LinkDef) -> Result<()> {
        self.placements.get(def.mesh)?;
        def.check()
    }

    fn note_link(&mut self, mesh: MeshId) {
        let change = MeshChange::Rerouted { mesh };
        if !self.changes.contains(&change) {
            self.changes.push(change);
        }
    }

    fn relink(&mut self) {
        for place in 0..self.changes.len() {
            if let MeshChange::Rerouted { mesh } = self.changes[place] {
                self.attach_links(mesh);
            }
        }
    }
}
