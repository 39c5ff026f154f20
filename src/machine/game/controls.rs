//! A game's table of keys, from which its dispatch, its menu and its hints all come.

use super::{Context, Message, Prompt, PromptChoice, Replay};

/// The most that a hint can hold on the narrowest screen, leaving room for the cursor.
const BRIEF_COLUMNS: usize = 25;
/// After hints longer than this, the pointer to the menu takes its short form, so that the prompt fits a Teletype.
const LONG_HINTS: usize = 40;

/// The keys of a menu that no game binds for itself.
const SHARED_KEYS: &str = "+-&";

/// One line of a game's menu, with the keys that it stands for.
pub struct Binding<A: 'static> {
    label: &'static str,
    does: &'static str,
    keys: &'static [(&'static str, A)],
}

impl<A> Binding<A> {
    /// The menu's line for the speed keys, which [`Controls::dispatch`] handles.
    pub const SPEED: Self = Self::new("+ -", "faster, slower", &[]);
    /// The menu's line for `&`, which [`Controls::dispatch`] handles.
    pub const REPLAY: Self = Self::new("&", "replay what was backed up", &[]);

    /// Each of `keys` is the characters that ask for one action. Hints name the first of them.
    pub const fn new(label: &'static str, does: &'static str, keys: &'static [(&'static str, A)]) -> Self {
        Self { label, does, keys }
    }
}

/// A game's keys in the order of its menu, each bound to an action of the game's own type.
pub struct KeyTable<A: 'static>(pub &'static [Binding<A>]);

impl<A: Copy + PartialEq> KeyTable<A> {
    pub fn action(&self, key: char) -> Option<A> {
        self.keys().find(|(keys, _)| keys.contains(key)).map(|(_, action)| action)
    }

    /// Each line's label, and what it does.
    pub fn menu(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<A> {
        self.0.iter().map(|binding| (binding.label, binding.does))
    }

    /// A prompt that suggests some actions by their keys, such as "SPACE runs, S steps, ? lists the keys: ".
    /// Each action comes with its verb. `brief` is for a narrow screen. It names GO, and a seat with no
    /// such key names SPACE instead.
    pub fn prompt(&self, full: &[(A, &str)], brief: &[(A, &str)]) -> Prompt {
        self.prompt_to("", full, brief)
    }

    /// [`KeyTable::prompt`], addressed to a player by name.
    pub fn prompt_to(&self, name: &str, full: &[(A, &str)], brief: &[(A, &str)]) -> Prompt {
        let colon = if name.is_empty() { "" } else { ": " };
        let choices = self.choices(full, brief);
        let hints = self.hints(full);
        let menu = if hints.len() > LONG_HINTS { "? keys" } else { "? lists the keys" };
        let mut brief = format!("{name:.6}{colon}{}", self.brief_hints(brief));
        if !name.is_empty() || brief.len() + ", ? keys: ".len() <= BRIEF_COLUMNS {
            brief += ", ? keys";
        }
        let blank = if brief.chars().count() + 2 <= BRIEF_COLUMNS { " " } else { "" };
        Prompt::control(format!("{name}{colon}{hints}, {menu}: "), format!("{brief}:{blank}")).with(choices)
    }

    /// Every key as a choice, labelled by its line of the menu and by any of these hints. [`KeyTable::prompt`] has them
    /// already; add them to a prompt that is worded by hand.
    pub fn choices(&self, full: &[(A, &str)], brief: &[(A, &str)]) -> Vec<PromptChoice> {
        let key_width = self.0.iter().map(|binding| binding.label.chars().count()).max().unwrap_or(0);
        let mut choices = vec![PromptChoice::key('?').labelled(&["?", "? keys", "? lists the keys"])];
        for binding in self.0 {
            let own = binding.keys.iter().filter_map(|(keys, _)| keys.chars().next());
            let shared = binding.label.chars().filter(|key| SHARED_KEYS.contains(*key));
            choices.extend(PromptChoice::of_menu_line(
                &own.chain(shared).collect::<Vec<_>>(),
                binding.label,
                key_width,
                binding.does,
            ));
        }
        let full = full.iter().map(|hint| (hint.0, self.hints(&[*hint])));
        for (action, words) in full.chain(brief.iter().map(|hint| (hint.0, self.brief_hints(&[*hint])))) {
            choices.extend(self.first_key(action).map(|key| PromptChoice::key(key).labelled(&[&words])));
        }
        choices
    }

    fn first_key(&self, action: A) -> Option<char> {
        self.keys().find(|&(_, bound)| bound == action)?.0.chars().next()
    }

    /// Actions by their keys, such as "SPACE runs, S steps".
    pub fn hints(&self, actions: &[(A, &str)]) -> String {
        self.join(actions, |key| if key == ' ' { "SPACE".to_owned() } else { key.to_string() })
    }

    /// The same for a narrow screen, whose font has one shape for O and 0.
    pub fn brief_hints(&self, actions: &[(A, &str)]) -> String {
        self.join(actions, |key| match key {
            ' ' => "GO".to_owned(),
            'O' => "letter O".to_owned(),
            _ => key.to_string(),
        })
    }

    fn join(&self, actions: &[(A, &str)], name: impl Fn(char) -> String) -> String {
        let hint = |&(action, verb): &(A, &str)| Some(format!("{} {verb}", name(self.first_key(action)?)));
        actions.iter().filter_map(hint).collect::<Vec<_>>().join(", ")
    }

    fn keys(&self) -> impl Iterator<Item = (&'static str, A)> {
        self.0.iter().flat_map(|binding| binding.keys).copied()
    }
}

/// A game that is steered by single keys. It lists its own in a table, and gets the shared ones for nothing:
/// `?` for the menu, `&` to replay, `+` and `-` for the speed, and any key to stop a run.
pub trait Controls: Replay {
    type Action: Copy + PartialEq + 'static;

