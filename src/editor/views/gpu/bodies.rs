//! The stage's copy on the GPU.

use std::ops::Range;

use bytemuck::Pod;
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{self, BufferUsages, CommandEncoder, Device};

use super::pipelines::{Binding, Pipelines, Slot, bind, bind_group};
use crate::editor::views::stage::{Class, Piece, Stage};

/// As in `cull.wgsl`.
const WORKGROUP: u32 = 256;
const DRAW_BYTES: usize = size_of::<wgpu::util::DrawIndexedIndirectArgs>();
/// Changed pieces this near each other go up in one write.
const BRIDGED_GAP: u32 = 256;

/// A buffer that grows as it must.
struct Mirror {
    buffer: wgpu::Buffer,
}

impl Mirror {
    fn new(device: &Device, usage: BufferUsages, size: u64) -> Self {
        let usage = usage | BufferUsages::COPY_DST;
        Self {
            buffer: device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            }),
        }
    }

    /// Returns whether it had to be replaced, by one full of zeros.
    fn reserve(&mut self, device: &Device, bytes: usize) -> bool {
        if bytes as u64 <= self.buffer.size() {
            return false;
        }
        let (usage, limits) = (self.buffer.usage(), device.limits());
        let most = if usage.contains(BufferUsages::STORAGE) {
            limits.max_storage_buffer_binding_size
        } else {
            limits.max_buffer_size
        };
        let size = (bytes as u64 * 5 / 4).next_multiple_of(256).min(most);
        let grows = size > self.buffer.size();
        if grows {
            *self = Self::new(device, usage, size);
        }
        grows
    }

    /// Brings a part of it up to date, or all of it if it has had to grow.
    fn write<T: Pod>(&mut self, gpu: &RenderState, all: &[T], changed: Range<usize>) {
        let changed =
            if self.reserve(&gpu.device, size_of_val(all)) { 0..all.len() } else { changed };
        let fitting = changed.start..changed.end.min(self.buffer.size() as usize / size_of::<T>());
        if !fitting.is_empty() {
            gpu.queue.write_buffer(
                &self.buffer,
                (fitting.start * size_of::<T>()) as u64,
                bytemuck::cast_slice(&all[fitting]),
            );
        }
    }

    fn replace<T: Pod>(&mut self, gpu: &RenderState, all: &[T]) {
        self.write(gpu, all, 0..all.len());
    }

    fn at(&self, slot: Slot) -> Binding<'_> {
        (slot, self.buffer.as_entire_binding())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub pieces: u32,
    pub drawn: u32,
    /// Rises with each new draw list.
    pub generation: u32,
}

pub struct Bodies {
    pub counts: Counts,
    /// Rises with every change.
    pub revision: u64,
    vertices: Mirror,
    indices: Mirror,
    meshes: Mirror,
    batches: Mirror,
    pieces: Mirror,
    selection: Mirror,
    drawn: Mirror,
    details: Mirror,
    listed: Mirror,
    /// The draws with no instances, from which each view's start.
    empty_draws: Mirror,
    draws: Mirror,
    classes: [Range<usize>; 3],
    /// How many vertices and indices it has been given.
    shelved: [usize; 2],
    /// Whether `details` is behind the draw list.
    is_unmarked: bool,
}

impl Bodies {
    pub fn new(device: &Device) -> Self {
        let mirror = |usage| Mirror::new(device, usage, 256);
        let storage = || mirror(BufferUsages::STORAGE);
        Self {
            counts: Counts::default(),
            revision: 0,
            vertices: mirror(BufferUsages::VERTEX),
            indices: mirror(BufferUsages::INDEX),
            meshes: storage(),
            batches: storage(),
            pieces: storage(),
            selection: storage(),
            drawn: storage(),
            details: storage(),
            listed: storage(),
            empty_draws: mirror(BufferUsages::COPY_SRC),
            draws: mirror(BufferUsages::STORAGE | BufferUsages::INDIRECT),
            classes: Default::default(),
            shelved: [0; 2],
            is_unmarked: false,
        }
    }

