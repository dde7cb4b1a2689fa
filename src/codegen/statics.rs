//! Writes Rust source for each of the registry's files. A test compares it with the JSON.

use crate::literal::Literal;
use serde_json::Value;

/// How one JSON value becomes a Rust expression.
type Convert = fn(&Value) -> String;

pub fn agents(file: &Value) -> String {
    slice(&file["agents"], |agent| {
        let fields: &[(_, Convert)] = &[
            ("id", text),
            ("name", text),
            ("productName", optional_text),
            ("aliases", texts),
            ("env", |signals| list(signals, env_signal)),
            ("process", |signals| list(signals, process_signal)),
            ("files", |signals| list(signals, file_signal)),
            ("sessionEnv", texts),
            ("alsoSets", texts),
            ("variantOf", optional_text),
            ("descendants", flag),
            ("editorTerminals", flag),
            ("editor", |name| optional_variant("Editor", name)),
            ("givesTerminal", optional_flag),
            ("description", |_| "Note".into()),
        ];
        format!("Agent {{ {} }}\n", members(agent, fields))
    })
}

/// A sorted `static` for each list.
pub fn programs(file: &Value) -> String {
    let groups = file.as_object().expect("an object of groups");
    let declare = |(group, content): (&String, &Value)| {
        let listed = content["names"].as_array().expect("a list of names");
        let mut names: Vec<_> = listed.iter().map(as_str).collect();
        names.sort_unstable();
        let constant = snake_case(group).to_uppercase();
        format!("pub static {constant}: &[&str] = &{names:?};\n")
    };
    groups.iter().map(declare).collect()
}

pub fn tiers(file: &Value) -> String {
    slice(file, |tier| {
        let fields: &[(_, Convert)] = &[
            ("id", string),
            ("surfaces", |surfaces| slice(surfaces, surface_id)),
            ("capabilities", capabilities),
        ];
        format!("Tier {{ {} }}\n", members(tier, fields))
    })
}

fn surface_id(entry: &Value) -> String {
    let fields: &[(_, Convert)] = &[("id", string), ("surface", |name| variant("Surface", name))];
    format!("SurfaceId {{ {} }}", members(entry, fields))
}

fn capabilities(all: &Value) -> String {
    let capability: Convert = |one| {
        let fields = ["support", "source", "note"].map(|key| (key, string as Convert));
        format!("Capability {{ {} }}", members(one, &fields))
    };
    let fields = ["askUser", "subagents", "browser", "mcp", "hooks"].map(|key| (key, capability));
    format!("Capabilities {{ {} }}", members(all, &fields))
}

fn env_signal(signal: &Value) -> String {
    let value = match (signal["value"].as_str(), signal["like"].as_str()) {
        (Some(exact), _) => format!("Some(Value::Exact(Borrowed({exact:?})))"),
        (_, Some(glob)) => format!("Some(Value::Like(Borrowed({:?})))", glob.to_lowercase()),
        _ => "None".into(),
    };
    let own = members(
        signal,
        &[
            ("name", text),
            ("with", optional_text),
            ("withEmpty", optional_text),
            ("without", texts),
        ],
    );
    let (is_flag, meaning) = (flag(&signal["flag"]), meaning(signal));
    format!("EnvSignal {{ {own} value: {value}, is_flag: {is_flag}, meaning: {meaning} }}")
}

fn process_signal(signal: &Value) -> String {
    let fields: &[(_, Convert)] = &[
        ("pattern", pattern),
        ("against", |name| match name {
            Value::Null => "Against::Name".into(),
            _ => variant("Against", name),
        }),
        ("with", optional_text),
        ("launcher", optional_text),
    ];
    let (own, meaning) = (members(signal, fields), meaning(signal));
    format!("ProcessSignal {{ {own} meaning: {meaning} }}")
}

fn file_signal(signal: &Value) -> String {
    let (path, meaning) = (text(&signal["path"]), meaning(signal));
    format!("FileSignal {{ path: {path}, meaning: {meaning} }}")
}

fn meaning(signal: &Value) -> String {
    let fields: &[(_, Convert)] = &[
        ("role", |name| variant("Role", name)),
        ("score", |score| {
            format!("{:?}", score.as_f64().expect("each signal has a score"))
        }),
        ("surface", |name| optional_variant("Surface", name)),
        ("invocation", |name| optional_variant("Invocation", name)),
        ("tells", |name| optional_variant("Tells", name)),
        ("descendants", optional_flag),
        ("forPeople", flag),
        ("weakAlone", flag),
    ];
    format!("Meaning {{ {} }}", members(signal, fields))
}

fn pattern(source: &Value) -> String {
    let literals = Literal::parse_all(as_str(source))
        .unwrap_or_else(|| panic!("{source} needs a regular expression engine"));
    let write = |Literal { text, start, end }: &Literal| {
        format!(
            "Literal {{ text: Borrowed({text:?}), start: Edge::{start:?}, end: Edge::{end:?} }},"
        )
    };
    let items: String = literals.iter().map(write).collect();
    format!("Pattern::Literals(Borrowed(&[{items}]))")
}

fn members(object: &Value, fields: &[(&str, Convert)]) -> String {
    let write = |(key, convert): &(&str, Convert)| {
        format!("{}: {},", snake_case(key), convert(&object[*key]))
    };
    fields.iter().map(write).collect()
}

/// An absent list is an empty one.
fn slice(items: &Value, convert: Convert) -> String {
    let items = items.as_array().into_iter().flatten();
    format!("&[{}]", items.map(convert).collect::<Vec<_>>().join(","))
}

fn list(items: &Value, convert: Convert) -> String {
    format!("Borrowed({})", slice(items, convert))
}

fn texts(items: &Value) -> String {
    list(items, text)
}

fn as_str(value: &Value) -> &str {
    let text = value.as_str();
    text.unwrap_or_else(|| panic!("{value} is no string"))
}

fn string(value: &Value) -> String {
    format!("{:?}", as_str(value))
}

fn text(value: &Value) -> String {
    format!("Borrowed({})", string(value))
}

fn optional_text(value: &Value) -> String {
    optional(value, text)
}

fn flag(value: &Value) -> String {
    value.as_bool().unwrap_or_default().to_string()
}

fn optional_flag(value: &Value) -> String {
    optional(value, flag)
}

fn variant(kind: &str, name: &Value) -> String {
    let (first, rest) = as_str(name).split_at(1);
    format!("{kind}::{}{rest}", first.to_uppercase())
}

fn optional_variant(kind: &str, name: &Value) -> String {
    optional(name, |name| variant(kind, name))
}

fn optional(value: &Value, convert: impl Fn(&Value) -> String) -> String {
    match value {
        Value::Null => "None".into(),
        _ => format!("Some({})", convert(value)),
    }
}

fn snake_case(key: &str) -> String {
    let words = key.chars().map(|letter| match letter {
        'A'..='Z' => format!("_{}", letter.to_ascii_lowercase()),
        _ => letter.into(),
    });
    words.collect()
}
