//! Finds the installed npm or Python package that a process runs, and reads its manifest.

mod disk;
mod npm;
mod python;

pub use disk::{Disk, OnRemoteMount};

/// What a process's command line says about where it is installed. Each path is as it was given.
#[derive(Debug, Default)]
pub struct InstalledAs<'a> {
    /// An interpreter's script, or an executable that npm installed.
    pub file: Option<&'a str>,
    /// For Python: `argv[0]`, which lies in its virtual environment if it has one.
    pub python: Option<&'a str>,
    /// For `python -m`.
    pub module: Option<&'a str>,
}

#[derive(Debug, PartialEq)]
pub struct Package {
    /// As npm or PyPI knows it. It comes from a file, so it is only compared with our own lists.
    pub name: String,
    /// The entry of `modelSdks` in `programs.json` that it depends on.
    pub model_sdk: Option<&'static str>,
}

impl InstalledAs<'_> {
    /// A file with an extension outside `node_modules` is someone's own script. One without can be a link.
    pub fn could_be_package(&self) -> bool {
        let could_be_installed = |path: &str| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
            path.contains("node_modules") || !name.contains('.') || name.ends_with(".exe")
        };
        self.module.is_some() || self.file.is_some_and(could_be_installed)
    }
}

/// `None` for a person's own project, and where the manifest is missing, broken or too large.
pub fn find(process: &InstalledAs, disk: &Disk) -> Result<Option<Package>, OnRemoteMount> {
    let file = process.file.map(|path| disk.real_path(path));
    let file = file.transpose()?.flatten();
    Ok(match process.python {
        Some(python) => python::find(file.as_deref(), process.module, python, disk),
        None => file.and_then(|file| npm::find(&file, disk)),
    })
}

#[cfg(test)]
mod tests;
