//! The shaders, and how they are run.

use eframe::wgpu::{
    self, BindingResource, ComputePipeline, Device, RenderPipeline, VertexStepMode,
    vertex_attr_array,
};

use super::marks::{AreaVertex, Line, RasterVertex};
use crate::editor::views::stage::Vertex;

pub const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// Nearer is greater, which keeps far depths apart.
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

macro_rules! shader {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/shaders/", $name, ".wgsl"))),+)
    };
}

const CULL: &str = shader!("common", "pieces", "cull");
const BACKDROP: &str = shader!("common", "light", "backdrop");
const BODIES: &str = shader!("common", "pieces", "light", "bodies");
const MARKS: &str = shader!("common", "marks");

/// The shaders' bindings, in order.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    View,
    Pieces,
    Meshes,
    Batches,
    Listed,
    Draws,
    Details,
    Selection,
    Drawn,
    ShadowMap,
    ShadowSampler,
    Image,
    ImageSampler,
}

pub type Binding<'a> = (Slot, BindingResource<'a>);

pub struct Pipelines {
    pub mark_drawn: ComputePipeline,
    pub list_pieces: ComputePipeline,
    pub backdrop: RenderPipeline,
    /// For closed meshes, and for two-sided ones.
    pub shadows: [RenderPipeline; 2],
    pub bodies: [RenderPipeline; 2],
    pub discs: RenderPipeline,
    pub rasters: RenderPipeline,
    pub areas: RenderPipeline,
    /// For where they are behind something, and where they show.
    pub lines: [RenderPipeline; 2],
    /// Sharp, and smooth.
    pub image_samplers: [wgpu::Sampler; 2],
}

#[derive(Clone)]
struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    vertex: &'a str,
    /// Without one it draws depth alone.
    fragment: Option<&'a str>,
    buffer: Option<wgpu::VertexBufferLayout<'a>>,
    /// Otherwise it is blended, and leaves no depth.
    is_solid: bool,
    depth_test: wgpu::CompareFunction,
    primitive: wgpu::PrimitiveState,
}

impl Pipelines {
    pub fn new(device: &Device) -> Self {
        use wgpu::CompareFunction::{Always, GreaterEqual, Less};
        let [cull, backdrop, bodies, marks] = [CULL, BACKDROP, BODIES, MARKS].map(|source| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            })
        });
        let body_attributes = vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Uint32];
        let raster_attributes = vertex_attr_array![0 => Float32x3, 1 => Float32x2];
        let area_attributes = vertex_attr_array![0 => Float32x3, 1 => Unorm8x4, 2 => Uint8x4];
        let line_attributes =
            vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Unorm8x4];
        let body = Recipe {
            module: &bodies,
            vertex: "vertex",
            fragment: Some("fragment"),
            buffer: buffer::<Vertex>(&body_attributes, VertexStepMode::Vertex),
            is_solid: true,
            depth_test: GreaterEqual,
            primitive: wgpu::PrimitiveState::default(),
        };
        let sided = |recipe: Recipe| {
            [Some(wgpu::Face::Back), None].map(|cull_mode| {
                Recipe {
                    primitive: wgpu::PrimitiveState { cull_mode, ..recipe.primitive },
                    ..recipe.clone()
                }
                .build(device)
            })
        };
        let mark = |vertex, fragment, buffer| Recipe {
            module: &marks,
            vertex,
            fragment: Some(fragment),
            buffer,
            is_solid: false,
            ..body.clone()
        };
        let line = |(fragment, depth_test)| {
            let primitive = wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            };
            Recipe {
                depth_test,
                primitive,
                ..mark(
                    "line_vertex",
                    fragment,
                    buffer::<Line>(&line_attributes, VertexStepMode::Instance),
                )
            }
            .build(device)
        };
        let sampler = |mag_filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            })
        };
        Self {
            mark_drawn: compute(device, &cull, "mark_drawn"),
            list_pieces: compute(device, &cull, "list_pieces"),
            backdrop: Recipe {
                module: &backdrop,
                buffer: None,
                depth_test: Always,
                ..body.clone()
            }
            .build(device),
            shadows: sided(Recipe { vertex: "cast_shadow", fragment: None, ..body.clone() }),
            bodies: sided(body.clone()),
            discs: Recipe {
                vertex: "disc_vertex",
                fragment: Some("disc_fragment"),
                is_solid: false,
                depth_test: Always,
                ..body.clone()
            }
            .build(device),
            rasters: mark(
                "raster_vertex",
                "raster_fragment",
                buffer::<RasterVertex>(&raster_attributes, VertexStepMode::Vertex),
            )
            .build(device),
            areas: mark(
                "area_vertex",
                "area_fragment",
                buffer::<AreaVertex>(&area_attributes, VertexStepMode::Vertex),
            )
            .build(device),
            lines: [("hidden_line_fragment", Less), ("line_fragment", GreaterEqual)].map(line),
            image_samplers: [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(sampler),
        }
    }
}

fn buffer<T>(
    attributes: &[wgpu::VertexAttribute],
    step_mode: VertexStepMode,
) -> Option<wgpu::VertexBufferLayout<'_>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

fn compute(device: &Device, module: &wgpu::ShaderModule, entry: &str) -> ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some(entry),
        layout: None,
        module,
        entry_point: Some(entry),
        compilation_options: Default::default(),
        cache: None,
    })
}

impl Recipe<'_> {
    fn build(self, device: &Device) -> RenderPipeline {
        let blend = (!self.is_solid).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState {
            format: COLOUR,
            blend,
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let (module, buffers) = (self.module, [self.buffer]);
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.vertex),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: &buffers,
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(self.is_solid),
                depth_compare: Some(self.depth_test),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if self.fragment.is_some() { SAMPLES } else { 1 },
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn bind_group(
    device: &Device,
    layout: &wgpu::BindGroupLayout,
    bindings: &[Binding],
) -> wgpu::BindGroup {
    let entries: Vec<_> = bindings
        .iter()
        .map(|(slot, resource)| wgpu::BindGroupEntry {
            binding: *slot as u32,
            resource: resource.clone(),
        })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// Begins drawing with a pipeline. The bindings must be just those that its shaders use.
pub fn bind(
    device: &Device,
    pass: &mut wgpu::RenderPass,
    pipeline: &RenderPipeline,
    bindings: &[Binding],
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, &bind_group(device, &pipeline.get_bind_group_layout(0), bindings), &[]);
}

#[cfg(test)]
mod tests {
    use eframe::wgpu::naga;

    use super::*;
    use crate::editor::views::{gpu::Uniform, stage::Piece};

    #[test]
    fn the_shaders_are_valid_and_lay_out_their_data_as_the_program_does() {
        let modules = [CULL, BACKDROP, BODIES, MARKS].map(|source| {
            let module = naga::front::wgsl::parse_str(source)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
            let mut validator = naga::valid::Validator::new(
                naga::valid::ValidationFlags::all(),
                naga::valid::Capabilities::default(),
            );
            validator
                .validate(&module)
                .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
            module
        });
        let size = |name: &str| {
            let (_, found) = modules[0]
                .types
                .iter()
                .find(|(_, found)| found.name.as_deref() == Some(name))
                .unwrap();
            found.inner.size(modules[0].to_ctx()) as usize
        };
        assert_eq!([size("View"), size("Piece")], [size_of::<Uniform>(), size_of::<Piece>()]);
    }
}