    const KEYS: KeyTable<Self::Action>;
    /// The refusal of a key that is not in the table.
    const UNKNOWN_KEY: &'static str = "? lists the keys";

    /// Stops the run that is under way. Returns false if there is none.
    fn stop_run(&mut self, _cx: &mut Context) -> bool {
        false
    }

    fn change_speed(&mut self, _change: SpeedChange, _cx: &mut Context) {}

    /// Deals with a shared key, or else returns the game's own action for the caller to carry out.
    fn dispatch(&mut self, key: char, cx: &mut Context) -> Result<Option<Self::Action>, String> {
        if let Some(change) = SpeedChange::of_key(key) {
            self.change_speed(change, cx);
            return Ok(None);
        }
        let was_running = self.stop_run(cx);
        match key {
            ' ' if was_running => {}
            '&' => self.replay_move(cx),
            '?' => cx.say(Message::menu(Self::KEYS.menu())),
            _ => return Self::KEYS.action(key).map(Some).ok_or_else(|| Self::UNKNOWN_KEY.to_owned()),
        }
        Ok(None)
    }
}

#[derive(Clone, Copy)]
pub enum SpeedChange {
    Faster,
    Slower,
}

impl SpeedChange {
    fn of_key(key: char) -> Option<Self> {
        match key {
            '+' => Some(Self::Faster),
            '-' => Some(Self::Slower),
            _ => None,
        }
    }
}

/// The chosen one of a run's speeds, in whatever unit suits the game.
#[derive(Clone, Copy)]
pub struct Speed<T: 'static> {
    slowest_first: &'static [T],
    index: usize,
}

impl<T: Copy> Speed<T> {
    pub const fn new(slowest_first: &'static [T], index: usize) -> Self {
        Self { slowest_first, index }
    }

    pub fn get(self) -> T {
        self.slowest_first[self.index]
    }

    pub fn change(&mut self, change: SpeedChange) {
        self.index = match change {
            SpeedChange::Faster => (self.index + 1).min(self.slowest_first.len() - 1),
            SpeedChange::Slower => self.index.saturating_sub(1),
        };
    }
}
