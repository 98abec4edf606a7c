use ::gltf::json::accessor::{ComponentType, Type};
use ::gltf::json::validation::Checked::Valid;
use ::gltf::json::{self, Index};

use super::{AssetError, Gltf, lookup};

/// An accessor whose ranges have been checked, read in place.
pub(super) struct Accessor<'a> {
    pub count: usize,
    /// Without it, every element starts as zeros.
    base: Option<Elements<'a>>,
    /// Rising places, and the values that replace the base's there.
    sparse: Option<(Vec<u32>, Elements<'a>)>,
}

#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    components: usize,
    normalized: bool,
}

struct Elements<'a> {
    bytes: &'a [u8],
    stride: usize,
    layout: Layout,
}

impl Gltf {
    pub(super) fn accessor(
        &self,
        index: Index<json::Accessor>,
        expected: Type,
    ) -> Result<Accessor<'_>, AssetError> {
        let accessor = lookup(&self.root.accessors, index, "accessor")?;
        let wrong_type =
            || AssetError::Damaged(format!("accessor {index} does not hold {expected:?} numbers"));
        let (Valid(component), true) = (accessor.component_type, accessor.type_ == Valid(expected))
        else {
            return Err(wrong_type());
        };
        let layout = Layout {
            component: component.0,
            components: expected.multiplicity(),
            normalized: accessor.normalized,
        };
        let (count, offset) = (accessor.count.0, accessor.byte_offset.map_or(0, |it| it.0));
        let base = accessor.buffer_view.map(|view| self.elements(view, offset, count, layout));
        let mut read = Accessor { count: count as usize, base: base.transpose()?, sparse: None };
        if let Some(json::accessor::sparse::Sparse { count, indices, values, .. }) =
            &accessor.sparse
        {
            let Valid(component) = indices.component_type else { return Err(wrong_type()) };
            let whole = Layout { component: component.0, components: 1, normalized: false };
            let places =
                self.elements(indices.buffer_view, indices.byte_offset.0, count.0, whole)?;
            let places = (0..count.0 as usize).map(|at| places.get(at)[0] as u32).collect();
            let values =
                self.elements(values.buffer_view, values.byte_offset.0, count.0, layout)?;
            read.sparse = Some((places, values));
        }
        Ok(read)
    }

    fn elements(
        &self,
        index: Index<json::buffer::View>,
        offset: u64,
        count: u64,
        layout: Layout,
    ) -> Result<Elements<'_>, AssetError> {
        let view = lookup(&self.root.buffer_views, index, "buffer view")?;
        lookup(&self.root.buffers, view.buffer, "buffer")?;
        let size = layout.component.size() * layout.components;
        let stride = view.byte_stride.map_or(size, |stride| stride.0.max(size));
        let length = count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let buffer = &self.buffers[view.buffer.value()];
        let bytes = slice(buffer, view.byte_offset.map_or(0, |it| it.0), view.byte_length.0)
            .and_then(|view| slice(view, offset, length))
            .ok_or_else(|| {
                AssetError::Damaged(format!("the data of buffer view {index} is cut short"))
            })?;
        Ok(Elements { bytes, stride, layout })
    }
}

fn slice(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}

impl Accessor<'_> {
    /// The element at a place below `count`, padded with zeros.
    pub fn get(&self, place: usize) -> [f64; 4] {
        if let Some((places, values)) = &self.sparse
            && let Ok(found) = places.binary_search(&(place as u32))
        {
            return values.get(found);
        }
        self.base.as_ref().map_or([0.0; 4], |base| base.get(place))
    }
}

impl Elements<'_> {
    fn get(&self, place: usize) -> [f64; 4] {
        let Layout { component, components, normalized } = self.layout;
        let parts = self.bytes[place * self.stride..].chunks_exact(component.size());
        let mut element = [0.0; 4];
        for (value, part) in element.iter_mut().zip(parts).take(components) {
            let mut word = [0; 4];
            word[..part.len()].copy_from_slice(part);
            let bits = u32::from_le_bytes(word);
            let (number, largest): (f64, f64) = match component {
                ComponentType::I8 => ((bits as i8).into(), i8::MAX.into()),
                ComponentType::U8 => (bits.into(), u8::MAX.into()),
                ComponentType::I16 => ((bits as i16).into(), i16::MAX.into()),
                ComponentType::U16 => (bits.into(), u16::MAX.into()),
                ComponentType::U32 => (bits.into(), u32::MAX.into()),
                ComponentType::F32 => (f32::from_bits(bits).into(), 1.0),
            };
            *value = if normalized { (number / largest).max(-1.0) } else { number };
        }
        element
    }
}
