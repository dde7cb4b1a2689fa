//! Each rule, for the person whom it spares and for the agent who does the same, or the reverse.

use super::cases::{Case, check};
use crate::verdict::table::TABLE;
use serde_json::json;

const CLAUDE: &str = "CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s CLAUDE_PID=7";
const INIT: &str = "init [lacked adopted init]";

/// Variables, chain, the rule that decides, and the answer with its doubt.
/// `$CLAUDE` and `$INIT` stand for the constants above.
#[rustfmt::skip]
const TWINS: &[(&str, &str, &str, &str)] = &[
    // A multiplexer that someone has attached to.
    ("JULES_SESSION_ID=1", "bash [had job] < tmux [had terminal attached]", "passed-on", "jules shared-terminal"),
    ("JULES_SESSION_ID=1 [pipes]", "sh -c x [had plain]", "agent", "jules"),
    ("GEMINI_CLI=1", "bash [had job] < tmux [had terminal attached] < $INIT", "inherited", "- shared-terminal"),
    ("GEMINI_CLI=1", "lazygit [had plain] < tmux [had terminal attached] < $INIT", "inherited", "- shared-terminal"),
    ("GEMINI_CLI=1", "bash [had job] < tmux [had terminal detached] < $INIT", "outlived", "gemini detached"),
    ("GEMINI_CLI=1", "sh -c x [had plain] < screen [had terminal detached] < $INIT", "outlived", "gemini detached"),
    ("GEMINI_CLI=1", "sh -c x [had plain] < tmux [had terminal] < $INIT", "passed-on", "gemini shared-terminal"),
    // The agent's own terminal.
    ("GEMINI_CLI=1 [terminal]", "vim [had plain] < gemini [lacked plain shares]", "handed-over", "- shared-terminal"),
    ("GEMINI_CLI=1 [terminal]", "sh hook [had plain] < gemini [lacked plain]", "agents-terminal", "- shared-terminal"),
    ("GEMINI_CLI=1 [pipes]", "vim [had plain] < gemini [lacked plain shares]", "handed-over", "- shared-terminal"),
    ("GEMINI_CLI=1 [terminal win32]", "vim < gemini [shares]", "handed-over", "- shared-terminal"),
    ("GEMINI_CLI=1 [terminal win32]", "cmd /c x < gemini [keeps]", "agent", "gemini"),
    ("GEMINI_CLI=1 [terminal]", "sh -c x [had plain] < gemini [lacked terminal]", "agent", "gemini"),
    ("GEMINI_CLI=1 [stdin]", "sh -c x [had plain] < gemini [lacked plain]", "agent", "gemini"),
    ("GEMINI_CLI=1 [terminal]", "vim [had plain] < gemini [lacked terminal]", "application", "gemini shared-terminal"),
    // A shell that the agent has opened.
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "bash [had job] < opencode [lacked terminal]", "opened-for-people", "-"),
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "sh -c x [had plain] < opencode [lacked plain]", "agent", "opencode"),
    (" [terminal]", "bash [job] < codex [terminal]", "opened-unmarked", "- shared-terminal"),
    ("CODEX_CI=1 [terminal]", "bash [had job] < codex [lacked terminal]", "agent", "codex"),
    ("CODEX_CI=1", "bash [had job] < app [had terminal] < codex [lacked plain]", "application", "codex shared-terminal"),
    // A name alone.
    (" [pipes]", "sh /bin/claude [name=claude plain]", "namesake", "claude-code name-only"),
    (" [pipes]", "sh -c x [plain] < claude [plain]", "agent", "claude-code"),
    // The agent's prompt.
    ("CODEX_THREAD_ID=t CODEX_VERSION=1 [pipes]", "codex", "shell-escape", "codex shell-escape"),
    ("CODEX_THREAD_ID=t CODEX_VERSION=1 CODEX_CI=1 [pipes]", "codex", "agent", "codex"),
    // An agent that has ended.
    ("$CLAUDE [gone=CLAUDE_PID]", "bash [had job] < tmux [had terminal attached] < $INIT", "ended", "-"),
    ("$CLAUDE [gone=CLAUDE_PID]", "bash [had job] < tmux [had terminal detached] < $INIT", "ended-unattended", "- detached"),
    ("$CLAUDE [gone=CLAUDE_PID]", "sh -c x [had plain] < tmux [had terminal]", "ended-unattended", "- detached"),
    ("$CLAUDE [gone=CLAUDE_PID]", "sh -c x [had plain] < $INIT", "outlived", "claude-code detached"),
    ("$CLAUDE", "node pm2 [had plain] < $INIT", "outlived", "claude-code detached"),
    ("$CLAUDE", "sh -c x [had plain] < $INIT", "outlived", "claude-code detached"),
    ("$CLAUDE [pipes]", "sh -c x [plain] < node daemon [plain] < launchd [init]", "outlived", "claude-code detached"),
    ("$CLAUDE [pipes]", "sh -c x [had plain] < renamed [lacked plain pid=CLAUDE_PID] < $INIT", "agent", "claude-code"),
    ("$CLAUDE [gone=CLAUDE_PID]", "a [had plain] < b [had terminal init]", "agent", "claude-code"),
    // A marker that an editor sets for people.
    ("CLAUDECODE=1", "zsh -il < code [lacked]", "set-for-people", "-"),
    ("CLAUDECODE=1 TERM_PROGRAM=vscode [terminal]", "sh shim", "set-for-people", "-"),
    ("CLAUDECODE=1 TERM_PROGRAM=vscode [stdin]", "sh shim", "set-for-both", "- shared-terminal"),
    ("CLAUDECODE=1 TERM_PROGRAM=vscode [pipes]", "sh shim", "lone-marker", "claude-code lone-marker"),
    ("CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s TERM_PROGRAM=vscode [pipes]", "sh shim", "agent", "claude-code"),
    ("CLAUDECODE=1", "bash [lacked] < code", "agent", "claude-code"),
    ("AI_AGENT=github_copilot_vscode_agent", "bash [had] < code [lacked]", "set-for-both", "- shared-terminal"),
    ("AI_AGENT=github_copilot_vscode_agent COPILOT_AGENT=1", "bash [had] < code [lacked]", "agent", "copilot"),
    // A window that was given its caller's variables.
    ("$CLAUDE", "zsh -il < code [lacked]", "inherited", "- shared-terminal"),
    ("$CLAUDE [win32]", "pwsh [had] < WindowsTerminal [lacked]", "inherited", "- shared-terminal"),
    ("GEMINI_CLI=1 [win32]", "pwsh [had] < WindowsTerminal [lacked]", "agent", "gemini"),
    ("GEMINI_CLI=1", "-zsh [lacked] < iTerm2 [lacked]", "agent", "gemini"),
    ("GEMINI_CLI=1", "-zsh < iTerm2 [lacked]", "hidden-origin", "gemini processes-unknown"),
    // No process tells.
    ("$CLAUDE [terminal]", "", "doubtful-terminal", "claude-code processes-unknown"),
    ("$CLAUDE [terminal darwin gone=CLAUDE_PID]", "", "ended", "-"),
    ("$CLAUDE [terminal gone=CLAUDE_PID]", "", "hidden-setter", "- processes-unknown"),
    ("$CLAUDE [terminal gone=CLAUDE_PID parentless]", "", "doubtful-terminal", "claude-code processes-unknown"),
    ("$CLAUDE TERM_PROGRAM=vscode [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("COPILOT_CLI=1 COPILOT_AGENT_SESSION_ID=s [terminal]", "", "doubtful-terminal", "copilot processes-unknown"),
    ("COPILOT_CLI=1 COPILOT_AGENT_SESSION_ID=s TERM_PROGRAM=vscode [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("GEMINI_CLI=1 TERM_PROGRAM=vscode [terminal]", "", "doubtful-terminal", "gemini processes-unknown"),
    ("$CLAUDE [pipes]", "", "agent", "claude-code"),
    ("CLAUDECODE=1 [terminal]", "", "agent", "claude-code"),
    ("CODEX_CI=1 CODEX_THREAD_ID=t [terminal]", "", "agent", "codex"),
    ("CODEX_CI=1 CODEX_THREAD_ID=t TMUX=t [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("CODEX_CI=1 CODEX_THREAD_ID=t TMUX=t TERM=xterm [terminal]", "", "doubtful-terminal", "codex processes-unknown"),
    ("GEMINI_CLI=1 TMUX=t [terminal]", "", "doubtful-terminal", "gemini processes-unknown"),
    ("CODEX_CI=1", "-zsh < Terminal < launchd", "passed-on", "codex shared-terminal"),
    ("AI_AGENT=opencode OPENCODE_TERMINAL=1 [terminal]", "", "foreign-terminal", "- processes-unknown"),
    ("AI_AGENT=opencode OPENCODE_TERMINAL=1 [pipes]", "", "agent", "opencode"),
    ("$CLAUDE CODEX_CI=1 [pipes gone=CLAUDE_PID]", "", "ended", "codex"),
    ("$CLAUDE OPENCODE_CLIENT=acp [pipes gone=CLAUDE_PID]", "", "outlived", "claude-code | opencode detached"),
    ("KILO=1 KILO_PID=7 OPENCODE=1 [pipes gone=KILO_PID]", "", "outlived", "kilocode detached"),
    // On Windows, a chain ends where a parent has exited.
    ("GEMINI_CLI=1 [pipes win32]", "watchman [had]", "outlived", "gemini detached"),
    ("GEMINI_CLI=1 [pipes win32]", "node npm [had] < sh shim [had]", "agent", "gemini"),
    ("GEMINI_CLI=1 [pipes win32]", "node npm [had] < unread", "hidden-origin", "gemini processes-unknown"),
    ("GEMINI_CLI=1 [terminal win32]", "node npm [had] < sh shim [had]", "doubtful-terminal", "gemini processes-unknown"),
    ("GEMINI_CLI=1 [stdin win32]", "node npm [had] < sh shim [had]", "doubtful-terminal", "gemini processes-unknown"),
    // The nearest place decides.
    ("GEMINI_CLI=1", "bash [had job] < code-server [had terminal] < tmux [had terminal detached] < $INIT", "inherited", "- shared-terminal"),
    ("GEMINI_CLI=1", "bash [had job] < tmux [had terminal detached] < code-server [had terminal] < $INIT", "outlived", "gemini detached"),
    // A shell that reads a pipe takes no typing.
    ("AUGMENT_AGENT=1 [pipes]", "bash [had plain] < code [lacked plain]", "agent", "augment-cli"),
    ("AUGMENT_AGENT=1 [terminal]", "bash [had job] < code [lacked terminal]", "inherited", "- shared-terminal"),
    // A terminal that only relays another.
    (" [terminal]", "sudo [job] < sudo [terminal] < sh -c x [plain] < codex [terminal]", "agent", "codex"),
    ("CODEX_CI=1 [terminal]", "sudo [had job] < sudo [had terminal] < bash [had job] < xterm [had terminal] < $INIT", "inherited", "- shared-terminal"),
    // An ancestor that cannot be read may have inherited the markers.
    ("CURSOR_AGENT=1 [terminal]", "bash [had job] < tmux [had terminal attached] < $INIT", "inherited", "- shared-terminal"),
    ("CURSOR_AGENT=1 [terminal]", "bash [job] < tmux [terminal] < init [adopted init]", "passed-on", "cursor shared-terminal"),
    ("CURSOR_AGENT=1 [terminal]", "zsh [job] < cursor [lacked terminal] < launchd [init]", "agent", "cursor"),
    ("CURSOR_AGENT=1 [terminal]", "zsh [job] < cursor [terminal] < launchd [init]", "hidden-origin", "cursor processes-unknown"),
    ("CLAUDECODE=1 [pipes]", "zorp [had plain] < zsh [job] < code [lacked terminal]", "set-for-people", "-"),
    ("CLAUDECODE=1 [pipes]", "make [plain] < zsh [job] < code [lacked terminal]", "set-for-people", "-"),
    ("CLAUDECODE=1 [pipes]", "zorp [plain] < zsh [job] < code [lacked terminal]", "hidden-setter", "- processes-unknown"),
    // One stream is piped, and no process tells.
    ("$CLAUDE TMUX=t TERM=tmux [stdin]", "", "foreign-terminal", "- processes-unknown"),
    ("$CLAUDE TMUX=t TERM=tmux [pipes]", "", "agent", "claude-code"),
    ("CODEX_CI=1 TMUX=t TERM=tmux [stdin]", "", "doubtful-terminal", "codex processes-unknown"),
    ("CODEX_CI=1 [stdin]", "", "agent", "codex"),
    // A shell with a flag that we do not know.
    ("$CLAUDE [terminal]", "nu --new-flag x [had job] < xterm [had terminal] < claude [lacked plain]", "application", "claude-code shared-terminal"),
    ("$CLAUDE [terminal]", "bash -e run.sh [had plain] < script [had terminal] < claude [lacked plain]", "agent", "claude-code"),
    ("$CLAUDE [terminal]", "bash -i -c x [had job] < script [had terminal] < claude [lacked plain]", "agent", "claude-code"),
    // A name in AGENT.
    ("AGENT=codex [terminal]", "bash [lacked job] < xterm [terminal]", "chosen-by-person", "- lone-marker"),
    ("AGENT=codex [pipes]", "make [lacked plain] < bash [job] < xterm [terminal]", "chosen-by-person", "- lone-marker"),
    ("AGENT=codex [terminal]", "zorp [lacked plain] < bash [job] < xterm [terminal]", "chosen-by-person", "- lone-marker"),
    ("AGENT=codex [pipes]", "zorp [had plain] < bash [lacked job] < xterm [terminal]", "chosen-by-person", "- lone-marker"),
    ("AGENT=codex [pipes]", "zorp [lacked plain] < bash [job] < xterm [terminal]", "agent", "codex"),
    ("AGENT=codex [pipes]", "zorp [plain] < bash [job] < xterm [terminal]", "lone-marker", "codex lone-marker"),
    ("AGENT=codex [terminal]", "sh -c x [plain] < codex [terminal]", "agent", "codex"),
    ("AGENT=codex [pipes]", "sh -c x [had init]", "lone-marker", "codex lone-marker"),
    ("AGENT=codex [pipes]", "", "agent", "codex"),
    ("AGENT=codex [stdin]", "", "chosen-by-person", "- lone-marker"),
    ("AI_AGENT=codex [terminal]", "bash [lacked job] < xterm [terminal]", "agent", "codex"),
    // A pid from outside a container.
    ("$CLAUDE [terminal gone=CLAUDE_PID]", "sh -c x [had plain]", "doubtful-terminal", "claude-code processes-unknown"),
    // An agent that was started in its own terminal for people.
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "bash [had job] < opencode [had=OPENCODE_TERMINAL terminal]", "application", "opencode shared-terminal"),
    ("OPENCODE=1 OPENCODE_TERMINAL=1", "bash [job] < opencode [terminal]", "hidden-setter", "- processes-unknown"),
    // A setting.
    ("OPENCODE_CLIENT=acp", "bash [lacked job] < newterm [terminal]", "lone-marker", "opencode lone-marker"),
    ("OPENCODE_CLIENT=acp [pipes]", "sh -c x", "agent", "opencode"),
];

#[test]
fn each_rule_decides_for_a_person_and_for_the_twin() {
    let mut wrong = Vec::new();
    for (env, chain, rule, answer) in TWINS {
        let (env, chain) = (env.replace("$CLAUDE", CLAUDE), chain.replace("$INIT", INIT));
        let case = Case::new(&env, &chain);
        let judgement = case.judgement();
        let decided = judgement
            .evidence
            .iter()
            .find_map(|it| Some(it.ruling?.name));
        let mut found = case.summary();
        if let Some(unsure) = judgement.verdict.unsure {
            found = format!("{found} {}", json!(unsure.reason).as_str().unwrap());
        }
        if (decided, &*found) != (Some(*rule), *answer) {
            wrong.push(format!("{env} under {chain}: {found} by {decided:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    for rule in TABLE.rules.keys() {
        assert!(TWINS.iter().any(|it| it.2 == *rule), "{rule}");
    }
}

#[test]
fn no_prompt_where_an_agent_may_have_lost_its_markers() {
    for (env, chain, can_prompt) in [
        (" [terminal]", "bash [job] < codex [terminal]", false),
        (" [terminal]", "sh -c x [plain] < codex [terminal]", false),
        ("$CLAUDE [terminal]", "", false),
        ("$CLAUDE [terminal gone=CLAUDE_PID]", "", true),
        (
            "OPENCODE=1 OPENCODE_TERMINAL=1 [terminal]",
            "bash [had job] < opencode [lacked terminal]",
            true,
        ),
        (
            "GEMINI_CLI=1 [terminal]",
            "vim [had plain] < gemini [lacked plain shares]",
            true,
        ),
    ] {
        let options = Case::new(&env.replace("$CLAUDE", CLAUDE), chain).options();
        assert_eq!(options.can_prompt(), can_prompt, "{env} under {chain}");
    }
}

#[test]
fn a_sign_too_weak_to_detect_is_a_doubt() {
    for (env, doubted) in [
        ("AGENT=1", Some("unknown")),
        ("AGENT=zorp", Some("unknown")),
        ("AGENT=Zörp@1.2.3", Some("unknown")),
        ("AGENT=zorp@10.0.0.2", None),
        ("AGENT=replit", Some("replit")),
        ("REPLIT_SESSION=agent-1", Some("replit")),
        ("AGENT=/run/ssh.sock", None),
        ("AGENT=pi@raspberrypi", None),
        ("AGENT=none", None),
        ("AGENT=<redacted>", None),
        ("REPLIT_SESSION=s-1", None),
    ] {
        let case = Case::new(env, "");
        let verdict = case.judgement().verdict;
        assert_eq!(verdict.unsure.as_ref().map(|it| &*it.id), doubted, "{env}");
        assert_eq!(
            (verdict.detected, case.options().may_be_agent()),
            (false, doubted.is_some())
        );
    }
}

#[test]
fn a_forwarded_doubt_holds_until_an_agent_runs_on_this_side() {
    for (env, chain, answer, is_sure) in [
        ("AI_AGENT=gemini", "", "gemini", false),
        ("", "", "-", false),
        ("AI_AGENT=gemini GEMINI_CLI=1", "gemini", "gemini", true),
        ("CODEX_CI=1", "", "codex", true),
        ("DETECT_AGENT=off", "", "-", true),
    ] {
        let case = Case::new(
            &format!("{env} DETECT_AGENT_UNSURE=gemini:a-later-reason"),
            chain,
        );
        let found = (case.summary(), case.judgement().verdict.unsure.is_none());
        assert_eq!(found, (answer.into(), is_sure), "{env}");
    }
}

#[test]
fn every_cell_is_filled_with_a_rule() {
    let cells = TABLE.cells.values().flat_map(|row| row.values());
    assert_eq!(
        cells.filter(|it| TABLE.rules.contains_key(*it)).count(),
        7 * 5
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
    check("CURSOR_AGENT=1", &[(chains[0], "-"), (chains[1], "cursor")]);
    check(
        "CURSOR_AGENT=1",
        &[("bash [had] < tmux [lacked]", "cursor")],
    );
    let helper = "zsh [had] < cursor [had] < cursor [lacked]";
    check("CURSOR_AGENT=1", &[(helper, "cursor")]);
    let env = "TMUX=/tmp/tmux-1/openhands-a,1,0 OR_APP_NAME=OpenHands CLAUDECODE=1";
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
        (
            r"sh shim [exe=C:\Git\usr\bin\sh.exe lacked] < pwsh [had] < WindowsTerminal [had]",
            "-",
        ),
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
