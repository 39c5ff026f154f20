//! What a snippet's run does to the Array.

use super::instruction::Instruction;
use super::war::{check_size, is_blank};
use super::{Crash, Effect, Event, IllegalMove, Outcome, Player, War};

impl War {
    pub(super) fn is_too_long(&self, cell: usize) -> bool {
        self.code(cell).chars().count() > self.max_length()
    }

    pub(super) fn run(&mut self, cell: usize, outcome: &Outcome, facade: Option<&str>) -> Result<Event, IllegalMove> {
        let owner = self.owner(cell).ok_or(IllegalMove::Impossible(cell))?;
        let may_pose = !self.rules().is_draft() && matches!(outcome, Outcome::Returned { .. });
        if self.is_too_long(cell) != (*outcome == Outcome::Crashed(Crash::Length)) || facade.is_some() && !may_pose {
            return Err(IllegalMove::Impossible(cell));
        }
        match outcome {
            Outcome::Crashed(crash) => {
                if let Crash::Died(text) | Crash::Forbidden(text) = crash {
                    check_size(text)?;
                }
                self.store(cell, owner, "");
                Ok(Event::Crashed { cell, owner, crash: crash.clone() })
            }
            Outcome::Returned { value, rewritten, element } => {
                rewritten
                    .iter()
                    .chain(element)
                    .chain([value])
                    .map(String::as_str)
                    .chain(facade)
                    .try_for_each(check_size)?;
                let instruction = Instruction::read(value, self.parameters().size, self.rules());
                if element.is_some() && instruction.and_then(Instruction::source).is_none() {
                    return Err(IllegalMove::Impossible(cell));
                }
                let facade = facade.or(self.chosen_facade(cell)).unwrap_or_default().to_owned();
                self.set_facade(cell, &facade);
                if let Some(code) = rewritten {
                    self.store(cell, owner, code);
                }
                let effect =
                    instruction.map_or(Effect::NoOp, |order| self.execute(cell, owner, order, element.as_deref()));
                if let Effect::Copied { target, .. } = effect {
                    self.set_facade(target, &facade);
                    self.hold_back(target);
                }
                Ok(Event::Ran { cell, owner, value: value.clone(), rewritten: rewritten.clone(), effect })
            }
        }
    }

    fn execute(&mut self, cell: usize, player: Player, instruction: Instruction, element: Option<&str>) -> Effect {
        let target = self.reach(cell, instruction.target());
        // A claim keeps the code that is there.
        let source = instruction.source().map_or(target, |position| self.reach(cell, position));
        let code = element.unwrap_or(self.code(source)).to_owned();
        let (effect, owner) = match (instruction, self.owner(target)) {
            (Instruction::Copy { .. }, Some(owner)) if owner != player => return Effect::Blocked { target, owner },
            (Instruction::Copy { .. }, former) if !is_blank(&code) => (Effect::Copied { target, former }, Some(player)),
            (_, None) => return Effect::Missed { target },
            (Instruction::Nuke(_), Some(former)) => (Effect::Nuked { target, former }, None),
            (Instruction::Claim(_), Some(former)) => (Effect::Claimed { target, former }, Some(player)),
            (Instruction::Update(_), Some(owner)) if !is_blank(&code) => {
                (Effect::Updated { target, owner }, Some(owner))
            }
            (Instruction::Copy { .. } | Instruction::Update(_), Some(former)) => {
                (Effect::Blanked { target, former }, None)
            }
        };
        match owner {
            Some(owner) => self.store(target, owner, &code),
            None => self.store(target, player, ""),
        }
        effect
    }
}
