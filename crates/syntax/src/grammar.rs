//! Each language's parser, and what its symbols mean.

use crate::kind::Kind;

/// Languages that are written alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// C and C++.
    C,
    /// Java.
    Java,
    /// JavaScript.
    JavaScript,
    /// Python.
    Python,
    /// One whose tree, if it has any, serves only to find its entry point.
    Other,
}

impl Family {
    /// Whether its variables are declared with their types.
    pub fn is_typed(self) -> bool {
        matches!(self, Self::C | Self::Java)
    }
}

/// How to read one language.
pub struct Grammar {
    pub(crate) family: Family,
    pub(crate) parser: fn() -> tree_sitter::Language,
    /// Each kind, with its symbols between spaces.
    kinds: &'static [(Kind, &'static str)],
}

impl Grammar {
    pub(crate) fn kind_of(&self, symbol: &str) -> Kind {
        let mut kinds = self.kinds.iter().chain(SHARED);
        let found = kinds.find(|(_, symbols)| symbols.split(' ').any(|known| known == symbol));
        found.map_or(Kind::Other, |(kind, _)| *kind)
    }
}

/// What the grammars that have these call them.
const SHARED: &[(Kind, &str)] = &[
    (Kind::Loop, "for_statement while_statement do_statement"),
    (Kind::If, "if_statement"),
    (Kind::Switch, "switch_statement"),
    (Kind::Return, "return_statement"),
    (Kind::Break, "break_statement"),
    (Kind::Continue, "continue_statement"),
    (Kind::Jump, "goto_statement throw_statement raise_statement"),
    (Kind::ExpressionStatement, "expression_statement"),
    (Kind::Call, "call_expression"),
    (Kind::Arguments, "argument_list"),
    (Kind::Assignment, "assignment_expression"),
    (Kind::Update, "update_expression"),
    (Kind::Binary, "binary_expression"),
    (Kind::Index, "subscript_expression"),
    (Kind::Parentheses, "parenthesized_expression"),
    (Kind::Name, "identifier"),
    (Kind::String, "string_literal"),
    (Kind::Comment, "comment line_comment block_comment"),
];

const OF_C: &[(Kind, &str)] = &[
    (Kind::Function, "function_definition"),
    (Kind::Block, "compound_statement case_statement"),
    (Kind::Loop, "for_range_loop"),
    (Kind::Declaration, "declaration"),
    (Kind::Member, "field_expression"),
    (Kind::Parentheses, "condition_clause"),
    (Kind::Number, "number_literal"),
    (Kind::Character, "char_literal"),
];

/// C.
pub static C: Grammar = Grammar { family: Family::C, parser: || tree_sitter_c::LANGUAGE.into(), kinds: OF_C };

/// C++.
pub static CPP: Grammar = Grammar { family: Family::C, parser: || tree_sitter_cpp::LANGUAGE.into(), kinds: OF_C };

/// Java.
pub static JAVA: Grammar = Grammar {
    family: Family::Java,
    parser: || tree_sitter_java::LANGUAGE.into(),
    kinds: &[
        (Kind::Function, "method_declaration"),
        (Kind::Block, "block constructor_body switch_block_statement_group program"),
        (Kind::Loop, "enhanced_for_statement"),
        (Kind::Declaration, "local_variable_declaration"),
        (Kind::Call, "method_invocation"),
        (Kind::Index, "array_access"),
        (Kind::Member, "field_access"),
        (Kind::Number, "decimal_integer_literal decimal_floating_point_literal"),
        (Kind::Character, "character_literal"),
    ],
};

/// JavaScript.
pub static JAVASCRIPT: Grammar = Grammar {
    family: Family::JavaScript,
    parser: || tree_sitter_javascript::LANGUAGE.into(),
    kinds: &[
        (Kind::Function, "function_declaration"),
        (Kind::Block, "statement_block switch_case switch_default program"),
        (Kind::Loop, "for_in_statement"),
        (Kind::Declaration, "lexical_declaration variable_declaration"),
        (Kind::Arguments, "arguments"),
        (Kind::Assignment, "augmented_assignment_expression"),
        (Kind::Member, "member_expression"),
        (Kind::Number, "number"),
        (Kind::String, "string template_string"),
    ],
};

/// Python.
pub static PYTHON: Grammar = Grammar {
    family: Family::Python,
    parser: || tree_sitter_python::LANGUAGE.into(),
    kinds: &[
        (Kind::Function, "function_definition"),
        (Kind::Block, "block module"),
        (Kind::If, "elif_clause"),
        (Kind::Call, "call"),
        (Kind::Assignment, "assignment augmented_assignment"),
        (Kind::Binary, "binary_operator boolean_operator comparison_operator"),
        (Kind::Index, "subscript"),
        (Kind::Member, "attribute"),
        (Kind::Number, "integer float"),
        (Kind::String, "string"),
    ],
};

/// Rust.
pub static RUST: Grammar = Grammar { family: Family::Other, parser: || tree_sitter_rust::LANGUAGE.into(), kinds: &[] };
