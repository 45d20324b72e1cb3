//! The code that follows a call, as statements of its own, and the registers that it needs from before the call.

use super::{Exit, Label, Operand, Reg, Routine, Stmt, walk};

/// What a routine goes on to do after one of its calls.
pub struct Resumption {
    /// Its first statement, inside any blocks, is [`Stmt::Call`] itself.
    pub body: Vec<Stmt>,
    /// The registers that it reads, and that have their values before the call.
    pub kept: Vec<Reg>,
    /// Those that are declared before the call, and get their values after it.
    pub declared: Vec<Reg>,
}

/// What follows the call in `routine` that `is_call` picks out, if there is one. It may take new labels.
pub fn resumption(routine: &mut Routine, is_call: &dyn Fn(&Stmt) -> bool) -> Option<Resumption> {
    let body = following(&routine.body, is_call, &mut routine.labels)?;
    let count = routine.registers.len();
    let uses = Uses::of(&body, count, false);
    let (mut kept, mut declared) = (Vec::new(), Vec::new());
    for reg in (0..count).map(Reg).filter(|&reg| uses.read[reg] || uses.set[reg]) {
        if uses.set[reg] && !routine.registers[reg].mutable { &mut declared } else { &mut kept }.push(reg);
    }
    Some(Resumption { body, kept, declared })
}

/// The registers that some statements of `routine` read without defining them.
pub fn free_registers(routine: &Routine, body: &[Stmt]) -> Vec<Reg> {
    let uses = Uses::of(body, routine.registers.len(), true);
    (0..routine.registers.len()).map(Reg).filter(|&reg| uses.read[reg]).collect()
}

/// The statements of `body` from the call on.
fn following(body: &[Stmt], is_call: &dyn Fn(&Stmt) -> bool, labels: &mut Vec<&'static str>) -> Option<Vec<Stmt>> {
    let (place, mut from_call) = body.iter().enumerate().find_map(|(place, stmt)| {
        let from_call = if is_call(stmt) { vec![stmt.clone()] } else { following(stmt.inside(), is_call, labels)? };
        Some((place, from_call))
    })?;
    match &body[place] {
        Stmt::Block(label, _) => from_call = vec![Stmt::Block(*label, from_call)],
        // The rest of this turn, and then the whole loop.
        Stmt::Loop(label, _) => {
            let (turn, whole) = (Label(labels.len()), Label(labels.len() + 1));
            labels.extend(["turn", "turns"]);
            redirect(&mut from_call, &|exit| match *exit {
                Exit::Continue(to) if to == *label => *exit = Exit::Break(turn),
                Exit::Break(to) if to == *label => *exit = Exit::Break(whole),
                _ => {}
            });
            let mut turns = vec![Stmt::Block(turn, from_call)];
            turns.extend(reaches_end(&turns).then(|| body[place].clone()));
            from_call = vec![Stmt::Block(whole, turns)];
        }
        _ => {}
    }
    if reaches_end(&from_call) {
        from_call.extend_from_slice(&body[place + 1..]);
    }
    Some(from_call)
}

fn redirect(body: &mut [Stmt], change: &dyn Fn(&mut Exit)) {
    for stmt in body {
        match stmt {
            Stmt::Exit(exit) | Stmt::Call { imposs: exit, .. } => change(exit),
            Stmt::If(_, inside) | Stmt::Block(_, inside) | Stmt::Loop(_, inside) => redirect(inside, change),
            _ => {}
        }
    }
}

/// Whether control may come to the end of `body`, which has nothing after a statement that always leaves.
pub fn reaches_end(body: &[Stmt]) -> bool {
    match body.last() {
        Some(Stmt::Exit(_)) => false,
        Some(Stmt::Block(label, inside) | Stmt::Loop(label, inside)) => {
            let mut is_left = reaches_end(inside);
            walk(inside, &mut |stmt| {
                if let Stmt::Exit(exit) | Stmt::Call { imposs: exit, .. } = stmt {
                    is_left |= *exit == Exit::Break(*label);
                }
            });
            is_left
        }
        _ => true,
    }
}

/// The registers that some statements read or set without defining them.
struct Uses {
    /// How many definitions of each register are in scope.
    defined: Vec<u32>,
    read: Vec<bool>,
    set: Vec<bool>,
    /// Whether reads count yet. Those of the call that a resumption begins with do not.
    begun: bool,
}

impl Uses {
    fn of(body: &[Stmt], count: usize, begun: bool) -> Self {
        let mut uses = Self { defined: vec![0; count], read: vec![false; count], set: vec![false; count], begun };
        uses.note(body);
        uses
    }

    fn note(&mut self, body: &[Stmt]) {
        for stmt in body {
            for operand in stmt.operands() {
                if let Operand::Reg(reg) = operand {
                    self.read[reg] |= self.begun && self.defined[reg] == 0;
                }
            }
            if let Stmt::Set(reg, _) = *stmt {
                self.set[reg] |= self.defined[reg] == 0;
            }
            self.begun |= matches!(stmt, Stmt::Call { .. });
            self.note(stmt.inside());
            stmt.defined().iter().for_each(|&reg| self.defined[reg] += 1);
        }
        body.iter().flat_map(Stmt::defined).for_each(|&reg| self.defined[reg] -= 1);
    }
}