    pub fn take_changes(&mut self, gpu: &RenderState, stage: &mut Stage) {
        let (mut changes, is_rearranged) =
            (std::mem::take(&mut stage.changes), std::mem::take(&mut stage.shelf.is_rearranged));
        if changes == Default::default() && !is_rearranged {
            return;
        }
        self.revision += 1;
        if changes.everything {
            self.shelved = [0; 2];
            self.pieces.replace(gpu, &stage.pieces);
        }
        if is_rearranged {
            self.take_shelf(gpu, stage);
        }
        changes.pieces.sort_unstable();
        for run in changes.pieces.chunk_by(|a, b| b - a <= BRIDGED_GAP) {
            self.pieces.write(gpu, &stage.pieces, run[0] as usize..run[run.len() - 1] as usize + 1);
        }
        self.counts.pieces =
            stage.pieces.len().min(self.pieces.buffer.size() as usize / size_of::<Piece>()) as u32;
        if changes.selection {
            self.selection.replace(gpu, &stage.selection);
        }
        if self.details.reserve(&gpu.device, stage.entity_room() * size_of::<u32>())
            || changes.drawn
        {
            self.drawn.replace(gpu, &stage.drawn);
            (self.counts.drawn, self.is_unmarked) = (stage.drawn.len() as u32, true);
            self.counts.generation = self.counts.generation % (u32::MAX >> 2) + 1;
        }
    }

    fn take_shelf(&mut self, gpu: &RenderState, stage: &Stage) {
        let (shelf, plan) = (&stage.shelf, stage.shelf.plan());
        let [vertices, indices] =
            std::mem::replace(&mut self.shelved, [shelf.vertices.len(), shelf.indices.len()]);
        self.vertices.write(gpu, &shelf.vertices, vertices..shelf.vertices.len());
        self.indices.write(gpu, &shelf.indices, indices..shelf.indices.len());
        self.meshes.replace(gpu, &shelf.meshes);
        self.batches.replace(gpu, &plan.batches);
        self.empty_draws.replace(gpu, &plan.draws);
        self.draws.reserve(&gpu.device, plan.draws.len() * DRAW_BYTES);
        self.listed.reserve(&gpu.device, plan.listed as usize * size_of::<u32>());
        self.classes = plan.classes;
    }

    pub fn mark_drawn(
        &mut self,
        device: &Device,
        encoder: &mut CommandEncoder,
        pipelines: &Pipelines,
        view: &Binding,
    ) {
        if std::mem::take(&mut self.is_unmarked) {
            let bindings =
                [view.clone(), self.details.at(Slot::Details), self.drawn.at(Slot::Drawn)];
            dispatch(device, encoder, &pipelines.mark_drawn, &bindings, self.counts.drawn);
        }
    }

    /// Fills the lists and the draws with what a view shows.
    pub fn list(
        &self,
        device: &Device,
        encoder: &mut CommandEncoder,
        pipelines: &Pipelines,
        view: &Binding,
    ) {
        let bytes = self.classes[Class::Disc as usize].end * DRAW_BYTES;
        encoder.copy_buffer_to_buffer(
            &self.empty_draws.buffer,
            0,
            &self.draws.buffer,
            0,
            bytes as u64,
        );
        let own = [
            view.clone(),
            self.draws.at(Slot::Draws),
            self.details.at(Slot::Details),
            self.selection.at(Slot::Selection),
        ];
        dispatch(
            device,
            encoder,
            &pipelines.list_pieces,
            &[own, self.bindings()].concat(),
            self.counts.pieces,
        );
    }

    pub fn draw(
        &self,
        device: &Device,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        class: Class,
        view: &[Binding],
    ) {
        let draws = &self.classes[class as usize];
        if !draws.is_empty() {
            bind(device, pass, pipeline, &[view, &self.bindings()].concat());
            pass.set_vertex_buffer(0, self.vertices.buffer.slice(..));
            pass.set_index_buffer(self.indices.buffer.slice(..), wgpu::IndexFormat::Uint32);
            pass.multi_draw_indexed_indirect(
                &self.draws.buffer,
                (draws.start * DRAW_BYTES) as u64,
                draws.len() as u32,
            );
        }
    }

    fn bindings(&self) -> [Binding<'_>; 4] {
        [
            self.pieces.at(Slot::Pieces),
            self.meshes.at(Slot::Meshes),
            self.batches.at(Slot::Batches),
            self.listed.at(Slot::Listed),
        ]
    }
}

fn dispatch(
    device: &Device,
    encoder: &mut CommandEncoder,
    pipeline: &wgpu::ComputePipeline,
    bindings: &[Binding],
    count: u32,
) {
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bind_group(device, &pipeline.get_bind_group_layout(0), bindings), &[]);
    pass.dispatch_workgroups(count.div_ceil(WORKGROUP), 1, 1);
}
