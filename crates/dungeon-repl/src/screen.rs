//! A game's use of the whole terminal: raw mode, the alternate screen and the keys.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{execute, queue};
use dungeon_core::Move;
use dungeon_script::{Action, Play};

/// How soon a signal is noticed.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) fn play(game: &mut dyn Play) -> io::Result<()> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|kind| kind == "dumb");
    if is_dumb || !io::stdout().is_terminal() || terminal::enable_raw_mode().is_err() {
        return Err(io::Error::other(
            "playing needs a terminal; to play in a browser instead, use save(playable([p]), \
             \"play.html\")",
        ));
    }
    let _restore = RestoreOnDrop;
    execute!(io::stdout(), EnterAlternateScreen, Hide)?;
    draw(game)?;
    while !game.is_over() {
        if event::poll(POLL_INTERVAL)? {
            if let Event::Key(key) = event::read()?
                && let Some(action) = action(key)
            {
                game.act(action);
            }
            // Keys that are waiting need no frames between them.
            if !event::poll(Duration::ZERO)? {
                draw(game)?;
            }
        }
    }
    Ok(())
}

/// Gives the terminal back as it was, if a game has it.
pub(crate) fn restore() {
    // A terminal that fails now is gone.
    if terminal::is_raw_mode_enabled().unwrap_or(false) {
        let _ = execute!(io::stdout(), Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

/// Restores the terminal when the game ends, however it ends.
struct RestoreOnDrop;

impl Drop for RestoreOnDrop {
    fn drop(&mut self) {
        restore();
    }
}

fn draw(game: &dyn Play) -> io::Result<()> {
    let (width, height) =
        terminal::size().ok().filter(|&(width, height)| width.min(height) > 0).unwrap_or((80, 24));
    // One write a frame keeps it from flickering.
    let mut frame = Vec::new();
    let mut lines = game.screen(width.into(), height.into()).into_iter();
    for row in 0..height {
        queue!(
            frame,
            MoveTo(0, row),
            Clear(ClearType::CurrentLine),
            Print(lines.next().unwrap_or_default())
        )?;
    }
    io::stdout().write_all(&frame).and_then(|()| io::stdout().flush())
}

/// What a key does. The digits are laid out as on a number pad, and so are the keys that a pad
/// sends without Num Lock.
fn action(key: KeyEvent) -> Option<Action> {
    use KeyCode::*;
    let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
    let action = match key.code {
        Char('c') if is_control => Action::Interrupt,
        Char('d') if is_control => Action::Quit,
        Char('j') if is_control => Action::Confirm,
        _ if is_control => return None,
        Up | Char('8') => Action::Move(Move::Up),
        Down | Char('2') => Action::Move(Move::Down),
        Left | Char('4') => Action::Move(Move::Left),
        Right | Char('6') => Action::Move(Move::Right),
        Home | Char('7') => Action::Move(Move::UpLeft),
        PageUp | Char('9') => Action::Move(Move::UpRight),
        End | Char('1') => Action::Move(Move::DownLeft),
        PageDown | Char('3') => Action::Move(Move::DownRight),
        Char(' ' | '5' | 'w' | 'W') => Action::Move(Move::Wait),
        Backspace | Char('u' | 'U') => Action::Undo,
        Char('h' | 'H') => Action::Hint,
        Char('r' | 'R') => Action::Restart,
        Esc | Char('q' | 'Q') => Action::Quit,
        Enter => Action::Confirm,
        _ => return None,
    };
    (!key.is_release()).then_some(action)
}
