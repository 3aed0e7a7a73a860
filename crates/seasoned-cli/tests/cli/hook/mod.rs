//! `seasoned hook`, with Claude Code played by a script that really runs its commands.

#![cfg(unix)]

mod conversations;
mod failing_open;
mod hosts;
mod init;
mod install;
mod projects;
mod scene;
mod sharing;
mod turns;
mod waiting;
