//! Finds a condition whose result is thrown away, as in `advantage < 0; true`.

use rhai::{AST, ASTFlags, ASTNode, Expr, FnCallExpr, Stmt};

use super::functions::{IN_PLACE, READ_BY_CLOSURE, is_defined_in};
use super::{as_call, find_all, methods};

pub(super) fn refuse(script: &AST, columns: &[&str]) -> Result<(), String> {
    let effects = Effects::of(script, columns);
    for Block { statements, gives_a_value } in blocks(script) {
        let Some((last, earlier)) = statements.split_last() else { continue };
        if let Some(exit) =
            earlier.iter().find(|it| matches!(it, Stmt::Return(..) | Stmt::BreakLoop(..)))
        {
            return Err(format!(
                "what follows this statement is never reached ({})",
                exit.position()
            ));
        }
        let mut discarded = earlier.iter().chain((!gives_a_value).then_some(last));
        if let Some(statement) = discarded.find(|statement| effects.is_idle(statement)) {
            return Err(format!(
                "a result is thrown away ({}); only the last statement counts, so join conditions \
                 with &&, and use `all` in place of a loop",
                statement.position()
            ));
        }
    }
    Ok(())
}

struct Block {
    statements: Vec<Stmt>,
    /// The last statement gives the value of a block, unless that is the body of a loop.
    gives_a_value: bool,
}

impl Block {
    fn new(statements: &[Stmt], gives_a_value: bool) -> Self {
        let statements = statements.iter().filter(|statement| !statement.is_noop());
        Self { statements: statements.cloned().collect(), gives_a_value }
    }
}

fn blocks(script: &AST) -> Vec<Block> {
    let mut blocks = vec![Block::new(script.statements(), true)];
    for function in script.iter_functions() {
        // rhai shows the body of a function only to a walk.
        let signature = (function.name, function.params.len());
        let mut alone = script.clone_functions_only();
        alone.retain_functions(|_, _, name, arity| (name, arity) == signature);
        let body = find_all(&alone, |path| match path {
            [ASTNode::Stmt(statement)] => Some((*statement).clone()),
            _ => None,
        });
        blocks.push(Block::new(&body, true));
    }
    let inner = find_all(script, |path| match path.last()? {
        ASTNode::Stmt(Stmt::If(choice, _)) => Some(vec![
            Block::new(choice.body.statements(), true),
            Block::new(choice.branch.statements(), true),
        ]),
        ASTNode::Stmt(Stmt::While(turn, _) | Stmt::Do(turn, ..)) => {
            Some(vec![Block::new(turn.body.statements(), false)])
        }
        ASTNode::Stmt(Stmt::For(turn, _)) => {
            Some(vec![Block::new(turn.2.body.statements(), false)])
        }
        ASTNode::Stmt(Stmt::Block(block)) | ASTNode::Expr(Expr::Stmt(block)) => {
            Some(vec![Block::new(block.statements(), true)])
        }
        _ => None,
    });
    blocks.extend(inner.into_iter().flatten());
    blocks
}

/// What the calls in a script may do besides giving a value. In doubt, a call is taken to act.
struct Effects<'a> {
    script: &'a AST,
    columns: &'a [&'a str],
    /// Whether some function or closure assigns, changes an array, or throws.
    closures_act: bool,
    /// A named function has copies of its arguments, so it can only throw or call a closure.
    functions_act: bool,
}

impl<'a> Effects<'a> {
    fn of(script: &'a AST, columns: &'a [&'a str]) -> Self {
        let functions = script.clone_functions_only();
        let has = |test: &dyn Fn(&ASTNode) -> bool| {
            !find_all(&functions, |path| test(path.last()?).then_some(())).is_empty()
        };
        let calls = |names: &[&str]| {
            has(&|node| as_call(node).is_some_and(|(call, _)| names.contains(&call.name.as_str())))
        };
        let throws = has(
            &|node| matches!(node, ASTNode::Stmt(Stmt::Return(_, flags, _)) if flags.contains(ASTFlags::BREAK)),
        );
        let assigns = has(&|node| matches!(node, ASTNode::Stmt(Stmt::Assignment(_))));
        let closures_act = throws || assigns || calls(&IN_PLACE);
        Self {
            script,
            columns,
            closures_act,
            functions_act: throws || closures_act && calls(&["call"]),
        }
    }

    /// Whether a statement ends by working out a value, and doing nothing else.
    fn is_idle(&self, statement: &Stmt) -> bool {
        match statement {
            Stmt::Expr(expression) => !self.acts(expression),
            Stmt::FnCall(call, _) => !self.call_acts(call),
            Stmt::If(choice, _) => {
                self.ends_idle(choice.body.statements())
                    || self.ends_idle(choice.branch.statements())
            }
            Stmt::Block(block) => self.ends_idle(block.statements()),
            _ => false,
        }
    }

    fn ends_idle(&self, statements: &[Stmt]) -> bool {
        statements.last().is_some_and(|last| self.is_idle(last))
    }

    fn acts(&self, expression: &Expr) -> bool {
        match expression {
            Expr::Unit(_) => true,
            Expr::Stmt(block) => !self.ends_idle(block.statements()),
            Expr::FnCall(call, _) => self.call_acts(call),
            // In `fits || complain()`, the first operand is used.
            Expr::And(operands, _) | Expr::Or(operands, _) | Expr::Coalesce(operands, _) => {
                operands.last().is_some_and(|last| self.acts(last))
            }
            chain => methods(chain).iter().any(|name| self.method_acts(name)),
        }
    }

    fn call_acts(&self, call: &FnCallExpr) -> bool {
        if is_defined_in(self.script, &call.name) && !call.capture_parent_scope {
            return self.functions_act;
        }
        if IN_PLACE.contains(&call.name.as_str()) {
            // Anything but a variable of the script's own is passed as a copy.
            return matches!(call.args.first(), Some(Expr::Variable(variable, ..))
                if !self.columns.contains(&variable.1.as_str()));
        }
        self.method_acts(&call.name)
    }

    fn method_acts(&self, name: &str) -> bool {
        match name {
            "all" | "some" => false,
            "call" | "for_each" => self.closures_act,
            _ if READ_BY_CLOSURE.contains(&name) || is_defined_in(self.script, name) => {
                self.closures_act
            }
            _ => IN_PLACE.contains(&name),
        }
    }
}
