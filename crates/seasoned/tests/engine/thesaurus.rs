//! A scripted embedding model that knows a few synonyms, and can be made to misbehave.

use std::sync::{Arc, Mutex};

use seasoned::{BoxError, async_trait, embed::Embedder, lesson::Sanitized};

const SYNONYMS: [[&str; 2]; 4] =
    [["billing", "invoicing"], ["tests", "specs"], ["car", "automobile"], ["repair", "mend"]];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Fault {
    #[default]
    None,
    Fails,
    Hangs,
    Panics,
    WrongWidth,
    WrongCount,
    NotANumber,
    /// Fails once it has been asked for this many texts.
    After(usize),
}

#[derive(Clone)]
pub struct Thesaurus {
    name: &'static str,
    width: usize,
    is_reversed: bool,
    fault: Arc<Mutex<Fault>>,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Thesaurus {
    pub fn new(name: &'static str, width: usize) -> Self {
        Self { name, width, is_reversed: false, fault: Arc::default(), asked: Arc::default() }
    }

    /// Another model of the same name and width.
    pub fn reversed(self) -> Self {
        Self { is_reversed: true, ..self }
    }

    pub fn set(&self, fault: Fault) {
        *self.fault.lock().unwrap() = fault;
    }

    pub fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }

    /// Each word of more than two letters adds to one dimension, which its synonym shares.
    pub fn vector(&self, text: &str) -> Vec<f32> {
        let mut vector = vec![0.0; self.width];
        vector[0] = 0.01;
        for word in text.to_lowercase().split(|c: char| !c.is_alphanumeric()) {
            let word = SYNONYMS.iter().find(|pair| pair[1] == word).map_or(word, |pair| pair[0]);
            // Stored fixtures hold these vectors, so the hash must never change.
            let hash =
                word.bytes().fold(1_u64, |hash, byte| (hash * 257 + u64::from(byte)) % 1_000_003);
            vector[hash as usize % self.width] += f32::from(word.len() > 2 && word != "the");
        }
        if self.is_reversed {
            vector.reverse();
        }
        vector
    }
}

#[async_trait]
impl Embedder for Thesaurus {
    fn model(&self) -> &str {
        self.name
    }

    async fn embed(&self, texts: &[Sanitized]) -> Result<Vec<Vec<f32>>, BoxError> {
        let mut vectors: Vec<_> = texts.iter().map(|text| self.vector(text)).collect();
        let fault = *self.fault.lock().unwrap();
        match fault {
            Fault::Fails => return Err("the endpoint is down".into()),
            Fault::After(texts) if self.asked().len() >= texts => {
                return Err("no quota left".into());
            }
            Fault::Hangs => std::future::pending().await,
            Fault::Panics => panic!("the model broke"),
            Fault::WrongWidth => vectors[0].push(1.0),
            Fault::WrongCount => vectors.clear(),
            Fault::NotANumber => vectors[0][0] = f32::NAN,
            Fault::None | Fault::After(_) => {}
        }
        self.asked.lock().unwrap().extend(texts.iter().map(ToString::to_string));
        Ok(vectors)
    }
}
