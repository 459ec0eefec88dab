//! Turns what a camera or a light sees into draw calls.

use std::mem::offset_of;
use std::rc::Rc;

use ash::vk::{self, CullModeFlags as Cull, Format};
use leveret_assets::{AlphaMode, AssetId, Topology, Vertex};
use rustc_hash::FxHashMap;

use super::material::{BoundMaterial, NO_HOOKS};
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::graph::{
    Blend, BufferId, Depth, DrawCall, DrawState, Group, GroupId, Indices, Program, Switches, VertexLayout,
};
use crate::instances::{Batch, Draw, Seen};

pub(super) const SHADER: Source = (
    "mesh",
    &[
        "enable dual_source_blending;\n",
        include_str!("../shaders/view.wgsl"),
        include_str!("../shaders/geometry.wgsl"),
        include_str!("../shaders/material.wgsl"),
        include_str!("../shaders/reflection.wgsl"),
        include_str!("../shaders/shadow.wgsl"),
        include_str!("../shaders/sun.wgsl"),
        include_str!("../shaders/surroundings.wgsl"),
        include_str!("../shaders/lamps.wgsl"),
        include_str!("../shaders/ambient.wgsl"),
        include_str!("../shaders/occlusion.wgsl"),
        include_str!("../shaders/mesh.wgsl"),
        include_str!("../shaders/particles.wgsl"),
        NO_HOOKS,
    ],
);

pub(super) const MASKED_FRAGMENT: &str = "masked_fragment";

const LAYOUTS: &[VertexLayout] = &[
    VertexLayout {
        stride: size_of::<Vertex>(),
        rate: vk::VertexInputRate::VERTEX,
        attributes: &[
            (0, Format::R32G32B32_SFLOAT, offset_of!(Vertex, position)),
            (1, Format::R32G32B32_SFLOAT, offset_of!(Vertex, normal)),
            (2, Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, tangent)),
            (3, Format::R32G32_SFLOAT, offset_of!(Vertex, uv)),
            (4, Format::R32G32_SFLOAT, offset_of!(Vertex, second_uv)),
            (5, Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, color)),
        ],
    },
    VertexLayout {
        stride: size_of::<u32>(),
        rate: vk::VertexInputRate::INSTANCE,
        attributes: &[(6, Format::R32_UINT, 0)],
    },
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// Lit, with these switches of the lighting.
    Color(Switches),
    /// Depth alone, of the sides that a light would see if it were a camera.
    Shadow,
    /// Depth alone, of just what the camera would draw.
    Depth,
}

/// What one frame's draws of a mesh share.
#[derive(Clone, Copy)]
struct BoundMesh {
    vertices: BufferId,
    indices: BufferId,
    group: GroupId,
    switches: Switches,
}

/// One frame's meshes and materials.
pub(super) struct Meshes {
    program: Rc<Program>,
    records: BufferId,
    poses: BufferId,
    slots: BufferId,
    /// The group of all meshes that are not deformed.
    rigid: GroupId,
    meshes: FxHashMap<(AssetId, bool), BoundMesh>,
    materials: FxHashMap<AssetId, Option<BoundMaterial>>,
}

impl Meshes {
    pub fn new(frame: &mut Frame) -> Result<Self> {
        let [records, poses, slots] = [(); 3].map(|()| frame.graph.promise_buffer());
        let rigid = Group::default().with("records", records).with("poses", poses);
        let rigid = rigid.with("deformation", frame.buffer(&[0_u32; 4])?);
        let (program, rigid) = (frame.program(SHADER)?, frame.graph.group(rigid));
        Ok(Self { program, records, poses, slots, rigid, meshes: <_>::default(), materials: <_>::default() })
    }

    pub fn program(&self) -> &Rc<Program> {
        &self.program
    }

    pub fn switches(&self, names: &[&str]) -> Switches {
        self.program.switches(names.iter().map(|&name| (name, true)))
    }

    /// Comes after the frame's last cull.
    pub fn upload_instances(self, frame: &mut Frame) -> Result<()> {
        let buffers = frame.instances.upload(frame.commands)?;
        frame.graph.supply(self.records, buffers.records);
        frame.graph.supply(self.poses, buffers.poses);
        frame.graph.supply(self.slots, buffers.slots);
        frame.stats.uploaded_instance_bytes = buffers.uploaded_bytes;
        Ok(())
    }

    /// The calls that draw a shadow map. `view` needs only a `view`.
    pub fn casters(&mut self, frame: &mut Frame, seen: &Seen, view: GroupId) -> Result<Vec<DrawCall>> {
        let mut calls = Vec::new();
        for draw in seen.solid.iter().chain(&seen.blended) {
            self.draw(frame, draw, view, Purpose::Shadow, &mut calls)?;
        }
        frame.stats.shadow_draw_calls += calls.len();
        Ok(calls)
    }

