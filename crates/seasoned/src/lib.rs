//! Memory for agents that keeps only what your own checks verified.
