//! Which CLI hosts this session. The only part of the package that writes; `docs/fingerprint.md`
//! states the stored formats.

mod audit;
mod cache;
mod cascade;
mod declaration;
mod files;
mod lock;
#[cfg(unix)]
mod owner;
mod remote;
mod session;
mod state;
mod stored;

pub use cascade::{Source, Status};
pub use declaration::{Forgotten, declare, forget};
#[cfg(all(binding, not(test)))]
pub use session::detect;
pub use session::{Fingerprint, HOW_TO_DECLARE, fingerprint};
pub use state::State;