    /// Adds one call, or two for what shows its back through its front, or none while a texture is loading.
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        draw: &Draw,
        view: GroupId,
        purpose: Purpose,
        calls: &mut Vec<DrawCall>,
    ) -> Result<()> {
        let batch = frame.instances.batch(draw.batch);
        let is_triangles = batch.mesh.topology() == Topology::Triangles;
        if purpose == Purpose::Shadow && !is_triangles {
            return Ok(());
        }
        let Some(material) = self.material(frame, &batch)? else { return Ok(()) };
        let mesh = self.mesh(frame, &batch)?;
        let state = state(&batch, purpose, mesh.switches, &material);
        let count = batch.mesh.indices().len() as u32;
        let call = DrawCall {
            vertex_buffers: [Some(mesh.vertices), Some(self.slots)],
            indices: Some(Indices { buffer: mesh.indices, first_vertex: 0 }),
            groups: [Some(view), Some(material.group), Some(mesh.group), material.parameters],
            instances: draw.instances.clone(),
            // A mirror reverses which side of a triangle is its front.
            front: if batch.is_mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE },
            ..DrawCall::new(&material.program, state, &[], count)
        };
        if let Purpose::Color(_) = purpose {
            frame.stats.instances += draw.instances.len();
            frame.stats.triangles += u64::from(is_triangles) * u64::from(count / 3) * draw.instances.len() as u64;
        }
        let sides: &[Cull] = match (!is_triangles, batch.material.double_sided) {
            (false, false) => &[Cull::BACK],
            (false, true) if state.blend.is_some() => &[Cull::FRONT, Cull::BACK],
            _ => &[Cull::NONE],
        };
        calls.extend(sides.iter().map(|&cull| DrawCall { cull, ..call.clone() }));
        Ok(())
    }

    fn material(&mut self, frame: &mut Frame, batch: &Batch) -> Result<Option<BoundMaterial>> {
        if let Some(known) = self.materials.get(&batch.material.id()) {
            return Ok(known.clone());
        }
        let bound = BoundMaterial::new(frame, &self.program, &batch.material)?;
        self.materials.insert(batch.material.id(), bound.clone());
        Ok(bound)
    }

    fn mesh(&mut self, frame: &mut Frame, batch: &Batch) -> Result<BoundMesh> {
        let key = (batch.mesh.id(), batch.is_deformed);
        if let Some(&known) = self.meshes.get(&key) {
            return Ok(known);
        }
        let (mesh, graph) = (frame.resident.mesh(frame.commands, &batch.mesh, batch.is_deformed)?, &mut frame.graph);
        let deformed = mesh.deformation().map(|deformation| {
            let group = Group::default().with("records", self.records).with("poses", self.poses);
            let group = group.with("deformation", graph.buffer(deformation));
            graph.group(group)
        });
        let bound = BoundMesh {
            vertices: graph.buffer(mesh.vertices()),
            indices: graph.buffer(mesh.indices()),
            group: deformed.unwrap_or(self.rigid),
            switches: self.program.switches([("DEFORMED", deformed.is_some())]),
        };
        self.meshes.insert(key, bound);
        Ok(bound)
    }
}

fn state(batch: &Batch, purpose: Purpose, of_mesh: Switches, material: &BoundMaterial) -> DrawState {
    let solid = |fragment| DrawState {
        switches: of_mesh | material.switches,
        layouts: LAYOUTS,
        topology: match batch.mesh.topology() {
            Topology::Points => vk::PrimitiveTopology::POINT_LIST,
            Topology::Lines => vk::PrimitiveTopology::LINE_LIST,
            Topology::Triangles => vk::PrimitiveTopology::TRIANGLE_LIST,
        },
        depth: if purpose == Purpose::Shadow { Depth::WriteBiased } else { Depth::Write },
        ..DrawState::new("mesh_vertex", fragment)
    };
    let Purpose::Color(of_lighting) = purpose else {
        return match batch.material.alpha_mode {
            AlphaMode::Opaque => DrawState { vertex: material.depth_vertex, switches: of_mesh, ..solid(None) },
            _ => solid(Some("masked_depth_fragment")),
        };
    };
    let mut state = match batch.material.alpha_mode {
        AlphaMode::Opaque => solid(Some("opaque_fragment")),
        AlphaMode::Mask { .. } => solid(Some(MASKED_FRAGMENT)),
        _ => DrawState { blend: Some(Blend::COVER), depth: Depth::Test, ..solid(Some("blended_fragment")) },
    };
    state.switches |= of_lighting;
    state
}
