//! Drawings on the GPU, kept for as long as anything else holds them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BindingResource, Device, RenderPass};
use foldhash::HashMap;
use glam::{UVec2, Vec2, Vec3};

use super::pipelines::{Binding, COLOUR, Pipelines, Slot, bind};
use crate::overlay::{Drawing, Fill, Mark, Palette, Raster, Rgba, Stroke, Theme, translucent};

/// The most cells along each side of an image that is draped over an uneven floor.
const MOST_CELLS: u32 = 160;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct RasterVertex {
    position: Vec3,
    uv: Vec2,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct AreaVertex {
    position: Vec3,
    colour: Rgba,
    /// The opacity on the pattern's lines, and the pattern.
    pattern: [u8; 4],
}

/// Laid out as in `marks.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    ends: [Vec3; 2],
    measures: [f32; 4],
    colour: Rgba,
}

struct Vertices {
    buffer: wgpu::Buffer,
    count: u32,
}

impl Vertices {
    /// `None` for none.
    fn new<T: Pod>(device: &Device, vertices: &[T]) -> Option<Self> {
        let vertices = &vertices
            [..vertices.len().min(device.limits().max_buffer_size as usize / size_of::<T>())];
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(vertices),
            usage: wgpu::BufferUsages::VERTEX,
        };
        (!vertices.is_empty()).then(|| Self {
            buffer: device.create_buffer_init(&descriptor),
            count: vertices.len() as u32,
        })
    }

    fn set(&self, pass: &mut RenderPass) -> std::ops::Range<u32> {
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        0..self.count
    }
}

struct Picture {
    vertices: Vertices,
    texture: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

struct Loaded {
    drawing: Arc<Drawing>,
    theme: Theme,
    pictures: Vec<Picture>,
    areas: Option<Vertices>,
    lines: Option<Vertices>,
}

#[derive(Default)]
pub struct Marks {
    loaded: HashMap<*const Drawing, Loaded>,
}

impl Marks {
    pub fn load(
        &mut self,
        gpu: &RenderState,
        pipelines: &Pipelines,
        drawings: &[Arc<Drawing>],
        palette: &Palette,
    ) {
        self.loaded.retain(|_, loaded| {
            Arc::strong_count(&loaded.drawing) > 1 && loaded.theme == palette.theme
        });
        for drawing in drawings {
            self.loaded
                .entry(Arc::as_ptr(drawing))
                .or_insert_with(|| Loaded::new(gpu, pipelines, drawing, palette));
        }
    }

    fn each(&self, drawings: &[Arc<Drawing>]) -> impl Iterator<Item = &Loaded> {
        drawings.iter().filter_map(|drawing| self.loaded.get(&Arc::as_ptr(drawing)))
    }

    pub fn draw_surfaces(
        &self,
        device: &Device,
        pass: &mut RenderPass,
        pipelines: &Pipelines,
        drawings: &[Arc<Drawing>],
        view: &Binding,
    ) {
        for picture in self.each(drawings).flat_map(|loaded| &loaded.pictures) {
            let image = (Slot::Image, BindingResource::TextureView(&picture.texture));
            bind(
                device,
                pass,
                &pipelines.rasters,
                &[
                    view.clone(),
                    image,
                    (Slot::ImageSampler, BindingResource::Sampler(&picture.sampler)),
                ],
            );
            let vertices = picture.vertices.set(pass);
            pass.draw(vertices, 0..1);
        }
        bind(device, pass, &pipelines.areas, std::slice::from_ref(view));
        for areas in self.each(drawings).filter_map(|loaded| loaded.areas.as_ref()) {
            let vertices = areas.set(pass);
            pass.draw(vertices, 0..1);
        }
    }

