//! Reads a safetensors file one tensor at a time, so that it is never in memory twice.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom},
    path::Path,
};

use safetensors::{Dtype, tensor::Metadata};

use crate::BoxError;

const MAX_HEADER_BYTES: u64 = 1 << 20;

pub(super) struct Weights {
    file: File,
    header: Metadata,
    data_start: u64,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self, BoxError> {
        let mut file = File::open(path)?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let length = u64::from_le_bytes(length);
        if length > MAX_HEADER_BYTES {
            return Err("it is not a safetensors file".into());
        }
        let mut header = vec![0; length as usize];
        file.read_exact(&mut header)?;
        let data_start = file.stream_position()?;
        Ok(Self { file, header: serde_json::from_slice(&header)?, data_start })
    }

    /// The values of the tensor called `name`, which must have this shape.
    pub fn read(&mut self, name: &str, shape: &[usize]) -> Result<Vec<f32>, BoxError> {
        let tensor = (self.header.info(name))
            .filter(|tensor| tensor.dtype == Dtype::F32 && tensor.shape == shape)
            .ok_or_else(|| format!("it has no f32 tensor `{name}` of shape {shape:?}"))?;
        let start = self.data_start.saturating_add(tensor.data_offsets.0 as u64);
        let mut values = vec![0.0; shape.iter().product()];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(bytemuck::cast_slice_mut(&mut values))?;
        Ok(values)
    }
}
