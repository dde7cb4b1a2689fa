//! The `package.json` of the package under `node_modules` that holds a file.

use super::{Disk, Package};
use crate::registry::programs;
use crate::snapshot::Table;
use crate::text;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Manifest {
    dependencies: Table,
    /// An agent that ships as a bundle keeps its SDK here.
    dev_dependencies: Table,
}

pub fn find(file: &str, disk: &Disk) -> Option<Package> {
    let (folder, name) = text::npm_package_in(file)?;
    let manifest: Manifest = serde_json::from_str(&disk.read(folder, "package.json")?).ok()?;
    let declared = manifest.dependencies.iter();
    let mut declared = declared.chain(manifest.dev_dependencies.iter());
    Some(Package {
        name: name.into(),
        model_sdk: declared.find_map(|(name, _)| programs::model_sdk(name)),
    })
}
