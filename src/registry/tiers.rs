//! The fingerprint's ids, their tiers and each tier's capabilities. `tiers.json` is the data.

use super::{Registry, Surface};
use serde::Serialize;

/// Valid wherever an id is, for fixtures.
const TEST_ID: &str = "test";

/// The last is the tier of every id that has none.
static TIERS: &[Tier] = include!(concat!(env!("OUT_DIR"), "/tiers.rs"));

pub struct Tier {
    /// Also the id of the tier's agent.
    pub id: &'static str,
    surfaces: &'static [SurfaceId],
    pub capabilities: Capabilities,
}

struct SurfaceId {
    id: &'static str,
    surface: Surface,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Capabilities {
    pub ask_user: Capability,
    pub subagents: Capability,
    pub browser: Capability,
    pub mcp: Capability,
    pub hooks: Capability,
}

#[derive(Serialize)]
pub struct Capability {
    pub support: &'static str,
    pub source: &'static str,
    pub note: &'static str,
}

fn named_tier(agent: &str) -> Option<&'static Tier> {
    let named = &TIERS[..TIERS.len() - 1];
    named.iter().find(|tier| tier.id == agent)
}

fn surface_ids() -> impl Iterator<Item = (&'static str, &'static SurfaceId)> {
    let ids_of = |tier: &'static Tier| tier.surfaces.iter().map(|surface| (tier.id, surface));
    TIERS.iter().flat_map(ids_of)
}

/// The ids that no agent has.
fn own_ids() -> impl Iterator<Item = &'static str> {
    let ids = surface_ids().map(|(_, surface)| surface.id);
    ids.chain([TEST_ID])
}

pub fn has_tier(agent: &str) -> bool {
    named_tier(agent).is_some()
}

/// Takes aliases too.
pub fn tier_of(name: &str, registry: &Registry) -> &'static Tier {
    let named = resolve(name, registry).and_then(|id| named_tier(agent_of(id)));
    named.unwrap_or(&TIERS[TIERS.len() - 1])
}

/// The agent behind a fingerprint id.
pub fn agent_of(id: &str) -> &str {
    let own = surface_ids().find(|(_, surface)| surface.id == id);
    own.map_or(id, |(agent, _)| agent)
}

/// The id of an agent on a surface, where it has one of its own.
pub fn id_for(agent: &str, surface: Option<Surface>) -> &str {
    let own = surface_ids().find(|(id, listed)| *id == agent && Some(listed.surface) == surface);
    own.map_or(agent, |(_, listed)| listed.id)
}

fn folded(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace('_', "-")
}

fn resolve<'a>(name: &str, registry: &'a Registry) -> Option<&'a str> {
    let name = folded(name);
    let own = own_ids().find(|id| *id == name);
    own.or_else(|| Some(&*registry.resolve(&name)?.id))
}

/// # Errors
/// Lists the valid ids.
pub fn listed_id<'a>(name: &str, registry: &'a Registry) -> Result<&'a str, String> {
    resolve(name, registry).ok_or_else(|| {
        let tiers = TIERS[..TIERS.len() - 1].iter().map(|tier| tier.id);
        let common = tiers.chain(own_ids()).collect::<Vec<_>>().join(", ");
        let shown = match folded(name) {
            id if crate::text::fits_id(&id) => format!(" \"{id}\""),
            _ => String::new(),
        };
        format!("unknown id{shown}; the valid ids are {common}, and those that `detect-agent list` prints")
    })
}
