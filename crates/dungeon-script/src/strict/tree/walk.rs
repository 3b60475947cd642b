//! Visiting every node of a tree in order to change it. Rhai's own walk can only read.

use rhai::{Expr, Stmt};

use super::{Function, variable};
use crate::strict::violation::Checked;

pub(in crate::strict) enum Node<'a> {
    Statement(&'a mut Stmt),
    Expression(&'a mut Expr, Role),
}

/// What the code around an expression does with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::strict) enum Role {
    /// Uses its value: stores it, passes it, prints it or tests it.
    Value,
    /// Drops its value, or hands it on as the result of a block or a function.
    Result,
    /// Reaches into it with a key, an index or a method, which may change it in place.
    Receiver,
    /// Assigns to it.
    Target,
}

impl Node<'_> {
    fn reborrow(&mut self) -> Node<'_> {
        match self {
            Node::Statement(statement) => Node::Statement(statement),
            Node::Expression(expression, role) => Node::Expression(expression, *role),
        }
    }
}

/// Visits each node after those inside it, in the order of the text, until one is refused.
pub(in crate::strict) fn walk(block: &mut [Stmt], visit: impl FnMut(Node) -> Checked) -> Checked {
    walk_from(block, None, visit)
}

/// Like [`walk`], but only where `variable` still names the value that it has at the start of the
/// block. That ends where it is declared again or given another value.
pub(in crate::strict) fn walk_in_scope(
    variable: &str,
    block: &mut [Stmt],
    visit: impl FnMut(Node) -> Checked,
) -> Checked {
    walk_from(block, Some(variable), visit)
}

/// Like [`walk`], for the expressions alone.
pub(in crate::strict) fn walk_expressions(
    block: &mut [Stmt],
    mut visit: impl FnMut(&mut Expr, Role) -> Checked,
) -> Checked {
    walk(block, |node| match node {
        Node::Expression(expression, role) => visit(expression, role),
        Node::Statement(_) => Ok(()),
    })
}

/// Like [`walk`], for a visitor that refuses nothing.
pub(in crate::strict) fn for_each_node(block: &mut [Stmt], mut visit: impl FnMut(Node)) {
    let _ = walk(block, |node| {
        visit(node);
        Ok(())
    });
}

/// Visits each node before those inside it, which are skipped if `visit` returns false.
pub(in crate::strict) fn top_down(block: &mut [Stmt], visit: &mut dyn FnMut(Node) -> bool) {
    fn descend(mut node: Node, visit: &mut dyn FnMut(Node) -> bool) {
        if visit(node.reborrow()) {
            for child in Children::of(node, None) {
                descend(child, visit);
            }
        }
    }
    for statement in block {
        descend(Node::Statement(statement), visit);
    }
}

fn walk_from(
    block: &mut [Stmt],
    variable: Option<&str>,
    mut visit: impl FnMut(Node) -> Checked,
) -> Checked {
    fn descend(
        mut node: Node,
        variable: Option<&str>,
        visit: &mut dyn FnMut(Node) -> Checked,
    ) -> Checked {
        for child in Children::of(node.reborrow(), variable) {
            descend(child, variable, visit)?;
        }
        visit(node)
    }
    let mut statements = Children { nodes: Vec::new(), variable };
    statements.block(block);
    statements.nodes.into_iter().try_for_each(|node| descend(node, variable, &mut visit))
}

/// Collects the nodes directly inside another.
struct Children<'a, 'v> {
    nodes: Vec<Node<'a>>,
    /// If set, the nodes outside this variable's scope are left out.
    variable: Option<&'v str>,
}

