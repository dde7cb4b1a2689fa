//! Which agent wins, what becomes of the others, and the score.

use super::cases::{Case, check};

#[test]
fn the_nearest_origin_wins_and_then_the_kind_of_evidence() {
    for (env, chain, expected) in [
        ("", "crush < codex < claude", "crush < codex < claude-code"),
        ("CLAUDECODE=1", "crush < claude", "crush < claude-code"),
        (
            "CLAUDECODE=1 CODEX_CI=1",
            "codex < pi",
            "codex < pi < claude-code",
        ),
        ("CURSOR_AGENT=1", "crush < cursor", "crush < cursor"),
        ("COPILOT_AGENT=1", "crush < zsh < code", "crush < copilot"),
        (
            "CLINE_ACTIVE=true",
            "crush < code < claude",
            "crush < cline < claude-code",
        ),
        ("CLINE_ACTIVE=true", "crush < code", "crush < cline"),
        ("AI_AGENT=wrapper CLAUDECODE=1", "claude", "wrapper"),
        ("AI_AGENT=1", "claude", "claude-code"),
        ("GEMINI_CLI=1", "claude", "gemini"),
        ("GEMINI_CLI=1 CODEX_CI=1", "", "codex | gemini"),
        ("CLINE_AGENT=1 GEMINI_CLI=1", "", "gemini | cline"),
    ] {
        check(env, &[(chain, expected)]);
    }
}

#[test]
fn an_inner_agent_that_shows_only_by_its_marker_wins() {
    let chain = "sh -c x [had] < unnamed [had=CLAUDECODE] < claude [lacked]";
    check(
        "CLAUDECODE=1 GEMINI_CLI=1",
        &[(chain, "gemini < claude-code")],
    );
}

#[test]
fn a_pid_shows_an_agent_under_any_name() {
    let rows = [
        (
            "bash [had] < tmux [had] < renamed [lacked pid=CLAUDE_PID]",
            "claude-code",
        ),
        ("bash [had pid=CLAUDE_PID] < tmux [had]", "-"),
        ("renamed [pid=CLAUDE_PID] < codex", "claude-code < codex"),
        (
            "renamed [pid=CLAUDE_PID] < codex < claude",
            "claude-code < codex",
        ),
        ("codex < renamed [pid=CLAUDE_PID]", "codex < claude-code"),
    ];
    check("CLAUDECODE=1 CLAUDE_PID=7", &rows);
}

#[test]
fn an_agent_that_started_with_a_marker_is_inside_its_agent() {
    for env in ["GEMINI_CLI=1", "AI_AGENT=gemini"] {
        let rows = [
            ("crush [had]", "crush < gemini"),
            ("crush < sh -c x [had]", "crush < gemini"),
            ("crush", "gemini"),
        ];
        check(env, &rows);
    }
    check("AI_AGENT=my-product", &[("crush [had]", "my-product")]);
    check("AI_AGENT=1", &[("crush [had]", "crush")]);
}

#[test]
fn an_agent_that_has_ended_is_no_outer_one() {
    let chain = "sh -c x [had] < codex [had=CLAUDECODE,CLAUDE_PID] < init [lacked adopted init]";
    let env = "CODEX_CI=1 CLAUDECODE=1 CLAUDE_PID=7";
    check(env, &[(chain, "codex < claude-code")]);
    check(&format!("{env} [gone=CLAUDE_PID]"), &[(chain, "codex")]);
}

#[test]
fn separate_signals_add_up_and_a_fork_counts_once() {
    for (env, chain, expected) in [
        ("GEMINI_CLI=1", "", (0.95, 1)),
        ("CLAUDECODE=1 CLAUDE_CODE_SESSION_ID=s", "", (0.988, 2)),
        ("", "crush", (0.65, 1)),
        ("", "crush < crush < crush", (0.65, 1)),
        ("", "crush < sh -c x < crush", (0.878, 2)),
        (
            "",
            "kiro-cli-chat < bun < kiro-cli-chat < kiro-cli",
            (0.957, 3),
        ),
        ("KILO=1 OPENCODE=1", "", (0.995, 2)),
        ("CRUSH=1", "crush < crush", (0.983, 2)),
        ("GEMINI_CLI=1 CODEX_CI=1", "", (0.75, 1)),
        ("AI_AGENT=mine GEMINI_CLI=1", "", (0.98, 1)),
    ] {
        let confidence = Case::new(env, chain)
            .judgement()
            .verdict
            .confidence
            .unwrap();
        assert_eq!(
            (confidence.score, confidence.signals),
            expected,
            "{env} under {chain}"
        );
    }
}

#[test]
fn a_threshold_passes_over_agents_and_changes_no_score() {
    for (env, chain, expected) in [
        ("AI_AGENT=1", "claude", Some(("unknown", 0.98))),
        ("CLAUDECODE=1", "pi < claude", Some(("claude-code", 0.983))),
        ("GEMINI_CLI=1 CODEX_CI=1", "", None),
        ("KIRO_SESSION_ID=k", "pi", None),
    ] {
        let verdict = Case::new(env, chain).verdict_from(0.85);
        let found = verdict.agent.as_ref().zip(verdict.confidence);
        let found = found.map(|(agent, confidence)| (&*agent.id, confidence.score));
        assert_eq!(found, expected, "{env} under {chain}");
    }
}
