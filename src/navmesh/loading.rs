//! Fitting the navmeshes of a saved game to those that the level has now.

use glam::{DVec3, Vec3};

use super::{LinkId, MeshId, NavMeshes, stored};
use crate::limits::MAX_NAVMESHES;
use crate::snapshot::pair_up;
use crate::{Match, Result, check};

/// What a load did with a navmesh or a link.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshAdjustment {
    /// The navmesh has other triangles than at the save, or lies elsewhere.
    Changed(MeshId),
    /// The navmesh has been moved to where a version-1 save with a shifted origin had the same triangles.
    PutBack {
        /// The navmesh.
        mesh: MeshId,
        /// Where its local origin lay before the load.
        from: Vec3,
        /// Where that lies now.
        to: Vec3,
    },
    /// The level has no navmesh for this saved one, so its agents are off the mesh.
    Missing(MeshId),
    /// The level has a navmesh that the save lacks. It stays, without its links and agents.
    Kept {
        /// The navmesh's id before the load.
        previous: MeshId,
        /// The navmesh's id now.
        id: MeshId,
    },
    /// The saved link's navmesh is missing, so the link is gone.
    LinkDropped(LinkId),
}

impl NavMeshes {
    pub(crate) fn fit_stored(
        &self,
        section: &mut stored::Section,
        matches: &[Match<MeshId>],
        is_version_1: bool,
        report: &mut Vec<MeshAdjustment>,
    ) -> Result<()> {
        let shift = section.shift;
        // Version 1 always put a mesh where the save had it. So its games could give their triangles before or
        // after shifting the origin, whichever they had done before the save.
        let puts_back = is_version_1 && shift != DVec3::ZERO;
        let pairs = pair_up(
            &section.meshes,
            &self.placements,
            matches,
            &[
                &|saved, id| self.lies_as_saved(id, saved, shift),
                &|saved, id| self.has_fingerprint(id, saved.fingerprint),
                &|saved, id| saved.agent_size == self.capture_mesh(id).agent_size,
                &|_, _| true,
            ],
        )?;
        for pair in pairs {
            match (pair.saved, pair.present) {
                (Some(id), Some(present)) if !self.lies_as_saved(present, &section.meshes[id], shift) => {
                    let (saved, now) = (&mut section.meshes[id], self.capture_in_place(present, shift));
                    if puts_back && saved.fingerprint == now.fingerprint {
                        let [from, to] = [now.anchor, saved.anchor].map(|anchor| (anchor + shift).as_vec3());
                        report.push(MeshAdjustment::PutBack { mesh: id, from, to });
                    } else {
                        *saved = stored::Mesh {
                            area_costs: saved.area_costs,
                            ..now
                        };
                        report.push(MeshAdjustment::Changed(id));
                    }
                }
                (Some(id), None) => drop_mesh(section, id, report)?,
                (None, Some(previous)) => {
                    check::count("navmeshes", section.meshes.len() + 1, MAX_NAVMESHES)?;
                    let mesh = self.capture_in_place(previous, shift);
                    let id = section.meshes.insert_beside(&self.placements, mesh);
                    report.push(MeshAdjustment::Kept { previous, id });
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// A fingerprint alone will not do, since it is the same wherever the triangles lie.
    fn lies_as_saved(&self, id: MeshId, saved: &stored::Mesh, saved_shift: DVec3) -> bool {
        let origin = (saved.anchor + saved_shift).as_vec3();
        self.find(id)
            .is_some_and(|mesh| mesh.fingerprint.get() == saved.fingerprint && mesh.origin == origin)
    }

    /// A present mesh, anchored so that it stays where it is when the world takes on the saved shift.
    fn capture_in_place(&self, id: MeshId, saved_shift: DVec3) -> stored::Mesh {
        let mut mesh = self.capture_mesh(id);
        mesh.anchor += self.shift - saved_shift;
        mesh
    }
}

fn drop_mesh(section: &mut stored::Section, id: MeshId, report: &mut Vec<MeshAdjustment>) -> Result<()> {
    section.meshes.remove(id)?;
    report.push(MeshAdjustment::Missing(id));
    section.links.retain(|link_id, link| {
        if link.mesh == id {
            report.push(MeshAdjustment::LinkDropped(link_id));
        }
        link.mesh != id
    });
    Ok(())
}
