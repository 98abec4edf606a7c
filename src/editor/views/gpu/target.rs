//! The textures that are drawn into.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::{
    self, BindingResource, CommandEncoder, Device, RenderPass, StoreOp, TextureFormat,
    TextureUsages, TextureView,
};
use glam::UVec2;

use super::Uniform;
use super::pipelines::{Binding, COLOUR, DEPTH, SAMPLES, Slot};
use crate::overlay::Drawing;

/// One view's picture, with what it was last drawn from.
pub struct Target {
    pub size: UVec2,
    pub texture: egui::TextureId,
    pub uniform: wgpu::Buffer,
    pub drawings: Vec<Arc<Drawing>>,
    drawn_from: Option<(Uniform, u64)>,
    samples: TextureView,
    depth: TextureView,
    resolved: TextureView,
}

impl Target {
    pub fn new(gpu: &RenderState, size: UVec2, outgrown: Option<Self>) -> Self {
        let attachment = |format, samples, usage| {
            gpu.device
                .create_texture(&texture(
                    size,
                    format,
                    samples,
                    usage | TextureUsages::RENDER_ATTACHMENT,
                ))
                .create_view(&Default::default())
        };
        let resolved = attachment(COLOUR, 1, TextureUsages::TEXTURE_BINDING);
        let mut egui = gpu.renderer.write();
        outgrown.inspect(|outgrown| egui.free_texture(&outgrown.texture));
        Self {
            size,
            texture: egui.register_native_texture(
                &gpu.device,
                &resolved,
                wgpu::FilterMode::Nearest,
            ),
            uniform: uniform_buffer(&gpu.device),
            drawings: Vec::new(),
            drawn_from: None,
            samples: attachment(COLOUR, SAMPLES, TextureUsages::empty()),
            depth: attachment(DEPTH, SAMPLES, TextureUsages::empty()),
            resolved,
        }
    }

    /// Returns whether any of it differs from what the picture shows.
    pub fn takes_up(
        &mut self,
        uniform: &Uniform,
        revision: u64,
        drawings: Vec<Arc<Drawing>>,
    ) -> bool {
        let has_same_marks =
            self.drawings.iter().map(Arc::as_ptr).eq(drawings.iter().map(Arc::as_ptr));
        self.drawings = drawings;
        self.drawn_from.replace((*uniform, revision)) != Some((*uniform, revision))
            || !has_same_marks
    }

    pub fn begin<'e>(&self, encoder: &'e mut CommandEncoder) -> RenderPass<'e> {
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
            store: StoreOp::Discard,
        };
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.samples,
            depth_slice: None,
            resolve_target: Some(&self.resolved),
            ops,
        };
        begin(encoder, &[Some(colour)], &self.depth, StoreOp::Discard)
    }
}

/// Depths as seen from the sun. Each view draws its own into it in turn.
pub struct ShadowMap {
    pub side: u32,
    pub uniform: wgpu::Buffer,
    depth: TextureView,
    sampler: wgpu::Sampler,
}

impl ShadowMap {
    pub fn new(device: &Device, side: u32) -> Self {
        let side = side.min(device.limits().max_texture_dimension_2d);
        let descriptor = texture(
            UVec2::splat(side),
            DEPTH,
            1,
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
        );
        let (filter, compare) =
            (wgpu::FilterMode::Linear, Some(wgpu::CompareFunction::GreaterEqual));
        Self {
            side,
            uniform: uniform_buffer(device),
            depth: device.create_texture(&descriptor).create_view(&Default::default()),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                compare,
                ..Default::default()
            }),
        }
    }

    pub fn begin<'e>(&self, encoder: &'e mut CommandEncoder) -> RenderPass<'e> {
        begin(encoder, &[], &self.depth, StoreOp::Store)
    }

    pub fn bindings(&self) -> [Binding<'_>; 2] {
        [
            (Slot::ShadowMap, BindingResource::TextureView(&self.depth)),
            (Slot::ShadowSampler, BindingResource::Sampler(&self.sampler)),
        ]
    }
}

pub fn texture(
    size: UVec2,
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let size = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

fn uniform_buffer(device: &Device) -> wgpu::Buffer {
    let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size_of::<Uniform>() as u64,
        usage,
        mapped_at_creation: false,
    })
}

fn begin<'e>(
    encoder: &'e mut CommandEncoder,
    colour: &[Option<wgpu::RenderPassColorAttachment>],
    depth: &TextureView,
    store: StoreOp,
) -> RenderPass<'e> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour,
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth,
            depth_ops,
            stencil_ops: None,
        }),
        ..Default::default()
    })
}
