//! Each row, for the person whom it spares and for the agent who does the same, or the reverse.

use super::cases::{Case, check};
use crate::verdict::rows::ROWS;
use serde_json::json;

const CLAUDE: &str = "CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s CLAUDE_PID=7";
const INIT: &str = "init [lacked adopted init]";

/// Variables, chain, the row that decides, and the answer with its doubt.
/// `$CLAUDE` and `$INIT` stand for the constants above.
#[rustfmt::skip]
const TWINS: &[(&str, &str, &str, &str)] = &[
    // A multiplexer that someone has attached to.
    ("JULES_SESSION_ID=1", "bash [had job] < tmux [had terminal attached]", "own-machine", "jules"),
    ("GEMINI_CLI=1", "bash [had job] < tmux [had terminal attached] < $INIT", "inherited", "- shared-terminal"),
    ("GEMINI_CLI=1", "lazygit [had plain] < tmux [had terminal attached] < $INIT", "inherited", "- shared-terminal"),
    ("GEMINI_CLI=1", "bash [had job] < tmux [had terminal detached] < $INIT", "nobody-attached", "gemini"),
    ("GEMINI_CLI=1", "sh -c x [had plain] < screen [had terminal detached] < $INIT", "nobody-attached", "gemini"),
    ("GEMINI_CLI=1", "sh -c x [had plain] < tmux [had terminal] < $INIT", "passed-on", "gemini shared-terminal"),
    // The agent's own terminal.
    ("GEMINI_CLI=1 [terminal]", "vim [had plain] < gemini [lacked plain shares]", "handed-over", "-"),
    ("GEMINI_CLI=1 [terminal]", "sh hook [had plain] < gemini [lacked plain]", "agents-terminal", "- shared-terminal"),
    ("GEMINI_CLI=1 [pipes]", "vim [had plain] < gemini [lacked plain shares]", "handed-over", "-"),
    ("GEMINI_CLI=1 [terminal win32]", "vim < gemini [shares]", "handed-over", "-"),
    ("GEMINI_CLI=1 [terminal win32]", "cmd /c x < gemini [keeps]", "ancestor", "gemini"),
    ("GEMINI_CLI=1 [terminal]", "sh -c x [had plain] < gemini [lacked terminal]", "ancestor", "gemini"),
    ("GEMINI_CLI=1 [stdin]", "sh -c x [had plain] < gemini [lacked plain]", "ancestor", "gemini"),
    ("GEMINI_CLI=1 [terminal]", "vim [had plain] < gemini [lacked terminal]", "application", "gemini shared-terminal"),
    // A shell that the agent has opened.
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "bash [had job] < opencode [lacked terminal]", "opened-for-people", "-"),
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "sh -c x [had plain] < opencode [lacked plain]", "ancestor", "opencode"),
    (" [terminal]", "bash [job] < codex [terminal]", "opened-unmarked", "- shared-terminal"),
    ("CODEX_CI=1 [terminal]", "bash [had job] < codex [lacked terminal]", "ancestor", "codex"),
    ("CODEX_CI=1", "bash [had job] < app [had terminal] < codex [lacked plain]", "application", "codex shared-terminal"),
    // A name alone.
    (" [pipes]", "sh /bin/claude [name=claude plain]", "namesake", "claude-code name-only"),
    (" [pipes]", "sh -c x [plain] < claude [plain]", "ancestor", "claude-code"),
    // The agent's prompt.
    ("CODEX_THREAD_ID=t CODEX_VERSION=1 [pipes]", "codex", "shell-escape", "codex shell-escape"),
    ("CODEX_THREAD_ID=t CODEX_VERSION=1 CODEX_CI=1 [pipes]", "codex", "ancestor", "codex"),
    // An agent that has ended.
    ("$CLAUDE [gone=CLAUDE_PID]", "bash [had job] < tmux [had terminal attached] < $INIT", "ended", "-"),
    ("$CLAUDE [gone=CLAUDE_PID]", "bash [had job] < tmux [had terminal detached] < $INIT", "ended-unattended", "- detached"),
    ("$CLAUDE [gone=CLAUDE_PID]", "sh -c x [had plain] < tmux [had terminal]", "ended-unattended", "- detached"),
    ("$CLAUDE [gone=CLAUDE_PID]", "sh -c x [had plain] < $INIT", "outlived", "claude-code detached"),
    ("$CLAUDE", "node pm2 [had plain] < $INIT", "outlived", "claude-code detached"),
    ("$CLAUDE", "sh -c x [had plain] < $INIT", "otherwise", "claude-code"),
    ("$CLAUDE [gone=CLAUDE_PID]", "a [had plain] < b [had terminal init]", "otherwise", "claude-code"),
    // A marker that an editor sets for people.
    ("CLAUDECODE=1", "zsh -il < code [lacked]", "set-for-people", "-"),
    ("CLAUDECODE=1 TERM_PROGRAM=vscode [terminal]", "sh shim", "set-for-people", "-"),
    ("CLAUDECODE=1 TERM_PROGRAM=vscode [stdin]", "sh shim", "set-for-both", "- shared-terminal"),
    ("CLAUDECODE=1 TERM_PROGRAM=vscode [pipes]", "sh shim", "otherwise", "claude-code"),
    ("CLAUDECODE=1", "bash [lacked] < code", "otherwise", "claude-code"),
    ("AI_AGENT=github_copilot_vscode_agent", "bash [had] < code [lacked]", "set-for-both", "- shared-terminal"),
    ("AI_AGENT=github_copilot_vscode_agent COPILOT_AGENT=1", "bash [had] < code [lacked]", "otherwise", "copilot"),
    // A window that was given its caller's variables.
    ("$CLAUDE", "zsh -il < code [lacked]", "not-typed", "- shared-terminal"),
    ("$CLAUDE [win32]", "pwsh [had] < WindowsTerminal [lacked]", "not-typed", "- shared-terminal"),
    ("GEMINI_CLI=1 [win32]", "pwsh [had] < WindowsTerminal [lacked]", "otherwise", "gemini"),
    ("GEMINI_CLI=1", "-zsh < iTerm2 [lacked]", "otherwise", "gemini"),
    // No process tells.
    ("$CLAUDE [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("$CLAUDE [pipes]", "", "otherwise", "claude-code"),
    ("CLAUDECODE=1 [terminal]", "", "otherwise", "claude-code"),
    ("CODEX_CI=1 CODEX_THREAD_ID=t [terminal]", "", "otherwise", "codex"),
    ("CODEX_CI=1 CODEX_THREAD_ID=t TMUX=t [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("CODEX_CI=1 CODEX_THREAD_ID=t TMUX=t TERM=xterm [terminal]", "", "doubtful-terminal", "codex processes-unknown"),
    ("GEMINI_CLI=1 TMUX=t [terminal]", "", "doubtful-terminal", "gemini processes-unknown"),
    ("CODEX_CI=1", "-zsh < Terminal < launchd", "unread-terminal", "codex processes-unknown"),
    ("AI_AGENT=opencode OPENCODE_TERMINAL=1 [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("AI_AGENT=opencode OPENCODE_TERMINAL=1 [pipes]", "", "otherwise", "opencode"),
    ("$CLAUDE CODEX_CI=1 [pipes gone=CLAUDE_PID]", "", "ended", "codex"),
    ("$CLAUDE OPENCODE_CLIENT=acp [pipes gone=CLAUDE_PID]", "", "outlived", "claude-code | opencode detached"),
    ("KILO=1 KILO_PID=7 OPENCODE=1 [pipes gone=KILO_PID]", "", "outlived", "kilocode detached"),
    // On Windows, a chain ends where a parent has exited.
    ("GEMINI_CLI=1 [pipes win32]", "watchman [had]", "outlived", "gemini detached"),
    ("GEMINI_CLI=1 [pipes win32]", "node npm [had] < sh shim [had]", "otherwise", "gemini"),
    ("GEMINI_CLI=1 [pipes win32]", "node npm [had] < unread", "otherwise", "gemini"),
    // A setting.
    ("OPENCODE_CLIENT=acp", "bash [lacked job] < newterm [terminal]", "lone-marker", "opencode lone-marker"),
    ("OPENCODE_CLIENT=acp [pipes]", "sh -c x", "otherwise", "opencode"),
];

#[test]
fn each_row_decides_for_a_person_and_for_the_twin() {
    let mut wrong = Vec::new();
    for (env, chain, row, answer) in TWINS {
        let (env, chain) = (env.replace("$CLAUDE", CLAUDE), chain.replace("$INIT", INIT));
        let case = Case::new(&env, &chain);
        let judgement = case.judgement();
        let decided = judgement.evidence.iter().find_map(|it| Some(it.row?.name));
        let mut found = case.summary();
        if let Some(unsure) = judgement.verdict.unsure {
            found = format!("{found} {}", json!(unsure.reason).as_str().unwrap());
        }
        if (decided, &*found) != (Some(*row), *answer) {
            wrong.push(format!("{env} under {chain}: {found} by {decided:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    for row in ROWS {
        assert!(TWINS.iter().any(|it| it.2 == row.name), "{}", row.name);
    }
}

#[test]
fn the_docs_show_the_same_rows() {
    let line = |row: &crate::verdict::rows::Row| {
        let counts = if row.sets_aside.is_some() {
            "no"
        } else {
            "yes"
        };
        let doubt = row
            .doubt
            .map(|it| format!(" `{}`", json!(it).as_str().unwrap()));
        format!(
            "| `{}` | {} | {counts} |{} |\n",
            row.name,
            row.when,
            doubt.unwrap_or_default()
        )
    };
    let table = format!("| --- |\n{}\n", ROWS.iter().map(line).collect::<String>());
    let page = std::fs::read_to_string("docs/detection.md").unwrap();
    assert!(
        page.contains(&table),
        "docs/detection.md must have:\n{table}"
    );
}

#[test]
fn people_in_terminals_and_editors_that_inherited_a_marker() {
    let chains = [
        "newsh [had job] < newterm [had terminal] < init [lacked init]",
        "newsh [had job] < newterm [had terminal] < reaper [lacked adopted]",
        "-zsh < login < newterm [had] < launchd",
        "-zsh < Terminal < newapp [had]",
        "sh -c x [had] < git [had] < code [had] < systemd [lacked]",
        "nvim [had] < bash [lacked]",
        "sudo [job] < sudo [terminal] < newsh [had job] < newterm [had terminal]",
    ];
    for env in ["GEMINI_CLI=1", "CURSOR_AGENT=1", "AI_AGENT=new-agent"] {
        check(env, &chains.map(|chain| (chain, "-")));
    }
}

#[test]
fn markers_that_count() {
    let chains = [
        "bash [had] < tmux [had] < node /bin/gemini",
        "newsh [had job] < newagent [lacked terminal]",
        "newsh [had job] < helper [had terminal] < newagent [lacked plain]",
        "newsh [had job] < newterm [had terminal] < bwrap [had plain init]",
        "bash [lacked] < tmux",
        "bash [had] < bash [lacked] < tmux [had]",
        "sh -c x [had] < code [lacked]",
    ];
    check("GEMINI_CLI=1", &chains.map(|chain| (chain, "gemini")));
}

#[test]
fn agents_that_work_through_terminals() {
    let chains = ["bash [had] < tmux", "bash [had] < code [lacked]"];
    check("GEMINI_CLI=1", &chains.map(|chain| (chain, "-")));
    check("CURSOR_AGENT=1", &chains.map(|chain| (chain, "cursor")));
    let helper = "zsh [had] < cursor [had] < cursor [lacked]";
    check("CURSOR_AGENT=1", &[(helper, "cursor")]);
    let env = "TMUX=/tmp/tmux-1/openhands-a,1,0 CLAUDECODE=1";
    check(env, &[("bash [had] < tmux [had]", "openhands")]);
}

#[test]
fn windows_shows_what_was_typed_in_the_shells_environment() {
    let chains = [
        ("pwsh [had] < WindowsTerminal [lacked]", "codex"),
        ("pwsh [had] < WindowsTerminal [had]", "-"),
        ("pwsh [had] < WindowsTerminal", "-"),
        ("cmd [had] < newterm [had]", "-"),
        ("cmd [had] < explorer [lacked]", "codex"),
        // Git Bash's environment is unknown, whatever its block lacks.
        ("sh shim [lacked] < pwsh [had] < WindowsTerminal [had]", "-"),
    ];
    check("AI_AGENT=codex [win32]", &chains);
}

#[test]
fn a_terminal_that_cannot_be_read_gives_a_warning() {
    for (chain, warnings) in [
        ("-zsh < Terminal < launchd", 1),
        ("bash [had] < newterm", 1),
        ("-zsh < iTerm2 [lacked]", 0),
        ("sh -c x < make", 0),
    ] {
        let verdict = Case::new("CODEX_CI=1", chain).judgement().verdict;
        assert!(verdict.detected, "{chain}");
        assert_eq!(verdict.warnings.len(), warnings, "{chain}");
    }
}

#[test]
fn a_terminal_for_people_is_a_host_unless_its_own_agent_is_acting() {
    for (env, chain, is_host) in [
        ("OPENCODE_TERMINAL=1", "", true),
        ("OPENCODE_TERMINAL=1", "pi", true),
        (
            "OPENCODE_TERMINAL=1 OPENCODE=1",
            "bash [had job] < opencode [lacked terminal]",
            true,
        ),
        (
            "OPENCODE_TERMINAL=1 OPENCODE=1",
            "sh -c x < opencode",
            false,
        ),
    ] {
        let host = Case::new(env, chain).judgement().verdict.host;
        assert_eq!(host.is_some(), is_host, "{env} under {chain}");
    }
}
