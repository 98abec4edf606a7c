//! Draws the stage and the overlays into a texture for each view, and only when they have changed.

mod bodies;
mod marks;
mod pipelines;
mod target;
mod uniform;

use std::sync::Arc;

use eframe::egui_wgpu::{RenderState, WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
use eframe::wgpu;
use foldhash::HashMap;

use super::stage::{Class, Stage};
use crate::editor::ViewKind;
use crate::overlay::Drawing;
use bodies::Bodies;
use marks::Marks;
use pipelines::{Pipelines, Slot, bind};
use target::{ShadowMap, Target};
use uniform::Uniform;
pub use uniform::{Framing, Look, Purpose};

/// Asks for what the renderer needs, so that an adapter without it is refused at the start.
pub fn configuration() -> WgpuConfiguration {
    let device_descriptor = Arc::new(|adapter: &wgpu::Adapter| {
        let limits = wgpu::Limits {
            max_storage_buffers_per_shader_stage: 8,
            ..wgpu::Limits::downlevel_defaults()
        };
        wgpu::DeviceDescriptor {
            required_limits: limits.using_resolution(adapter.limits()),
            ..Default::default()
        }
    });
    let setup =
        WgpuSetupCreateNew { device_descriptor, ..WgpuSetupCreateNew::without_display_handle() };
    WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() }
}

pub struct Renderer {
    gpu: RenderState,
    pipelines: Pipelines,
    bodies: Bodies,
    marks: Marks,
    shadows: ShadowMap,
    targets: HashMap<ViewKind, Target>,
    /// The radius in pixels below which trees are thinned out, which also sets their levels of detail.
    speck: f32,
}

impl Renderer {
    pub fn new(gpu: &RenderState) -> Self {
        let is_software = gpu.adapter.get_info().device_type == wgpu::DeviceType::Cpu;
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(&gpu.device),
            bodies: Bodies::new(&gpu.device),
            marks: Marks::default(),
            shadows: ShadowMap::new(&gpu.device, if is_software { 1536 } else { 4096 }),
            targets: HashMap::default(),
            speck: if is_software { 3.0 } else { 1.0 },
        }
    }

    /// The texture that shows the view.
    pub fn picture(
        &mut self,
        kind: ViewKind,
        look: &Look,
        stage: &mut Stage,
        drawings: Vec<Arc<Drawing>>,
    ) -> egui::TextureId {
        self.bodies.take_changes(&self.gpu, stage);
        let size = look.framing.pixels.clamp(
            glam::UVec2::ONE,
            glam::UVec2::splat(self.gpu.device.limits().max_texture_dimension_2d),
        );
        let mut target = match self.targets.remove(&kind) {
            Some(target) if target.size == size => target,
            outgrown => Target::new(&self.gpu, size, outgrown),
        };
        let uniform =
            Uniform::new(look, self.speck, self.shadows.side).with_counts(self.bodies.counts);
        if target.takes_up(&uniform, self.bodies.revision, drawings) {
            self.marks.load(&self.gpu, &self.pipelines, &target.drawings, look.palette);
            self.draw(&target, &uniform);
        }
        self.targets.entry(kind).insert_entry(target).get().texture
    }

    fn draw(&mut self, target: &Target, uniform: &Uniform) {
        let (device, queue, pipelines) = (&self.gpu.device, &self.gpu.queue, &self.pipelines);
        let mut encoder = device.create_command_encoder(&Default::default());
        queue.write_buffer(&target.uniform, 0, bytemuck::bytes_of(uniform));
        let view = (Slot::View, target.uniform.as_entire_binding());
        self.bodies.mark_drawn(device, &mut encoder, pipelines, &view);

        if let Some(casting) = uniform.casting() {
            queue.write_buffer(&self.shadows.uniform, 0, bytemuck::bytes_of(&casting));
            let sun = [(Slot::View, self.shadows.uniform.as_entire_binding())];
            self.bodies.list(device, &mut encoder, pipelines, &sun[0]);
            let mut pass = self.shadows.begin(&mut encoder);
            for class in [Class::Closed, Class::TwoSided] {
                self.bodies.draw(
                    device,
                    &mut pass,
                    &pipelines.shadows[class as usize],
                    class,
                    &sun,
                );
            }
        }

        self.bodies.list(device, &mut encoder, pipelines, &view);
        let [map, sampler] = self.shadows.bindings();
        let lit = [view.clone(), map, sampler];
        let mut pass = target.begin(&mut encoder);
        bind(device, &mut pass, &pipelines.backdrop, &lit);
        pass.draw(0..3, 0..1);
        for class in [Class::Closed, Class::TwoSided] {
            self.bodies.draw(device, &mut pass, &pipelines.bodies[class as usize], class, &lit);
        }
        self.marks.draw_surfaces(device, &mut pass, pipelines, &target.drawings, &view);
        self.bodies.draw(device, &mut pass, &pipelines.discs, Class::Disc, &lit[..1]);
        self.marks.draw_lines(device, &mut pass, pipelines, &target.drawings, &view);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}
