//! The build script. It turns the registry's JSON into static Rust data, so that no start parses it.

#[path = "../registry/literal.rs"]
#[expect(dead_code, reason = "the build only parses patterns")]
mod literal;
mod statics;

use serde_json::Value;
use std::{env, fs, path::Path};

fn main() {
    let is_wasm = env::var("CARGO_CFG_TARGET_FAMILY").as_deref() == Ok("wasm");
    #[cfg(feature = "node")]
    if !is_wasm {
        napi_build::setup();
    }
    // JavaScript calls this build.
    println!("cargo::rustc-check-cfg=cfg(binding)");
    if is_wasm || cfg!(feature = "node") {
        println!("cargo::rustc-cfg=binding");
    }

    generate("agents", "agents", statics::agents);
    generate("updated", "agents", |file| file["updated"].to_string());
    generate("agents_json", "agents", |file| {
        format!("{:?}", without_notes(&file["agents"]).to_string())
    });
    generate("programs", "programs", statics::programs);
    generate("tiers", "tiers", statics::tiers);
}

/// Leaves out the keys that are only for the file's readers.
fn without_notes(value: &Value) -> Value {
    let is_note = |key: &str| ["description", "grade", "source"].contains(&key);
    match value {
        Value::Array(items) => items.iter().map(without_notes).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(key, _)| !is_note(key));
            kept.map(|(key, it)| (key, without_notes(it))).collect()
        }
        _ => value.clone(),
    }
}

fn generate(name: &str, from: &str, to_rust: fn(&Value) -> String) {
    let source = format!("src/registry/{from}.json");
    println!("cargo::rerun-if-changed={source}");
    let text = fs::read_to_string(&source).expect("the registry is readable");
    let json = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{source}: {error}"));
    let folder = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let target = Path::new(&folder).join(format!("{name}.rs"));
    fs::write(target, to_rust(&json)).expect("OUT_DIR is writable");
}
