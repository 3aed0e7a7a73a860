//! The network's building blocks, on rten's matrix and vector kernels.

use std::ops::{Deref, DerefMut};

use rayon::prelude::*;
use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::Matrix;
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};

use super::weights::Weights;
use crate::BoxError;

/// Values for each token.
pub(super) const WIDTH: usize = 384;
const HEAD_WIDTH: usize = 32;
const NORM_EPSILON: f32 = 1e-12;

/// Zeros that start on a cache line. Matrix products into a plain `Vec` are a tenth slower.
pub(super) struct Buffer {
    values: Vec<f32>,
    start: usize,
}

impl Buffer {
    pub fn new(length: usize) -> Self {
        const LINE_BYTES: usize = 64;
        let mut values = vec![0.0; length + LINE_BYTES / size_of::<f32>()];
        let start = values.as_ptr().addr().wrapping_neg() % LINE_BYTES / size_of::<f32>();
        values.truncate(start + length);
        Self { values, start }
    }
}

impl Deref for Buffer {
    type Target = [f32];

    fn deref(&self) -> &[f32] {
        &self.values[self.start..]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.values[self.start..]
    }
}

/// Multiplies each token's values by a matrix, and adds a bias.
pub(super) struct Linear {
    matrix: PackedBMatrix<f32>,
    bias: Vec<f32>,
}

impl Linear {
    pub fn load(from: &mut Weights, name: &str, shape: [usize; 2]) -> Result<Self, BoxError> {
        let values = from.read(&format!("{name}.weight"), &shape)?;
        let matrix = Matrix::from_data(shape, &values[..]);
        Ok(Self {
            matrix: GemmExecutor::<f32>::new().prepack_b(matrix.transposed()),
            bias: from.read(&format!("{name}.bias"), &shape[..1])?,
        })
    }

    pub fn write(&self, input: &[f32], output: &mut [f32]) -> Result<(), BoxError> {
        self.multiply(input, output, 0.0)
    }

    /// Adds to what `output` holds, which makes a residual connection.
    pub fn add(&self, input: &[f32], output: &mut [f32]) -> Result<(), BoxError> {
        self.multiply(input, output, 1.0)
    }

    fn multiply(&self, input: &[f32], output: &mut [f32], beta: f32) -> Result<(), BoxError> {
        let matrix = GemmInputB::Packed(&self.matrix);
        let input = Matrix::from_data([input.len() / matrix.rows(), matrix.rows()], input);
        let bias = Some(BiasVector::Row(&self.bias));
        product(output, input, matrix, GemmOptions { beta, bias, ..Default::default() })
    }
}

/// Brings each token's values to a learned mean and spread.
pub(super) struct LayerNorm {
    scale: Vec<f32>,
    bias: Vec<f32>,
}

impl LayerNorm {
    pub fn load(from: &mut Weights, name: &str) -> Result<Self, BoxError> {
        let mut read = |part| from.read(&format!("{name}.LayerNorm.{part}"), &[WIDTH]);
        Ok(Self { scale: read("weight")?, bias: read("bias")? })
    }

    pub fn apply(&self, states: &mut [f32]) {
        for state in states.chunks_mut(WIDTH) {
            let mean = Sum::new(state).dispatch() / WIDTH as f32;
            let variance = SumSquareSub::new(state, mean).dispatch() / WIDTH as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + NORM_EPSILON).sqrt().recip(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.bias),
                bias: 0.0,
            };
            Normalize::new_mut(state, options).dispatch();
        }
    }
}

pub(super) fn gelu(values: &mut [f32]) {
    values.par_chunks_mut(1 << 14).for_each(|values| Gelu {}.map_mut(values));
}

/// Multi-head attention among the tokens of one text.
pub(super) fn attend(
    [queries, keys, values]: [&[f32]; 3],
    output: &mut [f32],
) -> Result<(), BoxError> {
    let tokens = output.len() / WIDTH;
    let attend_in_head = |scores: &mut Buffer, (head, mixed): (usize, &mut [f32])| {
        let keys = GemmInputB::Unpacked(head_columns(keys, head)?.transposed());
        let scaled =
            GemmOptions { alpha: (HEAD_WIDTH as f32).sqrt().recip(), ..Default::default() };
        product(scores, head_columns(queries, head)?, keys, scaled)?;
        for row in scores.chunks_mut(tokens) {
            Softmax::new_mut(row).dispatch();
        }
        let values = GemmInputB::Unpacked(head_columns(values, head)?);
        product(mixed, Matrix::from_data([tokens, tokens], &scores[..]), values, Default::default())
    };
    let mut by_head = Buffer::new(output.len());
    (by_head.par_chunks_mut(tokens * HEAD_WIDTH).enumerate())
        .try_for_each_init(|| Buffer::new(tokens * tokens), attend_in_head)?;

    for (index, mixed) in by_head.chunks(HEAD_WIDTH).enumerate() {
        let (head, token) = (index / tokens, index % tokens);
        output[token * WIDTH + head * HEAD_WIDTH..][..HEAD_WIDTH].copy_from_slice(mixed);
    }
    Ok(())
}

fn head_columns(states: &[f32], head: usize) -> Result<Matrix<'_>, BoxError> {
    let shape = [states.len() / WIDTH, HEAD_WIDTH];
    Ok(Matrix::from_slice_with_strides(shape, &states[head * HEAD_WIDTH..], [WIDTH, 1])?)
}

fn product(
    output: &mut [f32],
    left: Matrix<'_>,
    right: GemmInputB<'_, f32>,
    options: GemmOptions<'_, f32, f32, f32>,
) -> Result<(), BoxError> {
    Ok(GemmExecutor::new().gemm(output, GemmInputA::Unpacked(left), right, options)?)
}
