//! The port to embedding models, and the check that every answer of theirs must pass.

use std::error::Error;

use async_trait::async_trait;

use seasoned_sanitize::Sanitized;

/// Turns text into vectors that lie close together when the texts mean the same.
///
/// An answer with the wrong count or width, NaN or a zero vector is refused, and never stored.
#[async_trait]
pub trait Embedder: Send + Sync {
    /// The name stored with each vector. It changes exactly when old vectors stop being comparable.
    fn model(&self) -> &str;

    /// Whether the model can tell `text` from other text like it. If not, words serve alone.
    fn understands(&self, _text: &str) -> bool {
        true
    }

    /// Whether to measure how near the model puts unrelated texts, and count similarity from
    /// there. A model that is known to score them near 0 need not be measured.
    fn needs_baseline(&self) -> bool {
        true
    }

    /// One vector for each text, in order. They need not have unit length.
    async fn embed(
        &self,
        texts: &[Sanitized],
    ) -> Result<Vec<Vec<f32>>, Box<dyn Error + Send + Sync>>;
}

/// Checks what `model` answered when asked for `count` vectors, and scales each to unit length.
///
/// Without an expected `width`, the first vector sets it for the rest.
pub fn unit_vectors(
    model: &str,
    answer: Vec<Vec<f32>>,
    count: usize,
    width: Option<usize>,
) -> Result<Vec<Vector>, RefusedAnswer> {
    let refuse = |flaw| RefusedAnswer { model: model.to_owned(), flaw };
    if answer.len() != count {
        return Err(refuse(Flaw::Count { expected: count, found: answer.len() }));
    }
    let expected = width.or(answer.first().map(Vec::len)).unwrap_or_default();
    let check = |(index, values): (usize, Vec<f32>)| match length(&values) {
        _ if values.len() != expected => Err(Flaw::Width { index, expected, found: values.len() }),
        length if !length.is_finite() => Err(Flaw::NotFinite { index }),
        0.0 => Err(Flaw::Zero { index }),
        length => Ok(Vector(values.into_iter().map(|x| (f64::from(x) / length) as f32).collect())),
    };
    answer.into_iter().enumerate().map(check).collect::<Result<_, _>>().map_err(refuse)
}

/// Summed as `f64`, where the square of a finite `f32` neither overflows nor vanishes.
fn length(values: &[f32]) -> f64 {
    values.iter().map(|&x| f64::from(x).powi(2)).sum::<f64>().sqrt()
}

/// An embedder's answer that cannot be stored or searched with.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("the embedding model `{model}` returned {flaw}")]
#[non_exhaustive]
pub struct RefusedAnswer {
    /// The model that gave it.
    pub model: String,
    /// The first thing wrong with it.
    pub flaw: Flaw,
}

/// What is wrong with an embedder's answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// There is not one vector for each text.
    #[error("the wrong count of vectors: {found} instead of {expected}")]
    Count {
        /// How many texts were given.
        expected: usize,
        /// How many vectors came back.
        found: usize,
    },
    /// A vector is not as wide as expected, or as the first one.
    #[error("the wrong width for text {index}: {found} instead of {expected}")]
    Width {
        /// The position of its text.
        index: usize,
        /// The width it should have.
        expected: usize,
        /// The width it has.
        found: usize,
    },
    /// A vector holds NaN or infinity.
    #[error("NaN or infinity for text {index}")]
    NotFinite {
        /// The position of its text.
        index: usize,
    },
    /// A vector is empty or all zeros, so it points nowhere.
    #[error("a zero vector for text {index}")]
    Zero {
        /// The position of its text.
        index: usize,
    },
}

/// A finite vector of unit length.
#[derive(Debug, Clone, PartialEq)]
pub struct Vector(Box<[f32]>);

impl Vector {
    /// How many dimensions it has: at least one.
    pub fn width(&self) -> usize {
        self.0.len()
    }

    /// Its values.
    pub fn as_slice(&self) -> &[f32] {
        &self.0
    }

    /// The similarity, from -1 to 1. Vectors of different widths share nothing, and give 0.
    pub fn cosine(&self, other: &Self) -> f32 {
        if self.width() == other.width() { dot(&self.0, &other.0).clamp(-1.0, 1.0) } else { 0.0 }
    }

    /// Four little-endian bytes a dimension.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|x| x.to_le_bytes()).collect()
    }

    /// Reads back [`to_le_bytes`](Self::to_le_bytes) exactly. `None` if it is not a unit vector.
    pub fn from_le_bytes(bytes: &[u8]) -> Option<Self> {
        let (words, []) = bytes.as_chunks() else { return None };
        let values: Box<[f32]> = words.iter().copied().map(f32::from_le_bytes).collect();
        ((dot(&values, &values) - 1.0).abs() < 1e-3).then_some(Self(values))
    }
}

/// Keeps a sum for each lane: the compiler may not reorder one running sum into SIMD.
fn dot(left: &[f32], right: &[f32]) -> f32 {
    const LANES: usize = 16;
    let (left, left_rest) = left.as_chunks::<LANES>();
    let (right, right_rest) = right.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    let rest: f32 = left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum();
    sums.iter().sum::<f32>() + rest
}
