//! The declared variables of C, C++ and Java, and which one a name means.

use gabarito_runner::{SourceFile, regex};

use super::spot::{FUNCTIONS, LOOPS, Spot, spots};

#[derive(Clone, Copy)]
pub(crate) struct Variable<'a> {
    pub name: Spot<'a>,
    pub declaration: Spot<'a>,
    /// As written, without the stars and brackets; nothing where the declarator is too odd to read.
    pub type_name: &'a str,
    pub pointers: usize,
    pub dimensions: usize,
    pub value: Option<Spot<'a>>,
    scope: Spot<'a>,
}

pub(crate) struct Variables<'a>(pub Vec<Variable<'a>>);

impl<'a> Variable<'a> {
    fn read(declaration: Spot<'a>, mut part: Spot<'a>) -> Option<Self> {
        let (mut type_name, mut pointers, mut dimensions, mut value) = (declaration.field_text("type"), 0, 0, None);
        while !part.is(&["identifier", "field_identifier"]) {
            value = value.or(part.field("value"));
            match part.kind() {
                "pointer_declarator" => pointers += 1,
                "array_declarator" => dimensions += 1,
                "variable_declarator" => dimensions += part.field_text("dimensions").matches('[').count(),
                "init_declarator" => {}
                // `vector<int> v(n)` reads as a function.
                "function_declarator" if type_name.contains('<') && declaration.enclosing(FUNCTIONS).is_some() => {
                    value = part.field("parameters")
                }
                "reference_declarator" if type_name.contains('<') => {}
                "function_declarator" if part.field("declarator")?.kind() == "identifier" => return None,
                _ => type_name = "",
            }
            part = part.field("declarator").or(part.field("name")).or(part.children().first().copied())?;
        }
        let mut around = declaration.outwards().skip(usize::from(!declaration.is(LOOPS)));
        let scope = match declaration.kind() {
            // A prototype's parameters reach no further than it does.
            "parameter_declaration" | "formal_parameter" => around.find(|up| {
                up.is(FUNCTIONS)
                    || up.is(&["declaration", "field_declaration", "lambda_expression", "constructor_declaration"])
            }),
            _ => {
                around.find(|up| !up.kind().starts_with("preproc") && !up.is(&["case_statement", "labeled_statement"]))
            }
        }?;
        Some(Self { name: part, declaration, type_name, pointers, dimensions, value, scope })
    }

    pub fn is_parameter(&self) -> bool {
        self.declaration.is(&["parameter_declaration", "formal_parameter"]) || self.scope.is(FUNCTIONS)
    }

    pub fn is_field(&self) -> bool {
        self.declaration.kind() == "field_declaration"
    }

    /// Whether it is made anew, on the stack, each time that its declaration runs.
    pub fn is_automatic(&self) -> bool {
        let is_plain =
            !self.declaration.children().iter().any(|part| part.is(&["storage_class_specifier", "type_qualifier"]));
        is_plain && !self.is_parameter() && !self.is_field() && self.declaration.enclosing(FUNCTIONS).is_some()
    }

    pub fn holds_integers(&self) -> bool {
        regex!(r"^(?:(?:unsigned|signed|long|short|int|char|size_t|u?int\d+_t)\b\s*)+$").is_match(self.type_name)
    }

    pub fn holds_numbers(&self) -> bool {
        self.holds_integers() || ["float", "double", "long double", "bool"].contains(&self.type_name)
    }

    pub fn is_number(&self) -> bool {
        self.holds_numbers() && self.pointers + self.dimensions == 0
    }

    fn is_visible_at(&self, spot: Spot<'a>) -> bool {
        self.scope.contains(spot) && (self.is_field() || self.name.node.start_byte() <= spot.node.start_byte())
    }
}

impl<'a> Variables<'a> {
    pub fn of(files: &'a [SourceFile]) -> Self {
        let kinds = [
            "declaration",
            "parameter_declaration",
            "field_declaration",
            "for_range_loop",
            "local_variable_declaration",
            "formal_parameter",
        ];
        let declared = |declaration: Spot<'a>| {
            let parts = declaration.fields("declarator").into_iter().chain(declaration.field("name"));
            parts.filter_map(move |part| Variable::read(declaration, part))
        };
        Self(spots(files, &kinds).into_iter().flat_map(declared).collect())
    }

    /// The variable that a name or a field access means. A field is known only if no other has its name.
    pub fn meant_by(&self, spot: Spot<'a>) -> Option<&Variable<'a>> {
        match spot.kind() {
            "identifier" => self.named(spot.text(), spot),
            "field_expression" => {
                let mut fields = self
                    .0
                    .iter()
                    .filter(|variable| variable.is_field() && variable.name.text() == spot.field_text("field"));
                fields.next().filter(|_| fields.next().is_none())
            }
            _ => None,
        }
    }

    fn named(&self, name: &str, at: Spot<'a>) -> Option<&Variable<'a>> {
        let visible = self.0.iter().filter(|variable| variable.name.text() == name && variable.is_visible_at(at));
        visible.min_by_key(|variable| variable.scope.node.byte_range().len())
    }

    /// Those whose names mean them at `spot`.
    pub fn visible_at(&self, spot: Spot<'a>) -> impl Iterator<Item = &Variable<'a>> {
        let is_meant = move |variable: &Variable<'a>| {
            self.named(variable.name.text(), spot).is_some_and(|meant| meant.name == variable.name)
        };
        self.0.iter().filter(move |variable| variable.is_visible_at(spot) && is_meant(variable))
    }

    /// The variable that `spot` is or is an element of, and how many indexes deep.
    pub fn indexed_by(&self, spot: Spot<'a>) -> Option<(&Variable<'a>, usize)> {
        match spot.kind() {
            "subscript_expression" | "array_access" => {
                self.indexed_by(*spot.children().first()?).map(|(variable, depth)| (variable, depth + 1))
            }
            _ => Some((self.meant_by(spot)?, 0)),
        }
    }

    /// Whether `spot` is a whole array, whose size `sizeof` gives.
    pub fn is_array(&self, spot: Spot<'a>) -> bool {
        self.indexed_by(spot).is_some_and(|(variable, depth)| {
            let is_unsized = variable.value.is_none()
                && variable.name.parent().is_some_and(|up| {
                    matches!(up.field_text("size"), "" | "0") || variable.is_field() && up.field_text("size") == "1"
                });
            !variable.type_name.is_empty()
                && depth < variable.dimensions
                && (depth > 0 || !variable.is_parameter() && !is_unsized)
        })
    }

    /// Whether an expression is surely made of integers alone.
    pub fn is_integer(&self, spot: Spot<'a>) -> bool {
        let spot = spot.bare();
        match spot.kind() {
            "number_literal" | "decimal_integer_literal" => spot.text().bytes().all(|byte| byte.is_ascii_digit()),
            "binary_expression" => spot.children().into_iter().all(|side| self.is_integer(side)),
            _ => self.indexed_by(spot).is_some_and(|(variable, depth)| {
                variable.holds_integers() && depth == variable.dimensions + variable.pointers
            }),
        }
    }
}
