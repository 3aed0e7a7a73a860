//! The domain of Seasoned: runs, lessons, ranking and the block, with no I/O.
