//! What is accepted from an embedder, and the vectors it becomes.

use proptest::prelude::*;
use seasoned_core::model::embed::{Flaw, Vector, unit_vectors};

fn vector(values: &[f32]) -> Vector {
    unit_vectors("tiny", vec![values.to_vec()], 1, None).unwrap().remove(0)
}

fn flaw(answer: &[&[f32]], width: Option<usize>) -> Flaw {
    let vectors = answer.iter().map(|values| values.to_vec()).collect();
    unit_vectors("tiny", vectors, answer.len(), width).unwrap_err().flaw
}

#[test]
fn an_answer_is_scaled_to_unit_length_however_large_or_small() {
    assert_eq!(vector(&[3.0, -4.0]).as_slice(), [0.6, -0.8]);
    assert_eq!(vector(&[f32::MAX; 4]).as_slice(), [0.5; 4]);
    assert_eq!(vector(&[1e-44; 4]).as_slice(), [0.5; 4]);
}

#[test]
fn no_texts_need_no_vectors() {
    assert_eq!(unit_vectors("tiny", vec![], 0, Some(3)), Ok(vec![]));
}

#[test]
fn the_wrong_count_is_refused_by_the_models_name() {
    assert_eq!(
        unit_vectors("tiny", vec![vec![1.0]], 2, None).unwrap_err().to_string(),
        "the embedding model `tiny` returned the wrong count of vectors: 1 instead of 2"
    );
}

#[test]
fn uneven_or_unexpected_widths_are_refused() {
    assert_eq!(flaw(&[&[1.0, 2.0], &[1.0]], None), Flaw::Width { index: 1, expected: 2, found: 1 });
    assert_eq!(flaw(&[&[1.0, 2.0]], Some(3)), Flaw::Width { index: 0, expected: 3, found: 2 });
}

#[test]
fn nan_and_infinity_are_refused() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!(flaw(&[&[1.0, 0.0], &[1.0, bad]], None), Flaw::NotFinite { index: 1 });
    }
}

#[test]
fn a_vector_that_points_nowhere_is_refused() {
    assert_eq!(flaw(&[&[0.0, -0.0]], None), Flaw::Zero { index: 0 });
    assert_eq!(flaw(&[&[]], None), Flaw::Zero { index: 0 });
}

#[test]
fn vectors_of_different_widths_share_nothing() {
    assert_eq!(vector(&[1.0]).cosine(&vector(&[1.0, 0.0])), 0.0);
}

#[test]
fn bytes_are_little_endian() {
    assert_eq!(vector(&[0.0, 1.0]).to_le_bytes(), [0, 0, 0, 0, 0, 0, 0x80, 0x3f]);
}

#[test]
fn damaged_bytes_are_not_a_vector() {
    let damaged: [&[u8]; 4] =
        [&[], &[0, 0, 0x80, 0x3f, 0], &f32::NAN.to_le_bytes(), &2f32.to_le_bytes()];
    for bytes in damaged {
        assert_eq!(Vector::from_le_bytes(bytes), None);
    }
}

proptest! {
    #[test]
    fn bytes_read_back_exactly(values in prop::collection::vec(0.1f32..9.0, 1..100)) {
        let written = vector(&values);
        prop_assert_eq!(Vector::from_le_bytes(&written.to_le_bytes()), Some(written));
    }

    #[test]
    fn cosine_is_the_sum_of_products_at_any_width(
        pairs in prop::collection::vec((0.1f32..9.0, -9f32..-0.1), 1..100)
    ) {
        let (left, right): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        let (left, right) = (vector(&left), vector(&right));
        let plain: f32 = left.as_slice().iter().zip(right.as_slice()).map(|(a, b)| a * b).sum();
        prop_assert!((left.cosine(&right) - plain).abs() < 1e-5);
    }
}
