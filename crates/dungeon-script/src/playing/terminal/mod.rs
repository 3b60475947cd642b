//! Playing in a terminal: what each key does. The [`Console`](crate::Console) owns the screen.

mod view;

use std::io;

use dungeon_core::{Interrupt, Move, Replay, RouteError};

use super::level::Level;
use crate::host::Host;
use crate::host::limits::Stop;
use crate::render::wording::{action, missing_items};
use crate::{Action, Play};

struct TerminalGame<'a> {
    host: &'a Host,
    now: Replay,
    earlier: Vec<Replay>,
    message: String,
    has_next: bool,
    ending: Option<Action>,
}

/// The last state of the game, and whether the player wants to go on to any next level.
pub(crate) fn play(level: Level, has_next: bool, host: &Host) -> io::Result<(Replay, bool)> {
    let mut play = TerminalGame::new(level, has_next, host);
    host.console.play(&mut play)?;
    Ok((play.now, play.ending == Some(Action::Confirm)))
}

impl Play for TerminalGame<'_> {
    fn screen(&self, width: usize, height: usize) -> Vec<String> {
        self.view(width, height)
    }

    fn is_over(&self) -> bool {
        self.ending.is_some() || self.host.guard.should_stop()
    }

    fn act(&mut self, action: Action) {
        self.message.clear();
        match action {
            Action::Move(by) => self.make_move(by),
            Action::Undo => self.go_back_to(self.earlier.len().saturating_sub(1)),
            Action::Restart => self.go_back_to(0),
            Action::Hint => self.message = self.hint(),
            Action::Confirm if !self.has_ended() => {}
            Action::Confirm | Action::Quit => self.ending = Some(action),
            Action::Interrupt => self.host.guard.stop(Stop::Interrupted),
        }
    }
}

impl<'a> TerminalGame<'a> {
    fn new(Level { opening, .. }: Level, has_next: bool, host: &'a Host) -> Self {
        Self {
            host,
            now: opening,
            earlier: Vec::new(),
            message: String::new(),
            has_next,
            ending: None,
        }
    }

    fn has_ended(&self) -> bool {
        self.now.reached_goal() || !self.now.survived()
    }

    fn make_move(&mut self, by: Move) {
        match self.now.moved(by) {
            Ok(next) => self.earlier.push(std::mem::replace(&mut self.now, next)),
            Err(_) if self.has_ended() => {}
            Err(refusal) => {
                self.message = format!("You cannot {}: {}.", action(by), self.reason(&refusal))
            }
        }
    }

    fn reason(&self, refusal: &RouteError) -> String {
        match refusal {
            RouteError::OffGrid { .. } => "the level ends there".to_owned(),
            RouteError::Endless { .. } => "you would be carried in a circle forever".to_owned(),
            RouteError::IntoWall { by: Move::Wait, .. } => {
                "this cell is about to be a wall".to_owned()
            }
            RouteError::IntoWall { .. } => "there is a wall".to_owned(),
            RouteError::NotAnExit { .. } => "this cell is one-way".to_owned(),
            RouteError::TooLong { .. } => "you have no moves left".to_owned(),
            RouteError::Locked { door, .. } => missing_items(&self.now, *door),
            _ => "the level has no such move".to_owned(),
        }
    }

    fn go_back_to(&mut self, moves: usize) {
        if let Some(then) = self.earlier.drain(moves..).next() {
            self.now = then;
        }
    }

    fn hint(&self) -> String {
        match self.now.hint(&self.host.guard) {
            Ok(Some(by)) => format!("Hint: {} {}", action(by), by.arrow()),
            Ok(None) if self.now.reached_goal() && self.now.survived() => String::new(),
            Ok(None) => "No move wins from here.".to_owned(),
            Err(error) => format!("There is no hint: {error}."),
        }
    }
}
