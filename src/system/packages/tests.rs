//! Packages as installers lay them out, in a folder of the test's own.

use super::*;
use std::fs;
use std::path::PathBuf;

const AGENT_METADATA: &str =
    "Name: x\r\nRequires-Dist: rich\r\nRequires-Dist: LiteLLM[proxy]>=1\r\n";
const ENTRY_POINTS: &str = "[console_scripts]\nzorp = zorp.cli:main\n";

struct Scratch(PathBuf);

impl Scratch {
    fn with(name: &str, files: &[(&str, &str)]) -> Self {
        let folder = format!("detector-packages-{name}-{}", std::process::id());
        let scratch = Self(std::env::temp_dir().join(folder));
        for (path, content) in files {
            scratch.write(path, content);
        }
        scratch
    }

    fn write(&self, path: &str, content: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn at(&self, path: &str) -> String {
        self.0.join(path).to_string_lossy().into()
    }

    fn sdk_of(&self, file: &str, python: Option<&str>) -> Option<&'static str> {
        let (file, python) = (self.at(file), python.map(|it| self.at(it)));
        let process = InstalledAs {
            file: Some(&file),
            python: python.as_deref(),
            module: None,
        };
        find(&process, &LOCAL).unwrap()?.model_sdk
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        fs::remove_dir_all(&self.0).unwrap();
    }
}

const LOCAL: Disk = Disk {
    remote_folders: Some(&[]),
};

