//! `lib.rs` lists the modules from the bottom up, and none may import from one above it.

use super::corpus::files_below;
use regex_lite::Regex;
use std::fs;
use std::path::Path;

/// The modules after `own` that `source` names.
fn imports_from_above<'a>(source: &str, own: &str, layers: &[&'a str]) -> Vec<&'a str> {
    let product = source.split("#[cfg(test)]\nmod tests").next().unwrap();
    let paths = Regex::new(r"crate::(\w+|\{[^;]*)").unwrap();
    let named: Vec<_> = paths
        .find_iter(product)
        .flat_map(|path| words(path.as_str()))
        .collect();
    let above = layers.iter().copied().skip_while(|it| *it != own).skip(1);
    above.filter(|layer| named.contains(layer)).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_')
}

#[test]
fn an_import_from_above_is_seen() {
    let layers = ["low", "middle", "high"];
    for (source, expected) in [
        ("use crate::low::Item;", &[][..]),
        ("use crate::{low, high::Item};", &["high"]),
        ("let a = crate::high::call();", &["high"]),
    ] {
        assert_eq!(imports_from_above(source, "middle", &layers), expected);
    }
}

#[test]
fn no_module_imports_from_above() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let declarations = Regex::new(r"(?m)^(?:pub )?mod (\w+);").unwrap();
    let declared = declarations.captures_iter(include_str!("../lib.rs"));
    let layers: Vec<_> = declared.map(|it| it.get(1).unwrap().as_str()).collect();
    assert!(layers.contains(&"verdict"));
    for path in files_below(&root) {
        let first = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let own = first.to_str().unwrap().trim_end_matches(".rs");
        let source = fs::read_to_string(&path).unwrap().replace('\r', "");
        let above = imports_from_above(&source, own, &layers);
        assert!(above.is_empty(), "{}: {above:?}", path.display());
    }
}

#[test]
fn the_verdict_has_no_circle_of_imports() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/verdict");
    let siblings = Regex::new(r"(?:super|crate::verdict)::(\w+|\{[^;]*)").unwrap();
    let imports_of = |path: std::path::PathBuf| {
        let source = fs::read_to_string(&path).unwrap().replace('\r', "");
        let product = source.split("#[cfg(test)]").next().unwrap();
        let paths = siblings
            .captures_iter(product)
            .map(|it| it.get(1).unwrap().as_str());
        let imports: Vec<_> = paths
            .flat_map(words)
            .filter(|it| !it.is_empty())
            .map(String::from)
            .collect();
        (
            path.file_stem().unwrap().to_str().unwrap().to_owned(),
            imports,
        )
    };
    let mut left: Vec<_> = files_below(&folder).into_iter().map(imports_of).collect();
    // Files that import only settled ones are settled in turn. A circle never is, nor an import from `mod.rs`.
    let mut settled = Vec::new();
    while let Some(at) = left
        .iter()
        .position(|(_, imports)| imports.iter().all(|it| settled.contains(it)))
    {
        settled.push(left.remove(at).0);
    }
    assert!(settled.len() > 5 && left.is_empty(), "{left:?}");
}
