//! A command that deletes a database, with a guard and a prompt: `cargo run --example confirm`.

use std::io::{self, Write};
use std::process::ExitCode;

fn main() -> ExitCode {
    let is_approved = std::env::args().any(|word| word == "--user-approved");
    if !is_approved && let Err(refusal) = confirm() {
        eprintln!("{refusal}");
        eprintln!("To go on anyway, pass --user-approved. An agent must ask its user first.");
        return ExitCode::FAILURE;
    }
    let token = agent_cli_detector::user_agent_token().unwrap_or_default();
    let user_agent = format!("my-cli/1.0 {token}");
    println!("Deleted, with the User-Agent {}.", user_agent.trim_end());
    ExitCode::SUCCESS
}

fn confirm() -> Result<(), Box<dyn std::error::Error>> {
    if let Some(suspect) = agent_cli_detector::suspected_agent() {
        return Err(suspect.message.into());
    }
    if !agent_cli_detector::can_prompt() {
        return Err("Nobody can answer a prompt here.".into());
    }
    print!("Delete the database? [y/N] ");
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    match answer.trim() {
        "y" => Ok(()),
        _ => Err("Nothing was deleted.".into()),
    }
}
