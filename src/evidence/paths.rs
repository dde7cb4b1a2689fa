//! Program names out of paths and titles. What comes out is lower case, with forward slashes.

use crate::registry::programs;

/// Longer than any path that a system accepts.
const MAX_PATH_BYTES: usize = 4096;

pub fn normal_path(path: &str) -> String {
    let path = &path[..path.floor_char_boundary(MAX_PATH_BYTES)];
    let path = path.strip_suffix(" (deleted)").unwrap_or(path);
    let normal = |c: char| match c {
        '\\' => '/',
        _ => c.to_ascii_lowercase(),
    };
    path.chars().map(normal).collect()
}

/// Programs rewrite their title to hold arguments, users and folders, as in `sshd: dev@pts/0`.
pub fn command_in_title(title: &str) -> String {
    let mut command = normal_path(title);
    command.truncate(command_length(&command));
    command
}

fn command_length(title: &str) -> usize {
    let mut words = title.split(' ');
    let first = words.next().unwrap_or_default();
    if programs::PACKAGE_MANAGERS.contains(&first) {
        return first.len();
    }
    let is_path = first.contains('/');
    let mut length = first.len();
    for word in words {
        let is_argument = match word.as_bytes() {
            // The folder `Code - Insiders` has a dash of its own.
            b"-" => !is_path,
            [b'-' | b'/' | b'~', ..] | [b'.', b'/', ..] => true,
            _ => !is_path && word.contains('/'),
        };
        if is_argument || title[..length].ends_with(':') {
            break;
        }
        length += 1 + word.len();
    }
    length
}

/// The folder, which can be empty, and the last part.
fn split(path: &str) -> (&str, &str) {
    match path.bytes().rposition(|byte| byte == b'/') {
        Some(slash) => (&path[..slash], &path[slash + 1..]),
        None => ("", path),
    }
}

pub fn program_name(path: &str) -> String {
    let name = split(path).1.trim_start_matches(['.', '-', ' ']);
    let name = name.trim_end_matches([':', ' ']);
    let name = name.strip_suffix(".exe").unwrap_or(name);
    match name.contains(' ') {
        true => name.replace(" - insiders", "-insiders"),
        false => name.into(),
    }
}

/// A file's name up to its first dot. The path can end in a slash.
pub fn stem(path: &str) -> &str {
    let (_, name) = split(path.trim_end_matches('/'));
    name.split('.').next().unwrap_or_default()
}

pub fn has_extension(path: &str) -> bool {
    split(path).1.trim_start_matches('.').contains('.')
}

/// Elsewhere a bare name can be a folder, a package script or someone's own file.
pub fn is_installed_command(path: &str) -> bool {
    let (folder, _) = split(path);
    programs::COMMAND_FOLDERS.contains(&split(folder).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_gives_its_program_and_no_argument() {
        for (title, expected) in [
            ("-zsh", "zsh"),
            (r"C:\Tools\Tool.EXE", "tool"),
            ("/x/tool (deleted)", "tool"),
            ("sshd: dev@pts/0", "sshd"),
            ("npm exec tool", "npm"),
            ("/Users/Jo Doe/bin/tool --flag", "tool"),
            ("/usr/bin/watch /home/dev/tool", "watch"),
            ("vim notes/tool", "vim"),
            ("/x/Code - Insiders.exe", "code-insiders"),
            ("Two Words", "two words"),
        ] {
            assert_eq!(program_name(&command_in_title(title)), expected);
        }
    }
}
