//! MiniLM's six-layer BERT encoder.
//!
//! It is spelled out because the general runtimes are slower: rten running the ONNX export reaches
//! three quarters of onnxruntime's throughput, and candle less. Here the texts of a batch lie end
//! to end, so there is no padding and no mask. `compare/compare.py` checks vectors and speed.

use std::{array, ops::Range, path::Path};

use super::{
    layers::{Buffer, LayerNorm, Linear, WIDTH, attend, gelu},
    weights::Weights,
};
use crate::BoxError;

const BLOCKS: usize = 6;
const INNER_WIDTH: usize = 1536;
const VOCABULARY: usize = 30_522;
const POSITIONS: usize = 512;

pub(super) struct Network {
    embeddings: Embeddings,
    blocks: Vec<Block>,
}

impl Network {
    pub fn load(path: &Path) -> Result<Self, BoxError> {
        let from = &mut Weights::open(path)?;
        Ok(Self {
            embeddings: Embeddings::load(from)?,
            blocks: (0..BLOCKS).map(|index| Block::load(from, index)).collect::<Result<_, _>>()?,
        })
    }

    /// One unit vector for each tokenized text. No text may be without tokens.
    pub fn embed(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>, BoxError> {
        let mut end = 0;
        let span = |tokens: &Vec<u32>| {
            let start = end;
            end += tokens.len() * WIDTH;
            start..end
        };
        let spans: Vec<_> = texts.iter().map(span).collect();

        let mut states = Buffer::new(end);
        for (tokens, span) in texts.iter().zip(&spans) {
            self.embeddings.look_up(tokens, &mut states[span.clone()])?;
        }
        let mut scratch = Scratch::new(end / WIDTH);
        for block in &self.blocks {
            block.apply(&mut states, &spans, &mut scratch)?;
        }
        Ok(spans.into_iter().map(|span| mean_direction(&states[span])).collect())
    }
}

/// What a token's state starts from: its word, its position, and its segment.
struct Embeddings {
    words: Vec<f32>,
    positions: Vec<f32>,
    segments: Vec<f32>,
    norm: LayerNorm,
}

impl Embeddings {
    fn load(from: &mut Weights) -> Result<Self, BoxError> {
        let mut table =
            |name, rows| from.read(&format!("embeddings.{name}_embeddings.weight"), &[rows, WIDTH]);
        Ok(Self {
            words: table("word", VOCABULARY)?,
            positions: table("position", POSITIONS)?,
            segments: table("token_type", 2)?,
            norm: LayerNorm::load(from, "embeddings")?,
        })
    }

    fn look_up(&self, tokens: &[u32], states: &mut [f32]) -> Result<(), BoxError> {
        let rows = states.chunks_mut(WIDTH).zip(self.positions.chunks(WIDTH));
        for (&token, (state, position)) in tokens.iter().zip(rows) {
            let word = self.words.chunks(WIDTH).nth(token as usize);
            let word = word.ok_or("the tokenizer knows a word that the network does not")?;
            for (at, value) in state.iter_mut().enumerate() {
                // A lone text is all in the first segment.
                *value = word[at] + self.segments[at] + position[at];
            }
        }
        self.norm.apply(states);
        Ok(())
    }
}

/// Attention within each text, then a feed-forward step for each token.
struct Block {
    query: Linear,
    key: Linear,
    value: Linear,
    attention_output: Linear,
    attention_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    output_norm: LayerNorm,
}

impl Block {
    fn load(from: &mut Weights, index: usize) -> Result<Self, BoxError> {
        let name = |part| format!("encoder.layer.{index}.{part}");
        let mut linear = |part, shape| Linear::load(from, &name(part), shape);
        Ok(Self {
            query: linear("attention.self.query", [WIDTH, WIDTH])?,
            key: linear("attention.self.key", [WIDTH, WIDTH])?,
            value: linear("attention.self.value", [WIDTH, WIDTH])?,
            attention_output: linear("attention.output.dense", [WIDTH, WIDTH])?,
            widen: linear("intermediate.dense", [INNER_WIDTH, WIDTH])?,
            narrow: linear("output.dense", [WIDTH, INNER_WIDTH])?,
            attention_norm: LayerNorm::load(from, &name("attention.output"))?,
            output_norm: LayerNorm::load(from, &name("output"))?,
        })
    }

    fn apply(
        &self,
        states: &mut [f32],
        spans: &[Range<usize>],
        Scratch { queries, keys, values, attended, inner }: &mut Scratch,
    ) -> Result<(), BoxError> {
        self.query.write(states, queries)?;
        self.key.write(states, keys)?;
        self.value.write(states, values)?;
        for span in spans {
            let inputs = [&*queries, &*keys, &*values].map(|buffer| &buffer[span.clone()]);
            attend(inputs, &mut attended[span.clone()])?;
        }
        self.attention_output.add(attended, states)?;
        self.attention_norm.apply(states);

        self.widen.write(states, inner)?;
        gelu(inner);
        self.narrow.add(inner, states)?;
        self.output_norm.apply(states);
        Ok(())
    }
}

/// Working memory that all the blocks reuse.
struct Scratch {
    queries: Buffer,
    keys: Buffer,
    values: Buffer,
    attended: Buffer,
    inner: Buffer,
}

impl Scratch {
    fn new(tokens: usize) -> Self {
        let [queries, keys, values, attended] = array::from_fn(|_| Buffer::new(tokens * WIDTH));
        Self { queries, keys, values, attended, inner: Buffer::new(tokens * INNER_WIDTH) }
    }
}

/// The mean of the tokens' states, at unit length.
fn mean_direction(states: &[f32]) -> Vec<f32> {
    let mut sums = [0.0; WIDTH];
    for state in states.chunks(WIDTH) {
        sums.iter_mut().zip(state).for_each(|(sum, value)| *sum += value);
    }
    let length = sums.iter().map(|sum| sum * sum).sum::<f32>().sqrt();
    sums.iter().map(|sum| sum / length).collect()
}