impl<'a, 'v> Children<'a, 'v> {
    fn of(node: Node<'a>, variable: Option<&'v str>) -> Vec<Node<'a>> {
        let mut children = Self { nodes: Vec::new(), variable };
        match node {
            Node::Statement(statement) => children.of_statement(statement),
            Node::Expression(expression, _) => children.of_expression(expression),
        }
        children.nodes
    }

    fn is_followed(&self, name: &str) -> bool {
        self.variable == Some(name)
    }

    fn add(&mut self, expression: &'a mut Expr, role: Role) {
        self.nodes.push(Node::Expression(expression, role));
    }

    fn add_all(&mut self, expressions: impl IntoIterator<Item = &'a mut Expr>, role: Role) {
        for expression in expressions {
            self.add(expression, role);
        }
    }

    fn block(&mut self, block: &'a mut [Stmt]) {
        for statement in block {
            let rebound = match &*statement {
                Stmt::Var(declaration, ..) => Some(&declaration.0.name),
                Stmt::Assignment(assignment) if !assignment.0.is_op_assignment() => {
                    variable(&assignment.1.lhs)
                }
                _ => None,
            };
            let ends_scope = rebound.is_some_and(|name| self.is_followed(name));
            self.nodes.push(Node::Statement(statement));
            if ends_scope {
                break;
            }
        }
    }

    fn of_statement(&mut self, statement: &'a mut Stmt) {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) => {
                self.add(&mut flow.expr, Role::Value);
                self.block(flow.body.statements_mut());
                self.block(flow.branch.statements_mut());
            }
            Stmt::Do(flow, ..) => {
                self.block(flow.body.statements_mut());
                self.add(&mut flow.expr, Role::Value);
            }
            Stmt::For(parts, _) => {
                let (item, counter, flow) = &mut **parts;
                self.add(&mut flow.expr, Role::Value);
                let is_shadowed = self.is_followed(&item.name)
                    || counter.as_ref().is_some_and(|counter| self.is_followed(&counter.name));
                if !is_shadowed {
                    self.block(flow.body.statements_mut());
                }
            }
            Stmt::TryCatch(flow, _) => {
                self.block(flow.body.statements_mut());
                if !variable(&flow.expr).is_some_and(|caught| self.is_followed(caught)) {
                    self.block(flow.branch.statements_mut());
                }
            }
            Stmt::Switch(parts, _) => {
                let (subject, cases) = &mut **parts;
                self.add(subject, Role::Value);
                for case in &mut cases.expressions {
                    self.add(&mut case.lhs, Role::Value);
                    self.add(&mut case.rhs, Role::Result);
                }
            }
            Stmt::Var(declaration, ..) => self.add(&mut declaration.1, Role::Value),
            Stmt::Assignment(assignment) => {
                let sides = &mut assignment.1;
                self.add(&mut sides.lhs, Role::Target);
                self.add(&mut sides.rhs, Role::Value);
            }
            Stmt::Block(block) => self.block(block.statements_mut()),
            Stmt::Expr(expression)
            | Stmt::Return(Some(expression), ..)
            | Stmt::BreakLoop(Some(expression), ..) => self.add(expression, Role::Result),
            Stmt::Import(import, _) => self.add(&mut import.0, Role::Value),
            _ => {}
        }
    }

    fn of_expression(&mut self, expression: &'a mut Expr) {
        if let (Some(name), Some(function)) = (self.variable, Function::of(expression))
            && !function.captures(name)
        {
            return;
        }
        match expression {
            Expr::InterpolatedString(items, _) | Expr::Array(items, _) => {
                self.add_all(items, Role::Value);
            }
            Expr::Map(map, _) => {
                self.add_all(map.0.iter_mut().map(|entry| &mut entry.1), Role::Value)
            }
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
                self.add_all(items.iter_mut(), Role::Value);
            }
            Expr::FnCall(call, _) => self.add_all(&mut call.args, Role::Value),
            Expr::Dot(sides, ..) => {
                self.add(&mut sides.lhs, Role::Receiver);
                if let Expr::MethodCall(call, _) = &mut sides.rhs {
                    self.add_all(&mut call.args, Role::Value);
                }
            }
            Expr::Index(sides, ..) => {
                self.add(&mut sides.lhs, Role::Receiver);
                self.add(&mut sides.rhs, Role::Value);
            }
            Expr::Stmt(block) => self.block(block.statements_mut()),
            Expr::Custom(node, _) => self.add_all(&mut node.inputs, Role::Result),
            _ => {}
        }
    }
}
