//! Builds a program again for each case, with the case's start in the place of its built-in one.

use std::sync::OnceLock;

use tile_core::puzzle::{Board, UnsizedBoard};
use tile_runner::language::{BuildOptions, Builder, NotBuilt, Program};

use crate::judge::ProgramSource;
use crate::judge::sources::SourceTree;

pub struct StartReplacement<'a> {
    builder: &'a Builder,
    source: &'a ProgramSource<'a>,
    built_in: UnsizedBoard,
    tree: OnceLock<SourceTree>,
}

impl<'a> StartReplacement<'a> {
    pub fn new(
        builder: &'a Builder,
        source: &'a ProgramSource<'a>,
        built_in: UnsizedBoard,
    ) -> StartReplacement<'a> {
        StartReplacement { builder, source, built_in, tree: OnceLock::new() }
    }

    pub fn build(&self, options: &BuildOptions, start: &Board) -> Result<Program<'a>, NotBuilt> {
        let tree = match self.tree.get() {
            Some(tree) => tree,
            None => {
                let tree = SourceTree::read(self.source.path()?, self.builder)?;
                self.tree.get_or_init(|| tree)
            }
        };
        tree.build_with_start(self.builder, options, &self.built_in, start)
    }
}
