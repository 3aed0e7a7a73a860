//! Splits a long job into transactions that are short, and that fit on the disk.

use crate::{Result, backend::Backend};

/// Gives `work` all of `items`, at most `size` at a time, and collects what it returns. Other
/// writers have their turn in between. If the disk fills, it goes on with smaller batches.
pub(crate) async fn in_batches<'a, I, T, F: Future<Output = Result<T>>>(
    backend: &dyn Backend,
    mut items: &'a [I],
    mut size: usize,
    work: impl Fn(&'a [I]) -> F,
) -> Result<Vec<T>> {
    let mut done = Vec::new();
    while !items.is_empty() {
        let (batch, rest) = items.split_at(size.min(items.len()));
        match work(batch).await {
            Ok(result) => {
                done.push(result);
                items = rest;
            }
            Err(error) if error.is_disk_full() && size > 1 => size = size.div_ceil(4),
            Err(error) => return Err(error),
        }
        backend.give_way().await;
    }
    Ok(done)
}

#[cfg(test)]
mod tests {
    use rusqlite::ffi;

    use super::*;
    use crate::StoreError;

    #[test]
    fn a_full_disk_makes_batches_smaller_until_one_item_does_not_fit() {
        let (folder, items) = (tempfile::tempdir().unwrap(), Vec::from_iter(0..30));
        let runtime = tokio::runtime::Builder::new_current_thread().build().unwrap();
        let backend = runtime.block_on(crate::sqlite::open(&folder.path().join("a.db"))).unwrap();
        let with_room_for = |room| {
            runtime.block_on(in_batches(&*backend, &items, 100, |batch| async move {
                let full = rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_FULL), None);
                if batch.len() <= room { Ok(batch) } else { Err(StoreError::database(full)) }
            }))
        };
        assert_eq!(with_room_for(9).unwrap().concat(), items);
        assert!(with_room_for(0).unwrap_err().is_disk_full());
    }
}
