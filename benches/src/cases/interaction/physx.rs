//! A PhysX scene that is set up for queries alone: static actors, kinematic movers, no simulation shapes,
//! freshly built trees, and no callback in any query.

use std::ffi::c_void;
use std::ptr::{from_ref, null, null_mut};

use foewise::glam::{Quat, Vec3};
use foewise::spatial::{Capabilities, Shape};
use physx_sys::*;

use super::meshes::Mesh;
use super::scenes::{MOVER_STEP, Prop, Scene};

const MOST_HITS: usize = 1024;
/// The filter word of the shapes that have a capability.
const CAPABLE: u32 = 1;

thread_local! {
    /// A process can have only one.
    // SAFETY: neither call has a precondition, and the benchmark uses one thread.
    static PHYSICS: *mut PxPhysics = unsafe { physx_create_physics(physx_create_foundation()) };
}

/// What a careful user keeps beside each actor, to spare virtual calls.
struct Entry {
    actor: *mut PxRigidActor,
    geometry: *const PxGeometry,
    pose: PxTransform,
}

/// A mesh as PhysX has cooked it, with its default and fastest midphase.
enum Cooked {
    Convex(PxConvexMeshGeometry),
    Triangles(PxTriangleMeshGeometry),
}

pub struct PhysX {
    meshes: Vec<Cooked>,
    scene: *mut PxScene,
    entries: Vec<Entry>,
    touches: Vec<PxOverlapHit>,
    overlap: *mut PxOverlapCallback,
    raycast: *mut PxRaycastCallback,
    every_touch: PxQueryFilterData,
    capable_touches: PxQueryFilterData,
    first_hit: PxQueryFilterData,
}

fn vector(Vec3 { x, y, z }: Vec3) -> PxVec3 {
    PxVec3 { x, y, z }
}

pub fn pose(position: Vec3, rotation: Quat) -> PxTransform {
    let [x, y, z, w] = rotation.to_array();
    PxTransform {
        q: PxQuat { x, y, z, w },
        p: vector(position),
    }
}

/// Lends PhysX an array of `count` elements, each of three 32-bit numbers.
fn describe<T>(data: &mut PxBoundedData, items: &[T], count: usize) {
    (data.data, data.count, data.stride) = (items.as_ptr().cast(), count as u32, 12);
}

fn cook(physics: *mut PxPhysics, mesh: &Mesh) -> Cooked {
    // SAFETY: the arrays outlive the calls, which copy them.
    unsafe {
        let (params, scale) = (
            PxCookingParams_new(&PxTolerancesScale_new(1.0, 10.0)),
            PxMeshScale_new(),
        );
        let insertion = PxPhysics_getPhysicsInsertionCallback_mut(physics);
        if mesh.is_convex() {
            let mut desc = PxConvexMeshDesc_new();
            describe(&mut desc.points, &mesh.vertices, mesh.vertices.len());
            desc.flags = PxConvexFlags::ComputeConvex;
            let cooked = phys_PxCreateConvexMesh(&params, &desc, insertion, null_mut());
            let flags = PxConvexMeshGeometryFlags::TightBounds;
            return Cooked::Convex(PxConvexMeshGeometry_new(cooked, &scale, flags));
        }
        let mut desc = PxTriangleMeshDesc_new();
        describe(&mut desc.points, &mesh.vertices, mesh.vertices.len());
        describe(&mut desc.triangles, &mesh.indices, mesh.indices.len() / 3);
        let cooked = phys_PxCreateTriangleMesh(&params, &desc, insertion, null_mut());
        Cooked::Triangles(PxTriangleMeshGeometry_new(
            cooked,
            &scale,
            PxMeshGeometryFlags::empty(),
        ))
    }
}

// SAFETY, throughout: every pointer comes from PhysX, and lives until the scene is dropped.
impl PhysX {
    pub fn new(Scene { props, meshes, .. }: &Scene) -> Self {
        let physics = PHYSICS.with(|physics| *physics);
        unsafe {
            let mut desc = PxSceneDesc_new(&PxTolerancesScale_new(1.0, 10.0));
            let idle = PxDefaultCpuDispatcherWaitForWorkMode::WaitForWork;
            desc.cpuDispatcher = phys_PxDefaultCpuDispatcherCreate(0, null_mut(), idle, 0).cast();
            desc.filterShader = get_default_simulation_filter_shader();
            let both = PxQueryFlags::Static | PxQueryFlags::Dynamic;
            let mut peer = Self {
                meshes: meshes.iter().map(|mesh| cook(physics, mesh)).collect(),
                scene: PxPhysics_createScene_mut(physics, &desc),
                entries: Vec::new(),
                touches: (0..MOST_HITS).map(|_| std::mem::zeroed()).collect(),
                overlap: create_overlap_buffer(),
                raycast: create_raycast_buffer(),
                every_touch: PxQueryFilterData_new_2(both | PxQueryFlags::NoBlock),
                capable_touches: PxQueryFilterData_new_1(
                    &PxFilterData_new_2(CAPABLE, 0, 0, 0),
                    both | PxQueryFlags::NoBlock,
                ),
                first_hit: PxQueryFilterData_new_2(both),
            };
            (*peer.overlap).touches = peer.touches.as_mut_ptr();
            (*peer.overlap).maxNbTouches = MOST_HITS as u32;
            let material = PxPhysics_createMaterial_mut(physics, 0.5, 0.5, 0.0);
            for prop in props {
                peer.add(physics, material, prop);
            }
            PxSceneQuerySystemBase_flushUpdates_mut(peer.queries());
            for pruner in [0, 1] {
                PxSceneQuerySystemBase_forceRebuildDynamicTree_mut(peer.queries(), pruner);
            }
            peer
        }
    }

