//! A package for BOCA.

use gabarito_judge::{Comparison, Events, LayoutPolicy, LetterCase, Sink, Words};
use gabarito_message::{Locale, msg};
use gabarito_runner::{Files, Limits, languages};

use super::suite::{Exported, Suite, most_lenient};
use crate::error::Error;
use crate::problem::Problem;
use crate::statement;

/// The files of a package, with its statement in `locale` if it has that one.
pub fn boca(opened: &Problem, locale: Locale, sink: &dyn Sink) -> Result<Exported<Files>, Error> {
    let (package, problem, events) = (&opened.package, &opened.package.problem, Events::new(sink));
    let Comparison::Words(Words { case, tolerance, any_spacing, .. }) = most_lenient(problem)? else {
        return Err(msg!(
            "a checker cannot be exported to BOCA",
            "um validador de saída não pode ser exportado para o BOCA"
        )
        .into());
    };
    if package.tree.under("include").next().is_some() {
        return Err(msg!(
            "a package with included files cannot be exported",
            "um pacote com arquivos incluídos não pode ser exportado"
        )
        .into());
    }
    let (suite, mut files, mut largest) = (Suite::new(opened, &events)?, Files::new(), 0);
    for (number, test) in (1..).zip(&suite.tests) {
        let [input, answer] = [test.input.text()?, test.answer.text()?]
            .map(|text| if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" });
        largest = largest.max(answer.len() as u64);
        files.extend([(format!("input/{number:03}"), input.into()), (format!("output/{number:03}"), answer.into())]);
    }
    problem.settle_time_limit(&events)?;
    let bound = |bound: Option<f64>| bound.map_or("-1".into(), |bound| format!("{bound:e}"));
    let flags = [
        case != LetterCase::Sensitive,
        problem.layout == LayoutPolicy::Error && !any_spacing,
        problem.allows_final_blank_line,
        tolerance.inside_words,
    ]
    .map(u8::from);
    let settings = format!(
        "any_case={} exact={} blank_line={} inside={} absolute={} relative={}",
        flags[0],
        flags[1],
        flags[2],
        flags[3],
        bound(tolerance.absolute),
        bound(tolerance.relative)
    );
    let compare = include_str!("boca/compare.sh")
        .replace("any_case=0 exact=1 blank_line=0 inside=0 absolute=-1 relative=-1", &settings);
    for (name, language) in [
        ("c", &languages::C),
        ("cpp", &languages::CPP),
        ("cc", &languages::CPP),
        ("java", &languages::JAVA),
        ("py3", &languages::PYTHON),
    ] {
        let usual = Limits { time: problem.time_limit(language.is_interpreted), ..problem.limits };
        let limits = language.allowance(problem.language_limits.get(language.package_code).copied().unwrap_or(usual));
        let (seconds, megabytes, kilobytes) =
            (limits.time.as_secs_f64().ceil(), limits.memory >> 20, limits.output.max(2 * largest) >> 10);
        let script = |text: &str| text.replace("language=c\n", &format!("language={name}\n")).into_bytes();
        files.extend([
            (
                format!("limits/{name}"),
                format!("#!/bin/bash\necho {seconds}\necho 1\necho {megabytes}\necho {kilobytes}\nexit 0\n").into(),
            ),
            (format!("compare/{name}"), compare.clone().into()),
            (format!("compile/{name}"), script(include_str!("boca/compile.sh"))),
            (format!("run/{name}"), script(include_str!("boca/run.sh"))),
            (format!("tests/{name}"), b"#!/bin/bash\nexit 0\n".into()),
        ]);
    }
    let (name, content) = match statement::file(package, locale) {
        Some(file) if file.ends_with(".pdf") => ("statement.pdf", package.tree.files[file].bytes()?.into_owned()),
        Some(file) => ("statement.txt", statement::text(package, file)?.into()),
        None => ("statement.txt", Vec::new()),
    };
    // BOCA reads this file as an INI, and a Java solution's class must have the base name.
    let title = opened.title(locale).replace(|found: char| found.is_control() || "\"'=$\\".contains(found), " ");
    files.insert(
        "description/problem.info".into(),
        format!("basename=Main\nfullname=\"{title}\"\ndescfile={name}\n").into(),
    );
    files.insert(format!("description/{name}"), content);
    let mut left_out = suite.left_out(package);
    left_out
        .push(msg!("languages other than C, C++, Java and Python 3", "as linguagens além de C, C++, Java e Python 3"));
    Ok(Exported { content: files, left_out })
}