#[test]
fn an_npm_package_counts_by_what_it_declares() {
    let huge = format!(r#"{{"dependencies":{{"ai":"1"}}}}{}"#, " ".repeat(1 << 20));
    let scratch = Scratch::with("npm", &[("node_modules/@a/zorp/dist/cli.js", "")]);
    for (manifest, expected) in [
        (r#"{"dependencies":{"openai":"1"}}"#, Some("openai")),
        (
            "\u{feff}{\r\n\"devDependencies\":{\"@ai-sdk/secret\":\"1\"}}",
            Some("@ai-sdk/*"),
        ),
        (
            r#"{"dependencies":{"@modelcontextprotocol/sdk":"1"}}"#,
            None,
        ),
        (
            r#"{"peerDependencies":{"openai":"1"},"keywords":["ai"]}"#,
            None,
        ),
        (r#"{"dependencies":{"openai":"1"}"#, None),
        ("", None),
        (&huge, None),
    ] {
        scratch.write("node_modules/@a/zorp/package.json", manifest);
        let found = scratch.sdk_of("node_modules/@a/zorp/dist/cli.js", None);
        assert_eq!(found, expected, "{manifest:.60}");
    }
}

#[test]
fn a_persons_own_project_is_no_installed_package() {
    let files = [
        ("app/package.json", r#"{"dependencies":{"openai":"1"}}"#),
        ("app/bin/run", ""),
        ("v/bin/zorp", ""),
        (
            "v/lib/python3.13/site-packages/zorp-1.dist-info/entry_points.txt",
            ENTRY_POINTS,
        ),
        (
            "v/lib/python3.13/site-packages/zorp-1.dist-info/METADATA",
            AGENT_METADATA,
        ),
    ];
    let scratch = Scratch::with("own", &files);
    assert_eq!(scratch.sdk_of("app/bin/run", None), None);
    assert_eq!(
        scratch.sdk_of("v/bin/zorp", Some("v/bin/python")),
        Some("litellm")
    );
    let origin = "v/lib/python3.13/site-packages/zorp-1.dist-info/direct_url.json";
    scratch.write(origin, r#"{"dir_info": {"editable": true}}"#);
    assert_eq!(scratch.sdk_of("v/bin/zorp", Some("v/bin/python")), None);
}

#[test]
fn a_python_command_is_found_in_each_layout() {
    for (library, script, python) in [
        (
            "v/lib/python3.13/site-packages",
            "v/bin/zorp",
            "v/bin/python",
        ),
        (
            "local/lib/python3.11/dist-packages",
            "local/bin/zorp",
            "bin/python3",
        ),
        (
            "Python/3.9/lib/python/site-packages",
            "Python/3.9/bin/zorp",
            "bin/python3",
        ),
        (
            "v/Lib/site-packages",
            "v/Scripts/zorp.exe",
            "base/python.exe",
        ),
        (
            "Python313/site-packages",
            "Python313/Scripts/zorp.exe",
            "base/python.exe",
        ),
        (
            "tools/t/Lib/site-packages",
            "local/bin/zorp.exe",
            "tools/t/Scripts/python.exe",
        ),
    ] {
        let scratch = Scratch::with("layouts", &[(script, ""), (python, "")]);
        scratch.write(
            &format!("{library}/other_name-1.0.dist-info/entry_points.txt"),
            ENTRY_POINTS,
        );
        scratch.write(
            &format!("{library}/other_name-1.0.dist-info/METADATA"),
            AGENT_METADATA,
        );
        assert_eq!(
            scratch.sdk_of(script, Some(python)),
            Some("litellm"),
            "{library}"
        );
    }
}

#[test]
fn only_what_the_commands_own_distribution_always_requires_counts() {
    let scratch = Scratch::with("python", &[("v/bin/zorp", "")]);
    let write = |path: &str, content| {
        scratch.write(&format!("v/lib/python3.13/site-packages/{path}"), content);
    };
    // Many neighbours come first in the alphabet, and each of them is an agent.
    for number in 0..100 {
        write(
            &format!("a{number}-1.dist-info/entry_points.txt"),
            "[plugins]\nzorp = a\n",
        );
        write(&format!("a{number}-1.dist-info/METADATA"), AGENT_METADATA);
    }
    write("zorp_cli-1.dist-info/entry_points.txt", ENTRY_POINTS);
    for (metadata, expected) in [
        (
            "Requires-Dist: pydantic_ai_slim (>=1)",
            Some("pydantic-ai*"),
        ),
        (
            "Requires-Dist: openai; python_version > '3'",
            Some("openai"),
        ),
        ("Requires-Dist: openai; extra == 'ai'", None),
        ("Requires-Dist: openai-whisper", None),
        ("Name: x\n\nRequires-Dist: openai", None),
    ] {
        write("zorp_cli-1.dist-info/METADATA", metadata);
        assert_eq!(
            scratch.sdk_of("v/bin/zorp", Some("v/bin/python")),
            expected,
            "{metadata}"
        );
    }
}

#[test]
fn a_module_is_found_by_its_distributions_name() {
    let metadata = "v/lib/python3.13/site-packages/zorp_agent-1.dist-info/METADATA";
    let scratch = Scratch::with(
        "module",
        &[(metadata, AGENT_METADATA), ("v/bin/python", "")],
    );
    let python = scratch.at("v/bin/python");
    for (module, expected) in [("zorp_agent.cli", Some("zorp-agent")), ("pytest", None)] {
        let process = InstalledAs {
            file: None,
            python: Some(&python),
            module: Some(module),
        };
        let package = find(&process, &LOCAL).unwrap();
        assert_eq!(package.map(|it| it.name).as_deref(), expected);
    }
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_into_a_remote_folder_or_a_pipe() {
    use std::os::unix::fs::symlink;

    let manifest = "far/node_modules/zorp/package.json";
    let files = [
        (manifest, r#"{"dependencies":{"ai":"1"}}"#),
        ("far/node_modules/zorp/cli.js", ""),
    ];
    let scratch = Scratch::with("links", &files);
    symlink("far/node_modules/zorp/cli.js", scratch.at("zorp")).unwrap();
    assert_eq!(scratch.sdk_of("zorp", None), Some("ai"));

    let far = [LOCAL.real_path(&scratch.at("far")).unwrap().unwrap()];
    let link = scratch.at("zorp");
    let process = InstalledAs {
        file: Some(&link),
        ..InstalledAs::default()
    };
    for remote_folders in [Some(&far[..]), None] {
        assert_eq!(find(&process, &Disk { remote_folders }), Err(OnRemoteMount));
    }

    fs::remove_file(scratch.at(manifest)).unwrap();
    assert_eq!(scratch.sdk_of("zorp", None), None);
    let made = std::process::Command::new("mkfifo")
        .arg(scratch.at(manifest))
        .status();
    assert!(made.unwrap().success());
    assert_eq!(scratch.sdk_of("zorp", None), None);
}
