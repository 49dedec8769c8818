//! The registry of rules. Each is a file in a topic's folder, with its detection and its wording.

// What several rules share.
mod c_formats;
mod c_types;
mod compiler_warnings;
mod meanings;
mod values;
mod wording;

mod arithmetic {
    pub mod caret_as_power;
    pub mod division;
    pub mod integer_abs;
    pub mod narrow_integers;
    pub mod narrow_reals;
    pub mod not_a_number;
}
mod checking {
    pub mod not_smallest;
    pub mod notes;
}
mod compiling {
    pub mod decimal_comma;
    pub mod first_error;
    pub mod old_compiler;
    pub mod pasted_character;
    pub mod windows_path;
}
mod course {
    pub mod printed_result;
    pub mod rules;
}
mod ending {
    pub mod crash;
    pub mod exception;
    pub mod hidden_exception;
    mod meanings;
    pub mod running_time;
    pub mod unbound_variable;
    pub mod values_at_crash;
}
mod judges {
    pub mod cpp_in_c;
    pub mod flagged_call;
    pub mod java_25;
    pub mod missing_guards;
    pub mod narrow_long;
    pub mod void_main;
    pub mod windows_format;
    pub mod windows_habits;
    pub mod windows_only;
}
mod logic {
    mod chance;
    pub mod compared_strings;
    pub mod copied_arguments;
    pub mod default_sort;
    pub mod hidden_variable;
    pub mod impossible_test;
    pub mod missing_braces;
    pub mod missing_return;
    mod mistake;
    mod mutant_wording;
    pub mod no_result;
    pub mod not_reset;
    pub mod small_change;
    pub mod stray_semicolon;
    pub mod warned_expressions;
}
mod memory {
    pub mod optimisation;
    pub mod overrun;
    pub mod sanitizers;
    pub mod unset;
    pub mod unset_length;
    pub mod value_for_address;
    pub mod varying_output;
    pub mod vector_not_empty;
}
mod outside {
    pub mod lenient_option;
    pub mod symptom;
    pub mod without_streams;
    pub mod wrong_numbers_too;
}
mod printing {
    pub mod end_of_file;
    pub mod extra_text;
    pub mod format_mismatch;
    pub mod labels;
    pub mod printer_at_fault;
    pub mod variable_in_quotes;
    pub mod wrong_slash;
}
mod reading {
    pub mod c_reads;
    pub mod empty_last_line;
    pub mod harmful_calls;
    pub mod kept_newline;
    pub mod progress;
    pub mod scanner_one_word;
    pub mod scanner_rest_of_line;
    pub mod second_scanner;
    pub mod text_as_number;
}
mod trail {
    pub mod early_end;
    pub mod nothing_printed;
    mod steps;
    pub mod wrong_value;
}

pub use judges::missing_guards::{guard, missing_guards};

use crate::rule::Rule;

/// Within a stage, rules run in this order. Of findings with equal proof, the earlier rule's is the cause.
pub(crate) static RULES: &[&Rule] = &[
    // What a failed run shows.
    &outside::symptom::RULE,
    &outside::without_streams::RULE,
    // What needs no run.
    &checking::not_smallest::RULE,
    &compiling::old_compiler::RULE,
    &judges::windows_only::RULE,
    &judges::cpp_in_c::RULE,
    &judges::void_main::RULE,
    &judges::windows_habits::RULE,
    &judges::narrow_long::RULE,
    &judges::java_25::RULE,
    &course::rules::RULE,
    &course::printed_result::RULE,
    &judges::flagged_call::RULE,
    &checking::notes::RULE,
    &judges::missing_guards::RULE,
    // Compile errors.
    &compiling::pasted_character::RULE,
    &compiling::windows_path::RULE,
    &compiling::decimal_comma::RULE,
    &compiling::first_error::RULE,
    // Defects.
    &printing::format_mismatch::RULE,
    &memory::value_for_address::RULE,
    &logic::warned_expressions::RULE,
    &memory::unset_length::RULE,
    &memory::overrun::RULE,
    &logic::missing_return::RULE,
    &memory::unset::RULE,
    &memory::sanitizers::RULE,
    &logic::copied_arguments::RULE,
    &memory::varying_output::RULE,
    // Slips. Only the first few fixes are tried, so those that seldom apply come first.
    &reading::harmful_calls::RULE,
    &arithmetic::integer_abs::RULE,
    &judges::windows_format::RULE,
    &reading::c_reads::RULE,
    &reading::kept_newline::RULE,
    &memory::vector_not_empty::RULE,
    &logic::compared_strings::RULE,
    &reading::scanner_rest_of_line::RULE,
    &logic::default_sort::RULE,
    &reading::empty_last_line::RULE,
    &reading::text_as_number::RULE,
    &printing::wrong_slash::RULE,
    &arithmetic::caret_as_power::RULE,
    &logic::hidden_variable::RULE,
    &printing::variable_in_quotes::RULE,
    &logic::impossible_test::RULE,
    &logic::stray_semicolon::RULE,
    &logic::missing_braces::RULE,
    &arithmetic::division::RULE,
    &arithmetic::narrow_integers::RULE,
    &arithmetic::narrow_reals::RULE,
    &reading::scanner_one_word::RULE,
    // Text.
    &printing::end_of_file::RULE,
    &printing::extra_text::RULE,
    &printing::printer_at_fault::RULE,
    &printing::labels::RULE,
    // Logic.
    &logic::not_reset::RULE,
    &logic::small_change::RULE,
    &logic::no_result::RULE,
    // How the run ended.
    &reading::second_scanner::RULE,
    &ending::unbound_variable::RULE,
    &ending::exception::RULE,
    &ending::hidden_exception::RULE,
    &ending::running_time::RULE,
    &reading::progress::RULE,
    &ending::crash::RULE,
    // Last resorts.
    &arithmetic::not_a_number::RULE,
    &memory::optimisation::RULE,
    &trail::wrong_value::RULE,
    &trail::early_end::RULE,
    &trail::nothing_printed::RULE,
    // Advice.
    &ending::values_at_crash::RULE,
    &outside::wrong_numbers_too::RULE,
    &outside::lenient_option::RULE,
];

#[test]
fn every_code_has_a_rule_and_the_rules_are_in_the_order_of_their_stages() {
    for code in crate::code::Code::ALL {
        assert!(RULES.iter().any(|rule| rule.codes.contains(code)), "no rule lists {code:?}");
    }
    assert!(RULES.is_sorted_by_key(|rule| rule.stage));
}
