//! How near a model puts texts that are unrelated, which is where its similarity is counted from.
//!
//! all-MiniLM-L6-v2 scores such texts near 0 and E5 near 0.8, so no floor on the cosine suits both.

use seasoned_core::model::embed::Vector;
use seasoned_sanitize::{Sanitized, Sanitizer};

/// Requests on as many subjects. Models put texts in one script nearer to each other, so the
/// commonest scripts have two or more.
const UNRELATED: [&str; 10] = [
    "Water the tomatoes before noon",
    "Find out when the museum closes on Sundays",
    "Tune the second violin",
    "Knit a scarf from the leftover wool",
    "Полей помидоры до полудня",
    "Узнай, когда закрывается музей",
    "用剩下的毛线织一条围巾",
    "大雁为什么秋天往南飞？",
    "子犬にお座りを教えてください",
    "台所の包丁を研いでおいて",
];

/// Keeps the scale from vanishing for a query that the model cannot tell from anything.
const HIGHEST: f64 = 0.999;

/// The texts to measure a model with.
pub(super) fn unrelated_texts() -> Vec<Sanitized> {
    let sanitizer = Sanitizer::default();
    UNRELATED.iter().map(|text| sanitizer.text(text)).collect()
}

/// The cosine that a query has with texts that it has nothing to do with.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Baseline(f64);

impl Baseline {
    /// From the second nearest of the `unrelated`, since the query may share the nearest's subject.
    pub fn of(query: &Vector, unrelated: &[Vector]) -> Self {
        let mut cosines: Vec<_> = unrelated.iter().map(|it| f64::from(query.cosine(it))).collect();
        cosines.sort_by(|a, b| b.total_cmp(a));
        Self(cosines.get(1).map_or(0.0, |it| it.clamp(0.0, HIGHEST)))
    }

    /// `cosine` on a scale from 0, for an unrelated text, to 1.
    pub fn similarity(self, cosine: f64) -> f64 {
        ((cosine - self.0) / (1.0 - self.0)).max(0.0)
    }
}