    fn add(&mut self, physics: *mut PxPhysics, material: *mut PxMaterial, prop: &Prop) {
        let def = &prop.collider;
        let (index, pose) = (self.entries.len(), pose(def.position, def.rotation));
        unsafe {
            let actor: *mut PxRigidActor = if index.is_multiple_of(MOVER_STEP) {
                let mover = PxPhysics_createRigidDynamic_mut(physics, &pose);
                PxRigidBody_setRigidBodyFlag_mut(mover.cast(), PxRigidBodyFlag::Kinematic, true);
                mover.cast()
            } else {
                PxPhysics_createRigidStatic_mut(physics, &pose).cast()
            };
            let attach = |geometry: *const PxGeometry| {
                PxRigidActorExt_createExclusiveShape_1(
                    actor,
                    geometry,
                    material,
                    PxShapeFlags::SceneQueryShape,
                )
            };
            let shape = match (prop.mesh.map(|mesh| &self.meshes[mesh]), def.shape) {
                (Some(Cooked::Convex(hull)), _) => attach(from_ref(hull).cast()),
                (Some(Cooked::Triangles(surface)), _) => attach(from_ref(surface).cast()),
                (None, Shape::Sphere { radius }) => attach(from_ref(&PxSphereGeometry_new(radius)).cast()),
                (None, Shape::Box { size }) => {
                    attach(from_ref(&PxBoxGeometry_new_1(vector(size / 2.0))).cast())
                }
                (None, Shape::Capsule { radius, height, .. }) => {
                    attach(from_ref(&PxCapsuleGeometry_new(radius, height / 2.0 - radius)).cast())
                }
                (None, Shape::Geometry(_)) => unreachable!("a prop names its mesh by index"),
            };
            if prop.owner.capabilities != Capabilities::NONE {
                PxShape_setQueryFilterData_mut(shape, &PxFilterData_new_2(CAPABLE, 0, 0, 0));
            }
            (*actor).userData = index as *mut c_void;
            PxScene_addActor_mut(self.scene, actor.cast(), null());
            self.entries.push(Entry {
                actor,
                geometry: PxShape_getGeometry(shape),
                pose,
            });
        }
    }

    fn queries(&self) -> *mut PxSceneQuerySystemBase {
        self.scene.cast()
    }

    /// Searches a sphere. It returns how many colliders touch it, and neither measures nor sorts them.
    pub fn overlap(&mut self, center: Vec3, radius: f32) -> usize {
        self.overlap_filtered(center, radius, &self.every_touch)
    }

    /// The same, among the props that have a capability. PhysX passes over the rest before it tests shapes.
    pub fn overlap_capable(&mut self, center: Vec3, radius: f32) -> usize {
        self.overlap_filtered(center, radius, &self.capable_touches)
    }

    fn overlap_filtered(&self, center: Vec3, radius: f32, filter: &PxQueryFilterData) -> usize {
        unsafe {
            let (sphere, at) = (PxSphereGeometry_new(radius), pose(center, Quat::IDENTITY));
            let (geometry, flags) = (from_ref(&sphere).cast(), PxGeometryQueryFlags::empty());
            let buffer = self.overlap;
            PxSceneQuerySystemBase_overlap(
                self.queries(),
                geometry,
                &at,
                buffer,
                filter,
                null_mut(),
                null(),
                flags,
            );
            (*buffer).nbTouches as usize
        }
    }

    /// The prop of one result of the last overlap.
    pub fn touched(&self, place: usize) -> usize {
        unsafe { (*self.touches[place].actor).userData as usize }
    }

    pub fn distance(&self, prop: usize, point: Vec3) -> f32 {
        let Entry { geometry, pose, .. } = &self.entries[prop];
        let flags = PxGeometryQueryFlags::empty();
        unsafe {
            PxGeometryQuery_pointDistance(&vector(point), *geometry, pose, null_mut(), null_mut(), flags)
        }
        .sqrt()
    }

    /// The distance to the first hit.
    pub fn ray(&mut self, origin: Vec3, direction: Vec3, length: f32) -> Option<f32> {
        let (origin, direction) = (vector(origin), vector(direction));
        let (wanted, flags) = (
            PxHitFlags::Position | PxHitFlags::Normal | PxHitFlags::MeshBothSides,
            PxGeometryQueryFlags::empty(),
        );
        let (scene, buffer, filter) = (self.queries(), self.raycast, &self.first_hit);
        unsafe {
            PxSceneQuerySystemBase_raycast(
                scene,
                &origin,
                &direction,
                length,
                buffer,
                wanted,
                filter,
                null_mut(),
                null(),
                flags,
            )
            .then(|| (*buffer).block.distance)
        }
    }

    /// Moves the movers, and refits the tree as the next query would. It leaves out the rebuilding of the
    /// tree, which PhysX does during its simulation step.
    pub fn move_all(&mut self, poses: &[PxTransform]) {
        for (entry, pose) in self.entries.iter().step_by(MOVER_STEP).zip(poses) {
            unsafe { PxRigidActor_setGlobalPose_mut(entry.actor, pose, false) };
        }
        unsafe { PxSceneQuerySystemBase_flushUpdates_mut(self.queries()) };
    }
}

impl Drop for PhysX {
    fn drop(&mut self) {
        unsafe {
            PxScene_release_mut(self.scene);
            self.entries
                .iter()
                .for_each(|entry| PxActor_release_mut(entry.actor.cast()));
        }
    }
}