    pub fn draw_lines(
        &self,
        device: &Device,
        pass: &mut RenderPass,
        pipelines: &Pipelines,
        drawings: &[Arc<Drawing>],
        view: &Binding,
    ) {
        for pipeline in &pipelines.lines {
            bind(device, pass, pipeline, std::slice::from_ref(view));
            for lines in self.each(drawings).filter_map(|loaded| loaded.lines.as_ref()) {
                let instances = lines.set(pass);
                pass.draw(0..4, instances);
            }
        }
    }
}

impl Loaded {
    fn new(
        gpu: &RenderState,
        pipelines: &Pipelines,
        drawing: &Arc<Drawing>,
        palette: &Palette,
    ) -> Self {
        let (mut pictures, mut areas, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        for mark in &drawing.marks {
            match mark {
                Mark::Raster(raster) => pictures.extend(Picture::new(gpu, pipelines, raster)),
                Mark::Area { triangles, fill } => areas.extend(area(triangles, fill, palette)),
                Mark::Lines { segments, stroke } => lines.extend(line(segments, stroke, palette)),
                Mark::Symbol { .. } | Mark::Label { .. } => {}
            }
        }
        let (areas, lines) =
            (Vertices::new(&gpu.device, &areas), Vertices::new(&gpu.device, &lines));
        Self { drawing: drawing.clone(), theme: palette.theme, pictures, areas, lines }
    }
}

fn area(
    triangles: &[[Vec3; 3]],
    fill: &Fill,
    palette: &Palette,
) -> impl Iterator<Item = AreaVertex> {
    let [colour, [.., on_lines]] =
        fill.tones().map(|tone| translucent(palette.ink(fill.ink), tone));
    let pattern = [on_lines, fill.pattern as u8, 0, 0];
    triangles.as_flattened().iter().map(move |&position| AreaVertex { position, colour, pattern })
}

fn line(segments: &[[Vec3; 2]], stroke: &Stroke, palette: &Palette) -> impl Iterator<Item = Line> {
    let (colour, [dash, gap]) = (
        translucent(palette.ink(stroke.ink), stroke.opacity),
        stroke.dashes().unwrap_or([1.0, 0.0]),
    );
    let (mut reached, mut metres) = (Vec3::NAN, 0.0);
    segments.iter().map(move |&ends| {
        let before = if ends[0] == reached { metres } else { 0.0 };
        (reached, metres) = (ends[1], before + ends[0].distance(ends[1]));
        Line { ends, measures: [stroke.width, dash, gap, before], colour }
    })
}

impl Picture {
    /// `None` for an image that is empty, or larger than the adapter takes.
    fn new(gpu: &RenderState, pipelines: &Pipelines, raster: &Raster) -> Option<Self> {
        let (image, size) = (&raster.image, UVec2::new(raster.image.width, raster.image.height));
        if size.min_element() == 0
            || size.max_element() > gpu.device.limits().max_texture_dimension_2d
        {
            return None;
        }
        let premultiplied = |&[red, green, blue, alpha]: &Rgba| {
            egui::Color32::from_rgba_unmultiplied(red, green, blue, alpha).to_array()
        };
        let pixels: Vec<Rgba> = image.pixels.iter().map(premultiplied).collect();
        let descriptor =
            super::target::texture(size, COLOUR, 1, wgpu::TextureUsages::TEXTURE_BINDING);
        let texture = gpu.device.create_texture_with_data(
            &gpu.queue,
            &descriptor,
            Default::default(),
            pixels.as_flattened(),
        );

        let cells =
            if raster.heights.is_some() { size.min(UVec2::splat(MOST_CELLS)) } else { UVec2::ONE };
        let vertex = |corner: UVec2| {
            let uv = corner.as_vec2() / cells.as_vec2();
            let (pixel, place) =
                ((uv * size.as_vec2()).as_uvec2().min(size - 1), raster.corner + uv * raster.size);
            let height = raster
                .heights
                .as_ref()
                .and_then(|heights| heights.get((pixel.y * size.x + pixel.x) as usize));
            RasterVertex {
                position: Vec3::new(
                    place.x,
                    height.copied().filter(|height| height.is_finite()).unwrap_or(raster.height),
                    place.y,
                ),
                uv,
            }
        };
        let corners = [UVec2::ZERO, UVec2::Y, UVec2::ONE, UVec2::ZERO, UVec2::ONE, UVec2::X];
        let cell = |index: u32| {
            corners.map(|corner| vertex(UVec2::new(index % cells.x, index / cells.x) + corner))
        };
        let vertices: Vec<RasterVertex> = (0..cells.element_product()).flat_map(cell).collect();
        let sampler = pipelines.image_samplers[usize::from(raster.smooth)].clone();
        Some(Self {
            vertices: Vertices::new(&gpu.device, &vertices)?,
            texture: texture.create_view(&Default::default()),
            sampler,
        })
    }
}
