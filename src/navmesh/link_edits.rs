//! Adding, changing and removing links.

use super::links::Link;
use super::meshes::{MeshChange, check_removal};
use super::{LinkDef, LinkId, Mesh, MeshId, NavMeshes};
use crate::id::Id;
use crate::limits::MAX_LINKS;
use crate::{Result, check};

impl NavMeshes {
    /// Attaches all of a mesh's links. None may be attached already.
    pub(super) fn attach_links(&mut self, id: MeshId) {
        if let Some(mesh) = &mut self.meshes[id.index()] {
            let anchor = self.placements[id].anchor;
            for slot in 0..self.links.slot_count().max(mesh.tuned.link_slots()) {
                let own = self.links.at(slot).filter(|(_, link)| link.mesh == id);
                mesh.tuned.set_link(slot, own.map(|(_, link)| link), anchor);
                if let Some((link_id, link)) = own {
                    mesh.attach_link(link_id, link, anchor);
                }
            }
        }
    }

    pub(crate) fn add_links(&mut self, defs: &[LinkDef], mut added: impl FnMut(LinkId)) -> Result<()> {
        check::count("links", self.links.len() + defs.len(), MAX_LINKS)?;
        check::each("links", defs, |def| self.check_link(def))?;
        for def in defs {
            let id = self.links.insert(Link::new(def, self.shift));
            self.attach(id);
            added(id);
        }
        Ok(())
    }

    pub(crate) fn set_link_defs(&mut self, updates: &[(LinkId, LinkDef)]) -> Result<()> {
        check::each("links", updates, |(id, def)| {
            self.links.get(*id).and_then(|_| self.check_link(def))
        })?;
        for &(id, ref def) in updates {
            let link = Link::new(def, self.shift);
            if self.links[id] != link {
                let old_mesh = self.links[id].mesh;
                self.reroute(old_mesh).detach_link(id);
                if old_mesh != link.mesh {
                    self.note_link(old_mesh, id, None);
                }
                self.links[id] = link;
                self.attach(id);
            }
        }
        Ok(())
    }

    pub(crate) fn remove_links(&mut self, ids: &[LinkId]) -> Result<()> {
        check_removal(&self.links, ids, &mut self.indices)?;
        for &id in ids {
            let link = self.links.remove(id)?;
            self.reroute(link.mesh).detach_link(id);
            self.note_link(link.mesh, id, None);
        }
        Ok(())
    }

    fn check_link(&self, def: &LinkDef) -> Result<()> {
        self.placements.get(def.mesh)?;
        def.check()
    }

    fn attach(&mut self, id: LinkId) {
        let link = self.links[id];
        let anchor = self.placements[link.mesh].anchor;
        self.reroute(link.mesh).attach_link(id, &link, anchor);
        self.note_link(link.mesh, id, Some(&link));
    }

    /// Tells a mesh's tuned landmarks of a link that it has got or lost.
    fn note_link(&mut self, mesh: MeshId, id: LinkId, link: Option<&Link>) {
        let anchor = self.placements[mesh].anchor;
        if self.reroute(mesh).tuned.set_link(id.index(), link, anchor) {
            self.postpone_tuning(mesh);
        }
    }

    /// Returns a mesh whose links are about to change, and queues the change for its agents.
    fn reroute(&mut self, id: MeshId) -> &mut Mesh {
        let mesh = self.meshes[id.index()].as_mut().expect("each link has a mesh");
        let change = MeshChange::Rerouted { mesh: id };
        if !self.changes.contains(&change) {
            self.changes.push(change);
            mesh.zones.bump_revision();
        }
        mesh
    }
}
